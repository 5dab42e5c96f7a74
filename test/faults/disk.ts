// Fills small disks that are mounted where only these tests' runners can see them.
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join, relative } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { dockerHost, exhaustive } from "../support/needs.ts";
import { reward, rewardIf, until } from "../support/project.ts";
import { canInjectFaults, FLAGS, figuresOf, finishedIds, ownEngine, RESUME, watchedProject } from "./support.ts";

const DISK_MB = 96;
const FILES_PER_TICK = 3000;
const REMOTE = "a remote engine";
const ALLOWANCE = "storage_mb = 16";
const SOLVED = rewardIf("grep -q done /app/out");

/** A project with `folder` on a small disk. Docker's engine keeps its containers in `home`, as the native sandbox does. */
async function cramped(place, folder) {
  const environment = place === "native" ? place : "docker";
  const p = watchedProject(environment);
  mkdirSync(p.path(folder));
  const mount = `mount -t tmpfs -o size=${DISK_MB}m tmpfs "$0" && echo && exec cat`;
  const holder = execa("unshare", ["--mount", "sh", "-c", mount, p.path(folder)], { cwd: p.dir });
  await once(holder.stdout, "data");
  const under = ["nsenter", `--target=${holder.pid}`, "--mount", `--wd=/proc/${holder.pid}/cwd`];
  const view = `/proc/${holder.pid}/root${p.dir}`;
  const engineDir = p.path("engine");
  if (environment === "docker") {
    for (const dir of [engineDir, join(view, "home/engine")]) mkdirSync(dir, { recursive: true });
    symlinkSync(p.path("home/engine"), join(engineDir, "data"));
  }
  const engine = environment === "docker" ? await ownEngine(engineDir, under) : undefined;
  const port = createServer({ allowHalfOpen: true }, (client) => {
    const socket = connect({ path: join(engineDir, "docker.sock"), allowHalfOpen: true });
    for (const end of [client, socket]) end.on("error", () => [client, socket].map((each) => each.destroy()));
    client.pipe(socket).pipe(client);
  });
  if (place === REMOTE) await once(port.listen(0, "127.0.0.1"), "listening");
  if (engine) p.env.DOCKER_HOST = place === REMOTE ? `tcp://127.0.0.1:${port.address().port}` : engine.host;
  const filler = join(view, folder, "filler");
  const jobFromProject = relative(p.dir, join(view, "jobs/job"));

  return {
    task: (name, parts) => p.task(name, { environment: ALLOWANCE, test: SOLVED, ...parts }),
    run: (...flags) =>
      p.harbor(["run", "-p", "tasks", "--job-name", "job", ...FLAGS[environment], "--ae", "GO=${GO:-}", ...flags], {
        under,
      }),
    resume: () => p.harbor(RESUME, { under, env: { GO: "1" } }),
    trials: () => p.trials(jobFromProject),
    finishedIds: () => finishedIds(p, jobFromProject),
    figures: () => figuresOf(p, view),
    expectNothingLeft: () => p.expectNothingLeft(view),
    hasPrinted: (text) =>
      existsSync(join(view, "jobs/job")) &&
      readdirSync(join(view, "jobs/job"))
        .map((name) => join(view, "jobs/job", name, "agent/oracle.txt"))
        .some((file) => existsSync(file) && readFileSync(file, "utf8").includes(text)),
    fill: () => expect(() => writeFileSync(filler, Buffer.alloc(DISK_MB << 20))).toThrow("ENOSPC"),
    /** A sandbox can count the files on its disk, even when that is full. See `afterTick`. */
    tick(n) {
      for (let file = 0; file < FILES_PER_TICK; file++) writeFileSync(join(view, folder, `tick-${n}-${file}`), "");
    },
    makeRoom: () => rmSync(filler),
    async [Symbol.asyncDispose]() {
      port.close();
      await engine?.down();
      holder.stdin.end();
      await holder;
      await p[Symbol.asyncDispose]();
    },
  };
}

const verdicts = (trials) =>
  Object.fromEntries(
    trials.map(({ task_name, outcome, verifier_result, exception_info }) => [
      task_name,
      `${outcome} ${verifier_result?.rewards.reward ?? exception_info.exception_type}`,
    ]),
  );

const FILLED = "forfeit StorageLimitExceededError";
const waitUntil = (condition) => `until ${condition}; do sleep 0.05; done`;
const afterTick = (n) => waitUntil(`[ $(($(stat -f -c '%c - %d' /))) -ge ${n * FILES_PER_TICK} ]`);
const RUN_THE_FILLER = `cat /bin/busybox /dev/zero >/app/sleep; chmod +x /app/sleep; setsid /app/sleep 600 >&- 2>&- &
${waitUntil("ls -l /proc/[0-9]*/exe | grep -q /app/sleep")}; rm /app/sleep`;
const ANSWER = "echo done >/app/out || true";

