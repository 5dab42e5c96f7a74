import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { type Harbor, HarborError, type JobLock, type JobResult, userPath } from "@harbor/plugin-sdk";
import { readJobLock } from "@harbor/plugin-sdk/files";
import { localTime, readJsonIfWhole, readTrialResult, trialBriefs, trialFolders } from "@harbor/plugin-sdk/jobs";
import { summarise, Tally, writeJobResult } from "@harbor/plugin-sdk/scores";
import { loadJobConfig } from "../config/load.ts";
import type { Host } from "../host.ts";
import { createMetrics } from "../plan/metrics.ts";
import { Workshop } from "../plan/workshop.ts";
import { Registry } from "../plugins/registry.ts";

/** A job's config, pointed at where the folder is now, and the host as seen from where its relative paths start. */
export async function openSavedJob(host: Host, path: string) {
  const dir = userPath(host, path);
  const saved = readJsonIfWhole(join(dir, "config.json"));
  if (!saved || "trial_name" in saved) {
    throw new HarborError(
      "JOB_NOT_FOUND",
      `${dir} is not a job's folder${saved ? " but a trial's" : ": it has no readable config.json"}.`,
      {
        hint: "Give a folder such as jobs/2027-01-02__12-00-00.",
      },
    );
  }
  const { config } = await loadJobConfig(host, [join(dir, "config.json")]);
  const lock = readJobLock(dir);
  const startedIn = lock?.working_dir;
  const stillThere =
    startedIn &&
    [...config.tasks, ...config.datasets].every(({ path }) => !path || existsSync(resolve(startedIn, path)));
  const whole = config.shard ? resolve(dir, "../..") : dir;
  const here = { ...config, jobs_dir: dirname(whole), job_name: basename(whole) || config.job_name };
  return { host: stillThere ? { ...host, cwd: startedIn } : host, dir, lock, config: here };
}

async function tallyOf(dir: string, planned: JobLock | undefined): Promise<Tally> {
  const tally = new Tally();
  let count = 0;
  for (const [, brief] of trialBriefs(dir)) {
    // A server that reads a large job must go on answering.
    if (++count % 100 === 0) await setImmediate();
    if (brief) tally.add(brief.trial_name, brief);
  }
  // In the order of the plan, whichever trials came first.
  tally.sortGroups(new Set(planned?.trials.map(({ group }) => group)));
  return tally;
}

export async function readJob(from: Host, path: string): ReturnType<Harbor["readJob"]> {
  const { host, dir, config, lock } = await openSavedJob(from, path);
  function* trials() {
    for (const name of trialFolders(dir)) {
      const result = readTrialResult(join(dir, name));
      if (result) yield result;
    }
  }
  await using registry = new Registry(host);
  const metrics = await createMetrics(registry, config, true);
  const saved = (readJsonIfWhole(join(dir, "result.json")) ?? {}) as Partial<JobResult>;
  const {
    id = "",
    started_at: startedAt = "",
    n_total_trials: total = lock?.trials.length ?? 0,
    stopped = null,
  } = saved;
  const state = { id, config, metrics, startedAt, total, running: 0, ended: false, stopped, saved };
  const summary = await summarise(state, await tallyOf(dir, lock), host.log);
  const { updated_at = summary.updated_at, finished_at = null } = saved;
  return { config, trials, result: { ...summary, updated_at, finished_at } };
}

export async function rescoreJob(from: Host, path: string): Promise<JobResult> {
  const { host, dir, config: saved, lock } = await openSavedJob(from, path);
  await using workshop = new Workshop(host);
  // Only the plugins that can hold a metric are needed, so no agent or environment need be installed here.
  const needsPlugins = saved.metrics.some(({ type }) => !workshop.registry.provides("metric", type));
  const config = needsPlugins ? await workshop.configure(saved) : saved;
  const tally = await tallyOf(dir, lock);
  const [total, startedAt] = [lock?.trials.length ?? 0, localTime(new Date(lock?.created_at ?? Date.now()))];
  const stopped = tally.size < total ? "Some of its trials have not run." : null;
  const metrics = await createMetrics(workshop.registry, config);
  const state = { id: lock?.job_id ?? "", config, metrics, startedAt, total, running: 0, ended: true, stopped };
  const result = await summarise(state, tally, host.log);
  writeJobResult(dir, result);
  return result;
}
