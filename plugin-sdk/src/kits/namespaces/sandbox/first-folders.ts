// The log folders and the working directory. Making them from the host spares a command and two programs.
import { lstatSync } from "node:fs";
import { join, posix } from "node:path";
import { attempt } from "../../../index.ts";
import { LOG_DIRS } from "../../shell-sandbox/index.ts";
import type { Store } from "../host/store.ts";
import type { Overlay } from "./mounts.ts";

/** `/a/b` gives `a` and `a/b`. */
export const stepsTo = (path: string) =>
  posix
    .resolve("/", path)
    .split("/")
    .filter(Boolean)
    .map((_, depth, parts) => parts.slice(0, depth + 1).join("/"));

const entryAt = (...parts: string[]) => attempt(() => lstatSync(join(...parts), { throwIfNoEntry: false }));

/**
 * Fills a writable layer that is yet to be mounted, but leaves alone whatever the image has, which may be a link or another
 * user's. Returns a check of whether, in the mounted tree, there is nothing left to make.
 */
export function makeFirstFolders(store: Store, { upper, lower }: Overlay, workdir: string): (view: string) => boolean {
  function make(path: string, mode: number) {
    const steps = stepsTo(path);
    const [top] = steps;
    if (!top || lower.some((layer) => entryAt(store.dir, layer, top))) return false;
    for (const step of steps.filter((step) => !entryAt(store.dir, upper, step)))
      store.mkdir(`${upper}/${step}`, step === steps.at(-1) ? mode : 0o755);
    return true;
  }
  const hasLogs = LOG_DIRS.every((dir) => make(dir, 0o777));
  const madeWorkdir = make(workdir, 0o755);
  return (view) => hasLogs && (madeWorkdir || stepsTo(workdir).every((step) => entryAt(view, step)?.isDirectory()));
}
