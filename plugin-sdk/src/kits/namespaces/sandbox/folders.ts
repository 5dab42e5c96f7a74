import { existsSync, readFileSync, rmSync } from "node:fs";
import type { Leftover, SandboxOwner } from "../../../index.ts";
import { succeeds } from "../host/programs.ts";
import type { Store } from "../host/store.ts";
import { removeCgroup } from "./cgroups.ts";

/** Written beside a sandbox's folder before anything else of it is made, and removed last. */
export interface SandboxRecord extends SandboxOwner {
  cgroups: string[];
  kept?: boolean;
}

export const writeRecord = (store: Store, dir: string, record: SandboxRecord) => store.write(`${dir}.json`, record);

export async function removeSandbox(store: Store, dir: string, { cgroups }: SandboxRecord) {
  for (const cgroup of cgroups) await removeCgroup(cgroup);
  // Its supervisor has usually done so.
  if (existsSync(store.path(dir))) await store.remove(dir);
  rmSync(store.path(`${dir}.json`), { force: true });
}

export function listSandboxes(store: Store): Leftover[] {
  const found: Leftover[] = [];
  for (const name of store.list("sandboxes").filter((name) => name.endsWith(".json"))) {
    const dir = `sandboxes/${name.replace(".json", "")}`;
    // A live runner may remove its own at any moment.
    succeeds(() => {
      const record: SandboxRecord = JSON.parse(readFileSync(store.path(`${dir}.json`), "utf8"));
      const { cgroups: _, ...owner } = record;
      found.push({
        ...owner,
        description: `sandbox ${store.path(dir)}`,
        remove: () => removeSandbox(store, dir, record),
      });
    });
  }
  return found;
}
