import { capture } from "@harbor/plugin-sdk";
import { describe, expect, test } from "vitest";
import { canStandIn } from "../../../test/support/hosted/cloud.ts";
import { testSameJob } from "../../../test/support/hosted/same-job.ts";
import { describeHosted, openStandIn } from "../../../test/support/hosted/suite.ts";
import { dockerHost, hasCompose, IMAGES, pathWithTools } from "../../../test/support/needs.ts";
import { composeTask, docker, SERVER } from "../../env-docker/test/support.ts";
import { daytona } from "../src/index.ts";
import { daytonaStandIn } from "./stand-in.ts";

const open = (changes) => openStandIn(daytona, daytonaStandIn, changes);

describe.skipIf(!canStandIn).concurrent("a Daytona sandbox", () => {
  test("runs a silent command for longer than Daytona's limit and a poll's", async () => {
    await using vendor = await open();
    await using sandbox = await vendor.start();
    expect(await sandbox.sh("sleep 16; echo done")).toEqual({ exitCode: 0, stdout: "done\n", stderr: "" });
  });

  test("is given the options and each policy, and a policy that does not take is an error", async () => {
    await using vendor = await open({
      options: { labels: { team: "a" }, secrets: { KEY: "in-vault" }, ttl_minutes: 30 },
    });
    await using sandbox = await vendor.start();
    const [box] = vendor.cloud.live();
    expect(box.labels).toMatchObject({ team: "a", "harbor.job": vendor.jobId });
    expect(box.request).toMatchObject({ secrets: [{ KEY: "in-vault" }], ttlMinutes: 30, networkBlockAll: true });
    expect(box.request.autoStopInterval).toBe(15);
    await sandbox.setNetwork({ mode: "allowlist", allowedHosts: ["192.0.2.7", "10.0.0.0/8"] }, vendor.signal);
    expect(box.firewall).toEqual({ networkBlockAll: false, networkAllowList: "192.0.2.7/32,10.0.0.0/8" });

    vendor.api.ignoresPolicy = true;
    const closed = { mode: "no-network", allowedHosts: [] };
    await expect(sandbox.setNetwork(closed, vendor.signal)).rejects.toThrow("did not apply the no-network policy");
    await expect(vendor.start()).rejects.toMatchObject({ transient: false });
    expect(vendor.cloud.live()).toEqual([box]);
  });

  test("is lost if it is removed, unless Daytona would also remove one that the agent stopped", async () => {
    await using vendor = await open();
    async function stateAfter(reason) {
      await using sandbox = await vendor.start();
      await vendor.cloud.live()[0].end(reason);
      return (await sandbox.diagnose(vendor.signal)).state;
    }
    expect([await stateAfter("api"), await stateAfter("within")]).toEqual(["lost", "exited"]);
    vendor.api.onlyEphemeral = true;
    expect(await stateAfter("within")).toBe("exited");
  });

  test("comes from a snapshot that is woken if asleep, and that the cache can remove", async () => {
    await using vendor = await open();
    await vendor.prepare(vendor.specOf());
    const [snapshot] = vendor.api.snapshots.values();
    snapshot.state = "inactive";
    await vendor.prepare(vendor.specOf());
    expect([snapshot.state, vendor.cloud.builds]).toEqual(["active", 1]);
    vendor.api.snapshots.set("harbor-mine", { name: "harbor-mine" });
    for (const { remove } of await (await vendor.environment()).cached()) await remove();
    expect([...vendor.api.snapshots.keys()]).toEqual(["harbor-mine"]);
  });
});

await describeHosted("daytona", daytona, daytonaStandIn);
testSameJob("daytona", daytonaStandIn);

// Its task's folder lasts for the current test, which a concurrent one has no way to name.
test.skipIf(!canStandIn || !dockerHost || !hasCompose)(
  "a Daytona sandbox runs a Compose project through its Docker",
  async () => {
    await using vendor = await open({ env: { PATH: pathWithTools } });
    const task = composeTask(`services: {web: ${SERVER}, main: {depends_on: {web: {condition: service_healthy}}}}`);
    // By the name under which the test engine has it.
    const sandbox = await vendor.start({
      ...task,
      image: { type: "prebuilt", reference: IMAGES.busybox, key: "main" },
    });
    try {
      expect((await sandbox.sh("wget -qO- web; cat", { stdin: "in" })).stdout).toBe("served\nin");
      expect((await capture(sandbox.service("web"), { argv: ["cat", "/tmp/index.html"] })).stdout).toBe("served\n");
      expect(await sandbox.diagnose(vendor.signal)).toMatchObject({ state: "running" });
    } finally {
      await sandbox[Symbol.asyncDispose]();
    }
    expect(await docker("ps", "-aq", "--filter", `label=harbor.job=${vendor.jobId}`)).toBe("");
    expect(vendor.cloud.live()).toEqual([]);
  },
);
