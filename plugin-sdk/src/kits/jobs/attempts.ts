import { copyFileSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { attempt, type Logger, type TrialResult } from "../../index.ts";
import { NO_SPEND, spendOf } from "./spend.ts";
import { readTrialResult } from "./trial-files.ts";

/** What a runner leaves in a trial's or a step's folder if it is killed while replacing a file. */
const HALF_WRITTEN = ["lock", "config", "result", "artifacts/manifest", "agent/trajectory"].map(
  (name) => `${name}.json.tmp`,
);

function removeHalfWritten(trialDir: string) {
  const steps = join(trialDir, "steps");
  for (const dir of [trialDir, ...(existsSync(steps) ? readdirSync(steps) : []).map((step) => join(steps, step))])
    for (const name of HALF_WRITTEN) attempt(() => rmSync(join(dir, name)));
}

/** Removes a trial's folder if a kill or a full disk came before even its lock was written, so that nothing can place it. */
export function removeIfNeverBegun(dir: string): void {
  const isTrace = (name: string) => [...HALF_WRITTEN, "trial.log", "exception.txt"].includes(name);
  if (/__\w{7}$/.test(dir) && readdirSync(dir).every(isTrace)) rmSync(dir, { recursive: true });
}

/**
 * Moves a trial's files to `attempts/N` to make way for another try, and returns the history of all its tries so far.
 * The lock and config stay as well, so that a crash at any point leaves a folder that resume can place.
 */
export function setAsideAttempt(trialDir: string, log: Logger): TrialResult["earlier_attempts"] {
  if (!existsSync(trialDir)) return [];
  removeHalfWritten(trialDir);
  const attempts = join(trialDir, "attempts");
  const folders = () =>
    existsSync(attempts)
      ? readdirSync(attempts)
          .map(Number)
          .filter(Number.isInteger)
          .sort((a, b) => a - b)
      : [];
  // The result goes first: without it the trial counts as unfinished.
  const names = readdirSync(trialDir)
    .filter((name) => name !== "attempts")
    .sort((a, b) => Number(b === "result.json") - Number(a === "result.json"));
  if (names.length > 0) {
    const target = join(attempts, String((folders().at(-1) ?? 0) + 1));
    mkdirSync(target, { recursive: true, mode: 0o755 });
    for (const name of names)
      (/^(lock|config)\.json$/.test(name) ? copyFileSync : renameSync)(join(trialDir, name), join(target, name));
    log.debug(`Kept the last try of ${basename(trialDir)} in ${target}.`);
  }
  return folders().map((ordinal) => {
    const result = readTrialResult(join(attempts, String(ordinal)));
    const exception_type = result?.exception_info?.exception_type ?? null;
    return { outcome: result?.outcome ?? "void", exception_type, ...(result ? spendOf(result) : NO_SPEND) };
  });
}
