import { join } from "node:path";
import { type JobResult, type Plan, plural, printable, quote } from "@harbor/plugin-sdk";
import { CONVENTIONS, duration, scoreTable, shortPath, spendLine } from "@harbor/plugin-sdk/results";

type SavedJob = Pick<Plan, "jobDir" | "config">;

/** The groups whose trials were to be graded, but which have nothing to count. */
export function unscoredGroups({ scores }: JobResult): string[] {
  const scored = new Set(scores.filter(({ n_tasks }) => n_tasks > 0).map(({ group }) => group));
  return [...new Set(scores.map(({ group }) => group))].filter((group) => !scored.has(group));
}

function exceptionLines({ stats }: JobResult, examples: ReadonlyMap<string, string>): string[] {
  const trialsByType = new Map<string, string[]>();
  for (const { exception_stats } of Object.values(stats.evals)) {
    for (const [type, trials] of Object.entries(exception_stats))
      trialsByType.set(type, (trialsByType.get(type) ?? []).concat(trials));
  }
  return [...trialsByType].map(([type, trials]) => {
    const example =
      examples
        .get(type)
        ?.split("\n")
        .slice(0, 8)
        .map((line) => `\n    ${line.slice(0, 400)}`)
        .join("") ?? "";
    return `${trials.length} × ${type}, such as ${trials[0]}${example}`;
  });
}

/** The job's folder of tasks, if `-p` alone would give the same tasks in the same sandbox. */
function soleFolder({ tasks, datasets, environment }: SavedJob["config"]): string | null | undefined {
  const [only, ...others] = [...tasks, ...datasets];
  const isNarrowed =
    tasks.some(({ git_url }) => git_url) ||
    datasets.some((each) => each.repo || each.n_tasks || each.task_names?.length || each.exclude_task_names?.length);
  return others.length > 0 || isNarrowed || Object.keys(environment.kwargs).length > 0 ? undefined : only?.path;
}

function nextCommand(result: JobResult, { jobDir, config }: SavedJob): string {
  const job = quote(shortPath(jobDir));
  if (result.stopped) return `To continue:\n  harbor job resume -p ${job}`;
  if (result.n_outcomes.void > 0) return `To run the void trials again:\n  harbor job resume -p ${job}`;
  if (config.shard)
    return `That is one shard's score. Once all have ended:\n  harbor job merge ${quote(shortPath(join(jobDir, "../..")))}`;
  if (config.source_jobs.length > 0) return `After the tasks' next change:\n  harbor run --diff ${job}`;
  if (config.agents.some(({ model_name }) => model_name)) {
    return `To repeat it with more attempts, for a tighter interval:\n  harbor run -c ${job}/config.json -k ${config.n_attempts + 2} --job-name ${quote(`${config.job_name}-more`)}`;
  }
  const folder = soleFolder(config);
  const same = folder ? `-p ${quote(folder)}` : `-c ${job}/config.json --job-name ${quote(`${config.job_name}-agent`)}`;
  return `To try a real agent, set ANTHROPIC_API_KEY and run:\n  harbor run ${same} -a claude-code -m anthropic/claude-sonnet-4-5`;
}

/** `examples` holds one message for each type of exception. */
export function jobReport(
  result: JobResult,
  plan: SavedJob,
  examples: ReadonlyMap<string, string>,
  elapsedMs: number,
): string {
  const { graded, forfeit, void: voids, ungraded } = result.n_outcomes;
  const notes = [
    result.stopped &&
      `The job stopped early, with ${plural(result.stats.n_pending_trials, "trial")} not started. ${result.stopped}`,
    ...unscoredGroups(result).map((group) => `${group} has no score: none of its trials could be counted.`),
    forfeit + voids > 0 &&
      `Graded or forfeit: ${graded + forfeit} of ${plural(result.n_total_trials, "trial")}. ${CONVENTIONS[result.unscored]}`,
    ungraded > 0 && `Verification was off for ${plural(ungraded, "trial")}.`,
    ...result.notes,
    spendLine(result),
  ];
  const paragraphs = [
    result.scores.length > 0 && scoreTable(result.scores),
    exceptionLines(result, examples).join("\n"),
    notes.filter(Boolean).join("\n"),
    `Took ${duration(elapsedMs)}. Results written to ${shortPath(join(plan.jobDir, "result.json"))}`,
    nextCommand(result, plan),
  ];
  return printable(`\n${paragraphs.filter(Boolean).join("\n\n")}`);
}
