// What a report says, as plain text in a few sorts of block. Only the renderers write markup.
import { plural, type Score } from "@harbor/plugin-sdk";
import { abridged, agentOf, CONVENTIONS, duration, figure, intervalText, spendLine } from "@harbor/plugin-sdk/results";
import { type Overview, progressOf } from "./overview.ts";

/** With a `share` from 0 to 1 the HTML shades it, or with `interval` too draws it on a scale. */
export type Cell = string | { text: string; share: number; interval?: readonly [number, number] | null };

export type Block =
  | { type: "paragraph"; text: string }
  | { type: "facts"; facts: [name: string, text: string][] }
  | { type: "table"; header: string[]; rows: Cell[][] };

export interface Section {
  title: string;
  blocks: Block[];
}

export interface Document {
  title: string;
  lead: string;
  highlights: [name: string, text: string][];
  sections: Section[];
  footer: string;
}

const MAX_TASK_ROWS = 1000;
const MAX_TASK_COLUMNS = 12;

const VERIFIER_MODES: Record<string, string> = {
  shared: "shared (the tests ran in the agent's own sandbox)",
  snapshot: "snapshot (the tests ran in a copy of the agent's sandbox)",
  separate: "separate (the tests ran in a sandbox of their own)",
};

const paragraph = (text: string): Block => ({ type: "paragraph", text });
const isShare = (value: number | null): value is number => value !== null && value >= 0 && value <= 1;
const nameOf = (score: Score) =>
  [agentOf(score), score.model && `with ${score.model}`, `on ${score.dataset}`].filter(Boolean).join(" ");

function scoreCells({ value, ci95 }: Score): Cell[] {
  const text = intervalText(ci95) || "-";
  return [
    value === null ? "no score" : figure(value),
    isShare(value) && ci95?.every(isShare) ? { text, share: value, interval: ci95 } : text,
  ];
}

function groupSection(overview: Overview, group: Overview["groups"][number]): Section {
  const scores = abridged(overview.scores.filter((score) => score.group === group.group));
  const [first] = scores;
  if (!first) return { title: group.group, blocks: [paragraph("Verification was off, so there is no score.")] };
  const hasVoids = scores.some(({ n_void }) => n_void > 0);
  const secondTries = first.n_second_tries
    ? ` In ${plural(first.n_second_tries, "trial")} the agent had a second try after its own failure.`
    : "";
  const options = Object.entries(first.options).map(([name, value]) => `${name}=${JSON.stringify(value)}`);
  const { median_agent_sec: seconds, mean_cost_usd: cost } = group;
  const facts: [string, string][] = [
    ["Agent", [first.agent, group.agent_versions.join(" and "), ...options].filter(Boolean).join(" ")],
    [
      "Verifier mode",
      group.verifier_modes.map((mode) => VERIFIER_MODES[mode] ?? mode).join("; ") || "no trial was graded",
    ],
    [
      "Retry policy",
      `${overview.retry_policy}${group.n_retries > 0 ? ` Tries replaced: ${group.n_retries}.` : ""}${secondTries}`,
    ],
    [
      "Metrics",
      `${[...new Set(scores.map(({ metric }) => metric))].join(", ")}. Where there is an interval, the task is its unit.`,
    ],
    ["Dimensions", group.dimensions.join(", ")],
    ["Failures", `An agent that timed out or crashed is still graded. ${CONVENTIONS[overview.unscored]}`],
    [
      "A trial",
      [
        seconds !== null && `${duration(1000 * seconds)} of the agent's time at the median`,
        cost !== null && `$${cost.toFixed(4)} on average`,
      ]
        .filter(Boolean)
        .join(", "),
    ],
  ];
  return {
    title: nameOf(first),
    blocks: [
      {
        type: "table",
        header: [
          "Dimension",
          "Metric",
          "Score",
          "95% interval",
          ...(hasVoids ? ["Voids as 0"] : []),
          "Tasks",
          "Graded",
          "Forfeit",
          "Void",
        ],
        rows: scores.map((score) => [
          score.dimension,
          score.metric,
          ...scoreCells(score),
          ...(hasVoids ? [figure(score.n_void > 0 ? score.value_with_voids_as_zero : score.value)] : []),
          ...[score.n_tasks, score.n_graded, score.n_forfeit, score.n_void].map(String),
        ]),
      },
      { type: "facts", facts: facts.filter(([, text]) => text) },
    ],
  };
}

