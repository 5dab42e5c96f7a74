import { mkdirSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { acquireLock, fingerprintSchema, type Harbor, parseInput, readText, z } from "@harbor/plugin-sdk";
import { syntaxError, writeJson } from "@harbor/plugin-sdk/files";
import { readRelease } from "@harbor/plugin-sdk/versions";

const MAX_BOARD_BYTES = 256 << 20;
export const MAX_ROWS = 500;

const resultSchema = z.object({
  /** The mean over each task's attempts, in the order of the board's tasks. */
  task_scores: z.array(z.number()),
  n_trials: z.int(),
  n_forfeit: z.int(),
  /** What the agent's model calls cost, in the trials that are counted. */
  cost_usd: z.number().nullable(),
  cost_is_partial: z.boolean(),
  /** What a reader should know before comparing it with other rows. */
  notes: z.array(z.string()),
});

const rowSchema = z.object({
  /** Follows from the agent's entry and version. */
  id: z.string().regex(/^[0-9a-f]{8}$/),
  agent: z.string(),
  agent_version: z.string(),
  model: z.string().nullable(),
  options: z.record(z.string(), z.unknown()),
  /** The job that its next upgrade starts from, relative to the board's file. A published board has none. */
  job: z.string().nullable(),
  /** Null while the row is pending. */
  result: resultSchema.nullable(),
  pending_reason: z.string().nullable(),
});
export type Row = z.output<typeof rowSchema>;

/** A leaderboard's file. Ranks and intervals are derived from it. */
const boardSchema = z
  .object({
    format_version: z.literal(1, "must be 1; a newer board needs a newer Harbor"),
    dataset: z.object({
      name: z.string(),
      version: z.string().nullable(),
      /** `name@version`, or a folder relative to the board's file, starting with a dot. */
      reference: z.string().nullable(),
      tasks: z.array(fingerprintSchema).min(1),
    }),
    /** The fewest attempts at each task that a row needs. */
    n_attempts: z.int().positive(),
    dimension: z.string().min(1),
    rows: z.array(rowSchema).max(MAX_ROWS),
  })
  .refine(
    ({ dataset, rows }) => rows.every(({ result }) => !result || result.task_scores.length === dataset.tasks.length),
    {
      path: ["rows"],
      error: "each needs one score for each task",
    },
  );
export type Board = z.output<typeof boardSchema>;

export function readBoard(path: string): Board {
  try {
    return parseInput(boardSchema, JSON.parse(readText(path, MAX_BOARD_BYTES)), {
      code: "BOARD_INVALID",
      where: path,
      hint: "`harbor leaderboard create` starts a board.",
    });
  } catch (error) {
    throw syntaxError(path, error);
  }
}

export function writeBoard(path: string, board: Board): void {
  mkdirSync(dirname(path), { recursive: true });
  writeJson(path, parseInput(boardSchema, board, { code: "BOARD_INVALID", where: "The new board" }), 2);
}

/** Hold it from reading a board until writing it, so that two commands lose none of each other's rows. */
export function lockBoard(path: string, signal: AbortSignal): Promise<Disposable> {
  mkdirSync(dirname(path), { recursive: true });
  return acquireLock(`${path}.lock`, signal);
}

/** Paths are kept relative to the board, so that a project's folder can be moved. */
export const fromBoard = (boardPath: string, path: string) => `./${relative(dirname(boardPath), path)}`;
export const besideBoard = (boardPath: string, path: string) => resolve(dirname(boardPath), path);

export const isFolder = (reference: string | null): reference is string => reference?.startsWith(".") ?? false;

/** A version of a dataset as a board records it, and as a job's config names it. */
export async function readDataset(harbor: Harbor, boardPath: string, reference: string) {
  const { name, version, fingerprints, entries } = await readRelease(harbor, reference);
  const { path } = entries.datasets?.[0] ?? entries.tasks?.[0] ?? {};
  const kept = path ? fromBoard(boardPath, resolve(harbor.cwd, path)) : `${name}@${version}`;
  return { dataset: { name, version, reference: kept, tasks: fingerprints }, entries };
}
