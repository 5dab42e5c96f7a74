import { describeEnvironment } from "@harbor/plugin-sdk/testing";
import { describe } from "vitest";
import { exhaustive } from "../../../test/support/needs.ts";
import { cluster, fixture } from "./support.ts";

describe.skipIf(!cluster)("with a Slurm cluster", () => {
  // The same link carries the full amounts in SSH's suite.
  describeEnvironment("slurm with the native sandbox", {
    ...fixture(),
    concurrent: true,
    ...(!exhaustive && { bulkBytes: 17 << 20 }),
  });
});
