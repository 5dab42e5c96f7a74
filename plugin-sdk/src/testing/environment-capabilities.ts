import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type TestContext, test, vi } from "vitest";
import { capture } from "../capture.ts";
import type { environmentHarness } from "./environment-harness.ts";
import { testContext } from "./fixtures.ts";

/** For a check that counts what is left over. */
export const ALONE = { concurrent: false };

/** Skips the check of a capability that the environment lacks, and marks it so that reports can tell it from other skips. */
export function decline(context: TestContext, reason: string) {
  Object.assign(context.task.meta, { declined: true });
  return context.skip(reason);
}

/** The checks of what an environment may leave out. Each skips, by name, where it does. */
export function checkOptionalCapabilities(harness: ReturnType<typeof environmentHarness>): void {
  const { start, signal } = harness;
  const can = async () => (await harness.environment()).capabilities;

  test("inspection lists what was added, modified and deleted, and follows no link", async (context) => {
    await using sandbox = await start();
    const { inspection } = sandbox;
    if (!inspection) return decline(context, "it has no inspection");
    await sandbox.sh("mkdir /new; echo >'/new/a\nb'; ln -s /etc /new/link");
    const bin = (await sandbox.sh("cd -P /bin && pwd && rm date uname && echo >uname")).stdout.trim();
    const changes = await inspection.changes(signal);
    expect(changes).toEqual(
      expect.arrayContaining([
        { path: "/new/a\nb", change: "added" },
        { path: "/new/link", change: "added" },
        { path: `${bin}/uname`, change: "modified" },
        { path: `${bin}/date`, change: "deleted" },
      ]),
    );
    expect(changes.filter(({ path }) => path.startsWith("/new/link/") || path === `${bin}/cat`)).toEqual([]);
  });

  test("inspection lists the processes that were left running, even one named like a shell", async (context) => {
    await using sandbox = await start();
    const { inspection } = sandbox;
    if (!inspection) return decline(context, "it has no inspection");
    await sandbox.sh("true", { stdin: "for a shell of its own" });
    expect(await inspection.processes(signal)).toEqual([]);
    await sandbox.sh("sleep 2718 | /bin/sh &");
    const found = await vi.waitFor(async () => {
      const processes = await inspection.processes(signal);
      expect(processes.map(({ command }) => command).sort()).toEqual(["/bin/sh", "sleep 2718"]);
      return processes;
    }, 30_000);
    expect(await inspection.processes(signal)).toEqual(found);
  });

  test("a snapshot has the files and the network, and no process or later write", ALONE, async (context) => {
    if (!(await can()).snapshots) return decline(context, "it declares that it cannot");
    const sandbox = await start({ snapshots: true, env: { GIVEN: "given" } });
    try {
      await sandbox.sh("echo work >file; rm /bin/date; sleep 1414 &");
      const copy = await sandbox.snapshot?.(signal);
      if (!copy) throw new Error("It has no `snapshot`.");
      const inCopy = async (script: string) => (await capture(copy, { argv: ["sh", "-c", script] })).stdout;
      await sandbox.sh("echo late >file");
      expect(await inCopy("cat file; echo $GIVEN; ls /bin/date; cat /proc/[0-9]*/cmdline | grep -ac '141[4]'")).toBe(
        "work\ngiven\n0\n",
      );
      const netns = "readlink /proc/self/ns/net";
      expect(await inCopy(`echo copy >file; ${netns}`)).toBe((await sandbox.sh(netns)).stdout);
      await copy.stop({ keep: false, signal });
      expect((await sandbox.sh("cat file")).stdout).toBe("late\n");
      await sandbox.snapshot?.(signal);
    } finally {
      await sandbox.stop({ keep: false, signal });
    }
    expect(await harness.leftovers()).toEqual([]);
  });

  test("a bind mount is the host's folder, and one that is read-only stays so", async (context) => {
    if (!(await can()).mounts?.includes("bind")) return decline(context, "it declares that it cannot");
    using given = testContext();
    using taken = testContext();
    writeFileSync(join(given.cacheDir, "file"), "given\n");
    const mounts = [
      { type: "bind", source: given.cacheDir, target: "/in", read_only: true },
      { type: "bind", source: taken.cacheDir, target: "/deep/out" },
    ] as const;
    const sandbox = await start({ mounts });
    await sandbox.sh("mount -o remount,rw,bind /in; touch /in/planted; cp /in/file /deep/out");
    await sandbox.stop({ keep: false, signal });
    expect(readdirSync(given.cacheDir)).toEqual(["file"]);
    expect(readFileSync(join(taken.cacheDir, "file"), "utf8")).toBe("given\n");
  });

  // Whether a policy holds can be tried only against servers, which an environment's own tests must provide.
  test("the network policy can change and change back, and the sandbox lives on", async (context) => {
    const { changesNetwork, networkModes } = await can();
    if (!changesNetwork || !networkModes.includes("allowlist")) return decline(context, "it declares that it cannot");
    const closed = { mode: "no-network", allowedHosts: [] } as const;
    const listed = { mode: "allowlist", allowedHosts: [] } as const;
    await using sandbox = await start({ network: { ...closed, declared: true, later: [listed] } });
    for (const policy of [listed, closed]) {
      await sandbox.setNetwork?.(policy, signal);
      expect(sandbox.info.network).toBe(policy.mode);
      expect((await sandbox.sh("cat /proc/net/fib_trie")).stdout).toContain("127.0.0.1");
    }
    expect(await sandbox.diagnose(signal)).toMatchObject({ state: "running" });
  });
}
