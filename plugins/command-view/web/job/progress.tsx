import type { JobOverview } from "../../src/jobs/job.ts";
import type { Summary } from "../../src/jobs/summary.ts";
import * as format from "../app/format.ts";
import { Badge } from "../parts/outcome.tsx";

const TONES = { running: "live", finished: "plain", stopped: "partial", unreadable: "bad", indexing: "live" };

export const StateBadge = ({ state }: { state: JobOverview["state"] }) => <Badge tone={TONES[state]}>{state}</Badge>;

export const costText = ({ stats }: Summary) =>
  (stats.cost_is_partial && stats.cost_usd !== null ? "≥ " : "") + format.dollars(stats.cost_usd);

/** How many trials have ended, and how. */
export function Progress({ summary, running }: { summary: Summary; running: boolean }) {
  const { n_total_trials: total, stats, n_outcomes } = summary;
  const parts = Object.entries({ ...n_outcomes, running: running ? stats.n_running_trials : 0 }).filter(
    ([, n]) => n > 0,
  );
  const notable = parts.filter(([name]) => name !== "graded").map(([name, n]) => `${format.count(n)} ${name}`);
  return (
    <span className="progress">
      <span>
        {format.count(stats.n_completed_trials)}
        {stats.n_completed_trials < total && ` of ${format.count(total)}`}{" "}
        <span className="muted small">{notable.length > 0 && `(${notable.join(", ")})`}</span>
      </span>
      <span className="meter" hidden={notable.length === 0 && stats.n_completed_trials >= total}>
        {parts.map(([name, n]) => (
          <span
            key={name}
            className={name}
            style={{ width: `${(100 * n) / Math.max(total, stats.n_completed_trials)}%` }}
          />
        ))}
      </span>
    </span>
  );
}
