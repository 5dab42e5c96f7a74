import { definePlugin, jobConfigSchema, schemaCommand, trialConfigSchema } from "@harbor/plugin-sdk";
import { jobInit, trialInit } from "./init-commands.ts";
import { resume, run } from "./job-commands.ts";
import { jobMerge } from "./merge-command.ts";
import { jobPlan, jobPrefetch } from "./plan-commands.ts";
import { jobRegrade, trialRegrade } from "./regrade-commands.ts";
import { serve } from "./serve/command.ts";
import { sweepsRun } from "./sweeps.ts";
import { startEnv, trialStart } from "./trial-commands.ts";

export default definePlugin({
  commands: {
    run,
    "job start": run,
    "job init": jobInit,
    "trial init": trialInit,
    "job resume": resume,
    "job plan": jobPlan,
    "job prefetch": jobPrefetch,
    "job merge": jobMerge,
    "job regrade": jobRegrade,
    "trial regrade": trialRegrade,
    "sweeps run": sweepsRun,
    serve,
    "job schema": schemaCommand(jobConfigSchema),
    "trial start": trialStart,
    "trial schema": schemaCommand(trialConfigSchema),
    "task start-env": startEnv,
  },
});
