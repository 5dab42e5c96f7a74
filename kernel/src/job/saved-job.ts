import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { type Harbor, HarborError, type JobConfig, type JobResult } from "@harbor/plugin-sdk";
import { readJobLock } from "@harbor/plugin-sdk/files";
import { readJsonIfWhole, readTrialResult, trialFolders } from "@harbor/plugin-sdk/jobs";
import { summarise, Tally } from "@harbor/plugin-sdk/scores";
import { loadJobConfig } from "../config/load.ts";
import { type Host, userPath } from "../host.ts";
import { createMetrics } from "../plan/metrics.ts";
import { Registry } from "../plugins/registry.ts";

/** A job's config, pointed at where the folder is now, and the host as seen from where its relative paths start. */
export async function openSavedJob(host: Host, path: string): Promise<{ host: Host; dir: string; config: JobConfig }> {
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
  const startedIn = readJobLock(dir)?.working_dir;
  const stillThere =
    startedIn &&
    [...config.tasks, ...config.datasets].every(({ path }) => !path || existsSync(resolve(startedIn, path)));
  return {
    host: stillThere ? { ...host, cwd: startedIn } : host,
    dir,
    config: { ...config, jobs_dir: dirname(dir), job_name: basename(dir) },
  };
}

export async function readJob(from: Host, path: string): ReturnType<Harbor["readJob"]> {
  const { host, dir, config } = await openSavedJob(from, path);
  function* trials() {
    for (const name of trialFolders(dir)) {
      const result = readTrialResult(join(dir, name));
      if (result) yield result;
    }
  }
  const tally = new Tally();
  for (const result of trials()) tally.add(result.trial_name, result);

  await using registry = new Registry(host);
  const metrics = await createMetrics(registry, config, true);
  const saved = (readJsonIfWhole(join(dir, "result.json")) ?? {}) as Partial<JobResult>;
  const state = {
    id: saved.id ?? "",
    config,
    metrics,
    startedAt: saved.started_at ?? "",
    total: saved.n_total_trials ?? 0,
    running: 0,
    ended: false,
    stopped: saved.stopped ?? null,
    saved,
  };
  const summary = await summarise(state, tally, host.log);
  return {
    config,
    trials,
    result: { ...summary, updated_at: saved.updated_at ?? summary.updated_at, finished_at: saved.finished_at ?? null },
  };
}