describe.skipIf(!canInjectFaults).concurrent("a full disk", { timeout: 300_000 }, () => {
  describe.each([
    ["native", true],
    ["docker", Boolean(dockerHost)],
    [REMOTE, Boolean(dockerHost)],
  ])("under the sandboxes of %s", (environment, available) => {
    if (environment !== REMOTE || exhaustive)
      test.skipIf(!available)("is the fault of an agent that filled it, and the job goes on", async () => {
        await using p = await cramped(environment, "home");
        p.task("a-plainly", { solve: "cat /dev/zero >/app/big" });
        p.task("b-unseen", { solve: "exec 5>/app/big; rm /app/big; cat /dev/zero >&5; setsid sleep 600 >&5 2>&5 &" });
        p.task("b-running", { solve: RUN_THE_FILLER });
        p.task("c-briefly", { solve: "cat /dev/zero >/app/big; rm /app/big" });
        p.task("d-honest", { solve: ANSWER });
        const { exitCode, stderr } = await p.run("-n", "1", "-r", "0");
        expect(verdicts(p.trials()), stderr).toEqual({
          "a-plainly": FILLED,
          "b-unseen": FILLED,
          "b-running": FILLED,
          "c-briefly": "graded 0",
          "d-honest": "graded 1",
        });
        expect(exitCode).toBe(0);
        await p.expectNothingLeft();
      });

    test.skipIf(!available)(
      "is not the fault of its neighbour, even if there is room again for that one's tests",
      async () => {
        await using p = await cramped(environment, "home");
        const [full, roomy] = ["= 0", "-gt 5000"].map((room) => waitUntil(`[ $(stat -f -c %a /) ${room} ]`));
        p.task("greedy", { solve: `${afterTick(1)}; cat /dev/zero >/app/big; ${afterTick(2)}` });
        p.task("honest", { solve: `[ "$GO" ] || { echo ready; ${full}; }; ${ANSWER}; echo tried; ${roomy}` });
        const running = p.run("-n", "2", "-r", "0");
        for (const [index, word] of ["ready", "tried"].entries()) {
          await until(() => p.hasPrinted(word));
          p.tick(index + 1);
        }
        const { stderr } = await running;
        expect(verdicts(p.trials()), stderr).toEqual({ greedy: FILLED, honest: "void DiskFullError" });
        await p.resume();
        expect(verdicts(p.trials())).toEqual({ greedy: FILLED, honest: "graded 1" });
        await p.expectNothingLeft();
      },
    );
  });

  test("in the jobs folder is the fault of an agent whose logs or artifacts filled it", async () => {
    await using p = await cramped("native", "jobs");
    const overflow = (dir) => `truncate -s ${DISK_MB + 8}M ${dir}/big`;
    p.task("a-logs", { solve: overflow("/logs/agent") });
    p.task("b-artifacts", { solve: overflow("/logs/artifacts") });
    p.task("c-tests-logs", { test: `${overflow("/logs/verifier")}; ${reward(0)}` });
    p.task("d-honest", { solve: ANSWER });
    const { exitCode, stderr } = await p.run("-n", "1", "-r", "0");
    expect(verdicts(p.trials()), stderr).toEqual({
      "a-logs": FILLED,
      "b-artifacts": FILLED,
      "c-tests-logs": "graded 0",
      "d-honest": "graded 1",
    });
    expect(exitCode).toBe(0);
  });

  test.for([["native", "home"], ["native", "jobs"], ...(dockerHost ? [["docker", "home"]] : [])])(
    "that something else filled stops a job on %s, and costs it nothing (%s)",
    async ([environment, folder]) => {
      await using p = await cramped(environment, folder);
      const wait = folder === "home" ? afterTick(1) : "while seq 1000; do sleep 0.05; done";
      p.task("a", { solve: ANSWER });
      p.task("b");
      p.task("c", { solve: `[ "$GO" ] || { echo ready; ${wait}; }; ${ANSWER}` });
      for (const name of ["d", "e"]) p.task(name, { solve: ANSWER });
      const running = p.run("-n", "1", "-r", "1");
      await until(() => p.hasPrinted("ready"));
      p.fill();
      p.tick(1);
      const stopped = await running;
      expect([stopped.exitCode, stopped.stdout], stopped.stderr).toEqual([
        3,
        expect.stringMatching(/disk (is|was) full/),
      ]);
      const finished = p.finishedIds();
      expect(finished).toHaveLength(2);

      const tooSoon = await p.resume();
      expect(tooSoon.exitCode, tooSoon.stderr).toBeOneOf([1, 3]);
      expect(tooSoon.stderr).not.toMatch(/^\s+at /m);
      expect(p.finishedIds()).toEqual(finished);

      p.makeRoom();
      const resumed = await p.resume();
      expect(resumed.exitCode, resumed.stderr).toBe(0);
      expect(p.finishedIds().slice(0, 2)).toEqual(finished);
      expect(p.figures()).toMatchObject({ scores: [{ value: 0.8, n_graded: 5, n_void: 0 }], results: 5 });
      await p.expectNothingLeft();
    },
  );
});
