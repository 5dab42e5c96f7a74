import {
  type CommandContext,
  EXIT_CODES,
  type Flags,
  type Harbor,
  type JobResult,
  type Plan,
  plural,
  type RunOptions,
  type TrialResult,
} from "@harbor/plugin-sdk";
import { withEnvFiles } from "@harbor/plugin-sdk/files";
import { shortPath } from "@harbor/plugin-sdk/results";
import { mayStartDiff } from "./diff-preview.ts";
import { Progress } from "./progress.ts";
import { jobReport, unscoredGroups } from "./report.ts";

type Context = Omit<CommandContext<Flags>, "flags"> & {
  flags: { envFile?: string[]; quiet?: boolean; strict?: boolean };
};

/** Tasks are untrusted, so the user agrees before one reads anything of the host's. */
export const mayReadVariables = (context: Pick<Context, "confirm">, { hostVariables }: Plan) =>
  hostVariables.length === 0 ||
  context.confirm(`The tasks read these variables from your environment: ${hostVariables.join(", ")}. Pass them on?`);

/** Plans and runs, showing progress. Resolves with undefined if the user declines. */
export async function execute(
  context: Context,
  makePlan: (harbor: Harbor) => Promise<Plan>,
  options: Pick<RunOptions, "rerunExceptions"> = {},
) {
  const startedAt = Date.now();
  using progress = new Progress();
  const base = await withEnvFiles(context.harbor, context.flags.envFile);
  const harbor = base.with({ log: progress.above(base.log, context.flags.quiet === true) });
  await using plan = await makePlan(harbor);
  context.signal.throwIfAborted();
  if (!(await mayStartDiff(context, plan)) || !(await mayReadVariables(context, plan))) return undefined;

  const shown = context.flags.quiet || plan.config.quiet ? {} : progress.hooks(harbor.log);
  const examples = new Map<string, string>();
  let lastTrial: TrialResult | undefined;
  const hooks: RunOptions["hooks"] = {
    ...shown,
    onJobStart(event) {
      const where = plan.config.environment.type ?? plan.config.environment.import_path;
      const left = plan.trials.length - event.finished;
      if (shown.onJobStart)
        harbor.log.info(
          `Running ${plural(left, "trial")}${event.finished > 0 ? ` (${event.finished} already done)` : ""} on ${where}, in ${shortPath(plan.jobDir)}`,
        );
      return shown.onJobStart?.(event);
    },
    onTrialEnd(result, event) {
      lastTrial = result;
      const { exception_type, exception_message } = result.exception_info ?? {};
      if (exception_type && exception_message && !examples.has(exception_type))
        examples.set(exception_type, exception_message);
      return shown.onTrialEnd?.(result, event);
    },
  };
  const result = await plan.run({ ...options, hooks, signal: context.signal }).result;
  return { plan, result, lastTrial, text: () => jobReport(result, plan, examples, Date.now() - startedAt) };
}

export function exitCodeOf(result: JobResult, strict = false): number {
  const incomplete =
    result.stopped !== null || unscoredGroups(result).length > 0 || (strict && result.n_outcomes.void > 0);
  return incomplete ? EXIT_CODES.incomplete : EXIT_CODES.done;
}

export async function executeJob(...args: Parameters<typeof execute>): Promise<number> {
  const [context] = args;
  const ran = await execute(...args);
  if (!ran) return EXIT_CODES.done;
  context.report(ran.result, ran.text());
  return exitCodeOf(ran.result, context.flags.strict);
}
