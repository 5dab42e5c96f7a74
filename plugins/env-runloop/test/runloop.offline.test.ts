import { describe, expect, test, vi } from "vitest";
import { canStandIn } from "../../../test/support/hosted/cloud.ts";
import { testSameJob } from "../../../test/support/hosted/same-job.ts";
import { describeHosted, openStandIn, startRequest } from "../../../test/support/hosted/suite.ts";
import { runloop } from "../src/index.ts";
import { runloopStandIn } from "./stand-in.ts";

describe.skipIf(!canStandIn).concurrent("a devbox", () => {
  const open = () => openStandIn(runloop, runloopStandIn);

  test("has a size that Runloop offers, an expiry, and a policy that others share", async () => {
    await using vendor = await open();
    const amount = (amount) => ({ amount, enforcement: "request" });
    const changes = {
      resources: { cpus: amount(3), memoryMb: amount(1024), storageMb: amount(5000) },
      network: { mode: "allowlist", allowedHosts: ["*.example.com", "192.0.2.7"], declared: true },
    };
    await Promise.all([vendor.start(changes), vendor.start(changes)]);
    const [first, second] = vendor.cloud.live();
    expect(first.launch).toMatchObject({ custom_cpu_cores: 4, custom_gb_memory: 8, custom_disk_size: 6 });
    expect(first.launch.lifecycle).toEqual({ after_idle: { idle_time_seconds: 900, on_idle: "shutdown" } });
    const rules = { allow_all: false, allowed_hostnames: ["*.example.com"], allowed_cidrs: [{ cidr: "192.0.2.7/32" }] };
    expect(first.policy).toMatchObject(rules);
    expect(second.policy).toBe(first.policy);
    const tooLarge = vendor.specOf({ resources: { cpus: amount(17) } });
    expect((await vendor.environment()).refusals(tooLarge)).toEqual([expect.stringContaining("at most 16 CPUs")]);
  });

  test.for([
    ["out_of_memory", { state: "exited", outOfMemory: true }],
    ["api", { state: "lost" }],
  ])("waits in Runloop's queue off the clock, and its end is told apart: %s", async ([reason, diagnosis]) => {
    await using vendor = await open();
    vendor.api.queueLength = 3;
    const whileQueued = vi.fn((wait) => wait());
    const sandbox = await (await vendor.environment()).start(await startRequest(vendor, { whileQueued }));
    expect(whileQueued).toHaveBeenCalledOnce();
    await vendor.cloud.live()[0].end(reason);
    expect(await sandbox.diagnose(vendor.signal)).toMatchObject(diagnosis);
  });
});

await describeHosted("runloop", runloop, runloopStandIn);
testSameJob("runloop", runloopStandIn, { inCi: true });
