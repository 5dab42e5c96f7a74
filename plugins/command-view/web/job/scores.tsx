import { Link } from "wouter";
import type { ShownScore, Summary } from "../../src/jobs/summary.ts";
import { useApi } from "../app/api.ts";
import * as format from "../app/format.ts";
import { urlOf } from "../app/urls.ts";
import { CostPlot } from "../parts/cost-plot.tsx";
import { domainOf, Entrant, intervalText, ScoreBar } from "../parts/score.tsx";
import { Empty, Notice } from "../parts/states.tsx";
import { type Facets, useFilter } from "./filters.tsx";

const CONVENTIONS: Record<string, string> = {
  fair: "A forfeit counts as the task's lowest reward, and a void trial is left out.",
  zero: "Every trial without a reward counts as 0.",
  exclude: "Every trial without a reward is left out.",
};

const caveatsOf = ({ n_forfeit, n_void, value_with_voids_as_zero: asZero, n_second_tries }: ShownScore) =>
  [
    n_forfeit && `${format.count(n_forfeit)} forfeit`,
    n_void && `${format.count(n_void)} void${asZero === undefined ? "" : ` (${format.score(asZero)} with them as 0)`}`,
    n_second_tries && `${format.count(n_second_tries)} after a second try`,
  ].filter(Boolean);

function MetricTable({ id, title, scores }: { id: string; title: string; scores: ShownScore[] }) {
  const domain = domainOf(scores);
  return (
    <div className="card">
      <table>
        <thead>
          <tr>
            <th>Agent</th>
            <th>{title}</th>
            <th>95% interval</th>
            <th className="number">Tasks</th>
          </tr>
        </thead>
        <tbody>
          {scores.map((score) => (
            <tr key={score.group}>
              <td>
                <Link
                  className="main"
                  href={urlOf("job", id, { tab: "trials", group: score.group })}
                  title={score.group}
                >
                  <Entrant of={score} />
                </Link>
                <span className="muted small">
                  {[`${format.count(score.n_graded)} graded`, ...caveatsOf(score)].join(", ")}
                </span>
              </td>
              <td>
                <ScoreBar score={score} domain={domain} />
              </td>
              <td className="muted tight">{intervalText(score) ?? "–"}</td>
              <td className="number">{format.count(score.n_tasks)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Scores({ id, summary, facets }: { id: string; summary: Summary; facets: Facets }) {
  const { data } = useApi("entrants", { id, dimension: useFilter(facets).dimension });
  const manyDatasets = new Set(summary.scores.map(({ dataset }) => dataset)).size > 1;
  const titleOf = ({ metric, dimension, dataset }: ShownScore) =>
    `${metric}${dimension === "*" ? "" : ` of ${dimension}`}${manyDatasets ? `, on ${dataset}` : ""}`;
  if (summary.scores.length === 0) return <Empty title="There are no scores">No trial has been graded.</Empty>;
  return (
    <div className="scroll beside-plot">
      <div className="stack">
        {[...new Set(summary.scores.map(titleOf))].map((title) => (
          <MetricTable
            key={title}
            id={id}
            title={title}
            scores={summary.scores.filter((score) => titleOf(score) === title)}
          />
        ))}
        <p className="muted small">Attempts are averaged within each task first. {CONVENTIONS[summary.unscored]}</p>
        {summary.notes.map((note) => (
          <Notice key={note} tone="plain">
            {note}
          </Notice>
        ))}
      </div>
      {data && (
        <CostPlot
          points={data.entrants.map((each) => ({
            ...each,
            key: each.group,
            label: each.agent,
            detail: each.group,
            costUsd: each.trialCostUsd,
            href: urlOf("job", id, { tab: "trials", group: each.group }),
          }))}
        />
      )}
    </div>
  );
}
