import { createWriteStream, lstatSync, mkdirSync, openSync, renameSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { codeOf, HarborError } from "@harbor/plugin-sdk";

/** Lets `write` fill a file that takes the place of `path` only when it is whole. */
export async function replaceFile(path: string, write: (path: string) => Promise<void>): Promise<void> {
  const existing = lstatSync(path, { throwIfNoEntry: false });
  if (existing?.isDirectory())
    throw new HarborError("OUTPUT_IS_FOLDER", `${path} is a folder.`, { hint: "Give -o the name of a file." });
  // A pipe, a device or a link is written through.
  if (existing && !existing.isFile()) return write(path);
  mkdirSync(dirname(path), { recursive: true });
  const temporary = `${path}.${process.pid}.tmp`;
  try {
    await write(temporary);
    renameSync(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
}

const BATCH_CHARS = 32_768;

/** A write for each short row would cost more than making the row. */
async function* batched(rows: AsyncIterable<string>) {
  let batch = "";
  for await (const row of rows) {
    batch += row;
    if (batch.length < BATCH_CHARS) continue;
    yield batch;
    batch = "";
  }
  if (batch) yield batch;
}

/** Writes to a file, or else to stdout, no faster than it is read. */
export async function writeText(path: string | undefined, rows: AsyncIterable<string>): Promise<void> {
  const chunks = batched(rows);
  // The file is opened at once, since one that opened after a failure would never be removed.
  if (path) return replaceFile(path, (file) => pipeline(chunks, createWriteStream(file, { fd: openSync(file, "w") })));
  for await (const chunk of chunks) {
    const error = await new Promise((resolve) => process.stdout.write(chunk, resolve));
    // A reader such as `head` has had enough.
    if (codeOf(error) === "EPIPE") return;
    if (error) throw error;
  }
}

/** Half of a character, which a cut in a tool's output can leave, makes strict readers refuse the whole file. */
function strictJson(row: object): string {
  const text = JSON.stringify(row);
  if (!/\\ud[89a-f]/.test(text)) return text;
  return JSON.stringify(row, (_, value) => (typeof value === "string" ? Buffer.from(value).toString() : value));
}

export async function* jsonLines(rows: AsyncIterable<object>) {
  for await (const row of rows) yield `${strictJson(row)}\n`;
}

/** For `--json` with no file, where stdout must hold one value. */
export async function* jsonArray(rows: AsyncIterable<object>) {
  let opening = "[\n";
  for await (const row of rows) {
    yield opening + strictJson(row);
    opening = ",\n";
  }
  yield opening === "[\n" ? "[]\n" : "\n]\n";
}
