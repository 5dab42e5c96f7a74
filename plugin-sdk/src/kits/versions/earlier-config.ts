import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Harbor, HarborError, type JobConfig } from "../../index.ts";

const LOCAL_PLUGIN = /^[./~]|\.[cm]?[jt]s(:[^:/]+)?$/;

/**
 * An earlier job's config, as the start of a new job's. Its plugins are taken as they are installed now, and one that
 * is not installed is missed only if it is needed.
 */
export async function earlierConfig(harbor: Harbor, path: string): Promise<JobConfig> {
  const dir = resolve(harbor.cwd, path);
  if (!existsSync(join(dir, "config.json")))
    throw new HarborError("JOB_NOT_FOUND", `${dir} is not a job's folder: it has no config.json.`, {
      hint: "Give a folder such as jobs/2027-01-02__12-00-00.",
    });
  const { config, unknownKeys } = await harbor.loadJobConfig([join(dir, "config.json")]);
  if (unknownKeys.some((message) => message.includes('"trial_name"')))
    throw new HarborError("JOB_NOT_FOUND", `${dir} is not a job's folder but a trial's.`, {
      hint: "Give the folder above it, or use `harbor trial regrade`.",
    });
  const installed = new Set(harbor.plugins().flatMap(({ name, installed }) => (installed ? name : [])));
  const plugins = config.plugins
    .filter(({ name, source, version }) => installed.has(name) || LOCAL_PLUGIN.test(name) || !(source ?? version))
    .map((entry) => ({ ...entry, version: null }));
  return { ...config, plugins, job_name: null, shard: null, jobs_dir: "jobs", source_jobs: [] };
}
