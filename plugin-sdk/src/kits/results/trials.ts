import { closeSync, existsSync, fstatSync, openSync, readSync, realpathSync, statSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { setImmediate } from "node:timers/promises";
import {
  codeOf,
  type Harbor,
  HarborError,
  parseInput,
  readText,
  type TrialLock,
  type TrialResult,
  trialLockSchema,
} from "../../index.ts";
import { syntaxError } from "../files/index.ts";
import { trialFolders } from "../jobs/index.ts";

/** A finished trial, and the absolute path of its folder. */
export type SavedTrial = TrialResult & { dir: string };

type Reader = Pick<Harbor, "readTrial" | "cwd">;

const MAX_FOLDER_DEPTH = 8;

/** The real path of a file in a folder. Undefined if there is none, or if `..` or a link leads out of the folder. */
export function fileWithin(dir: string, path: string): string | undefined {
  try {
    const real = realpathSync(resolve(dir, path));
    return real.startsWith(realpathSync(dir) + sep) && statSync(real).isFile() ? real : undefined;
  } catch (error) {
    if (codeOf(error)) return undefined;
    throw error;
  }
}

function savedTrial(harbor: Reader, dir: string): SavedTrial | undefined {
  const result = harbor.readTrial(dir);
  return result && Object.assign(result, { dir });
}

/** What an unfinished trial's folder holds is no job's: its earlier attempts, and whatever came out of its sandbox. */
const isTrialFolder = (dir: string) =>
  existsSync(join(dir, "trial.log")) ||
  (existsSync(join(dir, "config.json")) && ["attempts", "agent", "steps"].some((name) => existsSync(join(dir, name))));

/**
 * The finished trials at a path, which may be a trial, a job or a folder of jobs. They are read one at a time, in the
 * order of their paths. With `recursive: false`, only the path and the folders directly in it are looked at.
 */
export function* trialsIn(harbor: Reader, path: string, { recursive = true } = {}): Generator<SavedTrial> {
  const root = resolve(harbor.cwd, path);
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory())
    throw new HarborError("JOB_NOT_FOUND", `${root} is not a folder.`, { hint: "Give a job's or a trial's folder." });
  function* under(dir: string, levels: number): Generator<SavedTrial> {
    const trial = savedTrial(harbor, dir);
    if (trial) yield trial;
    if (trial || levels === 0 || isTrialFolder(dir)) return;
    // Below a job's trials are only copies of them, such as in its shards.
    const below = existsSync(join(dir, "config.json")) && existsSync(join(dir, "result.json")) ? 0 : levels - 1;
    for (const name of trialFolders(dir)) yield* under(join(dir, name), below);
  }
  yield* under(root, recursive ? MAX_FOLDER_DEPTH : 1);
}

/** Reading is synchronous, so a long loop must pause now and then for Ctrl-C to be heard. */
export async function* interruptible<Item>(items: Iterable<Item>, signal: AbortSignal): AsyncGenerator<Item> {
  let count = 0;
  for (const item of items) {
    if (++count % 100 === 0) await setImmediate();
    signal.throwIfAborted();
    yield item;
  }
}

/** The tries that a trial replaced, oldest first. One that was cut off before its end has no result. */
export function earlierAttempts(harbor: Reader, trialDir: string): { dir: string; trial: SavedTrial | undefined }[] {
  const attempts = join(trialDir, "attempts");
  return (existsSync(attempts) ? trialFolders(attempts) : [])
    .filter((name) => /^\d+$/.test(name))
    .sort((a, b) => Number(a) - Number(b))
    .map((name) => ({ dir: join(attempts, name), trial: savedTrial(harbor, join(attempts, name)) }));
}

/** Undefined for a trial of an old release of upstream, whose only lock is the job's. */
export function readTrialLock(trialDir: string): TrialLock | undefined {
  const where = fileWithin(trialDir, "lock.json");
  if (!where) return undefined;
  const text = readText(where);
  try {
    return parseInput(trialLockSchema, JSON.parse(text), { code: "JOB_INVALID", where });
  } catch (error) {
    throw syntaxError(where, error, text);
  }
}

/** The folders that hold a trial's `agent/`, `verifier/` and `artifacts/`: one for each step, relative to the trial's. */
export const stepFolders = ({ step_results }: Pick<TrialResult, "step_results">) =>
  step_results?.map(({ step_name }) => ({ step: step_name as string | null, folder: join("steps", step_name) })) ?? [
    { step: null, folder: "." },
  ];

const MAX_OUTPUT_BYTES = 64 << 10;

/** The last 64 KiB of what the tests printed, in one step of a trial. */
export function verifierOutput({ dir }: Pick<SavedTrial, "dir">, step: string | null): string | undefined {
  const path = fileWithin(dir, join(step === null ? "." : join("steps", step), "verifier", "test-stdout.txt"));
  if (!path) return undefined;
  const file = openSync(path, "r");
  try {
    const { size } = fstatSync(file);
    const tail = Buffer.alloc(Math.min(size, MAX_OUTPUT_BYTES));
    return tail.toString("utf8", 0, readSync(file, tail, { position: size - tail.length }));
  } finally {
    closeSync(file);
  }
}

/** The exception that stands for a trial: its own, or else that of its first step to have one. */
export const exceptionOf = ({ exception_info, step_results }: TrialResult) =>
  exception_info ?? step_results?.find((step) => step.exception_info)?.exception_info ?? null;

export const verifierModeOf = (trial: TrialResult) => trial.isolation?.verifier_mode ?? trial.verifier_environment_mode;
