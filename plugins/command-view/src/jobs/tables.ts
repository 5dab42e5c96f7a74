// The trials of a job as a grid, as a list and as costs. The first two are served a page at a time.
import { z } from "@harbor/plugin-sdk";
import { meanCostUsd } from "@harbor/plugin-sdk/results";
import { type Filter, filterRows } from "./filter.ts";
import type { Job } from "./job.ts";
import { type Row, rewardIn, shownRow } from "./row.ts";

const MAX_PER_CELL = 10;
const byName = new Intl.Collator("en", { numeric: true }).compare;

export const pageSchema = z.object({
  offset: z.coerce.number().int().min(0).default(0),
  limit: z.coerce.number().int().min(1).max(200).default(50),
});
export type Page = z.output<typeof pageSchema>;

export const sortSchema = z.object({
  sort: z.enum(["task", "reward", "costUsd", "tokens", "seconds"]).default("task"),
  order: z.enum(["asc", "desc"]).default("asc"),
});

export const pageOf = <Item, Shown>(all: readonly Item[], { offset, limit }: Page, show: (item: Item) => Shown) => ({
  total: all.length,
  items: all.slice(offset, offset + limit).map(show),
});

function groupBy(rows: readonly Row[], field: "task" | "group"): Map<string, Row[]> {
  const groups = new Map<string, Row[]>();
  for (const row of rows) groups.get(row[field])?.push(row) ?? groups.set(row[field], [row]);
  return groups;
}

/** Scrolling asks for many pages of one arrangement, so the last is kept for as long as the rows stay the same. */
function keepingLast<Query, Value>(arrange: (job: Job, query: Query) => Value) {
  const kept = new WeakMap<object, { key: string; value: Value }>();
  return (job: Job, query: Query): Value => {
    const [key, last] = [JSON.stringify(query), kept.get(job.index.rows)];
    const value = last?.key === key ? last.value : arrange(job, query);
    kept.set(job.index.rows, { key, value });
    return value;
  };
}

const byTask = keepingLast(({ index }, filter: Filter) =>
  [...groupBy(filterRows(index.rows, index.labels, filter), "task")].sort(([a], [b]) => byName(a, b)),
);

const sorted = keepingLast((job, { sort, order, ...filter }: Filter & z.output<typeof sortSchema>) => {
  const rows = byTask(job, filter).flatMap(([, own]) => own);
  if (sort === "task") return order === "asc" ? rows : rows.reverse();
  const figureOf = (row: Row) => (sort === "reward" ? rewardIn(row, filter.dimension) : row[sort]) ?? null;
  const sign = order === "asc" ? 1 : -1;
  return rows
    .map((row) => ({ row, figure: figureOf(row) }))
    .sort((a, b) => Number(a.figure === null) - Number(b.figure === null) || sign * ((a.figure ?? 0) - (b.figure ?? 0)))
    .map(({ row }) => row);
});

function showing(job: Job, { dimension }: Filter) {
  const { running } = job;
  return (row: Row) => shownRow(row, `${job.id}/${row.name}`, running, dimension);
}

export function gridOf(job: Job, { offset, limit, ...filter }: Filter & Page) {
  const show = showing(job, filter);
  return pageOf(byTask(job, filter), { offset, limit }, ([task, rows]) => ({
    task,
    labels: job.index.labels.get(task) ?? [],
    cells: [...groupBy(rows, "group")].map(([group, own]) => ({
      group,
      count: own.length,
      trials: own.slice(0, MAX_PER_CELL).map(show),
    })),
  }));
}

export const listOf = (job: Job, { offset, limit, ...query }: Filter & Page & z.output<typeof sortSchema>) =>
  pageOf(sorted(job, query), { offset, limit }, showing(job, query));

/** What each group's agent spent on an average trial that is not void. */
export function costsOf(rows: readonly Row[]): Map<string, number | null> {
  const counted = rows.filter(({ outcome }) => outcome === "graded" || outcome === "forfeit");
  const spendOf = ({ costUsd, tokens }: Row) => ({ cost_usd: costUsd ?? null, n_input_tokens: tokens ?? null });
  return new Map([...groupBy(counted, "group")].map(([group, own]) => [group, meanCostUsd(own.map(spendOf))]));
}
