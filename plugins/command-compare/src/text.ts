import { formatTable, plural, printable } from "@harbor/plugin-sdk";
import { CONVENTIONS, figure, firstLine, someNames } from "@harbor/plugin-sdk/results";
import { type Attribution, type Measure, NO_FAILURE } from "./attribution.ts";
import type { Comparison, Pair } from "./comparison.ts";
import type { SetAside } from "./pairing.ts";

/** Past this many pairs the table stands alone. */
const MAX_PAIRS_IN_FULL = 6;

const signed = (value: number | null | undefined) => `${(value ?? 0) > 0 ? "+" : ""}${figure(value)}`;
const interval = ({ ci95 }: Pair) => ci95?.map(signed).join(" to ") ?? "none";
const chance = (p: number | null) => (p !== null && p < 0.001 ? "<0.001" : figure(p));
const amount = (value: number) => value.toLocaleString("en-US", { maximumSignificantDigits: 3 });

function verdictOf({ verdict, a, b, n_tasks, needed, p_value }: Pair): string {
  if (verdict !== "cannot_tell") return `${verdict === "b_better" ? `B (${b})` : `A (${a})`} is better.`;
  if (n_tasks === 0) return "The data cannot tell: no task could be paired.";
  if (!needed)
    return "The data cannot tell: the rewards leave 0 to 1, and with so few tasks their --range must be given.";
  const corrected = p_value !== null && p_value < 0.05 ? ", given the number of pairs" : "";
  const size = `about ${needed.n_trials} trials in all, on ${needed.n_tasks} such tasks`;
  return `The data cannot tell which is better${corrected}. A true difference of ${amount(needed.difference)} would probably show in ${size}.`;
}

const REASONS: Record<SetAside["reason"], string> = {
  content_differs: "as the content differs",
  only_in_a: "as only in A",
  only_in_b: "as only in B",
  not_counted_in_a: "with no trial that counts in A",
  not_counted_in_b: "with no trial that counts in B",
};

const setAsideLines = ({ set_aside }: Pair) =>
  Object.entries(REASONS).map(([reason, words]) => {
    const tasks = set_aside.filter((each) => each.reason === reason);
    const names = tasks.map(({ task, detail }) => (detail ? `${task} (${detail})` : task));
    return tasks.length > 0 && `Set aside ${plural(tasks.length, "task")} ${words}: ${someNames(names)}`;
  });

const MEASURE_TITLES: Record<Measure, string> = {
  input_tokens: "Input tokens",
  cached_tokens: "Cached tokens",
  output_tokens: "Output tokens",
  cost_usd: "Cost in $",
  steps: "Steps",
  tool_calls: "Tool calls",
  tool_errors: "Tool errors",
  subagents: "Sub-agents",
  peak_context_tokens: "Peak context in tokens",
  context_changes: "Context summaries and cuts",
  agent_seconds: "Agent's time in seconds",
};

const table = (header: string[], rows: (string | number)[][]) => rows.length > 0 && formatTable(header, rows);

function attributionTables({ failure_causes, measures, tool_mix }: Attribution) {
  const percent = (share: number | null) => (share === null ? "-" : `${Math.round(100 * share)}%`);
  return [
    table(
      ["Where reward was lost", "Trials of A", "Trials of B", "Part of the difference"],
      failure_causes.map(({ cause, n_trials_a, n_trials_b, contribution }) => [
        cause === NO_FAILURE ? "no error, but less than the full reward" : cause,
        n_trials_a,
        n_trials_b,
        signed(contribution),
      ]),
    ),
    table(
      ["Mean for a trial", "A", "B", "B / A", "Tasks"],
      measures
        .filter(({ a, b }) => a > 0 || b > 0)
        .map(({ measure, a, b, n_tasks }) => [
          MEASURE_TITLES[measure],
          amount(a),
          amount(b),
          a > 0 ? (b / a).toFixed(2) : "-",
          n_tasks,
        ]),
    ),
    table(
      ["Share of tool calls", "A", "B"],
      tool_mix.map(({ kind, a, b }) => [kind, percent(a), percent(b)]),
    ),
  ];
}

