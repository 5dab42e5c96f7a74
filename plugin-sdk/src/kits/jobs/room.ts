import { lstatSync, readdirSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "../../index.ts";

/** The files of a trial's present attempt, with the room that each takes. */
function filesOf(trialDir: string) {
  const names = attempt(() => readdirSync(trialDir, { recursive: true, encoding: "utf8" })) ?? [];
  return names.flatMap((name) => {
    const stats = name.startsWith("attempts/") ? undefined : attempt(() => lstatSync(join(trialDir, name)));
    return stats?.isFile() ? [{ name, bytes: stats.blocks * 512 }] : [];
  });
}

const total = (files: ReturnType<typeof filesOf>) => files.reduce((sum, { bytes }) => sum + bytes, 0);

export const trialBytes = (trialDir: string) => total(filesOf(trialDir));

/** If a trial's logs and artifacts take more than it is allowed, empties the largest, down to half. Returns their names. */
export function trimTrial(trialDir: string, allowedBytes: number): string[] {
  const files = filesOf(trialDir).sort((a, b) => b.bytes - a.bytes);
  const emptied: string[] = [];
  let bytes = total(files);
  for (const file of bytes > allowedBytes ? files : []) {
    if (bytes <= allowedBytes / 2) break;
    // What is not in a folder is Harbor's own.
    if (!file.name.includes("/")) continue;
    truncateSync(join(trialDir, file.name));
    emptied.push(file.name);
    bytes -= file.bytes;
  }
  return emptied;
}
