import type { ReactNode } from "react";
import { Link } from "wouter";
import { useApi } from "../app/api.ts";
import * as format from "../app/format.ts";
import { compareUrl, urlOf } from "../app/urls.ts";
import type { Trial } from "../pages/trial.tsx";
import { Facts } from "../parts/heading.tsx";
import { Chip } from "../parts/outcome.tsx";

const MAX_OTHERS = 12;

const Section = ({ title, children }: { title: string; children: ReactNode }) => (
  <section aria-label={title}>
    <h3>{title}</h3>
    {children}
  </section>
);

function OtherTrials({ trial, jobId }: { trial: Trial; jobId: string }) {
  const { data } = useApi("trials", { id: jobId, task: trial.task, limit: MAX_OTHERS });
  const others = data?.items.filter(({ id }) => id !== trial.id) ?? [];
  if (!data || others.length === 0) return null;
  return (
    <Section title="On the same task">
      {others.map((other) => (
        <div key={other.id} className="sibling">
          <Chip trial={other} />
          <span className="clip" title={other.group}>
            {other.group.split("__")[0]}
          </span>
          <Link href={compareUrl(trial.id, other.id)}>Compare</Link>
        </div>
      ))}
      {data.total > MAX_OTHERS && (
        <Link href={urlOf("job", jobId, { tab: "trials", task: trial.task })}>All {format.count(data.total)}</Link>
      )}
    </Section>
  );
}

export function Sidebar({ trial }: { trial: Trial }) {
  const { facts, attempts, taskId, jobId } = trial;
  const { spend, sandbox, isolation, lineage } = facts ?? {};
  const refusals = Object.entries(facts?.network_refusals ?? {}).sort(([, a], [, b]) => b - a);
  return (
    <aside>
      <Section title="Trial">
        <Facts
          of={[
            [
              "Task",
              taskId ? (
                <Link key="task" href={urlOf("task", taskId)}>
                  {trial.task}
                </Link>
              ) : (
                trial.task
              ),
            ],
            ["Agent", `${trial.agent} ${facts?.agentVersion ?? ""}`],
            ["Model", trial.model],
            ["Started", format.moment(facts?.started_at)],
            ["Took", facts && format.duration(trial.seconds)],
            ["Carried over", lineage && `${lineage.action}: ${lineage.reason}`],
          ]}
        />
      </Section>
      {spend && (spend.n_input_tokens ?? spend.cost_usd ?? facts?.judgesCostUsd) !== null && (
        <Section title="Usage">
          <Facts
            of={[
              ["Cost", format.dollars(spend.cost_usd)],
              ["Input tokens", format.count(spend.n_input_tokens)],
              ["Of them cached", format.count(spend.n_cache_tokens)],
              ["Output tokens", format.count(spend.n_output_tokens)],
              ["Judges", facts?.judgesCostUsd !== null && format.dollars(facts?.judgesCostUsd)],
            ]}
          />
        </Section>
      )}
      {refusals.length > 0 && (
        <Section title="Refused connections">
          <Facts of={refusals.map(([destination, times]) => [destination, `${format.count(times)} ×`])} />
        </Section>
      )}
      {attempts.length > 0 && (
        <Section title="Attempts">
          {attempts.map((attempt, index) => (
            <div key={attempt.id} className="sibling">
              <Chip trial={attempt} />
              <Link
                className="main clip"
                href={urlOf("trial", attempt.id)}
                aria-current={attempt.id === trial.id || undefined}
              >
                {index + 1}. {attempt.exception ?? attempt.outcome}
              </Link>
              {attempt.id !== trial.id && <Link href={compareUrl(trial.id, attempt.id)}>Compare</Link>}
            </div>
          ))}
        </Section>
      )}
      {(sandbox ?? facts?.verifierMode) && (
        <Section title="Sandbox">
          <Facts
            of={[
              ["Environment", sandbox?.environment],
              ["Image", sandbox?.host_programs ? "the host's programs" : format.shortDigest(sandbox?.image_digest)],
              ["Network", isolation?.agent_network],
              ["Verifier", facts?.verifierMode],
            ]}
          />
        </Section>
      )}
      {jobId && <OtherTrials trial={trial} jobId={jobId} />}
      {facts && facts.warnings.length > 0 && (
        <Section title="Warnings">
          <p className="muted small verbatim">{facts.warnings.join("\n\n")}</p>
        </Section>
      )}
    </aside>
  );
}
