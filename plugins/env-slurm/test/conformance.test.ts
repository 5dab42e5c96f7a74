import { describeEnvironment } from "@harbor/plugin-sdk/testing";
import { describe } from "vitest";
import { cluster, fixture } from "./support.ts";

describe.skipIf(!cluster)("with a Slurm cluster", () => {
  describeEnvironment("slurm with the native sandbox", fixture());
});
