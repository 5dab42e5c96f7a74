// A large job keeps the briefs of its results in one file too, since reading 100,000 small files from a cold disk is slow.
// That is only a cache: a line counts while its result.json is the very file that it was made from.
import { appendFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { attempt, type TrialResult } from "../../index.ts";
import { linesOf } from "../files/index.ts";
import { briefSchema, readTrialBrief, type TrialBrief, trialFolders } from "./trial-files.ts";

export const BRIEFS_FILE = ".briefs.jsonl";
/** By a path within a job's folder. Each shard has its own. */
export const isBriefsFile = (path: string) => path.replace(/^shards\/[^/]+\//, "") === BRIEFS_FILE;
/** A job of fewer trials is read quickly enough without. */
export const TRIALS_WORTH_BRIEFS = 1000;

/** No edit, and no copy of the job, leaves this the same. */
function identityOf(jobDir: string, name: string) {
  const { ino, ctimeMs, size } = statSync(`${jobDir}/${name}/result.json`);
  return `${ino} ${ctimeMs} ${size}`;
}

/** For a result that has just been written. A failure costs only time. */
export function keepBrief(jobDir: string, name: string, result: TrialResult): void {
  // It will be replaced, and only a trial's first line is read.
  if (result.outcome === "void") return;
  attempt(() => {
    const line = JSON.stringify([name, identityOf(jobDir, name), briefSchema.parse(result)]);
    // The break comes first, so that a line that was cut short spoils no other.
    appendFileSync(join(jobDir, BRIEFS_FILE), `\n${line}`, { mode: 0o644 });
  });
}

function* cachedLines(jobDir: string): Generator<string> {
  try {
    yield* linesOf(join(jobDir, BRIEFS_FILE));
  } catch {
    // Whatever is wrong with it, the trials have their own files.
  }
}

/** Each trial folder of a job, with its brief if it has finished. */
export function* trialBriefs(jobDir: string): Generator<[name: string, brief: TrialBrief | undefined]> {
  const unread = new Set(trialFolders(jobDir));
  for (const line of cachedLines(jobDir)) {
    const [name, identity, brief] = attempt(() => [...JSON.parse(line)]) ?? [];
    if (!unread.delete(name)) continue;
    // A stale line is answered at once too, or a copied job's would all be read with no chance to pause.
    const cached = attempt(() => identity === identityOf(jobDir, name) && briefSchema.parse(brief));
    yield [name, cached || readTrialBrief(join(jobDir, name))];
  }
  for (const name of unread) yield [name, readTrialBrief(join(jobDir, name))];
}
