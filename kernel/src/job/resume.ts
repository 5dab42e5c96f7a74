import { basename, join } from "node:path";
import { currentRunner, messageOf, runnerState, withinMs } from "@harbor/plugin-sdk";
import {
  attemptsKey,
  plannedKey,
  readTrialLock,
  removeIfNeverBegun,
  type TrialBrief,
  trialBriefs,
} from "@harbor/plugin-sdk/jobs";
import type { Tally } from "@harbor/plugin-sdk/scores";
import { graceMs } from "../host.ts";
import type { Assignment } from "../plan/assignments.ts";
import { pinKey } from "../plan/lock.ts";
import type { Job } from "../plan/plan.ts";
import type { Supplies } from "./supplies.ts";

/** A trial still to run, and the folder of its earlier tries if it has one. */
export interface Slot {
  assignment: Assignment;
  name?: string;
}

/** Upstream's results have no digest. */
const keyOfResult = ({ group, config, task_digest: digest, lineage }: TrialBrief) =>
  attemptsKey({ group, task: { name: basename(config.task.path ?? ""), digest }, lineage });

/** Counts the finished trials in a job's folder, and returns the planned ones that are void or missing. */
export function remainingSlots(job: Job, tally: Tally, supplies: Supplies, rerunExceptions: readonly string[]): Slot[] {
  const open = new Map<string, { assignment: Assignment; count: number; folders: string[] }>();
  const entries = new Map(
    [...new Set(job.trials)].map((assignment) => {
      const { group, task } = assignment;
      const key = plannedKey(assignment);
      const entry = open.get(key) ?? { assignment, count: 0, folders: [] };
      open.set(key, entry);
      open.set(attemptsKey({ group, task: { name: basename(task.dir), digest: null } }), entry);
      return [assignment, entry];
    }),
  );
  const entryOf = (assignment: Assignment) => entries.get(assignment) ?? { count: 0, folders: [] };
  for (const assignment of job.trials) entryOf(assignment).count++;

  const mustRerun = ({ outcome, exception_info }: TrialBrief) =>
    outcome === "void" || rerunExceptions.includes(exception_info?.exception_type ?? "");
  const kindsRead = new Set<string | undefined>();
  for (const [name, result] of trialBriefs(job.dir)) {
    let entry = result && open.get(keyOfResult(result));
    // Its lock is read only to place an unfinished trial, or for the first pins of its kind.
    const kind = entry && `${pinKey(entry.assignment)} ${result?.lineage?.action}`;
    const lock = kindsRead.has(kind) ? undefined : readTrialLock(join(job.dir, name));
    if (kind && lock && (lock.image || result?.outcome !== "void")) kindsRead.add(kind);
    if (lock?.group) entry = open.get(attemptsKey(lock));
    if (!result && !lock) removeIfNeverBegun(join(job.dir, name));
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

/** Removes the sandboxes that this job could not, and those that a killed runner had for no job, to look into an image. */
export async function removeLeftovers({ id, environment, workshop: { host } }: Job): Promise<void> {
  async function remove() {
    const leftovers = await environment.instance.leftovers();
    const abandoned = leftovers.filter(({ jobId, runner, kept }) => {
      const state = runnerState(runner);
      return !kept && (jobId === id ? state !== "alive" || runner === currentRunner() : !jobId && state === "dead");
    });
    await Promise.all(abandoned.map((leftover) => leftover.remove()));
  }
  await withinMs(graceMs(host), remove, () => new Error("The environment did not answer.")).catch((error) =>
    host.log.warn(`Could not remove the sandboxes that were left. ${messageOf(error)}`),
  );
}
