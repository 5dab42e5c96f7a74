// Joining shards. Trials are copied, so the shards stay whole and can still be resumed.
import { existsSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { HarborError, type JobLock, type TrialLock } from "@harbor/plugin-sdk";
import { readJobLock, writeLockFile } from "@harbor/plugin-sdk/files";
import {
  checkNoRunner,
  parseShard,
  readTrialBrief,
  readTrialLock,
  shardFolder,
  startedShards,
  type TrialBrief,
  trialFolders,
} from "@harbor/plugin-sdk/jobs";
import { copySaved, planDigest } from "@harbor/plugin-sdk/versions";

const refusal = (message: string, hint: string) => new HarborError("MERGE_REFUSED", message, { hint });

const slotOf = ({ group, task, lineage }: TrialLock) =>
  `${group} ${task.name} ${task.digest} ${lineage?.source?.trial_id}`;

/** Each folder is a shard's, or a copy of the job's with shards in it. */
function findShards(planned: JobLock, folders: readonly string[]): { dir: string; part: string }[] {
  const digest = planDigest(planned);
  const inside = (dir: string) =>
    startedShards(dir)
      .map((part) => shardFolder(dir, part))
      .filter((shard) => existsSync(join(shard, "lock.json")));
  const dirs = folders.flatMap((dir, index) => (index === 0 || inside(dir).length > 0 ? inside(dir) : [dir]));
  const shards = [...new Set(dirs)].map((dir) => {
    const shard = readJobLock(dir)?.shard;
    if (!shard)
      throw refusal(`${dir} is not a shard, and holds none.`, "Give folders that `harbor run --shard` wrote.");
    if (shard.plan_digest !== digest)
      throw refusal(
        `${dir} is a shard of a job with other tasks, agents or settings.`,
        "Plan once with `harbor job plan`, and give every machine that folder.",
      );
    checkNoRunner(dir);
    return { dir, part: shard.part };
  });
  if (shards.length === 0)
    throw refusal(`${folders[0]} has no shards.`, "Run them with --shard I/N, or name their folders after the job's.");
  if (new Set(shards.map(({ part }) => parseShard(part).count)).size > 1)
    throw refusal("These shards split the job in different ways.", "Give only shards that have the same N.");
  return shards;
}

/**
 * Gives a reader of a folder's finished trials, as their ids by name. As in a resumed job, the attempts at one task must all
 * have had the same prebuilt image, in whichever folder they are.
 */
function trialReader() {
  const images = new Map<string | null, { digest: string; dir: string }>();
  function checkImage(dir: string, { sandbox, task_digest = null, task_name, lineage }: TrialBrief) {
    if (sandbox?.image_origin !== "prebuilt" || (lineage && lineage.action !== "rerun")) return;
    const first = images.get(task_digest) ?? { digest: sandbox.image_digest, dir };
    images.set(task_digest, first);
    if (first.digest !== sandbox.image_digest)
      throw refusal(
        `The image of ${task_name} was ${first.digest} in ${first.dir}, and ${sandbox.image_digest} in ${dir}.`,
        "Pin the images with `harbor job prefetch`, then move one of these shards away and run it again.",
      );
  }
  return (dir: string) => {
    const ids = new Map<string, string>();
    for (const name of trialFolders(dir)) {
      const brief = readTrialBrief(join(dir, name));
      if (!brief) continue;
      checkImage(dir, brief);
      ids.set(name, brief.id);
    }
    return ids;
  };
}

/** The copy gets its name only once it is whole, and what it replaces loses its own before it is removed. */
function copyTrial(from: string, target: string, staging: string): void {
  const [fresh, old] = [join(staging, "new"), join(staging, "old")];
  const replaces = existsSync(target);
  copySaved(from, fresh, readdirSync(from));
  if (replaces) renameSync(target, old);
  renameSync(fresh, target);
  if (replaces) rmSync(old, { recursive: true });
}

/** Whether a shard has run a trial again since it was merged. It then keeps the merged one among its attempts. */
function supersedes(trialDir: string, mergedId: string): boolean {
  const attempts = join(trialDir, "attempts");
  return (
    existsSync(attempts) && trialFolders(attempts).some((name) => readTrialBrief(join(attempts, name))?.id === mergedId)
  );
}

/** Copies in the shards' finished trials, but never more than were planned, and pins what they ran on. */
export function mergeShards(jobDir: string, others: readonly string[]) {
  const planned = readJobLock(jobDir);
  if (!planned || planned.shard)
    throw refusal(
      `${jobDir} is not a planned job's folder.`,
      "Give the job first, then any shards that lie outside it.",
    );
  const shards = findShards(planned, [jobDir, ...others]);
  const staging = join(jobDir, ".merging");
  const clearStaging = () => rmSync(staging, { recursive: true, force: true });
  clearStaging();
  const finishedIn = trialReader();
  const merged = finishedIn(jobDir);
  const offered = shards.flatMap(({ dir }) => [...finishedIn(dir)].map(([name, id]) => ({ dir, name, id })));

  const room = new Map<string, number>();
  const adjust = (lock: TrialLock, by: number) => room.set(slotOf(lock), (room.get(slotOf(lock)) ?? 0) + by);
  const ran = new Map<string, TrialLock>();
  for (const trial of planned.trials) adjust(trial, 1);
  for (const name of trialFolders(jobDir)) {
    const lock = readTrialLock(join(jobDir, name));
    if (lock) adjust(lock, -1);
  }

  const counts = { copied: 0, surplus: 0 };
  for (const { dir, name, id } of offered) {
    const [from, target] = [join(dir, name), join(jobDir, name)];
    const lock = readTrialLock(from);
    if (!lock) continue;
    if (lock.image) ran.set(slotOf(lock), lock);
    const [present, mergedId] = [existsSync(target), merged.get(name)];
    if (mergedId === id || (present && supersedes(target, id))) continue;
    const fits = present ? mergedId !== undefined && supersedes(from, mergedId) : (room.get(slotOf(lock)) ?? 0) > 0;
    counts[fits ? "copied" : "surplus"]++;
    if (!fits) continue;
    copyTrial(from, target, staging);
    merged.set(name, id);
    if (!present) adjust(lock, -1);
  }
  clearStaging();

  const { trials, ...head } = planned;
  function* pinned() {
    for (const trial of trials) {
      const { image, packs, verifier_images } = ran.get(slotOf(trial)) ?? trial;
      yield JSON.stringify({ ...trial, image, packs, verifier_images });
    }
  }
  writeLockFile(jobDir, head, pinned());
  const parts = new Set(shards.map(({ part }) => part));
  const { count } = parseShard(shards[0]?.part ?? "");
  const missing = Array.from({ length: count }, (_, index) => `${index + 1}/${count}`).filter(
    (part) => !parts.has(part),
  );
  return { ...counts, missing };
}
