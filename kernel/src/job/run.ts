import { EventEmitter, once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Hooks, type JobResult, type JobRun, messageOf, type RunOptions } from "@harbor/plugin-sdk";
import { keepBrief, localTime, readTrialResult, TRIALS_WORTH_BRIEFS } from "@harbor/plugin-sdk/jobs";
import { type JobState, summarise, Tally, writeJobResult } from "@harbor/plugin-sdk/scores";
import { onePerPair } from "../plan/assignments.ts";
import { writeJobLock } from "../plan/lock.ts";
import { asPlan, type Job } from "../plan/plan.ts";
import { claimFolder } from "./folder.ts";
import { remainingSlots, removeLeftovers, type Slot } from "./resume.ts";
import { openRunner } from "./runner.ts";
import { runSlots } from "./schedule.ts";

// A summary's cost grows with the job, so the wait between two grows with it and the cost per trial stays flat.
const SUMMARY_INTERVAL_MS = 500;
const SUMMARY_WAIT_FACTOR = 100;

/** Results are read back from disk as they are asked for, so a slow reader holds up nothing and costs no memory. */
export function startJob(planning: Promise<Job>, options: RunOptions): JobRun {
  const finished: string[] = [];
  const changes = new EventEmitter();
  let ended = false;
  const result = planning.then((job) => runJob(job, options, (name) => changes.emit("change", finished.push(name))));
  const end = () => {
    ended = true;
    changes.emit("change");
  };
  result.then(end, end);
  return {
    result,
    async *[Symbol.asyncIterator]() {
      for (let index = 0; index < finished.length || !ended; ) {
        const name = finished[index];
        if (name === undefined) await once(changes, "change");
        else {
          index++;
          const trial = readTrialResult(join((await planning).dir, name));
          if (trial) yield trial;
        }
      }
      await result;
    },
  };
}

async function runJob(job: Job, options: RunOptions, onFinished: (trialName: string) => void): Promise<JobResult> {
  await using runner = openRunner(job, options.signal);
  const { supplies } = runner;
  const { hooks, host } = job.workshop;
  for (const [name, listener] of Object.entries(options.hooks ?? {}))
    hooks.tap("the calling program", name as keyof Hooks, listener);
  using _folder = job.standalone ? undefined : claimFolder(job);

  const tally = new Tally();
  for (const { group, contestant, agent, taskEntry } of onePerPair(job.trials)) {
    tally.group({
      group,
      agent: contestant.name,
      model: agent.model_name,
      options: agent.kwargs,
      dataset: taskEntry.source ?? "adhoc",
    });
  }
  const name = job.standalone?.trialName ?? undefined;
  const slots: Slot[] = job.resumed
    ? remainingSlots(job, tally, supplies, options.rerunExceptions ?? [])
    : job.trials.map((assignment) => ({ assignment, name }));
  const { id, config, metrics } = job;
  const state: JobState = {
    id,
    config,
    metrics,
    startedAt: localTime(new Date(job.createdAt)),
    total: job.trials.length,
    running: 0,
    ended: false,
    stopped: null,
  };

  /** Every summary can be made again from the trials, so failing to write one is only worth a warning. */
  async function saveSummary(): Promise<JobResult> {
    const summary = await summarise(state, tally, host.log);
    try {
      if (!job.standalone) writeJobResult(job.dir, summary);
      if (!job.standalone && state.ended) writeJobLock(job, supplies.pinsOf);
    } catch (error) {
      host.log.warn(`Could not save the job's summary. ${messageOf(error)}`);
    }
    return summary;
  }

  async function saveSummariesUntil(signal: AbortSignal) {
    for (let waitMs = 0; await sleep(waitMs, true, { signal }).catch(() => false); ) {
      const startedAt = performance.now();
      const summary = await saveSummary();
      waitMs = Math.max(SUMMARY_INTERVAL_MS, SUMMARY_WAIT_FACTOR * (performance.now() - startedAt));
      await hooks.onJobProgress.promise(summary);
    }
  }

  if (job.resumed) await removeLeftovers(job);
  else if (!job.standalone) writeJobLock(job, supplies.pinsOf);
  host.log.debug(`Running ${slots.length} of ${job.trials.length} trials on ${job.environment.name}.`);
  await hooks.onJobStart.promise({ plan: asPlan(job, true), finished: job.trials.length - slots.length });

  const done = new AbortController();
  const saving = saveSummariesUntil(done.signal);
  // An engine may finish making what a killed runner asked for, or come back with what could not be removed.
  let mayHaveLeftovers = job.resumed;
  await runSlots(runner, slots, state, ({ assignment, name }, result, willRetry) => {
    mayHaveLeftovers ||= result.outcome === "void" || result.warnings.length > 0;
    tally.add(name, result, assignment.task);
    if (job.trials.length >= TRIALS_WORTH_BRIEFS) keepBrief(job.dir, name, result);
    if (!willRetry) onFinished(name);
  });
  done.abort();
  await saving;
  if (mayHaveLeftovers && job.config.environment.delete && !runner.cancel.aborted) await removeLeftovers(job);

  state.ended = true;
  const summary = await saveSummary();
  await hooks.onJobEnd.promise(summary);
  return summary;
}
