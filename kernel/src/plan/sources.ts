import { existsSync, realpathSync } from "node:fs";
import { basename, join } from "node:path";
import { HarborError, type JobConfig, type JobLock, userPath } from "@harbor/plugin-sdk";
import { checkNoRunner, readTrialLock, readTrialResult, trialFolders } from "@harbor/plugin-sdk/jobs";
import { planDiff, planRegrade, type SourceTrial, sourceReader } from "@harbor/plugin-sdk/versions";
import type { Host } from "../host.ts";
import type { Assignment } from "./assignments.ts";
import { trialLock } from "./lock.ts";
import type { Job } from "./plan.ts";

/** The finished trials of the config's `source_jobs`, each of which may also be a single trial's folder. */
export function readSources(host: Host, { source_jobs }: JobConfig, jobDir: string): SourceTrial[] {
  const read = sourceReader();
  return source_jobs.flatMap(({ path }) => {
    const dir = userPath(host, path ?? "");
    if (!existsSync(join(dir, "config.json")))
      throw new HarborError("JOB_NOT_FOUND", `${dir} is not the folder of a job or a trial.`, {
        hint: "Check the path.",
      });
    if ([dir, realpathSync(dir)].some((source) => `${jobDir}/`.startsWith(`${source}/`))) {
      throw new HarborError("CONFIG_INVALID", `The new results would be written into their source, ${dir}.`, {
        hint: "Choose another name or folder.",
      });
    }
    checkNoRunner(dir);
    const folders = readTrialResult(dir) ? [dir] : trialFolders(dir).map((name) => join(dir, name));
    return folders.flatMap((folder) => {
      const result = readTrialResult(folder);
      return result ? read(folder, result, readTrialLock(folder)) : [];
    });
  });
}

/** A resumed job does what its lock says was decided. Trials that the lock lacks are left for the check of inputs to name. */
function asDecided(job: Job, saved: JobLock): Assignment[] {
  const planned = new Map(job.trials.map((trial) => [`${trial.group} ${basename(trial.task.dir)}`, trial]));
  const decided = saved.trials.flatMap(({ group, task, lineage }) => {
    const trial = planned.get(`${group} ${task.name}`);
    return trial ? { ...trial, lineage } : [];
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
