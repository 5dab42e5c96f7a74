import type { z } from "zod";
import { HarborError } from "../../../errors.ts";
import { parseInput } from "../../../input.ts";

export const MAX_RECORD_CHARACTERS = 256 << 20;

/** One record of a benchmark's data, not yet checked. */
export interface RawRecord {
  value: unknown;
  /** Such as `data/test.jsonl line 12`. */
  where: string;
  /** The file or folder that it came from. */
  path: string;
  /** A JSON record as it was written, for what parsing loses, such as `5.0` or a very long integer. */
  text?: string;
}

export interface ReadOptions {
  /** By default it follows from the file's name. `json` is JSON Lines, an array, or a single document. */
  format?: "json" | "csv" | "parquet" | undefined;
  /** The fields that will be read. A CSV header matches them in any case, and Parquet reads no others. */
  columns?: { required: readonly string[]; optional: readonly string[] } | undefined;
  /** Of text with no byte-order mark. Default: UTF-8. */
  encoding?: string | undefined;
}

export const badData = (message: string, hint: string, cause?: unknown) =>
  new HarborError("DATA_INVALID", message, { hint, cause });

/** Checks a record, or throws an error that names its file, line and field. */
export const parseRecord = <Schema extends z.ZodType>(schema: Schema, { value, where }: RawRecord) =>
  parseInput(schema, value, {
    code: "DATA_INVALID",
    where,
    hint: "Correct the record, or check that this is the right file for this adapter.",
  });
