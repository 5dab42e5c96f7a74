import { basename, join } from "node:path";
import { type Lineage, messageOf, runnerState, type TrialResult, withinMs } from "@harbor/plugin-sdk";
import { readTrialLock, readTrialResult, trialFolders } from "@harbor/plugin-sdk/jobs";
import type { Tally } from "@harbor/plugin-sdk/scores";
import { graceMs } from "../host.ts";
import type { Assignment } from "../plan/assignments.ts";
import type { Job } from "../plan/plan.ts";
import type { Supplies } from "./supplies.ts";

/** A trial still to run, and the folder of its earlier tries if it has one. */
export interface Slot {
  assignment: Assignment;
  name?: string;
}

/** Counts the finished trials in a job's folder, and returns the planned ones that are void or missing. */
export function remainingSlots(job: Job, tally: Tally, supplies: Supplies, rerunExceptions: readonly string[]): Slot[] {
  const keyOf = (
    group: string | undefined,
    taskPath: string | null | undefined,
    digest: string | null,
    lineage?: Lineage,
  ) => `${group} ${basename(taskPath ?? "")} ${digest} ${lineage?.source?.trial_id}`;
  const open = new Map<string, { assignment: Assignment; count: number; folders: string[] }>();
  const entryOf = (assignment: Assignment) => {
    const key = keyOf(assignment.group, assignment.task.dir, assignment.task.digest, assignment.lineage);
    const entry = open.get(key) ?? { assignment, count: 0, folders: [] };
    // Upstream's results have no digest.
    open.set(key, entry).set(keyOf(assignment.group, assignment.task.dir, null), entry);
    return entry;
  };
  for (const assignment of job.trials) entryOf(assignment).count++;

  const mustRerun = ({ outcome, exception_info }: TrialResult) =>
    outcome === "void" || rerunExceptions.includes(exception_info?.exception_type ?? "");
  for (const name of trialFolders(job.dir)) {
    const result = readTrialResult(join(job.dir, name));
    const lock = readTrialLock(join(job.dir, name));
    const key = lock?.group
      ? keyOf(lock.group, lock.task.name, lock.task.digest, lock.lineage)
      : keyOf(result?.group, result?.config.task.path, null);
    const entry = open.get(key);
    if (!entry) continue;
    if (lock?.image && lock.lineage?.action !== "reuse") supplies.pin(entry.assignment, lock);
    // One that is to run again counts as it stands until it does, in case the job stops first.
    if (result) tally.add(name, result, entry.assignment.task);
    if (result && !mustRerun(result)) entry.count--;
    else entry.folders.push(name);
  }

  return job.trials.flatMap((assignment) => {
    const entry = entryOf(assignment);
    return entry.count-- > 0 ? [{ assignment, name: entry.folders.pop() }] : [];
  });
}

/** Removes the sandboxes that a killed runner of this job left. */
export async function removeLeftovers({ id, environment, workshop: { host } }: Job): Promise<void> {
  async function remove() {
    const leftovers = await environment.instance.leftovers();
    const abandoned = leftovers.filter(
      ({ jobId, runner, kept }) => jobId === id && !kept && runnerState(runner) !== "alive",
    );
    await Promise.all(abandoned.map((leftover) => leftover.remove()));
  }
  await withinMs(graceMs(host), remove, () => new Error("The environment did not answer.")).catch((error) =>
    host.log.warn(`Could not remove what an earlier runner left. ${messageOf(error)}`),
  );
}
