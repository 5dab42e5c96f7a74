import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { trialFolders } from "./trial-files.ts";

const SHARDS_FOLDER = "shards";

export function parseShard(part: string): { index: number; count: number } {
  const [index = 1, count = 1] = part.split("/").map(Number);
  return { index, count };
}

export const shardFolder = (jobDir: string, part: string) => join(jobDir, SHARDS_FOLDER, part.replace("/", "-of-"));

/** The parts that have a folder in a job's. */
export function startedShards(jobDir: string): string[] {
  const dir = join(jobDir, SHARDS_FOLDER);
  const names = existsSync(dir) ? readdirSync(dir) : [];
  return names.filter((name) => /^\d+-of-\d+$/.test(name)).map((name) => name.replace("-of-", "/"));
}

/** Whether a shard has a finished trial that its job's folder lacks. */
export const awaitsMerge = (shardDir: string) =>
  trialFolders(shardDir).some(
    (name) => !existsSync(join(shardDir, "../..", name)) && existsSync(join(shardDir, name, "result.json")),
  );

/**
 * An even share of the trials, in their own order. Which share a trial is in depends on its key alone, and not on that
 * order. Neighbouring keys stay together, so that a task's image is needed on as few machines as can be.
 */
export function shardOf<Trial>(trials: readonly Trial[], part: string, keyOf: (trial: Trial) => string): Trial[] {
  const { index, count } = parseShard(part);
  const keyed = trials.map((trial, position) => ({ trial, position, key: keyOf(trial) }));
  const boundary = (shard: number) => Math.floor((shard * trials.length) / count);
  return keyed
    .sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)))
    .slice(boundary(index - 1), boundary(index))
    .sort((a, b) => a.position - b.position)
    .map(({ trial }) => trial);
}