function failureSection({ failures, flagged, n_flagged }: Overview): Section {
  const blocks: Block[] = [];
  if (failures.length === 0) blocks.push(paragraph("No trial had an exception."));
  else {
    const rows = failures.map(({ exception_type, cause, outcome, n_trials, example }) => [
      exception_type,
      cause ?? "-",
      outcome,
      String(n_trials),
      [example.trial_name, example.message].filter(Boolean).join(": "),
    ]);
    blocks.push({ type: "table", header: ["Exception", "Cause", "Outcome", "Trials", "Example"], rows });
  }
  if (n_flagged > 0) {
    const rows = flagged.map(({ trial_name, kinds }) => [trial_name, kinds.join(", ")]);
    blocks.push(
      paragraph(
        `Tamper flags were raised on ${plural(n_flagged, "trial")}${n_flagged > rows.length ? `, of which these are the first ${rows.length}` : ""}.`,
      ),
      { type: "table", header: ["Trial", "Flags"], rows },
    );
  }
  return { title: "Failures", blocks };
}

function taskSection({ groups: all }: Overview): Section {
  const groups = all.slice(0, MAX_TASK_COLUMNS);
  const byName = groups.map(({ tasks }) => new Map(tasks.map((each) => [each.task, each])));
  const rows = [...new Set(byName.flatMap((tasks) => [...tasks.keys()]))].map((name) => {
    const found = byName.map((tasks) => tasks.get(name));
    const means = found.flatMap((task) => task?.mean ?? []);
    const cells = found.map((task): Cell => {
      if (!task || task.mean === null) return task ? "not counted" : "";
      const text = `${figure(task.mean)} (${task.n_counted})`;
      return isShare(task.mean) ? { text, share: task.mean } : text;
    });
    return { name, cells, rank: means.length > 0 ? means.reduce((a, b) => a + b) / means.length : -Number.MAX_VALUE };
  });
  rows.sort((a, b) => a.rank - b.rank || (a.name < b.name ? -1 : 1));
  const cut = rows.length > MAX_TASK_ROWS || all.length > groups.length;
  const limits = ` Of ${plural(rows.length, "task")} and ${plural(all.length, "group")}, at most ${MAX_TASK_ROWS} and ${MAX_TASK_COLUMNS} are shown; harbor export has them all.`;
  return {
    title: "Tasks",
    blocks: [
      paragraph(`Each task's mean reward, the lowest first, with the number of trials that count.${cut ? limits : ""}`),
      {
        type: "table",
        header: [
          "Task",
          ...groups.map(
            ({ group, dimension }) => group.replaceAll("__", " · ") + (dimension === "reward" ? "" : ` (${dimension})`),
          ),
        ],
        rows: rows.slice(0, MAX_TASK_ROWS).map(({ name, cells }) => [name, ...cells]),
      },
    ],
  };
}

export function reportOf(overview: Overview): Document {
  const { groups, stats, n_outcomes, started_at, finished_at, harbor_version } = overview;
  const elapsedMs = Date.parse(finished_at ?? "") - Date.parse(started_at);
  const highlights: [string, string | false][] = [
    ["Tasks", String(new Set(groups.flatMap(({ tasks }) => tasks.map(({ task }) => task))).size)],
    ["Graded", String(n_outcomes.graded)],
    ["Forfeit", String(n_outcomes.forfeit)],
    ["Void", String(n_outcomes.void)],
    ["Cost", stats.cost_usd !== null && `${stats.cost_is_partial ? "at least " : ""}$${stats.cost_usd.toFixed(2)}`],
    ["Took", elapsedMs >= 0 && duration(elapsedMs)],
  ];
  const notes = [...overview.notes, spendLine(overview) ?? []].flat();
  return {
    title: overview.job,
    lead: `${started_at ? `Started ${started_at.slice(0, 16).replace("T", " ")}. ` : ""}${progressOf(overview)}`,
    highlights: highlights.flatMap(([name, text]) => (text ? [[name, text]] : [])),
    sections: [
      ...groups.map((group) => groupSection(overview, group)),
      ...(notes.length > 0 ? [{ title: "Notes", blocks: notes.map(paragraph) }] : []),
      failureSection(overview),
      ...(overview.scores.length > 0 ? [taskSection(overview)] : []),
    ],
    footer: `Job ${overview.id}${harbor_version ? `, run with Harbor ${harbor_version}` : ""}. Scores are worked out afresh from its trials.`,
  };
}

export const textOf = (cell: Cell) => (typeof cell === "string" ? cell : cell.text);
