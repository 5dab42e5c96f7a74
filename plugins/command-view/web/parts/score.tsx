import * as format from "../app/format.ts";

export interface Estimate {
  value: number | null;
  ci95: readonly [number, number] | null;
}

/** From 0 to 1, or as much wider as the scores need. */
export function domainOf(scores: readonly Estimate[]): [number, number] {
  const all = scores.flatMap(({ value, ci95 }) => [value ?? 0, ...(ci95 ?? [])]);
  return [Math.min(0, ...all), Math.max(1, ...all)];
}

export const intervalText = ({ ci95 }: Estimate) => ci95?.map(format.score).join(" to ");

/** A score, and where it and its 95% interval lie. */
export function ScoreBar({ score, domain: [low, high] }: { score: Estimate; domain: [number, number] }) {
  const { value, ci95 } = score;
  const share = (length: number) => `${(100 * length) / (high - low)}%`;
  if (value === null) return <span className="score muted">no score</span>;
  return (
    <span className="score" title={ci95 ? `95% interval: ${intervalText(score)}` : undefined}>
      <b>{format.score(value)}</b>
      <span className="track">
        {ci95 && <span className="interval" style={{ left: share(ci95[0] - low), width: share(ci95[1] - ci95[0]) }} />}
        <span className="point" style={{ left: share(value - low) }} />
      </span>
    </span>
  );
}

export function Entrant({ of }: { of: Parameters<typeof format.variantOf>[0] & { agent: string } }) {
  const variant = format.variantOf(of);
  return (
    <span className="entrant clip" title={`${of.agent} ${variant}`}>
      <b>{of.agent}</b> <span className="muted">{variant}</span>
    </span>
  );
}
