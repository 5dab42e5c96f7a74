import { expect, test } from "vitest";
import { canStandIn } from "../../../test/support/hosted/cloud.ts";
import { testSameJob } from "../../../test/support/hosted/same-job.ts";
import { describeHosted, openStandIn } from "../../../test/support/hosted/suite.ts";
import { e2b } from "../src/index.ts";
import { checkFamily } from "./family.ts";
import { e2bStandIn } from "./stand-in.ts";

const standIn = e2bStandIn("E2B");
checkFamily(e2b, standIn);
test.skipIf(!canStandIn).concurrent.each([
  ["lost", "api"],
  ["exited", "within"],
])("a sandbox that is gone has %s, by E2B's events (%s)", async (state, reason) => {
  await using vendor = await openStandIn(e2b, standIn);
  await using sandbox = await vendor.start();
  await vendor.cloud.live()[0].end(reason);
  expect(await sandbox.diagnose(vendor.signal)).toMatchObject({ state });
});
await describeHosted("e2b", e2b, standIn);
testSameJob("e2b", standIn);
