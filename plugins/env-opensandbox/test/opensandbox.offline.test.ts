import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { canStandIn } from "../../../test/support/hosted/cloud.ts";
import { testSameJob } from "../../../test/support/hosted/same-job.ts";
import { describeHosted, openStandIn } from "../../../test/support/hosted/suite.ts";
import { folderOf } from "../../env-native/test/support.ts";
import { opensandbox } from "../src/index.ts";
import { fromMetadata, toMetadata } from "../src/metadata.ts";
import { openSandboxStandIn } from "./stand-in.ts";

test("any label survives as metadata", () => {
  const survives = (value) => {
    const metadata = toMetadata({ "harbor.runner": value });
    for (const piece of Object.values(metadata)) expect(piece).toMatch(/^[\w.-]{1,63}$/);
    expect(fromMetadata(metadata)).toEqual({ "harbor.runner": value });
  };
  fc.assert(fc.property(fc.string({ unit: "grapheme", minLength: 1, size: "medium" }), survives), { seed: 1 });
});

describe.skipIf(!canStandIn).concurrent("an OpenSandbox sandbox", () => {
  const open = () => openStandIn(opensandbox, openSandboxStandIn);

  test("is given its limits, its expiry and its policy but not the server's key, and does not start behind a sidecar that only filters names", async () => {
    await using vendor = await open();
    await using _ = await vendor.start({
      resources: { cpus: { amount: 0.5, enforcement: "limit" } },
      network: { mode: "allowlist", allowedHosts: ["*.example.com"], declared: true },
    });
    const [box] = vendor.cloud.live();
    expect(box.request.resourceLimits).toEqual({ cpu: "500m" });
    expect(box.request.timeout).toBe(900);
    const egress = [{ action: "allow", target: "*.example.com" }];
    expect(box.request.networkPolicy).toEqual({ defaultAction: "deny", egress });
    expect([...vendor.api.keysInSandboxes]).toEqual([undefined]);

    vendor.api.egressMode = "dns";
    await expect(vendor.start()).rejects.toThrow('Set mode = "dns+nft"');
    expect(vendor.cloud.live()).toEqual([box]);
  });

  test("is lost if the server no longer has it", async () => {
    await using vendor = await open();
    await using sandbox = await vendor.start();
    await vendor.cloud.live()[0].end();
    expect(await sandbox.diagnose(vendor.signal)).toMatchObject({ state: "lost" });
  });

  test("is refused a Dockerfile", async () => {
    await using vendor = await open();
    using task = folderOf({ Dockerfile: "FROM debian" });
    const refusals = (await vendor.environment()).refusals(vendor.specOf({ image: task.image }));
    expect(refusals).toEqual([expect.stringContaining("Its image must be built")]);
  });
});

await describeHosted("opensandbox", opensandbox, openSandboxStandIn, { builds: false });
testSameJob("opensandbox", openSandboxStandIn);
