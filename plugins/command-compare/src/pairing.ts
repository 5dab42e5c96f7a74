import type { UnscoredConvention } from "@harbor/plugin-sdk";
import { readTrialLock } from "@harbor/plugin-sdk/jobs";
import { countedAttempts } from "@harbor/plugin-sdk/results";
import { compareTasks, describeChange } from "@harbor/plugin-sdk/versions";
import { type Side, sameContent, type TaskRuns } from "./sides.ts";

export interface Rules {
  dimension: string;
  unscored: UnscoredConvention;
  /** Whether to pair two versions of a task that differ in nothing that the agent or the verifier meets. */
  allowPatches: boolean;
}

export interface Match {
  a: TaskRuns;
  b: TaskRuns;
}

export interface SetAside {
  task: string;
  reason: "only_in_a" | "only_in_b" | "content_differs" | "not_counted_in_a" | "not_counted_in_b";
  detail?: string;
}

/** A task that never gave a reward is taken to have the dimensions of its side. */
export const counted = (
  { dimensions }: Side,
  { attempts }: TaskRuns,
  { dimension, unscored }: Rules,
  voidsAsZero = false,
) =>
  dimensions.size === 0 || dimensions.has(dimension) ? countedAttempts(attempts, dimension, unscored, voidsAsZero) : [];

/** How two versions differ, as far as their locks can tell. */
function changeBetween({ a, b }: Match): { harmless: boolean; detail?: string } {
  const [old, now] = [a, b].map(({ attempts: [first] }) => first && readTrialLock(first.dir));
  const [from, to] = [old?.task.fingerprint, now?.task.fingerprint];
  if (!from || !to || from.format_version !== to.format_version) return { harmless: false };
  const change = compareTasks(from, to);
  if (
    change.needs === "patch" &&
    (old?.uses_solution || now?.uses_solution) &&
    from.hashes.solution !== to.hashes.solution
  )
    return { harmless: false, detail: "the solution changed" };
  return { harmless: change.needs === "patch", detail: describeChange(change) };
}

/** The tasks that both sides met in the same version. */
export function matchTasks(sideA: Side, sideB: Side, { allowPatches }: Rules) {
  const matches: Match[] = [];
  const setAside: SetAside[] = [];
  for (const task of [...new Set([...sideA.tasks.keys(), ...sideB.tasks.keys()])].sort()) {
    const restOfB = new Set(sideB.tasks.get(task));
    const restOfA = (sideA.tasks.get(task) ?? []).filter((a) => {
      const b = [...restOfB].find((other) => sameContent(a, other));
      if (b && restOfB.delete(b)) matches.push({ a, b });
      return !b;
    });
    const [[a], [b]] = [restOfA, restOfB];
    if (a && b) {
      const { harmless, detail } = changeBetween({ a, b });
      if (harmless && allowPatches && restOfA.length + restOfB.size === 2) matches.push({ a, b });
      else setAside.push({ task, reason: "content_differs", ...(detail && { detail }) });
    } else if (a || b) setAside.push({ task, reason: a ? "only_in_a" : "only_in_b" });
  }
  return { matches, setAside };
}
