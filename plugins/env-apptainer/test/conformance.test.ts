import { describeEnvironment } from "@harbor/plugin-sdk/testing";
import { describe } from "vitest";
import { apptainer } from "../src/index.ts";
import { busybox, canRun, program } from "./support.ts";

describe.skipIf(!canRun)("with Apptainer", () => {
  describeEnvironment("apptainer", {
    provider: apptainer,
    options: { program, rootfs: busybox },
    image: { type: "none", key: "none" },
    concurrent: true,
  });
});
