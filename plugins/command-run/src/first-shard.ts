// Shards may be started with no `job plan` before them. The first to come then plans for all.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { acquireLock, type Harbor, type JobConfigInput, type Plan, userPath } from "@harbor/plugin-sdk";
import { usageError } from "./apply-flags.ts";

const folderOf = (harbor: Harbor, { jobs_dir = "jobs", job_name }: JobConfigInput) =>
  join(userPath(harbor, jobs_dir), job_name ?? "");

export const isPlanned = (harbor: Harbor, config: JobConfigInput) =>
  Boolean(config.job_name) && existsSync(join(folderOf(harbor, config), "lock.json"));

export async function planFirstIfSharded(harbor: Harbor, config: JobConfigInput, signal: AbortSignal): Promise<Plan> {
  if (config.shard && !isPlanned(harbor, config)) {
    const resolved = harbor.resolveConfig(config);
    if (!resolved.job_name)
      throw usageError("A shard needs the name of its job.", "Give every shard the same --job-name.");
    using _turn = await acquireLock(join(folderOf(harbor, resolved), ".planning"), signal);
    if (!isPlanned(harbor, config)) await (await harbor.plan({ ...config, shard: null })).save();
  }
  return harbor.plan(config);
}
