// Names and reasons come from jobs and downloaded boards, so in every format they must stay text.
import { csvCell, formatTable, markdownText, plural, printable } from "@harbor/plugin-sdk";
import type { Standings } from "./standings.ts";

type Standing = Standings["rows"][number];

const HEADER = ["Rank", "Agent", "Model", "Score", "95% interval", "Cost", "Trials", "Notes", "Id"];

const optionsOf = ({ options }: Standing) =>
  Object.entries(options)
    .map(([name, value]) => `${name}=${typeof value === "string" ? value : JSON.stringify(value)}`)
    .join(", ");

const notesOf = (row: Standing) =>
  row.status === "pending"
    ? row.reason
    : [...(row.n_forfeit > 0 ? [plural(row.n_forfeit, "forfeit")] : []), ...row.notes].join("; ");

function cellsOf(row: Standing): string[] {
  const who = [`${row.agent} ${row.agent_version}${optionsOf(row) && ` (${optionsOf(row)})`}`, row.model ?? "-"];
  if (row.status === "pending") return ["pending", ...who, "-", "-", "-", "-", notesOf(row), row.id];
  const { rank, tied_with, score, ci95, cost_usd, cost_is_partial, n_trials } = row;
  return [
    `${rank}${tied_with.length > 0 ? " (tied)" : ""}`,
    ...who,
    score?.toFixed(3) ?? "-",
    ci95?.map((end) => end.toFixed(3)).join(" to ") ?? "-",
    cost_usd === null ? "-" : `${cost_is_partial ? "at least " : ""}$${cost_usd.toFixed(2)}`,
    String(n_trials),
    notesOf(row),
    row.id,
  ];
}

const titleOf = ({ dataset: { name, version, n_tasks } }: Standings) =>
  `${name}${version ? ` ${version}` : ""}, ${plural(n_tasks, "task")}`;

const conventionsOf = ({ conventions: { dimension, min_attempts } }: Standings) =>
  `Scores are the mean of "${dimension}" over tasks, from at least ${plural(min_attempts, "attempt")} at each. A forfeit counts as the task's lowest reward, and no trial is void. A rank is one more than the number of rows that are clearly ahead; a tied row cannot be told apart from some other.`;

export function asText(standings: Standings): string {
  const table = standings.rows.length > 0 ? formatTable(HEADER, standings.rows.map(cellsOf)) : "It has no rows yet.";
  return printable([titleOf(standings), table, conventionsOf(standings)].join("\n\n"));
}

function asMarkdown(standings: Standings): string {
  const line = (cells: readonly string[]) => `| ${cells.join(" | ")} |`;
  const rows = standings.rows.map((row) => line(cellsOf(row).map(markdownText)));
  const table = [line(HEADER), line(HEADER.map(() => "---")), ...rows].join("\n");
  return [`# ${markdownText(titleOf(standings))}`, table, markdownText(conventionsOf(standings))].join("\n\n");
}

const CSV_HEADER =
  "rank,tied_with,status,agent,agent_version,model,options,score,ci95_low,ci95_high,cost_usd,cost_is_partial,n_trials,n_forfeit,notes,dataset,dataset_version,dimension,unscored,id";

function asCsv({ rows, dataset, conventions }: Standings): string {
  const lines = rows.map((row) => {
    const ranked = row.status === "ranked" ? row : undefined;
    return [
      ...[row.rank, ranked?.tied_with.join(" "), row.status, row.agent, row.agent_version, row.model, optionsOf(row)],
      ...[ranked?.score, ranked?.ci95?.[0], ranked?.ci95?.[1], ranked?.cost_usd, ranked?.cost_is_partial],
      ...[ranked?.n_trials, ranked?.n_forfeit, notesOf(row)],
      ...[dataset.name, dataset.version, conventions.dimension, conventions.unscored, row.id],
    ]
      .map(csvCell)
      .join(",");
  });
  return [CSV_HEADER, ...lines].join("\n");
}

export const EXPORTS = {
  markdown: asMarkdown,
  csv: asCsv,
  json: (standings: Standings) => JSON.stringify(standings, null, 2),
};
