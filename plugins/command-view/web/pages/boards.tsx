import type { ReactNode } from "react";
import { Link } from "wouter";
import { type Answer, useApi } from "../app/api.ts";
import * as format from "../app/format.ts";
import { urlOf, useParams } from "../app/urls.ts";
import { CostPlot } from "../parts/cost-plot.tsx";
import { Choice } from "../parts/fields.tsx";
import { Heading } from "../parts/heading.tsx";
import { domainOf, Entrant, type Estimate, intervalText, ScoreBar } from "../parts/score.tsx";
import { Empty, Notice, Pending } from "../parts/states.tsx";

type Boards = Answer<"boards">;

interface Line extends Estimate {
  key: string;
  /** A rank, or the job that the score is from. */
  lead: ReactNode;
  agent: string;
  model: string | null;
  options: Record<string, unknown>;
  costUsd: number | null;
  remark: string;
  href?: string;
}

interface Table {
  key: string;
  title: string;
  about: string;
  lead: string;
  lines: Line[];
}

const fromBoard = (
  id: string,
  { dataset, conventions, rows }: NonNullable<Boards["boards"][number]["standings"]>,
): Table => ({
  key: id,
  title: `${dataset.name} ${dataset.version ?? ""}`.trim(),
  about: `${format.lastPart(id)}: the mean of ${conventions.dimension} over ${format.plural(dataset.n_tasks, "task")}. A rank is one more than the number of rows that are clearly ahead.`,
  lead: "Rank",
  lines: rows.map((row) =>
    row.status === "pending"
      ? { ...row, key: row.id, lead: "pending", value: null, ci95: null, costUsd: null, remark: row.reason }
      : {
          ...row,
          key: row.id,
          lead: `${row.rank}${row.tied_with.length > 0 ? " (tied)" : ""}`,
          value: row.score,
          costUsd: row.cost_usd === null || row.cost_is_partial ? null : row.cost_usd / row.n_trials,
          remark: [format.plural(row.n_trials, "trial"), row.n_forfeit && `${row.n_forfeit} forfeit`, ...row.notes]
            .filter(Boolean)
            .join(", "),
        },
  ),
});

function fromJobs(entrants: Boards["entrants"]): Table[] {
  const titleOf = ({ dataset, metric, dimension }: Boards["entrants"][number]) =>
    `${dataset}, ${metric} of ${dimension}`;
  return [...new Set(entrants.map(titleOf))].sort().map((title) => ({
    key: title,
    title,
    about:
      "Every job's scores on this dataset. They are not ranked, since the jobs may differ in their tasks and limits.",
    lead: "Job",
    lines: entrants
      .filter((each) => titleOf(each) === title)
      .sort((a, b) => (b.value ?? -Infinity) - (a.value ?? -Infinity))
      .map((each) => {
        const href = urlOf("job", each.jobId, { group: each.group });
        const remark = [format.plural(each.n_tasks, "task"), each.n_void && `${each.n_void} void`]
          .filter(Boolean)
          .join(", ");
        return {
          ...each,
          key: href,
          href,
          remark,
          costUsd: each.trialCostUsd,
          lead: <Link href={href}>{each.jobName}</Link>,
        };
      }),
  }));
}

function Board({ table: { title, about, lead, lines } }: { table: Table }) {
  const domain = domainOf(lines);
  return (
    <section className="stack" aria-label={title}>
      <div>
        <h2>{title}</h2>
        <p className="muted">{about}</p>
      </div>
      <div className="beside-plot">
        <div className="card">
          <table>
            <thead>
              <tr>
                <th>{lead}</th>
                <th>Agent</th>
                <th>Score</th>
                <th>95% interval</th>
                <th className="number">Cost per trial</th>
              </tr>
            </thead>
            <tbody>
              {lines.map((line) => (
                <tr key={line.key}>
                  <td className="tight">{line.lead}</td>
                  <td>
                    <Entrant of={line} />
                    <span className="muted small">{line.remark}</span>
                  </td>
                  <td>
                    <ScoreBar score={line} domain={domain} />
                  </td>
                  <td className="muted tight">{intervalText(line) ?? "–"}</td>
                  <td className="number">{format.dollars(line.costUsd)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
        <CostPlot points={lines.map((line) => ({ ...line, label: line.agent, detail: format.variantOf(line) }))} />
      </div>
    </section>
  );
}

export function BoardsPage() {
  const { data, error } = useApi("boards", {});
  const { board: chosen } = useParams();
  if (!data) return <Pending error={error} />;
  const tables = [
    ...data.boards.flatMap(({ id, standings }) => (standings ? fromBoard(id, standings) : [])),
    ...fromJobs(data.entrants),
  ];
  return (
    <>
      <Heading title="Leaderboards">
        {tables.length > 1 && (
          <Choice param="board" label="Leaderboard">
            <option value="">All</option>
            {tables.map(({ key, title }) => (
              <option key={key} value={key}>
                {title}
              </option>
            ))}
          </Choice>
        )}
      </Heading>
      <div className="scroll stack loose">
        {data.boards.map(({ id, problem }) => problem && <Notice key={id}>{problem}</Notice>)}
        {tables.map((table) => table.key === (chosen ?? table.key) && <Board key={table.key} table={table} />)}
        {tables.length === 0 && (
          <Empty title="There is nothing to rank">
            Jobs' scores appear here, as do the boards that <code>harbor leaderboard</code> makes.
          </Empty>
        )}
      </div>
    </>
  );
}
