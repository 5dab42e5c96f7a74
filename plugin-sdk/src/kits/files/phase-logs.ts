import { mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import type { AgentEntry, PhaseLogs, SandboxAccess } from "../../index.ts";
import { matchesAny } from "./globs.ts";
import { writeAtomically } from "./json-file.ts";
import { LOG_HEAD_BYTES, openLogFile } from "./log-file.ts";
import type { Mask } from "./mask.ts";
import { saveDownload } from "./save-download.ts";

const LIMITS = { entries: 100_000, totalBytes: 4 * 2 ** 30, fileBytes: 4 * LOG_HEAD_BYTES };
const ALWAYS_KEPT = /^reward\.(txt|json)$/;

export interface LogFolder {
  dir: string;
  source: string;
  filters: Pick<AgentEntry, "include_logs" | "exclude_logs">;
  mask: Mask;
  /** Runs a copy under a deadline. Its failure becomes a warning. */
  transfer(what: string, work: (sandbox: SandboxAccess, signal: AbortSignal) => Promise<void>): Promise<void>;
  warn(message: string): void;
}

export function phaseLogs({ dir, source, filters, mask, transfer, warn }: LogFolder): PhaseLogs & Disposable {
  const files: Disposable[] = [];
  const own = new Set<string>();
  let collected: Promise<void> | undefined;
  mkdirSync(dir, { recursive: true, mode: 0o755 });

  const place = (name: string) => {
    const path = join(dir, join("/", name));
    own.add(name);
    if (name.includes("/")) mkdirSync(dirname(path), { recursive: true, mode: 0o755 });
    return path;
  };

  async function collect(sandbox: SandboxAccess, signal: AbortSignal) {
    const included = filters.include_logs.length > 0 ? matchesAny(filters.include_logs) : () => true;
    const excluded = filters.exclude_logs.length > 0 ? matchesAny(filters.exclude_logs) : () => false;
    const wanted = (path: string) => ALWAYS_KEPT.test(path) || (included(path) && !excluded(path));
    const { skipped } = await saveDownload(sandbox, { source, destination: dir, mask, wanted, limits: LIMITS, signal });
    const notable = skipped((path) => own.has(path));
    if (notable.length > 0) warn(`Skipped: ${notable.join(", ")}`);
  }

  return {
    dir,
    open(name) {
      if (collected) rmSync(place(name), { recursive: true, force: true });
      const file = openLogFile(place(name), mask);
      files.push(file);
      return file;
    },
    write(name, content) {
      // What was copied from the sandbox may be standing in the way.
      if (collected)
        for (const path of [place(name), `${place(name)}.tmp`]) rmSync(path, { recursive: true, force: true });
      writeAtomically(place(name), mask.text(content));
    },
    collect() {
      collected ??= transfer(source, collect);
      return collected;
    },
    [Symbol.dispose]() {
      for (const file of files.splice(0)) file[Symbol.dispose]();
    },
  };
}
