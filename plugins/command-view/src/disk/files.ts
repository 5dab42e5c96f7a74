// Reading files that a sandbox or a stranger may have made: no links, no pipes, and only so many bytes.
import { closeSync, constants, fstatSync, lstatSync, openSync, readdirSync, readSync, type Stats } from "node:fs";
import { extname, join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { HarborError, readText } from "@harbor/plugin-sdk";
import { parseJson } from "@harbor/plugin-sdk/files";

export const MAX_JSON_BYTES = 256 << 20;
const MAX_PREVIEW_BYTES = 512 << 10;
const MAX_LISTED = 2000;
const MAX_LISTED_DEPTH = 32;

const MEDIA_TYPES = new Map([
  ...["png", "jpeg", "gif", "webp"].map((name) => [`.${name}`, `image/${name}`] as const),
  ...["wav", "aac", "ogg", "flac", "aiff", "webm"].map((name) => [`.${name}`, `audio/${name}`] as const),
  [".jpg", "image/jpeg"],
  [".mp3", "audio/mpeg"],
  [".m4a", "audio/mp4"],
]);
export const mediaTypeOf = (path: string) => MEDIA_TYPES.get(extname(path).toLowerCase());

export const notFound = (what: string) =>
  new HarborError("NOT_FOUND", `${what} is not in the folders that are being shown.`, {
    hint: "It may have been moved or removed. Links are never followed.",
  });

export function statOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export const isFile = (path: string) => statOf(path)?.isFile() ?? false;

/** Changes whenever the file does. Empty if there is none. */
export function stampOf(path: string): string {
  const stats = statOf(path);
  return stats ? `${stats.size}:${stats.ctimeMs}` : "";
}

/** To be called before a reader that would follow a link, or read a file of any size. A missing file passes. */
export function checkPlain(path: string): void {
  const stats = statOf(path);
  if (stats && (!stats.isFile() || stats.size > MAX_JSON_BYTES))
    throw new HarborError("FILE_UNREADABLE", `${path} must be a plain file of at most ${MAX_JSON_BYTES >> 20} MiB.`);
}

/** Undefined if the file is missing, a link, too large or not JSON. */
export function jsonIn(path: string, maxBytes?: number): unknown {
  try {
    return isFile(path) ? parseJson(path, readText(path, maxBytes)) : undefined;
  } catch (error) {
    if (HarborError.is(error)) return undefined;
    throw error;
  }
}

export function openFile(path: string): { fd: number; size: number } {
  if (!isFile(path)) throw new HarborError("NOT_FOUND", `${path} is not a plain file.`);
  const fd = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  return { fd, size: fstatSync(fd).size };
}

/** A file's text; of a long one, its two ends. Null for a binary file. */
export function excerptOf(path: string, maxBytes = MAX_PREVIEW_BYTES): { size: number; text: string | null } {
  const { fd, size } = openFile(path);
  const read = (start: number, length: number) => {
    const bytes = Buffer.alloc(length);
    return bytes.toString("utf8", 0, readSync(fd, bytes, 0, length, start));
  };
  try {
    const half = maxBytes >> 1;
    const gap = `\n\n[… ${size - 2 * half} bytes left out …]\n\n`;
    const text = size <= maxBytes ? read(0, size) : read(0, half) + gap + read(size - half, half);
    return { size, text: text.slice(0, 8000).includes("\0") ? null : stripVTControlCharacters(text) };
  } finally {
    closeSync(fd);
  }
}

/** Enough of a file to tell what it is. Empty if it cannot be read. */
export function headOf(path: string): string {
  try {
    return excerptOf(path, 8192).text ?? "";
  } catch {
    return "";
  }
}

/** The files under a folder, the nearest first. A link or a special file has no size. */
export function filesUnder(dir: string) {
  const files: { path: string; size: number | null }[] = [];
  const queue = [""];
  let truncated = false;
  for (const folder of queue) {
    for (const entry of readdirSync(join(dir, folder), { withFileTypes: true })) {
      const path = join(folder, entry.name);
      if (files.length + queue.length > MAX_LISTED || path.split("/").length > MAX_LISTED_DEPTH) truncated = true;
      else if (entry.isDirectory()) queue.push(path);
      else files.push({ path, size: entry.isFile() ? (statOf(join(dir, path))?.size ?? null) : null });
    }
  }
  return { files, truncated };
}
