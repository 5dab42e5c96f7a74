import { nice, ticks } from "d3-array";
import { Link } from "wouter";
import * as format from "../app/format.ts";
import { domainOf, type Estimate } from "./score.tsx";

export interface Point extends Estimate {
  key: string;
  label: string;
  detail: string;
  costUsd: number | null;
  href?: string;
}

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [420, 260, 34, 20, 18, 42];
const MAX_LABEL = 24;

/** Score against cost. A line joins the points that no other beats in both. */
export function CostPlot({ points: all }: { points: readonly Point[] }) {
  const points = all
    .flatMap(({ value, costUsd, ...rest }) => (value === null || costUsd === null ? [] : { ...rest, value, costUsd }))
    .sort((a, b) => a.costUsd - b.costUsd || b.value - a.value);
  if (points.length === 0)
    return <p className="muted small">No cost is known, so there is no plot of score against cost.</p>;

  const [, maxCost] = nice(0, 1.15 * (points.at(-1)?.costUsd || 1), 4);
  const [low, high] = nice(...domainOf(points), 5);
  const x = (cost: number) => LEFT + ((WIDTH - LEFT - RIGHT) * cost) / maxCost;
  const y = (value: number) => HEIGHT - BOTTOM - ((HEIGHT - TOP - BOTTOM) * (value - low)) / (high - low);
  const frontier = points.filter(({ value }, index) =>
    points.slice(0, index).every((cheaper) => cheaper.value < value),
  );
  // A label that would lie on another is left to the tooltip.
  const labelled: typeof points = [];
  for (const point of new Set([...frontier, ...points])) {
    const isNear = (other: typeof point) =>
      Math.abs(y(other.value) - y(point.value)) < 14 && Math.abs(x(other.costUsd) - x(point.costUsd)) < 110;
    if (!labelled.some(isNear)) labelled.push(point);
  }
  const unplotted = all.length - points.length;

  return (
    <figure className="plot card">
      <figcaption className="spread">
        <b>Score against cost</b>
        {unplotted > 0 && <span className="muted small">{unplotted} with no known cost or score left out</span>}
      </figcaption>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-label="Score against cost">
        {ticks(low, high, 5).map((value) => (
          <g key={value}>
            <line className="rule" x1={LEFT} x2={WIDTH - RIGHT} y1={y(value)} y2={y(value)} />
            <text x={LEFT - 8} y={y(value) + 4} textAnchor="end">
              {format.reward(value)}
            </text>
          </g>
        ))}
        {ticks(0, maxCost, 4).map((cost) => (
          <text key={cost} x={x(cost)} y={HEIGHT - BOTTOM + 18} textAnchor="middle">
            ${format.reward(cost)}
          </text>
        ))}
        <text x={(WIDTH + LEFT - RIGHT) / 2} y={HEIGHT - 4} textAnchor="middle">
          The agent's cost for each trial
        </text>
        <polyline
          className="frontier"
          points={frontier.map(({ costUsd, value }) => `${x(costUsd)},${y(value)}`).join(" ")}
        />
        {points.map((point) => {
          const { key, label, detail, value, costUsd, ci95, href } = point;
          const side = x(costUsd) > 0.7 * WIDTH ? -1 : 1;
          const mark = (
            <g key={key} className="mark" transform={`translate(${x(costUsd)})`}>
              <title>{`${label} ${detail}: ${format.score(value)} at ${format.dollars(costUsd)}`}</title>
              {ci95 && <line y1={y(ci95[0])} y2={y(ci95[1])} />}
              <circle cy={y(value)} r={4.5} />
              {labelled.includes(point) && (
                <text x={9 * side} y={y(value) - 6} textAnchor={side > 0 ? "start" : "end"}>
                  {label.length > MAX_LABEL ? `${label.slice(0, MAX_LABEL)}…` : label}
                </text>
              )}
            </g>
          );
          return href ? (
            <Link key={key} href={href}>
              {mark}
            </Link>
          ) : (
            mark
          );
        })}
      </svg>
    </figure>
  );
}
