import type { ReactNode } from "react";
import type { Answer } from "../app/api.ts";
import * as format from "../app/format.ts";
import { setParams, useParams } from "../app/urls.ts";
import { Bound, Choice, Search } from "../parts/fields.tsx";

export type Facets = Answer<"facets">;

const FILTERS = ["q", "task", "group", "outcome", "cause", "label", "min", "max"] as const;

/** The filter that the address holds. The dimension is the job's first unless another is chosen. */
export function useFilter(facets: Facets) {
  const params = useParams();
  const chosen: Partial<Record<(typeof FILTERS)[number], string>> = Object.fromEntries(
    FILTERS.map((name) => [name, params[name]]),
  );
  return { ...chosen, dimension: params.dimension ?? facets.dimensions[0] };
}

function Counted({ param, all, counts }: { param: string; all: string; counts: [string, number][] }) {
  if (counts.length === 0) return null;
  return (
    <Choice param={param} label={param}>
      <option value="">{all}</option>
      {counts.map(([value, count]) => (
        <option key={value} value={value}>
          {param === "group" ? format.group(value) : format.words(value)} ({format.count(count)})
        </option>
      ))}
    </Choice>
  );
}

const DimensionChoice = ({ dimensions }: { dimensions: string[] }) =>
  dimensions.length > 1 && (
    <Choice param="dimension" label="Reward dimension">
      {dimensions.map((name, index) => (
        <option key={name} value={index === 0 ? "" : name}>
          {name}
        </option>
      ))}
    </Choice>
  );

export function Filters({ facets, children }: { facets: Facets; children: ReactNode }) {
  const filter = useFilter(facets);
  const clear = () => setParams(Object.fromEntries(FILTERS.map((name) => [name, undefined])));
  return (
    <div className="toolbar">
      <Search label="Search tasks and errors" />
      <Counted param="group" all="Any agent" counts={facets.groups} />
      <Counted param="outcome" all="Any outcome" counts={facets.outcomes} />
      <Counted param="cause" all="Any cause" counts={facets.causes} />
      {facets.labels.length > 0 && (
        <Choice param="label" label="Task metadata">
          <option value="">Any metadata</option>
          {facets.labels.map(({ key, values }) => (
            <optgroup key={key} label={key}>
              {values.map((value) => (
                <option key={value} value={`${key}=${value}`}>
                  {value}
                </option>
              ))}
            </optgroup>
          ))}
        </Choice>
      )}
      <span className="inline range">
        {facets.dimensions.length > 1 ? (
          <DimensionChoice dimensions={facets.dimensions} />
        ) : (
          <span className="muted">Reward</span>
        )}
        <Bound param="min" label="Lowest reward" />
        <Bound param="max" label="Highest reward" />
      </span>
      {FILTERS.some((name) => filter[name]) && (
        <button type="button" className="quiet" onClick={clear}>
          Clear{filter.task && ` (task ${filter.task})`}
        </button>
      )}
      <span className="end muted">{children}</span>
    </div>
  );
}
