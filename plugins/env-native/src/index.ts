import { defineEnvironment, definePlugin, HarborError, z } from "@harbor/plugin-sdk";
import { namespaceEnvironment } from "@harbor/plugin-sdk/namespaces";

const options = z.strictObject({
  rootfs: z
    .string()
    .min(1)
    .optional()
    .describe("What stands in for the base image: a folder, an archive, or `host`. `image` insists on the task's own."),
  offline: z.boolean().default(false).describe("Run with no network those tasks that are public only by default."),
});

export const native = defineEnvironment({
  options,
  async create(chosen, context) {
    if (process.platform !== "linux") {
      throw new HarborError("ENVIRONMENT_UNAVAILABLE", "The native sandbox needs Linux.", {
        hint: "Start an engine (Docker Desktop, or `colima start`) and use -e docker.",
      });
    }
    return namespaceEnvironment({ name: "native", ...chosen }, context);
  },
});

export default definePlugin({ environments: { native } });
