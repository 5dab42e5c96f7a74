import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDiskFull, messageOf, type TrialFailure, type TrialResult } from "@harbor/plugin-sdk";
import { NO_SPEND, newTrialName, setAsideAttempt } from "@harbor/plugin-sdk/jobs";
import type { JobState } from "@harbor/plugin-sdk/scores";
import { runAttempt } from "../trial/pipeline.ts";
import { Trial } from "../trial/trial.ts";
import type { Slot } from "./resume.ts";
import { backoffMs, mayRetry } from "./retry.ts";
import type { Runner } from "./runner.ts";

// How many trials in a row may be lost to one sort of outside fault before the job stops rather than burn its queue.
const PATIENCE = { lasting: 3, passing: 20 };

const FORFEIT_BEFORE = { outcome: "forfeit", exception_type: null, ...NO_SPEND } as const;

/** Told of each attempt's result, once it is on disk. */
export type Recorder = (slot: Required<Slot>, result: TrialResult, willRetry: boolean) => void;

/** One trial, with its retries. */
export async function runTrial(
  runner: Runner,
  { assignment, name: existing }: Slot,
  job?: { state: JobState; record: Recorder },
) {
  const { cancel } = runner;
  const { config, dir, workshop } = runner.job;
  const name = existing ?? newTrialName(assignment.task.dir);
  for (let retries = 0; ; retries++) {
    const history = existing || retries > 0 ? setAsideAttempt(join(dir, name), workshop.host.log) : [];
    const trial = new Trial(runner, assignment, name);
    trial.result.earlier_attempts = [...(assignment.lineage?.second_try ? [FORFEIT_BEFORE] : []), ...history];
    const { result, failure } = await runAttempt(trial);
    const mayGoOn = !trial.onlyGraderFailed && !job?.state.stopped && !cancel.aborted;
    const willRetry = failure !== undefined && mayGoOn && mayRetry(config.retry, failure, retries);
    job?.record({ assignment, name }, result, willRetry);
    await workshop.hooks.onTrialEnd.promise(result, { ...trial.event, willRetry });
    if (!willRetry || !(await sleep(backoffMs(config.retry, retries), true, { signal: cancel }).catch(() => false)))
      return { result, failure, trialDir: trial.event.trialDir };
  }
}

/** Runs the slots in order, a bounded number at a time, until they are done or the job must stop. */
export async function runSlots(
  runner: Runner,
  slots: readonly Slot[],
  state: JobState,
  record: Recorder,
): Promise<void> {
  const { job, cancel } = runner;
  const { mask } = job.workshop;
  const streak = { lasting: 0, passing: 0 };
  let next = 0;

  function watchForOutage(failure: TrialFailure | undefined) {
    if (failure?.blame !== "outside") return Object.assign(streak, { lasting: 0, passing: 0 });
    const sort = failure.stopsJob ? "lasting" : failure.transient ? "passing" : undefined;
    const hopeless = failure.name === "DiskFullError" || (sort && ++streak[sort] >= PATIENCE[sort]);
    if (hopeless && next < slots.length) state.stopped ??= mask.text(`${failure.name}: ${failure.message}`);
  }

  async function worker() {
    while (!cancel.aborted && !state.stopped) {
      const slot = slots[next++];
      if (!slot) return;
      state.running++;
      try {
        watchForOutage((await runTrial(runner, slot, { state, record })).failure);
      } catch (error) {
        state.stopped ??= `${isDiskFull(error) ? "The disk is full" : "A trial's result could not be saved"}: ${messageOf(error)}`;
      } finally {
        state.running--;
      }
    }
  }

  await Promise.all(Array.from({ length: Math.min(job.config.n_concurrent_trials, slots.length) }, worker));
  if (cancel.aborted) state.stopped = "Interrupted.";
}
