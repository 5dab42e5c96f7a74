import { Link } from "wouter";
import { useApi } from "../app/api.ts";
import * as format from "../app/format.ts";
import { compareUrl, urlOf, useParams } from "../app/urls.ts";
import { Heading } from "../parts/heading.tsx";
import { OutcomeBadge } from "../parts/outcome.tsx";
import { Empty, Notice, Pending } from "../parts/states.tsx";
import { Tabs } from "../parts/tabs.tsx";
import { Conversation } from "../trial/conversation.tsx";
import { Failures } from "../trial/failures.tsx";
import { LockDifferences } from "../trial/lock-differences.tsx";
import { lengthOf, Timeline } from "../trial/timeline.tsx";
import { Verifier } from "../trial/verifier.tsx";
import type { Trial } from "./trial.tsx";

const Side = ({ trial, lengthMs }: { trial: Trial; lengthMs: number }) => (
  <div className="stack">
    <div className="lines">
      <span className="inline unbroken">
        <Link className="main clip" href={urlOf("trial", trial.id)} title={trial.id}>
          {trial.name}
        </Link>
        <OutcomeBadge of={trial} />
      </span>
      <span className="muted clip">
        {[
          trial.agent,
          trial.model,
          trial.tokens && `${format.compact(trial.tokens)} tokens`,
          trial.costUsd && format.dollars(trial.costUsd),
        ]
          .filter(Boolean)
          .join(" · ")}
      </span>
    </div>
    <Timeline phases={trial.phases} lengthMs={lengthMs} />
    <Failures trial={trial} />
  </div>
);

function Pair({ a, b }: { a: Trial; b: Trial }) {
  const lengthMs = Math.max(lengthOf(a.phases), lengthOf(b.phases));
  const both = (show: (trial: Trial, side: string) => React.ReactNode) => (
    <div className="pair fills">
      <div className="fill">{show(a, "a-")}</div>
      <div className="fill">{show(b, "b-")}</div>
    </div>
  );
  return (
    <>
      <Heading
        title="Two trials"
        trail={[
          ["Jobs", "/"],
          ...(a.jobId ? [[format.lastPart(a.jobId), urlOf("job", a.jobId)] as [string, string]] : []),
        ]}
      >
        <Link href={compareUrl(b.id, a.id)}>Swap sides</Link>
      </Heading>
      {a.task !== b.task && <Notice>These trials are of different tasks.</Notice>}
      <div className="pair">
        <Side trial={a} lengthMs={lengthMs} />
        <Side trial={b} lengthMs={lengthMs} />
      </div>
      <Tabs
        tabs={[
          {
            label: "Trajectories",
            content: both(({ id, live }, side) => <Conversation key={id} id={id} live={live} side={side} />),
          },
          { label: "Verifiers", content: both((trial) => <Verifier trial={trial} />) },
          { label: "Locks", content: <LockDifferences a={a} b={b} /> },
        ]}
      />
    </>
  );
}

export function ComparePage() {
  const { a = "", b = "" } = useParams();
  const enabled = Boolean(a && b);
  const [left, right] = [useApi("trial", { id: a }, { enabled }), useApi("trial", { id: b }, { enabled })];
  if (!enabled)
    return <Empty title="Two trials are needed">Open one and press “Pick to compare”, then open the other.</Empty>;
  if (!left.data || !right.data) return <Pending error={left.error ?? right.error} />;
  return <Pair a={left.data} b={right.data} />;
}
