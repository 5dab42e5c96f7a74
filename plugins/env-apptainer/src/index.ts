import { defineEnvironment, definePlugin, z } from "@harbor/plugin-sdk";

const options = z.strictObject({
  program: z.string().min(1).optional().describe("The path of `apptainer`, if it is not on PATH."),
  rootfs: z
    .string()
    .min(1)
    .optional()
    .describe(
      "What stands in for the base image: a .sif file, a folder, an archive, or `host`. `image` insists on the task's own.",
    ),
  offline: z.boolean().default(false).describe("Run with no network those tasks that are public only by default."),
  singularity_image_cache_dir: z
    .string()
    .min(1)
    .optional()
    .describe("A folder in which registry images are kept as .sif files."),
  singularity_force_pull: z.boolean().default(false).describe("Pull each image again, once in the job."),
  singularity_no_mount: z
    .string()
    .optional()
    .describe("Accepted and without effect: none of the host's folders is mounted."),
  auto_mounting: z.boolean().optional().describe("Accepted and without effect: logs are always copied."),
});

export type ApptainerOptions = z.output<typeof options>;

export const apptainer = defineEnvironment({
  options,
  create: async (chosen, context) => (await import("./environment.ts")).openEnvironment(chosen, context),
});

export default definePlugin({ environments: { apptainer, singularity: apptainer } });
