import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { testContext } from "@harbor/plugin-sdk/testing";
import { expect, test } from "vitest";
import { cluster, eventually, open, sandboxPods, startWith } from "./support.ts";

export function checkPlacement() {
  test("a pod has its resources, GPU and place, and neither a token nor a secret", async () => {
    const place = await cluster.namespace("placement");
    const gpus = [{ op: "add", path: "/status/capacity/nvidia.com~1gpu", value: "1" }];
    await cluster.kubectl(["patch", "node", "node", "--subresource=status", "--type=json", "-p", JSON.stringify(gpus)]);
    await cluster.kubectl(["label", "--overwrite", "node", "node", "pool=tasks", "nvidia.com/gpu.product=Tesla-T4"]);
    const tolerations = [{ key: "spot", operator: "Exists" }];
    await using harness = open(place, { node_selector: { pool: "tasks" }, tolerations, gpu_types: { T4: "Tesla-T4" } });
    const { task } = harness.specOf();
    Object.assign(task.definition.environment, { gpu_types: ["t4"], env: { PLAIN: "$(A) $$", KEY: "${KEY}" } });
    const resources = {
      cpus: { amount: 0.5, enforcement: "guarantee" },
      memoryMb: { amount: 100, enforcement: "limit" },
      storageMb: { amount: 10, enforcement: "request" },
    };
    await using sandbox = await harness.start({ task, resources, gpus: 1, env: { PLAIN: "$(A) $$", KEY: "s3cret" } });

    const [pod] = await sandboxPods(place);
    expect(pod.spec.containers[1].resources).toEqual({
      requests: { cpu: "500m", memory: "0", "ephemeral-storage": "10Mi", "nvidia.com/gpu": "1" },
      limits: { cpu: "500m", memory: "100Mi", "nvidia.com/gpu": "1" },
    });
    expect(pod.spec.nodeSelector.pool).toBe("tasks");
    expect(pod.spec.tolerations).toContainEqual(tolerations[0]);
    expect(JSON.stringify(pod.spec.affinity)).toContain("Tesla-T4");
    expect(JSON.stringify(pod)).not.toContain("s3cret");
    const script = `cat /sys/fs/cgroup/memory.max /sys/fs/cgroup/memory/memory.limit_in_bytes; echo $KEY
      grep -c serviceaccount /proc/mounts; tr '\\0' '\\n' </proc/1/environ | grep PLAIN`;
    expect((await sandbox.sh(script)).stdout).toBe(`${100 << 20}\ns3cret\n0\nPLAIN=$(A) $$\n`);

    // The node's one GPU is taken.
    await using impatient = open(place, { queue_timeout_sec: 5 });
    const image = sandbox.image;
    await expect(startWith(impatient, { gpus: 1 }, { image })).rejects.toThrow(/no room.*Insufficient nvidia/);
    expect(await sandboxPods(place)).toHaveLength(1);
  });

  test("a pod waits for quota off the clock, and one that could never fit fails at once", async () => {
    const place = await cluster.namespace("quota");
    await place.kubectl(["create", "quota", "small", "--hard=pods=1,requests.memory=1Gi"]);
    await using harness = open(place, { queue_timeout_sec: 60 });
    const memory = (amount) => ({ resources: { memoryMb: { amount, enforcement: "request" } } });
    const first = await harness.start(memory(10));
    await expect(harness.start(memory(2000))).rejects.toThrow(/exceeded quota.*requests.memory/);
    await expect(startWith(harness, memory(10), { holdsAnother: true })).rejects.toMatchObject({ transient: true });

    const events = [];
    const whileQueued = (wait) => wait().finally(() => events.push("dequeued"));
    const before = place.api.connections;
    const second = startWith(harness, memory(10), { whileQueued });
    await eventually(() => expect(place.api.connections).toBeGreaterThan(before + 2));
    events.push("freed");
    await first.stop({ keep: false, signal: harness.signal });
    await (await second).stop({ keep: false, signal: harness.signal });
    expect(events).toEqual(["freed", "dequeued"]);
  });

  test("with a cache, a pack is sent once for all the pods of a node", async () => {
    const place = await cluster.namespace("packs");
    using folder = testContext();
    writeFileSync(join(folder.cacheDir, ".tool"), "from the cache\n", { mode: 0o600 });
    const pack = { name: "tool", digest: "sha256:1234", hostDir: folder.cacheDir, path: "/opt/tool" };
    const options = { pack_cache: `node:${cluster.dir}/pack-cache` };
    for (const hostDir of [pack.hostDir, "/no/longer/needed"]) {
      await using harness = open(place, options);
      const read = async () => {
        await using sandbox = await harness.start({}, [{ ...pack, hostDir }]);
        await sandbox.sh("echo poison >/opt/tool/.tool");
        return (await sandbox.sh("cat /opt/tool/.tool", { user: "12" })).stdout;
      };
      const pods = hostDir === pack.hostDir ? [read(), read()] : [read()];
      expect(new Set(await Promise.all(pods))).toEqual(new Set(["from the cache\n"]));
    }
  });

  test("the checkup names a permission that is missing", async () => {
    const place = await cluster.namespace("checkup");
    await using harness = open(place);
    const permissions = async () => (await (await harness.environment()).checkup(harness.signal))[0];
    expect(await permissions()).toMatchObject({ subject: "permissions", status: "ok" });
    await place.kubectl(["patch", "role", "harbor-runner", "--type=json", "-p", '[{"op":"remove","path":"/rules/2"}]']);
    await eventually(async () => expect((await permissions()).detail).toMatch(/may not: get pods\/log\.$/));
    await using elsewhere = open(place, { namespace: "default" });
    await expect(elsewhere.environment()).rejects.toThrow(/namespace default does not take.*forbidden/);
  });
}
