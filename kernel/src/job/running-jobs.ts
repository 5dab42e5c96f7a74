// Each running job holds a lock under the Harbor home, so that nothing clears the caches from under it.
import { randomUUID } from "node:crypto";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { codeOf, HarborError, lockHolder, tryLock } from "@harbor/plugin-sdk";
import type { Host } from "../host.ts";

const folder = ({ home }: Host) => join(home, "running");

export function announceJob(host: Host): Disposable | undefined {
  try {
    hasRunningJobs(host);
    return tryLock(join(folder(host), randomUUID()));
  } catch (cause) {
    const hint = "Make room there, or set HARBOR_HOME to another folder.";
    throw new HarborError("HOME_UNWRITABLE", `Cannot write to ${host.home} (${codeOf(cause)}).`, { hint, cause });
  }
}

/** Also removes the locks of killed runners. */
export function hasRunningJobs(host: Host): boolean {
  const locks = existsSync(folder(host)) ? readdirSync(folder(host)).map((name) => join(folder(host), name)) : [];
  const abandoned = locks.filter((lock) => !lockHolder(lock));
  for (const lock of abandoned) rmSync(lock, { force: true });
  return locks.length > abandoned.length;
}
