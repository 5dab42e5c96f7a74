import { describe, expect, test } from "vitest";
import { canStandIn } from "../../../test/support/hosted/cloud.ts";
import { openStandIn } from "../../../test/support/hosted/suite.ts";

/** What is particular to E2B and its forks. */
export function checkFamily(provider, standIn) {
  describe.skipIf(!canStandIn).concurrent("a template", () => {
    test("keeps a prebuilt image's settings, and its sandbox is sent each policy whole", async () => {
      await using vendor = await openStandIn(provider, standIn);
      vendor.registry.config = {
        Env: ["PATH=/opt/bin:/bin", "A=b c"],
        WorkingDir: "/srv",
        User: "77",
        Cmd: ["python"],
      };
      const resources = {
        cpus: { amount: 3, enforcement: "request" },
        memoryMb: { amount: 513, enforcement: "request" },
      };
      await using sandbox = await vendor.start({ workdir: undefined, resources });
      expect((await sandbox.sh('echo "$PATH/$A" $PWD $(id -u)')).stdout).toBe("/opt/bin:/bin/b c /srv 77\n");
      const [box] = vendor.cloud.live();
      expect(box.size).toMatchObject({ cpuCount: 4, memoryMB: 514 });
      // Unless it is renewed, so that a killed runner's sandbox ends.
      expect(box.lifetimeSec).toBe(900);
      expect(box.size.request.startCmd).toBeUndefined();

      const denyOut = ["0.0.0.0/0"];
      expect(box.network).toEqual({ denyOut });
      await sandbox.setNetwork({ mode: "allowlist", allowedHosts: ["*.example.com"] }, vendor.signal);
      expect(box.network).toEqual({ allowOut: ["*.example.com"], denyOut });
      await sandbox.setNetwork({ mode: "public", allowedHosts: [] }, vendor.signal);
      expect(box.network).toEqual({});
    });

    test("whose name a cancelled build left empty is built again, once", async () => {
      await using vendor = await openStandIn(provider, standIn);
      await vendor.prepare(vendor.specOf());
      for (const template of vendor.api.templates.values()) template.image = undefined;
      await using sandbox = await vendor.start();
      expect([(await sandbox.sh("true")).exitCode, vendor.cloud.builds]).toEqual([0, 2]);
    });

    test("gives sandboxes that are lost, not forfeit, when the plan's lifetime ends them", async () => {
      await using vendor = await openStandIn(provider, standIn);
      vendor.api.maxLifetimeSec = 25;
      await using sandbox = await vendor.start();
      await vendor.cloud.live()[0].end("expiry");
      expect(await sandbox.diagnose(vendor.signal)).toMatchObject({ state: "lost" });
    });
  });
}
