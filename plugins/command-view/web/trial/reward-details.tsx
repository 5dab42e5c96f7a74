// reward-details.json as a tree. A task's own tests may write that file, so nothing about its shape is taken on trust.
import * as format from "../app/format.ts";
import { Badge, toneOfReward } from "../parts/outcome.tsx";

const MAX_DEPTH = 12;
const MAX_CHILDREN = 500;

const text = (value: unknown) => (typeof value === "string" ? value : "");
const listOf = (value: unknown): Record<string, unknown>[] =>
  Array.isArray(value) ? value.slice(0, MAX_CHILDREN).map((each) => Object(each)) : [];

function Node({ node, depth }: { node: Record<string, unknown>; depth: number }) {
  const value = node.score ?? node.value;
  const children = [
    ...listOf(node.components).map((each) => ({ ...each, ...Object(each.detail) })),
    ...listOf(node.criteria),
  ];
  const weight = typeof node.weight === "number" && node.weight !== 1 && `weight ${node.weight}`;
  const notes = [text(node.aggregation), text(node.judge), weight, node.optional === true && "optional"];
  const reasons = [node.description, node.reasoning, node.error].map(text).filter(Boolean);
  return (
    <div className="check">
      {typeof value === "number" ? <Badge tone={toneOfReward(value)}>{format.reward(value)}</Badge> : <span />}
      <div className="stack">
        <div>
          <b>{text(node.name)}</b> <span className="muted small">{notes.filter(Boolean).join(" · ")}</span>
          <p className="muted verbatim">{reasons.join("\n")}</p>
        </div>
        {depth < MAX_DEPTH && children.map((child, index) => <Node key={index} node={child} depth={depth + 1} />)}
      </div>
    </div>
  );
}

export function RewardDetails({ details }: { details: unknown }) {
  if (typeof details !== "object" || details === null) return null;
  return (
    <section className="card padded stack" aria-label="Reward details">
      {Object.entries(details)
        .slice(0, MAX_CHILDREN)
        .map(([name, detail]) => (
          <Node
            key={name}
            node={Array.isArray(detail) ? { name, criteria: detail } : { ...Object(detail), name }}
            depth={0}
          />
        ))}
    </section>
  );
}
