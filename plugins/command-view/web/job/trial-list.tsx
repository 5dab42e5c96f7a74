import { Link } from "wouter";
import * as format from "../app/format.ts";
import { usePaged } from "../app/paging.ts";
import { setParams, urlOf, useParams } from "../app/urls.ts";
import { OutcomeBadge } from "../parts/outcome.tsx";
import { Empty } from "../parts/states.tsx";
import { VirtualList } from "../parts/virtual-list.tsx";
import { type Facets, Filters, useFilter } from "./filters.tsx";

const SORTS = ["task", "reward", "tokens", "costUsd", "seconds"] as const;

export function TrialList({ id, facets }: { id: string; facets: Facets }) {
  const params = useParams();
  const sort = SORTS.find((name) => name === params.sort) ?? "task";
  const order = params.order === "desc" ? "desc" : "asc";
  const trials = usePaged("trials", { id, ...useFilter(facets), sort, order });
  const sorter = (name: typeof sort, label: string, className = "number") => (
    <span className={className}>
      <button
        type="button"
        className="sorter"
        onClick={() => setParams({ sort: name, order: name === sort && order === "desc" ? "asc" : "desc" })}
      >
        {label} {name === sort && (order === "asc" ? "↑" : "↓")}
      </button>
    </span>
  );
  return (
    <>
      <Filters facets={facets}>{trials.total !== undefined && format.plural(trials.total, "trial")}</Filters>
      <VirtualList
        label="Trials"
        className="table trials"
        items={trials}
        rowHeight={41}
        empty={<Empty title="No trial matches" />}
        head={
          <>
            {sorter("task", "Trial", "")}
            <span>Agent</span>
            {sorter("reward", "Outcome", "")}
            <span>Error</span>
            {sorter("tokens", "Tokens")}
            {sorter("costUsd", "Cost")}
            {sorter("seconds", "Time")}
          </>
        }
        row={(trial) => (
          <>
            <Link className="main covers clip" href={urlOf("trial", trial.id)}>
              {trial.name}
            </Link>
            <span className="muted clip">{format.group(trial.group)}</span>
            <span>
              <OutcomeBadge of={trial} />
            </span>
            <span className="muted clip">
              {[trial.exception ?? trial.problem, trial.tamperFlags && "tamper flags", trial.retries && "retried"]
                .filter(Boolean)
                .join(" · ")}
            </span>
            <span className="number">{format.compact(trial.tokens)}</span>
            <span className="number">{format.dollars(trial.costUsd)}</span>
            <span className="number">{format.duration(trial.seconds)}</span>
          </>
        )}
      />
    </>
  );
}
