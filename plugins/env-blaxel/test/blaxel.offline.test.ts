import { describe, expect, test } from "vitest";
import { canStandIn } from "../../../test/support/hosted/cloud.ts";
import { testSameJob } from "../../../test/support/hosted/same-job.ts";
import { describeHosted, openStandIn } from "../../../test/support/hosted/suite.ts";
import { dockerHost, IMAGES } from "../../../test/support/needs.ts";
import { folderOf } from "../../env-native/test/support.ts";
import { blaxel } from "../src/index.ts";
import { blaxelStandIn } from "./stand-in.ts";

describe.concurrent.skipIf(!canStandIn)("a Blaxel sandbox", () => {
  test("is kept awake, expires when idle, has memory for its CPUs, and cannot go round the proxy", async () => {
    await using vendor = await openStandIn(blaxel, blaxelStandIn, { options: { ttl: "2h", region: "eu-lon-1" } });
    await using _ = await vendor.start({ resources: { cpus: { amount: 4, enforcement: "request" } } });
    const [{ spec, isKeptAwake }] = vendor.cloud.live();
    expect(isKeptAwake).toBe(true);
    expect(spec).toMatchObject({
      region: "eu-lon-1",
      runtime: { memory: 8192, ttl: "2h" },
      lifecycle: { expirationPolicies: [{ type: "ttl-idle", value: "900s" }] },
      network: { proxy: { allowedDomains: ["no-network.invalid"] }, firewall: { rulesets: ["proxy"] } },
    });

    vendor.api.images.set("harbor-mine", { metadata: { name: "harbor-mine" } });
    for (const { remove } of await (await vendor.environment()).cached()) await remove();
    expect([...vendor.api.images.keys()]).toEqual(["harbor-mine"]);
  });

  test.skipIf(!dockerHost)("has a kernel for Docker where the task needs that", async () => {
    await using vendor = await openStandIn(blaxel, blaxelStandIn);
    using task = folderOf({ Dockerfile: `FROM ${IMAGES.busybox}\nENTRYPOINT ["env"]` });
    await using sandbox = await vendor.start({ image: task.image });
    expect((await sandbox.sh("ls /.dockerenv")).exitCode).toBe(0);
    expect(vendor.cloud.live()[0].spec.runtime.extraArgs).toEqual({ iptables: "enabled" });
  });
});

await describeHosted("blaxel", blaxel, blaxelStandIn);
testSameJob("blaxel", blaxelStandIn);
