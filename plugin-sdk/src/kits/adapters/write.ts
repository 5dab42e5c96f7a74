import { chmodSync, constants, copyFileSync, mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import type { Adapter, GeneratedTask } from "../../contract/task-supply.ts";
import { codeOf, HarborError, messageOf } from "../../errors.ts";
import { printable } from "../../input.ts";
import { isPlainPath } from "../hub/tree.ts";
import { slug } from "./task.ts";

const unwritable = (dir: string, cause: unknown) =>
  new HarborError("FILE_UNWRITABLE", `${dir} cannot be written (${messageOf(cause)}).`, {
    hint: "Check the path, its permissions and the free space.",
    cause,
  });

/** A hidden folder in `parent`, where tasks are written before they are moved into place. */
export function draftFolder(parent: string) {
  try {
    mkdirSync(parent, { recursive: true });
    const dir = mkdtempSync(join(parent, ".draft-"));
    return { dir, [Symbol.dispose]: () => rmSync(dir, { recursive: true, force: true }) };
  } catch (cause) {
    throw unwritable(parent, cause);
  }
}

/** Writes a task as a new folder in `parent`, and returns that. */
export function writeTask(parent: string, { id, files }: Pick<GeneratedTask, "id" | "files">): string {
  const refuse = (problem: string) =>
    new HarborError("TASK_INVALID", printable(`The adapter's task "${id}" ${problem}.`), {
      hint: "Check its record, or tell the adapter's author.",
    });
  if (!isPlainPath(id) || /^\.|\//.test(id)) throw refuse("has an id that cannot name a folder");
  const stray = Object.keys(files).find((path) => !isPlainPath(path));
  if (stray !== undefined) throw refuse(`has the file "${stray}", which is not within its folder`);
  const dir = join(parent, id);
  try {
    mkdirSync(dir);
    const folders = new Set([dir]);
    for (const [name, content] of Object.entries(files)) {
      const path = join(dir, name);
      if (!folders.has(dirname(path))) mkdirSync(dirname(path), { recursive: true });
      folders.add(dirname(path));
      if (typeof content === "string" || content instanceof Uint8Array)
        writeFileSync(path, content, { mode: name.endsWith(".sh") ? 0o755 : 0o644 });
      else {
        copyFileSync(content.copyOf, path, constants.COPYFILE_FICLONE);
        chmodSync(path, statSync(path).mode & 0o100 ? 0o755 : 0o644);
      }
    }
    return dir;
  } catch (cause) {
    throw codeOf(cause) === "EEXIST" ? refuse("came twice") : unwritable(dir, cause);
  }
}

/** Such as `gsm8k` for the default split, and `gsm8k-train` for another. */
export function datasetName({ benchmark }: Adapter, adapterName: string, split: string | undefined): string {
  const name = benchmark?.name ?? basename(adapterName, extname(adapterName));
  return slug(split === undefined || split === benchmark?.splits[0]?.name ? name : `${name}-${split}`);
}
