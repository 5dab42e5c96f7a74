import { useMemo, useState } from "react";
import * as format from "../app/format.ts";

interface Props {
  /** The prompt's tokens at each step that called a model. */
  sizes: readonly (number | null)[];
  /** The steps at which the context was summarised or cut. */
  changes: readonly number[];
  /** The first and the last step in view. */
  view: [number, number];
  onPick(index: number): void;
}

const MAX_BARS = 200;

function barsOf(sizes: Props["sizes"]) {
  const span = Math.ceil(sizes.length / MAX_BARS);
  const heights = Array.from({ length: Math.ceil(sizes.length / span) }, (_, bar) =>
    Math.max(...sizes.slice(bar * span, (bar + 1) * span).map((size) => size ?? 0)),
  );
  const peak = Math.max(0, ...heights);
  const gap = span * (heights.length < 30 ? heights.length / 400 : 0.2);
  const bar = (height: number, index: number) =>
    `M${index * span + gap / 2} 1v${-Math.max(0.03, height / peak)}h${span - gap}V1z`;
  return { peak, path: heights.map(bar).join("") };
}

/** The size of the context at each step, which is also a map of the conversation. */
export function ContextChart({ sizes, changes, view: [first, last], onPick }: Props) {
  const { peak, path } = useMemo(() => barsOf(sizes), [sizes]);
  const [pointed, setPointed] = useState<number>();
  if (peak === 0) return null;
  return (
    <div className="context">
      <span className="lines small">
        <span className="muted">{pointed === undefined ? "Peak context" : `Step ${format.count(pointed + 1)}`}</span>
        <b>{format.compact(pointed === undefined ? peak : sizes[pointed])} tokens</b>
      </span>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: j, k, g and G move through the same steps */}
      <svg
        role="img"
        aria-label="Context size at each step"
        viewBox={`0 0 ${sizes.length} 1`}
        preserveAspectRatio="none"
        onPointerMove={({ clientX, currentTarget }) => {
          const { left, width } = currentTarget.getBoundingClientRect();
          setPointed(Math.max(0, Math.min(sizes.length - 1, Math.floor((sizes.length * (clientX - left)) / width))));
        }}
        onPointerLeave={() => setPointed(undefined)}
        onClick={() => pointed !== undefined && onPick(pointed)}
      >
        <path className="bars" d={path} />
        <path className="changes" d={changes.map((index) => `M${index + 0.5} 0v1`).join("")} />
        <path className="view" d={`M${first} 1H${last + 1}`} />
      </svg>
    </div>
  );
}
