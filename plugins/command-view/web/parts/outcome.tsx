import { Link } from "wouter";
import type { ShownRow } from "../../src/jobs/row.ts";
import * as format from "../app/format.ts";
import { urlOf } from "../app/urls.ts";

type Verdict = Pick<ShownRow, "outcome" | "reward">;

export const toneOfReward = (reward: number) => (reward >= 1 - 1e-9 ? "good" : reward > 0 ? "partial" : "bad");

function toneOf({ outcome, reward }: Verdict): string {
  if (outcome === "graded") return reward === null ? "plain" : toneOfReward(reward);
  return { forfeit: "forfeit", running: "live", unreadable: "forfeit" }[outcome as string] ?? "void";
}

const MARKS = { graded: "·", forfeit: "F", void: "V", ungraded: "U", running: "", unfinished: "?", unreadable: "!" };

const verdictText = ({ outcome, reward }: Verdict) =>
  outcome === "graded" && reward !== null ? `reward ${format.reward(reward)}` : outcome;

/** A fraction is cut, not rounded, so that no failure looks like 1. */
const chipText = (reward: number) =>
  reward > 0 && reward < 1 - 1e-9 ? (reward + 1e-9).toFixed(9).slice(1, 4) : format.compact(reward);

export const Badge = ({ tone, children }: { tone: string; children: string }) => (
  <span className={`badge ${tone}`}>{children}</span>
);

export const OutcomeBadge = ({ of }: { of: Verdict }) => <Badge tone={toneOf(of)}>{verdictText(of)}</Badge>;

/** One trial in the least room, as a link to it. */
export function Chip({ trial, main }: { trial: ShownRow; main?: boolean }) {
  const { outcome, reward, exception, tamperFlags } = trial;
  const label = [`${trial.name}: ${verdictText(trial)}`, exception, tamperFlags && "tamper flags"]
    .filter(Boolean)
    .join(", ");
  const classes = [
    "chip",
    toneOf(trial),
    main && "main",
    (tamperFlags || (exception && outcome === "graded")) && "marked",
  ];
  return (
    <Link
      href={urlOf("trial", trial.id)}
      className={classes.filter(Boolean).join(" ")}
      title={label}
      aria-label={label}
    >
      {outcome === "graded" && reward !== null ? chipText(reward) : MARKS[outcome]}
    </Link>
  );
}

const LEGEND = [
  ["good", "1", "full reward"],
  ["partial", ".50", "partial"],
  ["bad", "0", "none"],
  ["forfeit", "F", "forfeit"],
  ["void", "V", "void, not counted"],
  ["plain marked", "", "an error or a tamper flag"],
];

export const Legend = () => (
  <div className="legend">
    {LEGEND.map(([tone, mark, meaning]) => (
      <span key={tone}>
        <span className={`chip ${tone}`}>{mark}</span>
        {meaning}
      </span>
    ))}
  </div>
);

/** The two labels that most datasets have. The rest are in the tooltip. */
export const Labels = ({ of }: { of: readonly (readonly [string, string])[] }) => (
  <span className="muted small clip" title={of.map((pair) => pair.join(": ")).join("\n")}>
    {of
      .filter(([key]) => key === "difficulty" || key === "category")
      .map(([, value]) => value)
      .join(" · ")}
  </span>
);
