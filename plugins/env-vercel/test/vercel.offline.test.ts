import { describeEnvironment } from "@harbor/plugin-sdk/testing";
import { afterAll, describe, expect, test, vi } from "vitest";
import { expectBuiltOnce } from "../../../test/support/hosted/built-once.ts";
import { canStandIn } from "../../../test/support/hosted/cloud.ts";
import { withGatePacks } from "../../../test/support/hosted/gate-packs.ts";
import { testSameJob } from "../../../test/support/hosted/same-job.ts";
import { describeHosted, openStandIn } from "../../../test/support/hosted/suite.ts";
import { dockerHost, exhaustive, IMAGES } from "../../../test/support/needs.ts";
import { folderOf } from "../../env-native/test/support.ts";
import { accountOf } from "../src/account.ts";
import { vercel } from "../src/index.ts";
import { vercelVendor } from "../src/vendor.ts";
import { vercelStandIn, withTaskImage } from "./stand-in.ts";

test("an OIDC token names its team and project", () => {
  const claims = Buffer.from('{"owner_id":"team","project_id":"project"}').toString("base64url");
  const account = accountOf({ env: { VERCEL_OIDC_TOKEN: `a.${claims}.c` } });
  expect(account).toMatchObject({ teamId: "team", projectId: "project" });
  expect(() => accountOf({ env: { VERCEL_OIDC_TOKEN: "text" } })).toThrow("is not a JWT");
  expect(() => accountOf({ env: { VERCEL_TOKEN: "token" } })).toThrow("VERCEL_TEAM_ID is not set");
});

describe.skipIf(!canStandIn).concurrent("a Vercel sandbox", () => {
  test("does not persist, is given its size and each policy, and is lost if its time ran out", async () => {
    await using vendor = await openStandIn(vercel, withTaskImage());
    await using sandbox = await vendor.start({ resources: { memoryMb: { amount: 5000, enforcement: "request" } } });
    const [box] = vendor.cloud.live();
    const networkPolicy = { mode: "deny-all" };
    expect(box.request).toMatchObject({ persistent: false, resources: { vcpus: 4 }, timeout: 900_000, networkPolicy });
    await sandbox.setNetwork({ mode: "allowlist", allowedHosts: ["*.example.com"] }, vendor.signal);
    expect(box.networkPolicy).toEqual({ allow: ["*.example.com"] });

    await box.end();
    expect(await sandbox.diagnose(vendor.signal)).toMatchObject({ state: "exited" });

    await using expired = await vendor.start();
    const [other] = vendor.cloud.live();
    await other.end();
    other.createdAt -= other.timeout;
    expect(await expired.diagnose(vendor.signal)).toMatchObject({ state: "lost" });
  });

  test("is renewed, up to its lifetime", async () => {
    await using vendor = await openStandIn(vercel, withTaskImage());
    const options = vercel.options.parse({ sandbox_lifetime_seconds: 601 });
    const network = { mode: "public", allowedHosts: [] };
    const wanted = { name: "one", labels: {}, image: IMAGES.busybox, size: {}, network, leaseSec: 600 };
    const instance = await vercelVendor(accountOf(vendor.fixture.context), options).create(wanted, vendor.signal);
    await vi.waitFor(async () => {
      await instance.renew(vendor.signal);
      expect(vendor.cloud.live()[0].timeout).toBe(601_000);
    }, 60_000);
  });

  test.skipIf(!dockerHost)("builds a task on Docker, once, unless it is given an image", async () => {
    await using vendor = await openStandIn(vercel, vercelStandIn);
    using task = folderOf({ Dockerfile: `FROM ${IMAGES.busybox}\nCOPY note /note`, note: "copied\n" });
    expect(await expectBuiltOnce(vendor, task.image, "ls /.dockerenv; cat /note")).toBe("/.dockerenv\ncopied\n");
    expect([...vendor.cloud.boxes.values()][0].request.image).toBe("vercel/sandbox/ubuntu");
  });
});

await describeHosted("vercel", vercel, withTaskImage(), { builds: false });

testSameJob("vercel", vercelStandIn);
// Every call to the engine is several requests, so this is slow.
if (exhaustive && canStandIn && dockerHost) {
  const shared = await openStandIn(vercel, vercelStandIn);
  afterAll(() => shared[Symbol.asyncDispose]());
  describeEnvironment("vercel, on Docker,", await withGatePacks(shared.fixture));
}
