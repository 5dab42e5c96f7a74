import { Link } from "wouter";
import { useApi } from "../app/api.ts";
import * as format from "../app/format.ts";
import { itemsOf } from "../app/paging.ts";
import { urlOf, useParams } from "../app/urls.ts";
import { CritiqueBody } from "../parts/critique.tsx";
import { Choice } from "../parts/fields.tsx";
import { Empty, Pending } from "../parts/states.tsx";
import { VirtualList } from "../parts/virtual-list.tsx";

export function Critiques({ id }: { id: string }) {
  const { data, error } = useApi("critiques", { id });
  const { failed } = useParams();
  if (!data) return <Pending error={error} />;
  const { critiques } = data;
  if (critiques.length === 0)
    return (
      <Empty title="No trial has been reviewed">
        <code>harbor analyze JOB</code> has an agent review each one.
      </Empty>
    );
  const failing = (name: string) => critiques.filter(({ checks }) => checks[name]?.outcome === "fail");
  return (
    <>
      <div className="toolbar">
        <Choice param="failed" label="Failed check">
          <option value="">All reviewed trials ({format.count(critiques.length)})</option>
          {[...new Set(critiques.flatMap(({ checks }) => Object.keys(checks)))].map((name) => (
            <option key={name} value={name}>
              Failed: {format.words(name)} ({format.count(failing(name).length)})
            </option>
          ))}
        </Choice>
        <span className="end muted">A model wrote these reviews. Only failed checks are listed here.</span>
      </div>
      <VirtualList
        key={failed}
        label="Critiques"
        className="table critiques"
        items={itemsOf(failed ? failing(failed) : critiques)}
        rowHeight={120}
        empty={<Empty title="No trial failed that check" />}
        row={(critique) => (
          <>
            <Link className="main clip" href={urlOf("trial", `${id}/${critique.trial_name}`, { tab: "critique" })}>
              {critique.trial_name}
            </Link>
            <CritiqueBody critique={critique} onlyFailed />
          </>
        )}
      />
    </>
  );
}
