import { lstatSync, readdirSync, type StatsFs, statfsSync, statSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "./errors.ts";

/** File systems refuse writes a little before they show no room at all. */
export const LEAST_ROOM_BYTES = 8 << 20;
/** A disk can also run out of files. At this rate it is full with 64 of them left. */
const BYTES_PER_FREE_FILE = LEAST_ROOM_BYTES / 64;

export type DiskCounts = Pick<StatsFs, "bsize" | "bavail" | "blocks" | "files" | "ffree">;

/** In bytes. A disk that does not say has no end. */
export function roomOf(disk: DiskCounts | undefined): number {
  if (!disk?.blocks) return Infinity;
  return Math.min(disk.bavail * disk.bsize, disk.files > 0 ? disk.ffree * BYTES_PER_FREE_FILE : Infinity);
}

export const roomAt = (dir: string) => roomOf(attempt(() => statfsSync(dir)));
export const hasNoRoom = (dir: string) => roomAt(dir) < LEAST_ROOM_BYTES;

function deletedFile(link: string) {
  const file = statSync(link);
  // Nameless shared memory looks the same, but lies on a file system of no size.
  return file.nlink === 0 && statfsSync(link).blocks > 0 ? file : undefined;
}

/** The room taken by files that were deleted while open or running, which no walk of a sandbox's folders finds. */
export function deletedButOpenBytes(sandboxRoot: string): number {
  const memory = attempt(() => lstatSync(`${sandboxRoot}/dev/shm`).dev);
  const list = (dir: string) => (attempt(() => readdirSync(dir)) ?? []).map((name) => join(dir, name));
  const files = list(`${sandboxRoot}/proc`)
    .filter((dir) => /\/\d+$/.test(dir))
    .flatMap((dir) => [`${dir}/exe`, ...list(`${dir}/fd`), ...list(`${dir}/map_files`)])
    .flatMap((link) => attempt(() => deletedFile(link)) ?? [])
    .filter(({ dev }) => dev !== memory);
  const sizes = new Map(files.map((file) => [`${file.dev}:${file.ino}`, file.blocks]));
  return 512 * [...sizes.values()].reduce((sum, blocks) => sum + blocks, 0);
}
