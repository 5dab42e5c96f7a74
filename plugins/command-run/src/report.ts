import { join } from "node:path";
import { formatTable, type JobResult, type Plan, plural, printable, quote, type Score } from "@harbor/plugin-sdk";
import { agentOf, duration, figure, shortPath } from "./words.ts";

type SavedJob = Pick<Plan, "jobDir" | "config">;

const CONVENTIONS = {
  fair: "Forfeits count as the task's minimum. Void trials are left out.",
  zero: "Every trial without a reward counts as 0 (--unscored zero).",
  exclude: "Every trial without a reward is left out (--unscored exclude).",
};

/** Of a long run of pass@k figures, the first few and the last. The result has them all. */
function abridged(scores: readonly Score[]): Score[] {
  const inRun = (a: Score, b: Score | undefined) =>
    b?.metric.startsWith("pass@") && a.metric.startsWith("pass@") && a.group === b.group && a.dimension === b.dimension;
  return scores.filter((score, index) => !(inRun(score, scores[index - 3]) && inRun(score, scores[index + 1])));
}

function scoreTable(scores: readonly Score[]): string {
  const columns: [title: string, cell: (score: Score) => string | number, shown?: boolean][] = [
    ["Agent", agentOf],
    ["Model", ({ model }) => model ?? "", scores.some(({ model }) => model)],
    [
      "Options",
      ({ options }) =>
        Object.entries(options)
          .map(([name, value]) => `${name}=${JSON.stringify(value)}`)
          .join(" ")
          .slice(0, 60),
      scores.some((score) => agentOf(score).includes("#")),
    ],
    ["Dataset", ({ dataset }) => dataset],
    ["Dimension", ({ dimension }) => dimension, scores.some(({ dimension }) => dimension !== "reward")],
    ["Metric", ({ metric }) => metric],
    ["Score", ({ value }) => figure(value)],
    ["95% interval", ({ ci95 }) => (ci95 ? `${figure(ci95[0])} to ${figure(ci95[1])}` : "")],
    [
      "Voids as 0",
      (score) => figure(score.n_void > 0 ? score.value_with_voids_as_zero : score.value),
      scores.some(({ n_void }) => n_void > 0),
    ],
    ["Tasks", ({ n_tasks }) => n_tasks],
    ["Graded", ({ n_graded }) => n_graded],
    ["Forfeit", ({ n_forfeit }) => n_forfeit],
    ["Void", ({ n_void }) => n_void],
    ["Second tries", ({ n_second_tries }) => n_second_tries ?? 0, scores.some(({ n_second_tries }) => n_second_tries)],
  ];
  const shown = columns.filter(([, , visible = true]) => visible);
  return formatTable(
    shown.map(([title]) => title),
    scores.map((score) => shown.map(([, cell]) => cell(score))),
  );
}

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

function spendLine({ stats }: JobResult): string | undefined {
  if (stats.n_input_tokens === null) return undefined;
  const cost =
    stats.cost_usd === null
      ? "an unknown cost"
      : `$${stats.cost_usd.toFixed(4)}${stats.cost_is_partial ? " and some unpriced calls" : ""}`;
  return `Tokens: ${stats.n_input_tokens} in (${stats.n_cache_tokens ?? 0} cached) and ${stats.n_output_tokens ?? 0} out, for ${cost}.`;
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
  const path = config.datasets[0]?.path ?? config.tasks[0]?.path ?? "tasks";
  return `To try a real agent, set ANTHROPIC_API_KEY and run:\n  harbor run -p ${quote(path)} -a claude-code -m anthropic/claude-sonnet-4-5`;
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
      `${graded + forfeit} of ${plural(result.n_total_trials, "trial")} were graded or forfeit. ${CONVENTIONS[result.unscored]}`,
    ungraded > 0 && `Verification was off for ${plural(ungraded, "trial")}.`,
    ...result.notes,
    spendLine(result),
  ];
  const paragraphs = [
    result.scores.length > 0 && scoreTable(abridged(result.scores)),
    exceptionLines(result, examples).join("\n"),
    notes.filter(Boolean).join("\n"),
    `Took ${duration(elapsedMs)}. Results written to ${shortPath(join(plan.jobDir, "result.json"))}`,
    nextCommand(result, plan),
  ];
  return printable(`\n${paragraphs.filter(Boolean).join("\n\n")}`);
}
