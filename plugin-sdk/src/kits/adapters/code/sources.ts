import { readFileSync, realpathSync } from "node:fs";
import { join, sep } from "node:path";
import { messageOf } from "../../../errors.ts";
import { badData } from "../records/record.ts";

/** The text of a file in a benchmark that is a folder of programs. Neither its path nor a link may leave the folder. */
export function readSource(dir: string, path: string): string {
  try {
    const real = realpathSync(join(dir, path));
    if (!real.startsWith(realpathSync(dir) + sep)) throw new Error("It is outside the folder.");
    return readFileSync(real, "utf8");
  } catch (cause) {
    throw badData(`${join(dir, path)} cannot be read. ${messageOf(cause)}`, "Check the copy of the benchmark.", cause);
  }
}
