import { basename } from "node:path";
import type { JobLock } from "@harbor/plugin-sdk";
import { carrying, planDiff, planRegrade, type SourceTrial } from "@harbor/plugin-sdk/versions";
import type { Assignment } from "./assignments.ts";
import { trialLock } from "./lock.ts";
import type { Job } from "./plan.ts";

/** A resumed job does what its lock says was decided. Trials that the lock lacks are left for the check of inputs to name. */
function asDecided(job: Job, saved: JobLock): Assignment[] {
  const planned = new Map(job.trials.map((trial) => [`${trial.group} ${basename(trial.task.dir)}`, trial]));
  const decided = saved.trials.flatMap(({ group, task, lineage }) => {
    const trial = planned.get(`${group} ${task.name}`);
    return trial ? carrying(trial, lineage) : [];
  });
  return job.config.source_jobs[0]?.action === "diff" && decided.length !== job.trials.length
    ? [...job.trials]
    : decided;
}

/** The job's trials, each marked to be reused, regraded or run again. */
export function withLineage(job: Job, sources: readonly SourceTrial[], saved: JobLock | undefined): Assignment[] {
  const { config, workshop } = job;
  const trials = saved
    ? asDecided(job, saved)
    : (config.source_jobs[0]?.action === "regrade" ? planRegrade : planDiff)({
        trials: job.trials,
        sources,
        lockOf: (trial) => trialLock(job, trial),
        gradingsOf: ({ steps }) => steps.flatMap(({ grading }) => grading ?? []),
        runArtifacts: config.artifacts,
        plugins: [...workshop.registry.loaded.values()],
        log: workshop.host.log,
      });
  for (const { contestant, lineage } of trials)
    if (contestant.standIn?.error && (lineage?.action ?? "rerun") === "rerun") throw contestant.standIn.error;
  return trials;
}
