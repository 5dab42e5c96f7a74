import { lstatSync, lutimesSync, mkdirSync, readdirSync, readlinkSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { attempt, codeOf } from "./errors.ts";
import { currentRunner, runnerState } from "./runner.ts";

// A holder on this machine is asked after directly, so a killed one frees its lock at once and a suspended one
// keeps it. Only a holder elsewhere, on a shared disk, is judged by how lately it touched the lock.
const TOUCH_INTERVAL_MS = 5_000;
const ABANDONED_AFTER_MS = 60_000;

/** The runner that holds a lock, if a live one does. */
export function lockHolder(path: string): string | undefined {
  try {
    const runner = readlinkSync(path);
    const state = runnerState(runner);
    const alive = state === "unknown" ? Date.now() - lstatSync(path).mtimeMs < ABANDONED_AFTER_MS : state === "alive";
    return alive ? runner : undefined;
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw error;
    return undefined;
  }
}

/** Takes a lock between processes, or returns undefined if a live one holds it. */
export function tryLock(path: string): Disposable | undefined {
  mkdirSync(dirname(path), { recursive: true });
  try {
    // A link is made in one step together with its text, so no one can see a lock without its holder.
    symlinkSync(currentRunner(), path);
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error;
    if (lockHolder(path)) return undefined;
    // Of two that find the same abandoned lock, only one may clear it.
    using takeover = tryLock(`${path}.takeover`);
    if (!takeover || lockHolder(path)) return undefined;
    if (lstatSync(path, { throwIfNoEntry: false })) rmSync(path, { force: true });
    return tryLock(path);
  }
  const touch = () => lstatSync(path, { throwIfNoEntry: false }) && lutimesSync(path, new Date(), new Date());
  const timer = setInterval(touch, TOUCH_INTERVAL_MS).unref();
  return {
    [Symbol.dispose]() {
      clearInterval(timer);
      rmSync(path, { force: true });
    },
  };
}

/** Removes the `*.lock`s in a folder that killed runners held. */
export function removeAbandonedLocks(dir: string): void {
  for (const path of (attempt(() => readdirSync(dir)) ?? []).map((name) => join(dir, name)))
    if (path.endsWith(".lock")) attempt(() => tryLock(path)?.[Symbol.dispose]());
}

/** Waits for a lock between processes. */
export async function acquireLock(path: string, signal?: AbortSignal): Promise<Disposable> {
  for (;;) {
    signal?.throwIfAborted();
    const lock = tryLock(path);
    if (lock) return lock;
    await sleep(50);
  }
}
