import { Link } from "wouter";
import type { ShownRow } from "../../src/jobs/row.ts";
import { type Answer, useApi } from "../app/api.ts";
import * as format from "../app/format.ts";
import { itemsOf } from "../app/paging.ts";
import { urlOf, useParams } from "../app/urls.ts";
import { costText, Progress, StateBadge } from "../job/progress.tsx";
import { Search } from "../parts/fields.tsx";
import { Heading } from "../parts/heading.tsx";
import { OutcomeBadge } from "../parts/outcome.tsx";
import { domainOf, Entrant, intervalText, ScoreBar } from "../parts/score.tsx";
import { Empty, Pending } from "../parts/states.tsx";
import { VirtualList } from "../parts/virtual-list.tsx";
import { TasksPage } from "./tasks.tsx";

type Job = Answer<"jobs">["jobs"][number];

const MAX_SCORES = 4;
/** A job may be started at any time. */
const NEW_JOBS_INTERVAL_MS = 4000;

function JobRow({ job: { id, name, state, summary, problem } }: { job: Job }) {
  const scores = summary?.scores.toSorted((a, b) => (b.value ?? -Infinity) - (a.value ?? -Infinity)) ?? [];
  const datasets = [...new Set(scores.map(({ dataset }) => dataset))].join(", ");
  return (
    <>
      <span className="lines">
        <span className="inline unbroken">
          <Link className="main covers clip" href={urlOf("job", id)} title={id}>
            {name}
          </Link>
          {state !== "finished" && <StateBadge state={state} />}
        </span>
        <span className="muted small clip">
          {[format.moment(summary?.started_at), datasets].filter(Boolean).join(" · ")}
        </span>
      </span>
      <span className="lines">
        {problem && <span className="muted clip">{problem}</span>}
        {scores.slice(0, MAX_SCORES).map((score) => (
          <span key={score.group} className="scoreline">
            <Entrant of={score} />
            <ScoreBar score={score} domain={domainOf(scores)} />
            <span className="muted small clip">
              {intervalText(score)} {score.metric !== "mean" && score.metric}{" "}
              {score.dimension !== "reward" && score.dimension}
            </span>
          </span>
        ))}
        {scores.length > MAX_SCORES && <span className="muted small">and {scores.length - MAX_SCORES} more</span>}
      </span>
      <span>{summary && <Progress summary={summary} running={state === "running"} />}</span>
      <span className="number">{summary && costText(summary)}</span>
    </>
  );
}

const LoneTrialRow = ({ trial }: { trial: ShownRow }) => (
  <>
    <Link className="main covers clip" href={urlOf("trial", trial.id)}>
      {trial.name}
    </Link>
    <span className="scoreline">
      <span className="clip">{format.group(trial.group)}</span>
      <span>
        <OutcomeBadge of={trial} />
      </span>
    </span>
    <span className="muted">a trial on its own</span>
    <span className="number">{format.dollars(trial.costUsd)}</span>
  </>
);

export function JobsPage() {
  const { data, error } = useApi("jobs", {}, { idleMs: NEW_JOBS_INTERVAL_MS });
  const search = useParams().q?.toLowerCase() ?? "";
  if (!data) return <Pending error={error} />;
  const all = [...data.jobs, ...data.trials];
  if (all.length === 0 && data.nTasks > 0) return <TasksPage />;
  const textOf = (each: Job | ShownRow) =>
    [each.id, ...("group" in each ? [each.group] : (each.summary?.scores.map(({ group }) => group) ?? []))].join(" ");
  return (
    <>
      <Heading title="Jobs" badge={<span className="tally">{data.jobs.length}</span>}>
        <Search label="Search jobs, agents and models" />
      </Heading>
      <VirtualList
        label="Jobs"
        className="table jobs"
        items={itemsOf(all.filter((each) => textOf(each).toLowerCase().includes(search)))}
        rowHeight={72}
        head={
          <>
            <span>Job</span>
            <span>Scores, with 95% intervals</span>
            <span>Trials</span>
            <span className="number">Cost</span>
          </>
        }
        row={(each) => ("group" in each ? <LoneTrialRow trial={each} /> : <JobRow job={each} />)}
        empty={
          all.length > 0 ? (
            <Empty title="No job matches" />
          ) : (
            <Empty title="There are no jobs here yet">
              One that you start with <code>harbor run</code> appears at once.
            </Empty>
          )
        }
      />
    </>
  );
}
