// The orders of events that a real disk gives only by chance. `test/faults` fills real ones.
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { DiskWatch } from "../src/index.ts";

vi.mock("node:timers/promises", () => ({ setTimeout: (ms) => new Promise((resolve) => setTimeout(resolve, ms)) }));
beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const MB = 2 ** 20;
const pass = (ms) => vi.advanceTimersByTimeAsync(ms);

/** Each sandbox is allowed 100 MB. */
function sharedDisk() {
  const disk = {
    roomMb: 1000,
    enter(measureMs = 0) {
      const sandbox = { mb: 1, measures: [] };
      const { fullDisk, leave } = watch.enter({ storageMb: { amount: 100 } }, async (isFull) => {
        const { mb } = sandbox;
        sandbox.measures.push(isFull);
        await new Promise((resolve) => setTimeout(resolve, measureMs));
        if (mb === undefined) throw new Error("It is gone.");
        return mb * MB;
      });
      async function heldMb() {
        const answer = fullDisk();
        await pass(25_000);
        return ((await answer)?.heldBytes ?? Number.NaN) / MB || "never full";
      }
      return Object.assign(sandbox, { heldMb, leave });
    },
    async has(roomMb, forMs) {
      disk.roomMb = roomMb;
      await pass(forMs);
    },
  };
  const watch = new DiskWatch(async () => disk.roomMb * MB);
  return disk;
}

test("a sandbox is not measured while the room holds", async () => {
  const disk = sharedDisk();
  const sandbox = disk.enter();
  await disk.has(1000, 1000);
  await disk.has(600, 1000);
  expect([await sandbox.heldMb(), sandbox.measures]).toEqual(["never full", []]);
});

test("a sandbox that is first measured while it deletes what filled the disk is not excused", async () => {
  const disk = sharedDisk();
  const sandbox = disk.enter();
  await disk.has(0, 900);
  await disk.has(1000, 0);
  expect(await sandbox.heldMb()).toBe("never full");
  expect(sandbox.measures).toContain(true);
});

test("nor is it if the deletion outlasts its tests", async () => {
  const disk = sharedDisk();
  const sandbox = disk.enter();
  await disk.has(0, 0);
  setTimeout(() => disk.has(1000, 0), 900);
  expect(await sandbox.heldMb()).toBe("never full");
});

test("a long deletion is put down to the sandbox that grew as the room ran out", async () => {
  const disk = sharedDisk();
  const [greedy, honest] = [disk.enter(), disk.enter()];
  await disk.has(1000, 300);
  greedy.mb = 700;
  await disk.has(300, 300);
  expect(greedy.measures).toEqual([false]);
  greedy.mb = 1;
  await disk.has(0, 30_000);
  await disk.has(1000, 0);
  expect([await greedy.heldMb(), await honest.heldMb()]).toEqual([700, 1]);
});

test("so it is when that size is known only after the room is back", async () => {
  const disk = sharedDisk();
  const greedy = disk.enter(5000);
  await disk.has(1000, 300);
  greedy.mb = 700;
  await disk.has(300, 300);
  greedy.mb = 1;
  await disk.has(0, 1600);
  await disk.has(1000, 0);
  expect(await greedy.heldMb()).toBe(700);
});

test("a sandbox is not blamed for what it gave back before something else filled the disk", async () => {
  const disk = sharedDisk();
  const sandbox = disk.enter();
  await disk.has(1000, 300);
  sandbox.mb = 150;
  await disk.has(250, 300);
  sandbox.mb = 1;
  await disk.has(399, 300);
  await disk.has(0, 2000);
  expect(await sandbox.heldMb()).toBe(1);
});

test("a neighbour past its allowance excuses a sandbox at once, though the room is back before they are measured", async () => {
  const disk = sharedDisk();
  const [greedy, honest] = [disk.enter(3000), disk.enter()];
  greedy.mb = 999;
  await disk.has(0, 300);
  await disk.has(1000, 0);
  expect([await honest.heldMb(), await greedy.heldMb()]).toEqual([1, 999]);
});

