import { defineEnvironment, definePlugin, z } from "@harbor/plugin-sdk";

const name = z.union([z.string().min(1), z.int().transform(String)]);

const options = z.strictObject({
  sandbox: z.enum(["apptainer", "native"]).default("apptainer").describe("The environment that runs on the node."),
  sandbox_options: z.record(z.string(), z.unknown()).default({}).describe("That environment's own options."),
  allocation: z
    .union([z.enum(["auto", "new"]), z.coerce.number().int().positive()], { error: "must be auto, new or a job's id" })
    .default("auto")
    .describe(
      "`new` asks for one for each sandbox. A job's id runs steps in that job. `auto` uses Harbor's own, if any.",
    ),
  partition: name.optional().describe("The partition of new allocations."),
  account: name.optional().describe("The account that new allocations are charged to."),
  qos: name.optional().describe("The quality of service of new allocations."),
  time_limit_min: z
    .int()
    .positive()
    .optional()
    .describe("The time limit of a new allocation. By default, twice the task's time limits and ten minutes."),
  srun_flags: z
    .union([z.array(z.string()), z.string().transform((flags) => flags.split(/\s+/).filter(Boolean))])
    .default([])
    .describe("Further flags for srun, such as `--constraint=avx2`. They come last, and so win."),
  silence_sec: z.number().min(1).default(120).describe("After this long with nothing heard, a node is lost."),
});

export type SlurmOptions = z.output<typeof options>;

export const slurm = defineEnvironment({
  options,
  create: async (chosen, context) => (await import("./environment.ts")).openEnvironment(chosen, context),
});

export default definePlugin({ environments: { slurm } });
