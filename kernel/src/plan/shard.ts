import { join } from "node:path";
import { HarborError, type JobLock } from "@harbor/plugin-sdk";
import { readJobLock } from "@harbor/plugin-sdk/files";
import {
  checkNoRunner,
  parseShard,
  plannedKey,
  readTrialBrief,
  shardFolder,
  shardOf,
  startedShards,
  trialFolders,
} from "@harbor/plugin-sdk/jobs";
import { planDigest } from "@harbor/plugin-sdk/versions";
import { pinsIn } from "./lock.ts";
import type { Job } from "./plan.ts";

const refusal = (message: string, hint: string) => new HarborError("SHARD_REFUSED", message, { hint });

/** One part of a planned job. It is a job of its own, in a folder inside the whole's. */
export function asShard(whole: Job, planned: JobLock | undefined, part: string): Job {
  if (!planned)
    throw refusal(`${whole.dir} holds no planned job.`, "Plan it with `harbor job plan`, and give its name.");
  const started = startedShards(whole.dir);
  const other = started.find((each) => parseShard(each).count !== parseShard(part).count);
  if (other) throw refusal(`${whole.dir} already has the shard ${other}.`, "Keep that number of shards.");
  if (started.length === 0 && trialFolders(whole.dir).some((name) => readTrialBrief(join(whole.dir, name))))
    throw refusal(`${whole.dir} already has trials, which shards would repeat.`, "Resume it without --shard.");

  const dir = shardFolder(whole.dir, part);
  checkNoRunner(dir);
  const own = readJobLock(dir);
  return {
    ...whole,
    // Its own, or its clean-up would take the other shards' sandboxes for leftovers.
    id: own?.job_id ?? crypto.randomUUID(),
    createdAt: own?.created_at ?? new Date().toISOString(),
    dir,
    shard: { part, plan_digest: planDigest(planned) },
    resumed: own !== undefined,
    savedPins: new Map([...whole.savedPins, ...pinsIn(own)]),
    trials: shardOf(whole.trials, part, plannedKey),
  };
}
