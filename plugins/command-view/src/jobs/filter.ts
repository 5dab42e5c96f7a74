import { z } from "@harbor/plugin-sdk";
import { type Labels, type Row, rewardIn } from "./row.ts";

const MAX_CHOICES = 100;
const text = z.string().optional();

export const filterSchema = z.object({
  /** Part of the name of a task, a trial or an exception. */
  q: text,
  task: text,
  group: text,
  outcome: text,
  cause: text,
  /** `key=value` in the task's metadata. */
  label: text,
  dimension: text,
  min: z.coerce.number().optional(),
  max: z.coerce.number().optional(),
});
export type Filter = z.output<typeof filterSchema>;

const labelText = ([key, value]: Labels[number]) => `${key}=${value}`;

export function filterRows(rows: readonly Row[], labels: ReadonlyMap<string, Labels>, filter: Filter): Row[] {
  const { task, group, outcome, cause, label, dimension, min, max } = filter;
  const q = filter.q?.toLowerCase();
  const labelled = new Set(
    label ? [...labels].flatMap(([name, own]) => (own.map(labelText).includes(label) ? name : [])) : [],
  );
  const inRange = (reward: number | null) => reward !== null && reward >= (min ?? reward) && reward <= (max ?? reward);
  return rows.filter(
    (row) =>
      (!task || row.task === task) &&
      (!group || row.group === group) &&
      (!outcome || (outcome === "flagged" ? row.tamperFlags : row.outcome === outcome)) &&
      (!cause || row.cause === cause) &&
      (!label || labelled.has(row.task)) &&
      (!q || `${row.task} ${row.name} ${row.exception ?? ""}`.toLowerCase().includes(q)) &&
      ((min ?? max) === undefined || inRange(rewardIn(row, dimension))),
  );
}

/** What there is to filter by, with how many trials have each. */
export function facetsOf(rows: readonly Row[], labels: ReadonlyMap<string, Labels>) {
  const countBy = (pick: (row: Row) => string | undefined) => {
    const counts = new Map<string, number>();
    for (const row of rows) {
      const value = pick(row);
      if (value !== undefined) counts.set(value, (counts.get(value) ?? 0) + 1);
    }
    return [...counts].sort(([a], [b]) => a.localeCompare(b));
  };
  const dimensions = new Set<string>();
  for (const { rewards } of rows) for (const name in rewards) dimensions.add(name);
  const values = new Map<string, Set<string>>();
  for (const [key, value] of [...labels.values()].flat()) values.set(key, (values.get(key) ?? new Set()).add(value));
  return {
    groups: countBy((row) => row.group),
    outcomes: [...countBy((row) => row.outcome), ...countBy((row) => (row.tamperFlags ? "flagged" : undefined))],
    causes: countBy((row) => row.cause),
    dimensions: [...dimensions].sort((a, b) => Number(b === "reward") - Number(a === "reward") || a.localeCompare(b)),
    labels: [...values].flatMap(([key, all]) => (all.size > MAX_CHOICES ? [] : { key, values: [...all].sort() })),
  };
}
