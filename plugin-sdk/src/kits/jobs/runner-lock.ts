import { join } from "node:path";
import { HarborError, lockHolder, tryLock } from "../../index.ts";

const RUNNER_LOCK = ".runner";

const busy = (dir: string, holder = "") =>
  new HarborError(
    "JOB_RUNNING",
    `Another runner (process ${holder.split("/").at(-2)} on ${holder.split("/")[0]}) is using ${dir}.`,
    {
      hint: "Wait for it or stop it, or give another --job-name.",
    },
  );

export function checkNoRunner(dir: string): void {
  const holder = lockHolder(join(dir, RUNNER_LOCK));
  if (holder) throw busy(dir, holder);
}

/** Keeps other runners out of a job's folder. */
export function lockJobFolder(dir: string): Disposable {
  const lock = tryLock(join(dir, RUNNER_LOCK));
  if (!lock) throw busy(dir, lockHolder(join(dir, RUNNER_LOCK)));
  return lock;
}