function pairText(pair: Pair, corrected: boolean): string {
  const { won, lost, outcomes_a, outcomes_b, lock_differences } = pair;
  const names = (tasks: Pair["won"]) => someNames(tasks.map(({ task }) => task));
  const sideRow = (letter: string, name: string, mean: number | null, counts: Pair["outcomes_a"]) => [
    letter,
    name,
    figure(mean),
    counts.n_graded,
    counts.n_forfeit,
    counts.n_void,
  ];
  const p = `p ${chance(pair.p_value)}${corrected ? ` (corrected ${chance(pair.p_adjusted)})` : ""}`;
  const findings = [
    pair.n_tasks > 0 &&
      `B minus A: ${signed(pair.difference)} on ${plural(pair.n_tasks, "task")}, 95% interval ${interval(pair)}, ${p}`,
    "difference_with_voids_as_zero" in pair && `With voids as 0: ${signed(pair.difference_with_voids_as_zero)}`,
    verdictOf(pair),
    ...[outcomes_a, outcomes_b].map(
      ({ n_second_tries }, index) =>
        n_second_tries > 0 &&
        `${"AB"[index]} had a second try after its own failure in ${plural(n_second_tries, "trial")}.`,
    ),
  ];
  const tasks = [
    pair.n_tasks > 0 && `B won ${won.length}, lost ${lost.length} and tied ${pair.n_tied}.`,
    won.length > 0 && `Won: ${names(won)}`,
    lost.length > 0 && `Lost: ${names(lost)}`,
    ...setAsideLines(pair),
  ];
  return [
    formatTable(
      ["", "Side", "Score", "Graded", "Forfeit", "Void"],
      [sideRow("A", pair.a, pair.mean_a, outcomes_a), sideRow("B", pair.b, pair.mean_b, outcomes_b)],
    ),
    findings.filter(Boolean).join("\n"),
    tasks.filter(Boolean).join("\n"),
    table(
      ["The locks differ in", "A", "B"],
      lock_differences.map(({ field, a, b, n_tasks }) => [
        n_tasks ? `${field} (${plural(n_tasks, "task")})` : field,
        firstLine(a ?? "unset", 40),
        firstLine(b ?? "unset", 40),
      ]),
    ) || "The locks differ in no setting.",
    ...(pair.attribution ? attributionTables(pair.attribution) : []),
  ]
    .filter(Boolean)
    .join("\n\n");
}

const VERDICTS = { a_better: "A is better", b_better: "B is better", cannot_tell: "cannot tell" };

export function comparisonText({ pairs, dimension, unscored, correction }: Comparison): string {
  const overview = formatTable(
    ["A", "B", "Tasks", "Set aside", "B minus A", "95% interval", "Corrected p", "Verdict"],
    pairs.map((pair) => [
      pair.a,
      pair.b,
      pair.n_tasks,
      pair.set_aside.length,
      signed(pair.difference),
      interval(pair),
      chance(pair.p_adjusted),
      VERDICTS[pair.verdict],
    ]),
  );
  const inFull = pairs.length <= MAX_PAIRS_IN_FULL;
  const notes = [
    `Scores are the mean of "${dimension}" over the paired tasks. ${CONVENTIONS[unscored]}`,
    correction && "Verdicts allow for the number of pairs, by Holm's method. Intervals do not.",
    !inFull && "For a pair's details, compare those two alone, or add --json.",
  ];
  const sections = [
    ...(inFull ? pairs.map((pair) => pairText(pair, correction !== null)) : []),
    ...(pairs.length > 1 ? [overview] : []),
  ];
  return printable(`${sections.join(`\n\n${"─".repeat(72)}\n\n`)}\n\n${notes.filter(Boolean).join("\n")}`);
}
