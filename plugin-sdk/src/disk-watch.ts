import { readdirSync, type StatsFs, statfsSync, statSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "./errors.ts";

/** File systems refuse writes a little before they show no room at all. */
const LEAST_ROOM = { bytes: 8 << 20, files: 64 };
const LOOK_INTERVAL_MS = 250;

export type DiskRoom = Pick<StatsFs, "bsize" | "bavail" | "blocks" | "files" | "ffree">;

export const hasNoRoom = (dir: string) => isFull(attempt(() => statfsSync(dir)));

export function isFull(disk: DiskRoom | undefined): boolean {
  if (!disk?.blocks) return false;
  return disk.bavail * disk.bsize < LEAST_ROOM.bytes || (disk.files > 0 && disk.ffree < LEAST_ROOM.files);
}

/** The room taken by files that were deleted while open, which no walk of folders finds. */
export function deletedButOpenBytes(procDir: string): number {
  const list = (dir: string) => attempt(() => readdirSync(dir)) ?? [];
  const files = list(procDir)
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) =>
      list(join(procDir, pid, "fd")).map((fd) => attempt(() => statSync(join(procDir, pid, "fd", fd)))),
    );
  const sizes = new Map(files.flatMap((file) => (file?.nlink === 0 ? [[`${file.dev}:${file.ino}`, file.blocks]] : [])));
  return 512 * [...sizes.values()].reduce((sum, blocks) => sum + blocks, 0);
}

/** For a disk that is not on this machine. With `recentWillDo` a trial is waiting, so a recent answer is better than a wait. */
type RemoteDisk = (recentWillDo?: boolean) => Promise<boolean>;

interface Tenant {
  measure(): Promise<number>;
  measuring?: Promise<void> | undefined;
  heldBytes?: number;
}

/**
 * Watches a disk that sandboxes share. Whatever fills it may be gone by the time that the trials beside it are graded, so
 * each sandbox is measured while the disk is full, and remembers.
 */
export class DiskWatch {
  readonly #hasNoRoom: RemoteDisk;
  readonly #tenants = new Set<Tenant>();
  #timer: NodeJS.Timeout | undefined;

  constructor(disk: string | RemoteDisk) {
    this.#hasNoRoom = typeof disk === "string" ? async () => hasNoRoom(disk) : disk;
  }

  /** `measure` gives the bytes that a sandbox holds. Call `leave` before its files are removed. */
  enter(measure: Tenant["measure"]) {
    const tenant: Tenant = { measure };
    this.#tenants.add(tenant);
    this.#timer ??= setInterval(() => this.#look(), LOOK_INTERVAL_MS).unref();
    return {
      fullDisk: async () => {
        if (this.#tenants.has(tenant) && (await this.#hasNoRoom(true))) await this.#measure(tenant);
        return tenant.heldBytes === undefined ? undefined : { heldBytes: tenant.heldBytes };
      },
      leave: async () => {
        this.#tenants.delete(tenant);
        if (this.#tenants.size > 0) return this.#look(true);
        clearInterval(this.#timer);
        this.#timer = undefined;
      },
    };
  }

  async #look(recentWillDo = false) {
    if (!(await this.#hasNoRoom(recentWillDo))) return;
    const unmeasured = [...this.#tenants].filter(({ heldBytes }) => heldBytes === undefined);
    await Promise.all(unmeasured.map((tenant) => this.#measure(tenant)));
  }

  #measure(tenant: Tenant) {
    tenant.measuring ??= tenant
      .measure()
      .then(async (bytes) => {
        // If there is room again, it may be this sandbox that made it, and what it holds now would excuse it falsely.
        if (await this.#hasNoRoom()) tenant.heldBytes = Math.max(bytes, tenant.heldBytes ?? 0);
      })
      .catch(() => {})
      .finally(() => {
        tenant.measuring = undefined;
      });
    return tenant.measuring;
  }
}
