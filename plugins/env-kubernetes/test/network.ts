import { once } from "node:events";
import { hostAddon } from "@harbor/plugin-sdk/network";
import { expect, test } from "vitest";
import { projectWithPacks } from "../../../test/support/agent-project.ts";
import { NODE_ADDRESS } from "../../../test/support/kubernetes.mjs";
import { IMAGES } from "../../../test/support/needs.ts";
import { bin, reward } from "../../../test/support/project.ts";
import { cluster, open, PLUGIN, PUBLIC } from "./support.ts";

const [LISTED, UNLISTED] = ["192.0.2.1", "192.0.2.2"];
const SERVER = `require("node:http").createServer((_, reply) => reply.end("hello")).listen(8000, () => console.log());
process.stdin.resume().on("end", process.exit)`;
const REACH = `for host in ${LISTED} ${UNLISTED} ${NODE_ADDRESS}; do
  [ "$(curl -s -m 20 $host:8000)" = hello ] && echo $host; done`;

/** Stands in for a network plugin that enforces the shipped policy, a moment after each pod has started. */
function enforcePolicy(place) {
  let isOn = true;
  const closed = new Set();
  const rule = (verb, address) => cluster.inside(["ip", "rule", verb, "from", address, "prohibit"]);
  const enforcing = (async () => {
    while (isOn) {
      for (const { status } of await place.pods("-l", "harbor/network=closed"))
        if (status.podIP && !closed.has(status.podIP))
          await rule("add", status.podIP).then(() => closed.add(status.podIP));
      await new Promise((resolve) => setTimeout(resolve, 500));
    }
  })();
  return {
    async [Symbol.asyncDispose]() {
      isOn = false;
      await enforcing;
      for (const address of closed) await rule("delete", address);
    },
  };
}

export function checkNetwork() {
  test("each policy holds, and changes with the phase, though the cluster ignores NetworkPolicy", async () => {
    const place = await cluster.namespace("network", { isInside: true });
    using user = projectWithPacks();
    for (const address of [LISTED, UNLISTED]) await cluster.inside(["ip", "address", "replace", address, "dev", "lo"]);
    const server = cluster.inside([process.execPath, "-e", SERVER]);
    await once(server.stdout, "data");
    const task = (name, toml) => {
      const files = { "task.toml": `[environment]\ndocker_image = "${IMAGES.debian}"\n${toml}` };
      user.task(name, { solve: `${REACH}\ntrue`, test: `${REACH}\n${reward(1)}`, files });
    };
    task("closed", 'network_mode = "no-network"');
    task("open", 'network_mode = "public"');
    task(
      "phases",
      `network_mode = "allowlist"\nallowed_hosts = ["${LISTED}"]\n[verifier]\nnetwork_mode = "no-network"`,
    );
    // It is installed on first use, which cannot happen in the cluster's network.
    await hostAddon({ cacheDir: `${user.env.HARBOR_HOME}/cache`, env: user.env, log: console }, AbortSignal.any([]));

    const argv = [process.execPath, bin, "run", "-p", "tasks", "--job-name", "job", ...PLUGIN, ...place.flags];
    const ran = await cluster.inside(argv, { cwd: user.dir, env: user.env, extendEnv: false, reject: false });
    server.stdin.end();
    expect(ran.exitCode, ran.stderr).toBe(0);
    const reached = (trial) =>
      ["agent/oracle.txt", "verifier/test-stdout.txt"].map((file) => trial.read(file).split(/\s+/).filter(Boolean));
    const all = [LISTED, UNLISTED, NODE_ADDRESS];
    expect(user.trials().map(reached)).toEqual([
      [[], []],
      [all, all],
      [[LISTED], []],
    ]);
    expect(user.trials()[2].read("trial.log")).toContain(`${UNLISTED}:8000`);
  });

  test("where pods may not close their own network, a task runs only once NetworkPolicy is seen to hold", async () => {
    const place = await cluster.namespace("baseline");
    const name = await place.kubectl(["get", "serviceaccount", "harbor-runner", "-o=jsonpath={.metadata.namespace}"]);
    await cluster.kubectl(["label", "namespace", name, "pod-security.kubernetes.io/enforce=baseline"]);
    {
      await using harness = open(place);
      const { capabilities, refusals } = await harness.environment();
      expect(capabilities.networkModes).toEqual(["public", "no-network"]);
      expect(await refusals(harness.specOf(PUBLIC))).toEqual([]);
      expect(await refusals(harness.specOf())).toEqual([expect.stringContaining("ignores NetworkPolicy")]);
      await expect(harness.start()).rejects.toThrow("ignores NetworkPolicy");
    }
    {
      await using _ = enforcePolicy(place);
      await using harness = open(place);
      expect(await (await harness.environment()).refusals(harness.specOf())).toEqual([]);
      await using sandbox = await harness.start();
      const [witness] = await place.pods("-l", "harbor/role=witness");
      expect((await sandbox.sh(`nc -w 2 ${witness.status.podIP} 7070`)).stderr).toMatch(/can't connect|timed out/);
    }
    expect(await place.pods()).toEqual([]);
  });
}
