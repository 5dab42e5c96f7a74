import { setTimeout as sleep } from "node:timers/promises";
import { DEFAULT_STORAGE_MB, type SandboxSpec } from "./contract/environment.ts";
import { LEAST_ROOM_BYTES, roomAt } from "./disk-room.ts";

const LOOK_INTERVAL_MS = 250;
/** For this long, a full disk that no sandbox accounts for may be a deletion at work. */
const SETTLE_MS = 1000;

export const allowedBytes = ({ storageMb }: SandboxSpec["resources"]) =>
  (storageMb?.amount ?? DEFAULT_STORAGE_MB) * 2 ** 20;

/** The room on a disk that is not on this machine. With `recentWillDo` a trial is waiting, so a recent answer is better than a wait. */
type RemoteDisk = (recentWillDo?: boolean) => Promise<number>;

interface Tenant {
  allowedBytes: number;
  measure(isFull: boolean): Promise<number | undefined>;
  /** What it held when the room last halved, until the room doubles again. */
  earlierBytes: number;
  /** Present while the disk is full. */
  shortage?: { since: number; isSettled: boolean } | undefined;
  heldBytes?: number;
}

const isUnsettled = ({ shortage }: Tenant) => shortage?.isSettled === false;

/**
 * Watches a disk that sandboxes share. Whatever fills it may be gone by the time that the trials beside it are graded, so
 * each sandbox is measured while the disk is full, and remembers.
 *
 * A deleted file loses its name at once and gives back its room later, so the sandbox that filled the disk can measure as
 * empty. Hence each is also measured as the room runs out, and a small size excuses it only if a neighbour is to blame or
 * the disk stays full.
 */
export class DiskWatch {
  readonly #room: RemoteDisk;
  readonly #tenants = new Set<Tenant>();
  #timer: NodeJS.Timeout | undefined;
  #roomWhenHalved = 0;
  /** Since it last halved. */
  #mostRoom = 0;
  #measuringEarly: Promise<unknown> | undefined;
  #measuringFull: Promise<unknown> | undefined;

  constructor(disk: string | RemoteDisk) {
    this.#room = typeof disk === "string" ? async () => roomAt(disk) : disk;
  }

  /**
   * `measure` gives the bytes that a sandbox holds. Unless `isFull`, it should run nothing in the sandbox. Call `leave`
   * before its files are removed.
   */
  enter(resources: SandboxSpec["resources"], measure: (isFull: boolean) => Promise<number>) {
    const tenant: Tenant = {
      allowedBytes: allowedBytes(resources),
      measure: (isFull) => measure(isFull).catch(() => undefined),
      earlierBytes: 0,
    };
    this.#tenants.add(tenant);
    this.#timer ??= setInterval(() => this.#look(false), LOOK_INTERVAL_MS).unref();
    return {
      fullDisk: async () => {
        if (this.#tenants.has(tenant)) await this.#look(true);
        while (this.#tenants.has(tenant) && isUnsettled(tenant)) await sleep(LOOK_INTERVAL_MS);
        return tenant.heldBytes === undefined ? undefined : { heldBytes: tenant.heldBytes };
      },
      leave: async () => {
        if (this.#tenants.has(tenant) && this.#tenants.size > 1) await this.#look(true);
        this.#tenants.delete(tenant);
        if (this.#tenants.size > 0) return;
        clearInterval(this.#timer);
        this.#timer = undefined;
      },
    };
  }

  async #look(isAsked: boolean) {
    const room = await this.#room(isAsked);
    const tenants = [...this.#tenants];
    if (room >= LEAST_ROOM_BYTES) this.#noteRoom(room, tenants);
    else {
      for (const tenant of tenants) tenant.shortage ??= { since: performance.now(), isSettled: false };
      if (isAsked || tenants.some(isUnsettled))
        this.#measuringFull ??= this.#measureFull(tenants).finally(() => {
          this.#measuringFull = undefined;
        });
    }
    await this.#measuringFull;
  }

  #noteRoom(room: number, tenants: Tenant[]) {
    for (const tenant of tenants) tenant.shortage = undefined;
    if (room === Infinity) return;
    if (room > 2 * this.#roomWhenHalved) for (const tenant of tenants) tenant.earlierBytes = 0;
    this.#mostRoom = Math.max(room, this.#mostRoom);
    if (room >= this.#mostRoom / 2 || this.#measuringEarly) return;
    this.#mostRoom = this.#roomWhenHalved = room;
    this.#measuringEarly = Promise.all(tenants.map((tenant) => this.#measureEarly(tenant))).finally(() => {
      this.#measuringEarly = undefined;
    });
  }

  async #measureEarly(tenant: Tenant) {
    const bytes = (await tenant.measure(false)) ?? tenant.earlierBytes;
    tenant.earlierBytes = (await this.#isFull()) ? Math.max(bytes, tenant.earlierBytes) : bytes;
  }

  async #measureFull(tenants: Tenant[]) {
    const settledBefore = performance.now() - SETTLE_MS;
    const findings = await Promise.all(
      tenants.map(async (tenant) => {
        const { earlierBytes, shortage } = tenant;
        const bytes = await tenant.measure(true);
        return { tenant, shortage, bytes: bytes === undefined ? undefined : Math.max(bytes, earlierBytes) };
      }),
    );
    const isExplained = findings.some(({ tenant, bytes = 0 }) => bytes > tenant.allowedBytes);
    // If there is room again, it may be this very sandbox that made it.
    if (!isExplained && !(await this.#isFull())) return;
    for (const { tenant, shortage, bytes } of findings) {
      if (!shortage || (!isExplained && shortage.since > settledBefore)) continue;
      shortage.isSettled = true;
      if (bytes !== undefined) tenant.heldBytes = Math.max(bytes, tenant.heldBytes ?? 0);
    }
  }

  #isFull = async () => (await this.#room()) < LEAST_ROOM_BYTES;
}
