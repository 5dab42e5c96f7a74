import { readdirSync, statfsSync, statSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "./errors.ts";

/** File systems refuse writes a little before they show no room at all. */
const LEAST_ROOM = { bytes: 8 << 20, files: 64 };
const LOOK_INTERVAL_MS = 250;

export function hasNoRoom(dir: string): boolean {
  const disk = attempt(() => statfsSync(dir));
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
  readonly #dir: string;
  readonly #tenants = new Set<Tenant>();
  #timer: NodeJS.Timeout | undefined;

  constructor(dir: string) {
    this.#dir = dir;
  }

  /** `measure` gives the bytes that a sandbox holds. Call `leave` before its files are removed. */
  enter(measure: Tenant["measure"]) {
    const tenant: Tenant = { measure };
    this.#tenants.add(tenant);
    this.#timer ??= setInterval(() => this.#look(), LOOK_INTERVAL_MS).unref();
    return {
      fullDisk: async () => {
        if (this.#tenants.has(tenant) && hasNoRoom(this.#dir)) await this.#measure(tenant);
        return tenant.heldBytes === undefined ? undefined : { heldBytes: tenant.heldBytes };
      },
      leave: async () => {
        this.#tenants.delete(tenant);
        if (this.#tenants.size > 0) return this.#look();
        clearInterval(this.#timer);
        this.#timer = undefined;
      },
    };
  }

  async #look() {
    if (!hasNoRoom(this.#dir)) return;
    const unmeasured = [...this.#tenants].filter(({ heldBytes }) => heldBytes === undefined);
    await Promise.all(unmeasured.map((tenant) => this.#measure(tenant)));
  }

  #measure(tenant: Tenant) {
    tenant.measuring ??= tenant
      .measure()
      .then((bytes) => {
        // If there is room again, it may be this sandbox that made it, and what it holds now would excuse it falsely.
        if (hasNoRoom(this.#dir)) tenant.heldBytes = Math.max(bytes, tenant.heldBytes ?? 0);
      })
      .catch(() => {})
      .finally(() => {
        tenant.measuring = undefined;
      });
    return tenant.measuring;
  }
}
