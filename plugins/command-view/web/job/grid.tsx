import type { CSSProperties } from "react";
import { Link } from "wouter";
import { headlines } from "../../src/jobs/headlines.ts";
import type { ShownScore } from "../../src/jobs/summary.ts";
import type { Answer } from "../app/api.ts";
import * as format from "../app/format.ts";
import { usePaged } from "../app/paging.ts";
import { urlOf, urlWith } from "../app/urls.ts";
import { Chip, Labels, Legend } from "../parts/outcome.tsx";
import { domainOf, intervalText, ScoreBar } from "../parts/score.tsx";
import { Empty } from "../parts/states.tsx";
import { VirtualList } from "../parts/virtual-list.tsx";
import { type Facets, Filters, useFilter } from "./filters.tsx";

type Cell = Answer<"grid">["items"][number]["cells"][number];

/** One agent's attempts at one task. `restUrl` leads to those that there is no room for. */
export const Attempts = ({ cell: { trials, count }, restUrl }: { cell: Cell; restUrl: string }) => (
  <span className="chips">
    {trials.map((trial) => (
      <Chip key={trial.id} trial={trial} />
    ))}
    {count > trials.length && (
      <Link className="small" href={restUrl}>
        +{format.count(count - trials.length)}
      </Link>
    )}
  </span>
);

export function Grid({ id, facets, scores }: { id: string; facets: Facets; scores: ShownScore[] }) {
  const filter = useFilter(facets);
  const tasks = usePaged("grid", { id, ...filter });
  const shown = headlines(scores, filter.dimension);
  const domain = domainOf(shown);
  const all = new Set([...shown.map(({ group }) => group), ...facets.groups.map(([group]) => group)]);
  const groups = [...all].filter((group) => group === (filter.group ?? group));
  const manyDatasets = new Set(shown.map(({ dataset }) => dataset)).size > 1;

  function columnHead(group: string) {
    const score = shown.find((each) => each.group === group);
    if (!score) return <b className="clip">{format.group(group)}</b>;
    const variant = [format.variantOf(score), manyDatasets && score.dataset].filter(Boolean).join(" · ");
    return (
      <>
        <b className="clip">{score.agent}</b>
        <span className="muted small clip" title={variant}>
          {variant || "no model"}
        </span>
        <ScoreBar score={score} domain={domain} />
        <span className="muted small clip">
          {score.metric} {score.dimension !== "reward" && `of ${score.dimension}`}{" "}
          {score.ci95 && `· ${intervalText(score)}`}
        </span>
        {score.n_void > 0 && (
          <span className="muted small clip">
            {format.score(score.value_with_voids_as_zero)} with {format.plural(score.n_void, "void")} as 0
          </span>
        )}
      </>
    );
  }

  return (
    <>
      <Filters facets={facets}>{tasks.total !== undefined && format.plural(tasks.total, "task")}</Filters>
      <VirtualList
        label="Tasks by agent"
        className="table grid"
        style={{ "--agents": groups.length } as CSSProperties}
        items={tasks}
        rowHeight={41}
        empty={<Empty title="No trial matches" />}
        head={
          <>
            <span className="first">Task</span>
            {groups.map((group) => (
              <span key={group} className="column" title={group}>
                {columnHead(group)}
              </span>
            ))}
          </>
        }
        row={({ task, labels, cells }) => (
          <>
            <span className="first">
              <Link className="main clip" href={urlWith({ tab: "trials", task })} title={task}>
                {task}
              </Link>
              <Labels of={labels} />
            </span>
            {groups.map((group) => {
              const cell = cells.find((each) => each.group === group);
              const restUrl = urlOf("job", id, { ...filter, tab: "trials", task, group });
              return <span key={group}>{cell && <Attempts cell={cell} restUrl={restUrl} />}</span>;
            })}
          </>
        )}
      />
      <Legend />
    </>
  );
}
