import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { canStandIn } from "../../../test/support/hosted/cloud.ts";
import { testSameJob } from "../../../test/support/hosted/same-job.ts";
import { describeHosted, openStandIn, requestedBox } from "../../../test/support/hosted/suite.ts";
import { dockerHost, IMAGES } from "../../../test/support/needs.ts";
import { docker } from "../../env-docker/test/support.ts";
import { blaxel } from "../src/index.ts";
import { blaxelStandIn } from "./stand-in.ts";

describe.skipIf(!canStandIn).concurrent("a Blaxel sandbox", () => {
  test("is kept awake, expires when idle, and has memory for its CPUs", async () => {
    await using vendor = await openStandIn(blaxel, blaxelStandIn, { options: { ttl: "2h", region: "eu-lon-1" } });
    await using _ = await vendor.start({ resources: { cpus: { amount: 4, enforcement: "request" } } });
    const [{ spec, isKeptAwake }] = vendor.cloud.live();
    expect(isKeptAwake).toBe(true);
    expect(spec).toMatchObject({
      region: "eu-lon-1",
      runtime: { memory: 8192, ttl: "2h" },
      lifecycle: { expirationPolicies: [{ type: "ttl-idle", value: "900s" }] },
    });

    vendor.api.images.set("harbor-mine", { metadata: { name: "harbor-mine" } });
    for (const { remove } of await (await vendor.environment()).cached()) await remove();
    expect([...vendor.api.images.keys()]).toEqual(["harbor-mine"]);
  });

  test.skipIf(!dockerHost)("leaves any restriction of the network to Docker, and has a kernel for that", async () => {
    await using vendor = await openStandIn(blaxel, blaxelStandIn);
    const network = { mode: "allowlist", allowedHosts: ["192.0.2.7"], declared: true };
    expect(await (await vendor.environment()).refusals(vendor.specOf({ network }))).toEqual([]);
    const { spec } = await requestedBox(vendor, vendor.specOf({ network }));
    expect(spec.runtime.extraArgs).toEqual({ iptables: "enabled" });
  });
});

const { fixture } = await describeHosted("blaxel", blaxel, blaxelStandIn);
// The kit's check of `no-network` runs on the test engine, which must know the image by that name.
if (canStandIn && dockerHost) {
  beforeAll(() => docker("tag", IMAGES.busybox, fixture.image.reference));
  afterAll(() => docker("rmi", fixture.image.reference));
}
testSameJob("blaxel", blaxelStandIn);
