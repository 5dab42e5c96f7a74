// Reading what users wrote, and telling them what is wrong with it.
import { closeSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { distance } from "fastest-levenshtein";
import type { z } from "zod";
import { codeOf, HarborError, messageOf } from "./errors.ts";

export const MAX_TEXT_FILE_BYTES = 16 << 20;
const UTF8 = new TextDecoder("utf-8", { fatal: true });

/** A pipe or a device tells no size, and may have no end. Undefined if it holds too much. */
function readPipe(path: string, maxBytes: number): Buffer | undefined {
  const [descriptor, room] = [openSync(path, "r"), Buffer.allocUnsafe(maxBytes + 1)];
  try {
    for (let length = 0; length <= maxBytes; ) {
      const count = readSync(descriptor, room, length, room.length - length, null);
      if (count === 0) return room.subarray(0, length);
      length += count;
    }
    return undefined;
  } finally {
    closeSync(descriptor);
  }
}

/** A UTF-8 file's text, without any byte-order mark. */
export function readText(path: string, maxBytes = MAX_TEXT_FILE_BYTES): string {
  const refuse = (problem: string, hint: string, cause?: unknown) =>
    new HarborError("FILE_UNREADABLE", `${path} ${problem}.`, { hint, cause });
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) throw refuse("is a folder", "Name a file.");
    const bytes = stats.size > maxBytes ? undefined : stats.isFile() ? readFileSync(path) : readPipe(path, maxBytes);
    if (!bytes) throw refuse(`is larger than ${maxBytes >> 20} MiB`, "Check that it is the right file.");
    return UTF8.decode(bytes);
  } catch (error) {
    if (HarborError.is(error)) throw error;
    if (codeOf(error) === "ENOENT") throw refuse("does not exist", "Check the path.", error);
    if (error instanceof TypeError) throw refuse("is not UTF-8 text", "Save it with the UTF-8 encoding.", error);
    throw refuse(`cannot be read (${messageOf(error)})`, "Check the path and its permissions.", error);
  }
}

/** The known name that a misspelt one most likely meant. */
export function closestName(name: string, known: Iterable<string>): string | undefined {
  const limit = Math.max(1, Math.floor(name.length / 3));
  const candidates = [...known].map((candidate) => ({
    candidate,
    edits: distance(name.toLowerCase(), candidate.toLowerCase()),
  }));
  return candidates.filter(({ edits }) => edits <= limit).sort((a, b) => a.edits - b.edits)[0]?.candidate;
}

/** ` Did you mean "…"?`, or nothing. */
export function didYouMean(name: string, known: Iterable<string>): string {
  const closest = closestName(name, known);
  return closest ? ` Did you mean "${closest}"?` : "";
}

/** Such as `agents[0].model_name`. */
export const fieldName = (path: readonly PropertyKey[]) =>
  path.map((key, index) => (typeof key === "number" ? `[${key}]` : `${index > 0 ? "." : ""}${String(key)}`)).join("");

const MAX_ISSUES_SHOWN = 10;

/** Checks a value, or throws an error that names where it came from and each bad field. Values are never quoted. */
export function parseInput<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  { code, where, hint }: { code: string; where: string; hint?: string },
): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const lines = parsed.error.issues.map(
    ({ path, message }) => `${path.length > 0 ? `${fieldName(path)}: ` : ""}${message.replace(/^Invalid input: /, "")}`,
  );
  throw new HarborError(code, `${where} is not valid:${asLines(lines, MAX_ISSUES_SHOWN)}`, { hint });
}

export const isTable = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);

export function nestsDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((item) => nestsDeeperThan(levels - 1, item));
}

/** Replaces control characters, so that untrusted text cannot drive a terminal. Line breaks and tabs stay. */
export const printable = (text: string) => text.replace(/(?![\n\t])\p{Cc}/gu, "\uFFFD");

/** The first of some items, and then a count of the others. */
export const atMost = (count: number, items: readonly string[], total = items.length) => [
  ...items.slice(0, count),
  ...(total > count ? [`and ${total - count} more`] : []),
];

/** To follow a message's first line. */
export const asLines = (items: Iterable<string>, count = Infinity) =>
  atMost(count, [...items])
    .map((item) => `\n  ${item}`)
    .join("");
