import * as format from "../app/format.ts";
import type { Trial } from "../pages/trial.tsx";

type Phase = Trial["phases"][number];

const NAMES: Record<string, string> = {
  environment_setup: "Sandbox",
  agent_setup: "Agent set-up",
  agent_execution: "Agent",
  verifier: "Verifier",
};

export const lengthOf = (phases: readonly Phase[]) =>
  Math.max(1, Math.max(...phases.map(({ endMs }) => endMs)) - (phases[0]?.startMs ?? 0));

/** A trial's phases, to scale. Two timelines with the same `lengthMs` can be compared. */
export function Timeline({ phases, lengthMs = lengthOf(phases) }: { phases: readonly Phase[]; lengthMs?: number }) {
  if (phases.length === 0) return null;
  const share = (ms: number) => `${(100 * ms) / lengthMs}%`;
  const named = phases.map((phase) => ({
    ...phase,
    name: `${NAMES[phase.kind]}${phase.step ? ` (${phase.step})` : ""}`,
    time: format.duration((phase.endMs - phase.startMs) / 1000),
  }));
  return (
    <section className="timeline" aria-label="Phases">
      <div className="lane">
        {named.map(({ name, time, kind, startMs, endMs }) => (
          <span
            key={name + startMs}
            className={`phase ${kind}`}
            title={`${name}: ${time}`}
            style={{
              left: `min(100% - 3px, ${share(startMs - (phases[0]?.startMs ?? 0))})`,
              width: share(endMs - startMs),
            }}
          />
        ))}
      </div>
      <div className="inline small">
        {named.map(({ name, time, kind, startMs }) => (
          <span key={name + startMs} className="key">
            <span className={`phase ${kind}`} />
            {name} <span className="muted">{time}</span>
          </span>
        ))}
      </div>
    </section>
  );
}
