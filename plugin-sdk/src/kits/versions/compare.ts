import { asLines, type Fingerprint, HarborError, type HarmlessChange } from "../../index.ts";
import { type Bump, bumpBetween, bumped, isSmaller, largest } from "./bump.ts";

export type Part = "agent" | "verifier" | "rest";

export interface TaskChange {
  name: string;
  status: "unchanged" | "changed" | "added" | "removed";
  from: string | null;
  to: string | null;
  /** The parts whose hashes differ, other than by changes that are recorded as harmless. */
  changed: Part[];
  /** The author's reasons for those. */
  harmless: string[];
  needs: Bump;
  /** What the two versions claim. Null if either is missing. */
  labelled: Bump | null;
  too_small: boolean;
}

export interface CompareOptions {
  /** Whether the results kept the agent's file changes, so that a shared verifier can grade them again. */
  snapshot?: boolean;
}

/** The reasons along a chain of harmless changes between two hashes, or undefined if there is none. */
function excuses(records: readonly HarmlessChange[], part: "agent" | "verifier", from: string, to: string) {
  const reached = new Map<string, string[]>([[from, []]]);
  for (const [hash, reasons] of reached) {
    for (const { reason, [part]: ends } of records) {
      const other = ends?.includes(hash) && ends.find((end) => !reached.has(end));
      if (other) reached.set(other, [...reasons, reason]);
    }
  }
  return reached.get(to);
}

/** What changed between two versions of one task, and the bump that it needs. */
export function compareTasks(old: Fingerprint, now: Fingerprint, { snapshot }: CompareOptions = {}): TaskChange {
  const same = old.digest === now.digest;
  const changed: Part[] = [];
  const harmless = new Set<string>();
  const records = [...(now.harmless_changes ?? []), ...(old.harmless_changes ?? [])];
  for (const part of same ? [] : (["agent", "verifier", "rest"] as const)) {
    if (old.hashes[part] === now.hashes[part]) continue;
    const reasons = part === "rest" ? undefined : excuses(records, part, old.hashes[part], now.hashes[part]);
    if (!reasons) changed.push(part);
    for (const reason of reasons ?? []) harmless.add(reason);
  }
  const forVerifier = now.shared_verifier && !snapshot ? "major" : "minor";
  const bumps = { agent: "major", verifier: forVerifier, rest: "patch" } as const;
  const needs = same ? "none" : largest(["patch", ...changed.map((part) => bumps[part])]);
  const labelled = bumpBetween(old.version, now.version) ?? null;
  return {
    name: now.name,
    status: same ? "unchanged" : "changed",
    from: old.version ?? null,
    to: now.version ?? null,
    changed,
    harmless: [...harmless],
    needs,
    labelled,
    too_small: labelled !== null && isSmaller(labelled, needs),
  };
}

/** Finds a task's earlier self by name. One that had no `[task]` table, and is now `org/` its old name, is the same. */
export const earlierSelf = <Item>(byName: ReadonlyMap<string, Item>, name: string) =>
  byName.get(name) ?? byName.get(name.slice(name.indexOf("/") + 1));

export interface DatasetChange {
  /** The largest of its tasks' bumps, be they needed or only labelled. */
  needs: Bump;
  tasks: TaskChange[];
}

/** An added task is a major change. A removed one only changes the sums, and so is a patch. */
export function compareDatasets(
  old: readonly Fingerprint[],
  now: readonly Fingerprint[],
  options: CompareOptions = {},
): DatasetChange {
  const left = new Map(old.map((task) => [task.name, task]));
  const alone = { from: null, to: null, changed: [], harmless: [], labelled: null, too_small: false };
  const tasks = now.map((task): TaskChange => {
    const before = earlierSelf(left, task.name);
    if (!before) return { ...alone, name: task.name, status: "added", to: task.version ?? null, needs: "major" };
    left.delete(before.name);
    return compareTasks(before, task, options);
  });
  for (const { name, version = null } of left.values())
    tasks.push({ ...alone, name, status: "removed", from: version, needs: "patch" });
  return { needs: largest(tasks.flatMap(({ needs, labelled }) => [needs, labelled ?? "none"])), tasks };
}

/** Such as `the verifier changed`. */
export function describeChange({ status, changed, harmless }: TaskChange): string {
  if (status !== "changed") return status;
  if (changed.includes("agent")) return "what the agent sees changed";
  if (changed.includes("verifier")) return "the verifier changed";
  return harmless.length > 0 ? `harmless: ${harmless.join("; ")}` : "neither agent nor verifier is affected";
}

const MAX_REFUSALS_SHOWN = 20;

/** Throws if any task's version, or the dataset's own, claims a smaller change than was made. */
export function refuseSmallBumps(
  tasks: readonly TaskChange[],
  dataset?: { name: string; from: string | null; to: string | null; needs: Bump },
): void {
  const line = ({ name, from, to, needs }: NonNullable<typeof dataset>, why: string) =>
    `${name} went from ${from} to ${to}, but needs a ${needs} bump, to ${bumped(from ?? "", needs)}: ${why}.`;
  const lines = tasks.filter(({ too_small }) => too_small).map((task) => line(task, describeChange(task)));
  if (dataset && isSmaller(bumpBetween(dataset.from, dataset.to) ?? "major", dataset.needs))
    lines.unshift(line(dataset, "that is the largest of its tasks' bumps"));
  if (lines.length === 0) return;
  throw new HarborError(
    "BUMP_TOO_SMALL",
    `A version claims a smaller change than was made:${asLines(new Set(lines), MAX_REFUSALS_SHOWN)}`,
    {
      hint: "`harbor version OLD NEW` applies the bumps. If a change cannot affect any result, add --harmless REASON.",
    },
  );
}
