import { test } from "vitest";
import { SANDBOXES } from "../support/project.ts";
import { expectSameRewards, sameJobProject } from "../support/same-job.ts";

for (const { name, flags, available } of SANDBOXES) {
  test.skipIf(!available)(`the job that every environment runs gives its rewards on ${name}`, async () => {
    using user = sameJobProject();
    expectSameRewards(await user.run(["-c", "same.json", ...flags]));
  });
}
