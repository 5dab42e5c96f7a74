import { formatTable, type Score } from "../../index.ts";
import type { Spend } from "../jobs/index.ts";
import { agentOf, figure, intervalText } from "./words.ts";

export const CONVENTIONS = {
  fair: "Forfeits count as the task's minimum. Void trials are left out.",
  zero: "Every trial without a reward counts as 0 (--unscored zero).",
  exclude: "Every trial without a reward is left out (--unscored exclude).",
};

/** Of a long run of pass@k figures, the first few and the last. The result has them all. */
export function abridged(scores: readonly Score[]): Score[] {
  const inRun = (a: Score, b: Score | undefined) =>
    b?.metric.startsWith("pass@") && a.metric.startsWith("pass@") && a.group === b.group && a.dimension === b.dimension;
  return scores.filter((score, index) => !(inRun(score, scores[index - 3]) && inRun(score, scores[index + 1])));
}

export function scoreTable(all: readonly Score[]): string {
  const scores = abridged(all);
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
    ["95% interval", ({ ci95 }) => intervalText(ci95)],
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

export function spendLine({ stats }: { stats: Spend & { cost_is_partial: boolean } }): string | undefined {
  if (stats.n_input_tokens === null) return undefined;
  const cost =
    stats.cost_usd === null
      ? "an unknown cost"
      : `$${stats.cost_usd.toFixed(4)}${stats.cost_is_partial ? " and some unpriced calls" : ""}`;
  return `Tokens: ${stats.n_input_tokens} in (${stats.n_cache_tokens ?? 0} cached) and ${stats.n_output_tokens ?? 0} out, for ${cost}.`;
}
