import { isDeepStrictEqual } from "node:util";
import {
  defineCommand,
  EXIT_CODES,
  type FlagValues,
  flag,
  type Harbor,
  type JobConfigInput,
  jobConfigSchema,
  plural,
} from "@harbor/plugin-sdk";
import { reportUnknownKeys, withEnvFiles } from "@harbor/plugin-sdk/files";
import { earlierConfig } from "@harbor/plugin-sdk/versions";
import { exportFlags, uploadFlags, withAfterwards } from "./afterwards.ts";
import { pluginsFromFlags, usageError, withJobFlags, withPacingFlags } from "./apply-flags.ts";
import { diffPreview } from "./diff-preview.ts";
import { earlierJobFolder, isHubJob } from "./earlier-jobs.ts";
import { executeJob } from "./execute.ts";
import { isPlanned, planFirstIfSharded } from "./first-shard.ts";
import { jobFlags, pacingFlags, pluginFlags, sessionFlags, shardFlag } from "./flags.ts";

export async function jobConfigOf(harbor: Harbor, flags: FlagValues<typeof jobFlags>) {
  const { config, unknownKeys } = await harbor.loadJobConfig(flags.config);
  reportUnknownKeys(unknownKeys, harbor.log, flags.dryRun);
  // A diff that names no agent and no config repeats the earlier job.
  const [earlier] = flags.diff ?? [];
  const repeats =
    earlier && !flags.agent && !flags.agentImportPath && isDeepStrictEqual(config, jobConfigSchema.parse({}));
  // A config can load code and mount folders, so someone else's is never taken unseen.
  if (repeats && isHubJob(harbor, earlier))
    throw usageError(
      `${earlier} is not a folder, and the config of a job in the hub is not run.`,
      "Name the agent with -a or -c. To repeat a job that you trust, get it with `harbor job download`.",
    );
  const diff = flags.diff && (await Promise.all(flags.diff.map((job) => earlierJobFolder(harbor, job))));
  return withJobFlags(repeats ? await earlierConfig(harbor, earlier) : config, { ...flags, diff }, harbor.cwd);
}

export const run = defineCommand({
  flags: { ...jobFlags, ...exportFlags, ...uploadFlags },
  async run(context) {
    const { flags, report } = context;
    if (flags.printConfig && flags.dryRun)
      throw usageError("--print-config and --dry-run do not go together.", "Give one of them.");
    if (!flags.printConfig && !flags.dryRun)
      return withAfterwards(context, (notePlan) =>
        executeJob(context, async (harbor) =>
          notePlan(await planFirstIfSharded(harbor, await jobConfigOf(harbor, flags), context.signal)),
        ),
      );

    const harbor = await withEnvFiles(context.harbor, flags.envFile);
    const config = await jobConfigOf(harbor, flags);
    if (flags.printConfig) {
      const resolved = harbor.resolveConfig(config);
      report(resolved, JSON.stringify(resolved, null, 2));
      return EXIT_CODES.done;
    }
    await using plan = await harbor.plan(isPlanned(harbor, config) ? config : { ...config, shard: null });
    const { trials, hostVariables } = plan;
    const [tasks, groups] = [new Set(trials.map(({ task }) => task)), [...new Set(trials.map(({ group }) => group))]];
    const environment = plan.config.environment.type ?? plan.config.environment.import_path;
    const variables = hostVariables.length > 0 ? `\nThe tasks would read: ${hostVariables.join(", ")}.` : "";
    const diff = diffPreview(plan);
    report(
      {
        n_trials: trials.length,
        n_tasks: tasks.size,
        groups,
        environment,
        host_variables: hostVariables,
        diff: diff?.preview,
        config: plan.config,
      },
      `Ready to run ${plural(trials.length, "trial")} of ${plural(tasks.size, "task")} on ${environment}: ${groups.join(", ")}.${variables}${diff ? `\n${diff.text}` : ""}`,
    );
    return EXIT_CODES.done;
  },
});

export const resume = defineCommand({
  args: { "[job]": "The same as -p." },
  flags: {
    jobPath: flag.text("-p, --job-path <folder>", "The job's folder."),
    filterErrorType: flag.list(
      "-f, --filter-error-type <exception>",
      "Also run again the trials that ended with this. The score then counts second tries.",
    ),
    shard: shardFlag,
    ...pacingFlags,
    ...pluginFlags,
    ...uploadFlags,
    ...sessionFlags,
  },
  run(context) {
    const { flags, args } = context;
    const jobDir = flags.jobPath ?? args[0];
    if (!jobDir) throw usageError("No job was named.", "Give its folder with -p.");
    const adjusted = (saved: JobConfigInput) =>
      withPacingFlags({ ...saved, shard: flags.shard ?? saved.shard, plugins: pluginsFromFlags(saved, flags) }, flags);
    return withAfterwards(context, (notePlan) =>
      executeJob(context, async (harbor) => notePlan(await harbor.planResume(jobDir, adjusted)), {
        rerunExceptions: flags.filterErrorType,
      }),
    );
  },
});