test("a neighbour that leaves between two looks still excuses it", async () => {
  const disk = sharedDisk();
  const [greedy, honest] = [disk.enter(), disk.enter()];
  greedy.mb = 999;
  disk.roomMb = 0;
  await Promise.all([greedy.leave().then(() => disk.has(1000, 0)), pass(100)]);
  expect(await honest.heldMb()).toBe(1);
});

test("a disk that stays full excuses a sandbox, whether it ends at once or after there is room again", async () => {
  const disk = sharedDisk();
  const late = disk.enter();
  await disk.has(0, 1600);
  expect(await disk.enter().heldMb()).toBe(1);
  await disk.has(1000, 0);
  expect(await late.heldMb()).toBe(1);
});

test("the time for which the disk was full before a sandbox came does not count for it", async () => {
  const disk = sharedDisk();
  disk.enter();
  await disk.has(0, 5000);
  const next = disk.enter();
  await disk.has(0, 600);
  await disk.has(1000, 0);
  expect(await next.heldMb()).toBe("never full");
});

test("a sandbox that cannot be measured does not wait for ever", async () => {
  const disk = sharedDisk();
  const sandbox = Object.assign(disk.enter(), { mb: undefined });
  await disk.has(0, 0);
  expect(await sandbox.heldMb()).toBe("never full");
});

test("a measurement that fails is made again, and meanwhile the earlier size stands", async () => {
  const disk = sharedDisk();
  const [greedy, honest] = [disk.enter(), disk.enter()];
  await disk.has(1000, 300);
  greedy.mb = 700;
  await disk.has(300, 300);
  greedy.mb = honest.mb = undefined;
  await disk.has(0, 3000);
  honest.mb = 2;
  await disk.has(0, 300);
  await disk.has(1000, 0);
  expect([await greedy.heldMb(), await honest.heldMb()]).toEqual([700, 2]);
});

test("a disk that stays full counts, however long the sandboxes take to measure", async () => {
  const disk = sharedDisk();
  const [large, small] = [disk.enter(10_000), disk.enter()];
  await disk.has(0, 1600);
  await disk.has(1000, 0);
  expect([await large.heldMb(), await small.heldMb()]).toEqual([1, 1]);
});

test("a neighbour that is slow to measure does not hide a sandbox's growth", async () => {
  const disk = sharedDisk();
  const [greedy] = [disk.enter(), disk.enter(5000)];
  await disk.has(1000, 300);
  greedy.mb = 50;
  await disk.has(450, 300);
  greedy.mb = 400;
  await disk.has(100, 300);
  greedy.mb = 1;
  await disk.has(0, 3000);
  expect(await greedy.heldMb()).toBe(400);
});

test("a measurement that hangs keeps no sandbox from leaving, and no later one waiting", async () => {
  const disk = sharedDisk();
  const [stuck, beside] = [disk.enter(1e9), disk.enter()];
  await disk.has(0, 300);
  await disk.has(1000, 300);
  await disk.enter().leave();
  expect(await beside.heldMb()).toBe("never full");
  const left = vi.fn();
  stuck.leave().then(left);
  await pass(25_000);
  expect(left).toHaveBeenCalled();
});

test("a sandbox that comes while its neighbour is being measured is excused with the others", async () => {
  const disk = sharedDisk();
  const greedy = Object.assign(disk.enter(400), { mb: 999 });
  await disk.has(0, 300);
  const newcomer = disk.enter();
  await Promise.all([greedy.leave().then(() => disk.has(1000, 0)), pass(400)]);
  expect(await newcomer.heldMb()).toBe(1);
});

test("a look that gets no answer is not taken for room", async () => {
  const disk = sharedDisk();
  const sandbox = disk.enter();
  await disk.has(0, 600);
  await disk.has(Infinity, 500);
  await disk.has(0, 300);
  await disk.has(1000, 0);
  expect(await sandbox.heldMb()).toBe(1);
});
