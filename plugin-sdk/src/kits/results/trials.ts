import { closeSync, existsSync, fstatSync, openSync, readSync, realpathSync, statSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { setImmediate } from "node:timers/promises";
import { codeOf, type Harbor, HarborError, quote, type TrialResult } from "../../index.ts";
import { readJsonIfWhole, startedShards, trialFolders } from "../jobs/index.ts";

/** A finished trial, and the absolute path of its folder. */
export type SavedTrial = TrialResult & { dir: string };

type Reader = Pick<Harbor, "readTrial" | "cwd">;

const MAX_FOLDER_DEPTH = 8;

/** The real path of a file in a folder. Undefined if there is none, or if `..` or a link leads out of the folder. */
export function fileWithin(dir: string, path: string): string | undefined {
  try {
    const real = realpathSync.native(resolve(dir, path));
    return real.startsWith(realpathSync.native(dir) + sep) && statSync(real).isFile() ? real : undefined;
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

const isJobFolder = (dir: string) =>
  existsSync(join(dir, "config.json")) && ["lock.json", "result.json"].some((name) => existsSync(join(dir, name)));

const isShard = (dir: string) => Boolean(readJsonIfWhole(join(dir, "config.json"))?.shard);

export interface Search {
  /** With false, only the path and the folders directly in it are looked at. */
  recursive?: boolean;
  /** Hears of each job's folder before its trials are read, and may turn it down. */
  enters?(jobDir: string): boolean;
}

/**
 * The finished trials at a path, which may be a trial, a job or a folder of jobs. They are read one at a time, in the
 * order of their paths. A merge copies a shard's trials, so a shard is read only if it is the path itself.
 */
export function* trialsIn(
  harbor: Reader,
  path: string,
  { recursive = true, enters = () => true }: Search = {},
): Generator<SavedTrial> {
  const root = resolve(harbor.cwd, path);
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory())
    throw new HarborError("JOB_NOT_FOUND", `${root} is not a folder.`, { hint: "Give a job's or a trial's folder." });
  function* under(dir: string, levels: number): Generator<SavedTrial> {
    const trial = savedTrial(harbor, dir);
    if (trial) yield trial;
    if (trial || levels === 0 || isTrialFolder(dir)) return;
    const isJob = isJobFolder(dir);
    if (isJob && ((dir !== root && isShard(dir)) || !enters(dir))) return;
    for (const name of trialFolders(dir)) yield* under(join(dir, name), isJob ? 0 : levels - 1);
  }
  yield* under(root, recursive ? MAX_FOLDER_DEPTH : 1);
}

export const noTrials = (harbor: Reader, path: string) =>
  new HarborError("JOB_EMPTY", `${path} holds no finished trial.`, {
    hint:
      startedShards(resolve(harbor.cwd, path)).length > 0
        ? `Join its shards first, with \`harbor job merge ${quote(path)}\`.`
        : "Give a job's folder, such as jobs/2027-01-02__12-00-00.",
  });

/** Reading is synchronous, so a long loop must pause now and then for Ctrl-C to be heard. */
export async function* interruptible<Item>(items: Iterable<Item>, signal: AbortSignal): AsyncGenerator<Item> {
  let count = 0;
  for (const item of items) {
    if (++count % 100 === 0) await setImmediate();
    signal.throwIfAborted();
    yield item;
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

/** Each kind once. */
export const tamperKindsOf = ({ tamper_flags }: TrialResult) => [...new Set(tamper_flags.map(({ kind }) => kind))];
