import { accessSync, constants, existsSync, statfsSync } from "node:fs";
import { dirname } from "node:path";
import type { Finding } from "./contract/environment.ts";
import { codeOf } from "./errors.ts";

/** A typical benchmark's images and packs take a few gigabytes. */
const ROOM_GB = { failed: 0.2, warning: 5 };

/** How much room a folder has, or will have once it is made. `writes` also asks whether this user may write there. */
export function diskFinding(subject: string, dir: string, { writes = true, remedy = "" }): Finding {
  let existing = dir;
  while (!existsSync(existing)) existing = dirname(existing);
  try {
    if (writes) accessSync(`${existing}/.`, constants.W_OK | constants.X_OK);
    const { bavail, bsize, files, ffree } = statfsSync(existing);
    const freeGb = files > 0 && ffree === 0 ? 0 : (bavail * bsize) / 2 ** 30;
    const status = freeGb < ROOM_GB.failed ? "failed" : freeGb < ROOM_GB.warning ? "warning" : "ok";
    return { subject, status, detail: `${freeGb.toFixed(1)} GB free for ${dir}.`, ...(status !== "ok" && { remedy }) };
  } catch (error) {
    return { subject, status: "failed", detail: `Cannot use ${existing} (${codeOf(error)}).`, remedy };
  }
}
