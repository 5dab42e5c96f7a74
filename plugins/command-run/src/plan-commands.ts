import { type CommandContext, defineCommand, plural, quote } from "@harbor/plugin-sdk";
import { withEnvFiles } from "@harbor/plugin-sdk/files";
import { shortPath } from "@harbor/plugin-sdk/results";
import { mayReadVariables } from "./execute.ts";
import { planFirstIfSharded } from "./first-shard.ts";
import { jobFlags } from "./flags.ts";
import { jobConfigOf } from "./job-commands.ts";

const { printConfig: _printConfig, dryRun: _dryRun, strict: _strict, ...flags } = jobFlags;

async function save(context: CommandContext<typeof flags>, prefetch: boolean) {
  const { args, flags, signal } = context;
  const harbor = await withEnvFiles(context.harbor, flags.envFile);
  await using plan = args[0]
    ? await harbor.planResume(args[0], (saved) => ({ ...saved, shard: flags.shard ?? saved.shard }))
    : await planFirstIfSharded(harbor, await jobConfigOf(harbor, flags), signal);
  // A Compose file's build may read them.
  if (prefetch && !(await mayReadVariables(context, plan))) return;
  await plan.save({ prefetch, signal });
  const [job, trials] = [quote(shortPath(plan.jobDir)), plural(plan.trials.length, "trial")];
  const done = prefetch ? `Fetched and pinned the tasks, images and packs of ${trials}` : `Planned ${trials}`;
  context.report(
    { job_dir: plan.jobDir, n_trials: plan.trials.length },
    `${done}, in ${job}. To run it${plan.config.shard ? "" : ", whole or with --shard I/N"}:\n  harbor job resume -p ${job}`,
  );
}

export const jobPlan = defineCommand({ flags, run: (context) => save(context, false) });

export const jobPrefetch = defineCommand({
  args: { "[job]": "A planned job's folder. Without it, the flags of `harbor run` plan one." },
  flags,
  run: (context) => save(context, true),
});
