import { useApi, useRefreshOnChange } from "../app/api.ts";
import * as format from "../app/format.ts";
import { Critiques } from "../job/critiques.tsx";
import { Grid } from "../job/grid.tsx";
import { costText, Progress, StateBadge } from "../job/progress.tsx";
import { Scores } from "../job/scores.tsx";
import { TrialList } from "../job/trial-list.tsx";
import { FileBrowser } from "../parts/files.tsx";
import { Heading, Stat } from "../parts/heading.tsx";
import { Notice, Pending } from "../parts/states.tsx";
import { Tabs } from "../parts/tabs.tsx";

export function JobPage({ id }: { id: string }) {
  const { data: job, error } = useApi("job", { id });
  const { data: facets, error: facetsError } = useApi("facets", { id });
  useRefreshOnChange(job && job.state === "running");
  if (!job || !facets) return <Pending error={error ?? facetsError} />;
  const { summary, state } = job;
  const seconds = (Date.parse(summary?.finished_at ?? "") - Date.parse(summary?.started_at ?? "")) / 1000;
  const isIndexing = facets.live && state !== "running" && facets.indexed < (summary?.stats.n_completed_trials ?? 0);
  return (
    <>
      <Heading title={job.name} trail={[["Jobs", "/"]]} badge={<StateBadge state={state} />} />
      {summary && (
        <dl className="stats">
          <Stat label="Trials">
            <Progress summary={summary} running={state === "running"} />
          </Stat>
          <Stat label="Cost">{costText(summary)}</Stat>
          <Stat label="Input tokens">{format.compact(summary.stats.n_input_tokens)}</Stat>
          <Stat label="Output tokens">{format.compact(summary.stats.n_output_tokens)}</Stat>
          <Stat label="Retries">{format.count(summary.stats.n_retries)}</Stat>
          <Stat label="Started">{format.moment(summary.started_at) || "–"}</Stat>
          {seconds >= 0 && <Stat label="Took">{format.duration(seconds)}</Stat>}
        </dl>
      )}
      {job.problem && <Notice tone="bad">The job cannot be scored. {job.problem}</Notice>}
      {summary?.stopped && state !== "running" && <Notice>{summary.stopped}</Notice>}
      {isIndexing && <Notice tone="plain">Indexing: {format.plural(facets.indexed, "trial")} so far.</Notice>}
      <Tabs
        tabs={[
          { label: "Grid", content: <Grid id={id} facets={facets} scores={summary?.scores ?? []} /> },
          { label: "Trials", content: <TrialList id={id} facets={facets} /> },
          summary && { label: "Scores", content: <Scores id={id} summary={summary} facets={facets} /> },
          { label: "Critiques", content: <Critiques id={id} /> },
          {
            label: "Files",
            content: (
              <FileBrowser
                id={id}
                files={job.files.map((path) => ({ path }))}
                first="config.json"
                live={state === "running"}
              />
            ),
          },
        ]}
      />
    </>
  );
}
