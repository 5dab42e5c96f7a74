import { createHash, randomBytes } from "node:crypto";
import { PassThrough } from "node:stream";
import { expect, test } from "vitest";
import { project } from "../../../test/support/project.ts";
import { cluster, eventually, open, PLUGIN, sandboxPods } from "./support.ts";

export function checkFaults() {
  test("a command loses no byte of its input or output when every connection is cut, again and again", async () => {
    const place = await cluster.namespace("cuts");
    await using harness = open(place);
    await using sandbox = await harness.start();
    const [stdin, sent, received] = [new PassThrough(), createHash("sha256"), createHash("sha256")];
    let [bytes, cuts] = [0, 0];
    const stdout = (chunk) => {
      received.update(chunk);
      bytes += chunk.length;
      if (bytes > (cuts + 1) * (1 << 20) && place.api.cut() > 0) cuts++;
    };
    const running = sandbox.exec({ argv: ["sh", "-c", "cat; exit 7"], stdin, stdout });
    const input = randomBytes(6 << 20);
    stdin.end(input);
    expect(await running).toBe(7);
    expect(received.digest("hex")).toBe(sent.update(input).digest("hex"));
    expect(cuts).toBeGreaterThan(3);

    // A new process is started once the API server is back, and the watch is renewed.
    place.api.isDown = true;
    place.api.cut();
    const later = sandbox.sh("id -u", { user: "12" });
    setTimeout(() => Object.assign(place.api, { isDown: false }), 1_000);
    expect((await later).stdout).toBe("12\n");
    const sleeping = sandbox.sh("sleep 600").catch((error) => error.message);
    await place.kubectl(["delete", "pods", "--all", "--force"]);
    expect(await sleeping).toBe("The pod was deleted from outside.");
  });

  test("an evicted pod is lost, while one that was ended from within has exited", async () => {
    const place = await cluster.namespace("endings");
    await using harness = open(place);
    await using evicted = await harness.start();
    const [{ metadata }] = await sandboxPods(place);
    const path = `/api/v1/namespaces/${metadata.namespace}/pods/${metadata.name}/eviction`;
    const eviction = { apiVersion: "policy/v1", kind: "Eviction", metadata: { name: metadata.name } };
    await place.kubectl(["create", "--raw", path, "-f", "-"], eviction);
    expect(await evicted.diagnose(harness.signal)).toMatchObject({
      state: "lost",
      detail: expect.stringContaining("EvictionByEvictionAPI"),
    });

    // A shell handles SIGINT, so this is one signal that PID 1 takes from within.
    await using killed = await harness.start();
    await killed.sh("kill -INT 1; kill -9 -1; sleep 600").catch(() => {});
    expect(await killed.diagnose(harness.signal)).toMatchObject({ state: "exited" });
  });

  test("a killed runner's pod ends by itself, and the next runner deletes it", async () => {
    const place = await cluster.namespace("expiry");
    using user = project();
    user.task("long", { solve: "touch /tmp/began; sleep 600" });
    const runner = user.harbor(["run", "-p", "tasks", ...PLUGIN, ...place.flags, "--ek", "expiry_sec=15"]);
    const [{ metadata }] = await eventually(async () => {
      const pods = await sandboxPods(place);
      await place.kubectl(["exec", pods[0].metadata.name, "--", "test", "-e", "/tmp/began"]);
      return pods;
    }).finally(() => runner.kill("SIGKILL"));
    await place.kubectl(["wait", `pod/${metadata.name}`, "--for=jsonpath={.status.phase}=Failed", "--timeout=120s"]);

    {
      await using next = open(place);
      const leftovers = await (await next.environment()).leftovers();
      expect(leftovers.map(({ description }) => description)).toEqual([`pod ${metadata.name}`]);
      await next.prepare(next.specOf());
    }
    expect(await place.pods()).toEqual([]);
  });
}
