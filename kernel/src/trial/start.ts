import { awaitHealthy, currentRunner, hasTaskFile, taskUpload, untilAborted } from "@harbor/plugin-sdk";
import type { Supplied } from "../job/supplies.ts";
import { sandboxRecord } from "./result.ts";
import type { Trial } from "./trial.ts";
import type { TrialSandbox } from "./trial-sandbox.ts";

const MAX_REFUSALS_LISTED = 200;

export async function openSandbox(
  trial: Trial,
  { spec, image, packs }: Supplied,
  signal: AbortSignal,
  withStartingFiles = true,
): Promise<TrialSandbox> {
  const { job, result, log } = trial;
  function onRefusal(destination: string) {
    const name = job.workshop.mask.text(destination).slice(0, 300);
    const refusals = result.network_refusals;
    const before = Object.hasOwn(refusals, name) ? (refusals[name] ?? 0) : 0;
    if (before === 0 && Object.keys(refusals).length >= MAX_REFUSALS_LISTED) return;
    if (before === 0) log.info(`The network policy refused ${name}.`);
    refusals[name] = before + 1;
  }
  const owner = { jobId: job.id, runner: currentRunner() };
  const started = await job.environment.instance
    .start({
      spec,
      image,
      packs,
      owner,
      onRefusal,
      whileQueued: trial.offTheClock,
      holdsAnother: trial.holdsSandbox,
      signal,
    })
    .catch((error) => {
      if (!signal.aborted) void trial.supplies.recheck(spec, image);
      throw error;
    });
  const sandbox = trial.adopt(started, spec.network, packs);

  // With a prebuilt image and nothing to build, the task's `environment/` is its starting files.
  const nothingToBuild =
    spec.image.type === "prebuilt" && !spec.compose && !hasTaskFile(spec.task, "environment/Dockerfile");
  const files =
    withStartingFiles && nothingToBuild ? taskUpload(spec.task, "environment", sandbox.raw.info.workdir) : [];
  if (files.length > 0) await sandbox.raw.upload(files, signal);
  return sandbox;
}

export async function startSandbox(trial: Trial): Promise<TrialSandbox> {
  const { job, supplies, assignment } = trial;
  await job.workshop.hooks.onEnvironmentStart.promise(trial.event);
  const sandbox = await trial.phase("environment_setup", async (signal) => {
    // They are shared with other trials, and have deadlines of their own.
    const supplied = await trial.offTheClock(() => untilAborted(supplies.forTrial(assignment), signal));
    trial.agentPacks = supplied.agentPacks;
    trial.writeLock();
    const opened = await openSandbox(trial, supplied, signal);
    trial.result.sandbox = sandboxRecord(job.environment.name, supplied, opened.raw.info);
    return opened;
  });

  const { healthcheck } = assignment.task.definition.environment;
  if (healthcheck) await awaitHealthy(sandbox.access(trial.cancel).access, healthcheck, trial.cancel);
  return sandbox;
}
