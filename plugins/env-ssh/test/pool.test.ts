import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { capture, currentRunner } from "@harbor/plugin-sdk";
import { environmentHarness } from "@harbor/plugin-sdk/testing";
import { describe, expect, test } from "vitest";
import { dockerHost, hasCompose } from "../../../test/support/needs.ts";
import { until } from "../../../test/support/project.ts";
import { composeTask, containerOf, dockerfile, SERVER } from "../../env-docker/test/support.ts";
import { cluster, fixture, NATIVE } from "./support.ts";

const open = (options) => environmentHarness(fixture(options));

function workerOn({ home }) {
  const commandOf = (pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, "utf8");
    } catch {
      return "";
    }
  };
  return readdirSync("/proc").find((pid) => commandOf(pid).includes(`${home}/.harbor/cache/remote/worker-`));
}

describe.skipIf(!cluster || !dockerHost)("with OpenSSH servers", () => {
  test.concurrent("slots bound each host, the wait is off the clock, and a trial's second sandbox does not wait", async () => {
    const hosts = await Promise.all(["small", "large"].map((name) => cluster.host(name)));
    await using harness = open({ hosts: "1/small,2/large", ...NATIVE });
    const [environment, spec] = [await harness.environment(), harness.specOf()];
    const request = { spec, image: await harness.prepare(spec), packs: [], signal: harness.signal };
    let waiting = 0;
    const start = (changes) =>
      environment.start({
        ...request,
        owner: { jobId: harness.jobId, runner: currentRunner() },
        whileQueued(wait) {
          waiting++;
          return wait().finally(() => waiting--);
        },
        ...changes,
      });
    const places = async () => (await harness.leftovers()).map(({ description }) => description.split(" on ")[1]);
    const stop = (sandbox) => sandbox.stop({ keep: false, signal: harness.signal });

    const [first] = await Promise.all([start(), start(), start()]);
    expect([await places(), waiting]).toEqual([["small", "large", "large"], 0]);
    const cancel = new AbortController();
    const [cancelled, fourth] = [start({ signal: cancel.signal }), start()];
    await stop(await start({ holdsAnother: true }));
    expect(waiting).toBe(2);
    cancel.abort(new Error("cancelled"));
    await expect(cancelled).rejects.toThrow("cancelled");
    await stop(first);
    await fourth;
    expect([await places(), waiting]).toEqual([["small", "large", "large"], 0]);
    expect(hosts.map(({ connections }) => connections)).toEqual([1, 1]);
  });

  test.concurrent("when a connection falls silent the sandbox is lost and removed, and the job stops if no host returns", async () => {
    const host = await cluster.host("silent");
    await using harness = open({ hosts: "silent", silence_sec: 3, outage_sec: 0 });
    await using sandbox = await harness.start();
    const running = sandbox.sh("sleep 600");
    host.open = false;
    host.stall();
    await expect(running).rejects.toMatchObject({ name: "SandboxLostError", blame: "outside", transient: true });
    expect(await sandbox.diagnose(harness.signal)).toMatchObject({ state: "lost" });
    await expect(harness.start()).rejects.toMatchObject({ name: "SSHAccessError", stopsJob: true });
    expect(await (await harness.environment()).checkup(harness.signal)).toMatchObject([{ status: "warning" }]);
    await until(() => !workerOn(host));
    expect(await containerOf(harness)).toBe("");
  });

  test.concurrent("what a killed worker left is removed by the next", async () => {
    const host = await cluster.host("crashing");
    await using harness = open({ hosts: "crashing" });
    await using first = await harness.start();
    const running = first.sh("sleep 600");
    const left = await containerOf(harness);
    process.kill(workerOn(host), "SIGKILL");
    await expect(running).rejects.toThrow("Contact with crashing was lost");
    await using _second = await harness.start();
    expect((await containerOf(harness)).split("\n")).toEqual([expect.not.stringContaining(left)]);
  });

  test.concurrent("a host with no Node, and a talkative login script, is sent one once", async () => {
    const host = await cluster.host("bare");
    writeFileSync(join(host.home, ".bashrc"), "printf 'Welcome\\nto bare'\n");
    const remote = join(host.home, ".harbor/cache/remote");
    const sent = () => readdirSync(remote).map((name) => [name, statSync(join(remote, name)).ino]);
    const seen = [];
    for (const _ of ["first", "second"]) {
      await using harness = open({ hosts: "bare", node: "no-such-node", ...NATIVE });
      await using sandbox = await harness.start();
      expect((await sandbox.sh("echo ran")).stdout).toBe("ran\n");
      seen.push(sent());
    }
    expect(seen[0].map(([name]) => name.split("-")[0])).toEqual(["node", "worker"]);
    expect(seen[1]).toEqual(seen[0]);
  });

  test.skipIf(!hasCompose)("a build context and a Compose project are sent, and work there", async () => {
    const host = await cluster.host("builder");
    await using harness = open({ hosts: "builder" });
    const image = dockerfile("COPY run /run.sh", { run: "#!/bin/sh\necho built\n" });
    await using built = await harness.start({ image });
    expect((await built.sh("/run.sh")).stdout).toBe("built\n");
    await using sandbox = await harness.start(composeTask(`services: { web: ${SERVER} }`));
    expect((await sandbox.sh("wget -qO- web")).stdout).toBe("served\n");
    expect((await capture(sandbox.service("web"), { argv: ["cat", "/tmp/index.html"] })).stdout).toBe("served\n");
    const folders = join(host.home, ".harbor/cache/remote/folders");
    const holding = (path) => readdirSync(folders).filter((name) => existsSync(join(folders, name, path)));
    expect([holding("Dockerfile").length, holding("environment/docker-compose.yaml").length]).toEqual([1, 1]);
  });
});
