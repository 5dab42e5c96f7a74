import { setTimeout as sleep } from "node:timers/promises";
import { DEFAULT_STORAGE_MB, type SandboxSpec } from "./contract/environment.ts";
import { LEAST_ROOM_BYTES, roomAt } from "./disk-room.ts";

const LOOK_INTERVAL_MS = 250;
/** For this long, a full disk that no sandbox accounts for may be a deletion at work. */
const SETTLE_MS = 1000;
/** Well within the time that a sandbox has to stop. */
const PATIENCE_MS = 20_000;

export const allowedBytes = ({ storageMb }: SandboxSpec["resources"]) =>
  (storageMb?.amount ?? DEFAULT_STORAGE_MB) * 2 ** 20;

/**
 * The room on a disk that is not on this machine, or `Infinity` if it is not known. With `recentWillDo` a trial is waiting,
 * so a recent answer is better than a wait.
 */
type RemoteDisk = (recentWillDo?: boolean) => Promise<number>;

interface Tenant {
  allowedBytes: number;
  measure(isFull: boolean): Promise<number | undefined>;
  /** Its last size while there was room, and the room then and at the most since. */
  early: { bytes: number; room: number; mostRoom: number; measuring?: Promise<number | undefined> | undefined };
  /** Present from the first look that found the disk full. */
  full?: Fullness;
}

interface Fullness {
  /** Absent while there is room again. */
  since?: number | undefined;
  /** Whether it cannot have been this sandbox's own unseen doing. */
  isConfirmed?: boolean;
  heldBytes?: number;
  measuring?: Promise<void> | undefined;
}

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
      early: { bytes: 0, room: 0, mostRoom: 0 },
    };
    this.#tenants.add(tenant);
    this.#timer ??= setInterval(() => this.#look(), LOOK_INTERVAL_MS).unref();
    return { fullDisk: () => this.#verdict(tenant), leave: () => this.#leave(tenant) };
  }

  async #verdict(tenant: Tenant) {
    if (this.#tenants.has(tenant)) await this.#look(tenant);
    const { full } = tenant;
    if (!full) return undefined;
    const mayBeConfirmed = () => full.since !== undefined || [...this.#tenants].some((each) => each.full?.measuring);
    await waitWhile(() => this.#tenants.has(tenant) && !full.isConfirmed && mayBeConfirmed());
    if (!full.isConfirmed) return undefined;
    await full.measuring;
    return full.heldBytes === undefined ? undefined : { heldBytes: full.heldBytes };
  }

  async #leave(tenant: Tenant) {
    // Its size may be what excuses the others.
    if (this.#tenants.has(tenant) && this.#tenants.size > 1) {
      await this.#look(tenant);
      await waitWhile(() => tenant.full?.measuring !== undefined);
    }
    this.#tenants.delete(tenant);
    if (this.#tenants.size > 0) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  async #look(asking?: Tenant) {
    const room = await this.#room(asking !== undefined);
    if (room === Infinity) return;
    const now = performance.now();
    for (const tenant of this.#tenants) {
      if (room >= LEAST_ROOM_BYTES) {
        if (tenant.full) tenant.full.since = undefined;
        void this.#measureEarly(tenant, room);
        continue;
      }
      tenant.full ??= {};
      const { full } = tenant;
      full.since ??= now;
      const hasLasted = now - full.since >= SETTLE_MS;
      full.isConfirmed ||= hasLasted;
      if (!hasLasted || full.heldBytes === undefined || tenant === asking)
        full.measuring ??= this.#measureFull(tenant, full).finally(() => {
          full.measuring = undefined;
        });
    }
  }

  async #measureEarly({ early, measure, allowedBytes }: Tenant, room: number) {
    early.mostRoom = Math.max(room, early.mostRoom);
    const mayBeWithinAgain = early.bytes > allowedBytes && room - early.room >= early.bytes - allowedBytes;
    if (early.measuring || (room >= early.mostRoom / 2 && !mayBeWithinAgain)) return;
    Object.assign(early, { room, mostRoom: room, measuring: measure(false) });
    const bytes = (await early.measuring) ?? early.bytes;
    early.bytes = (await this.#room()) < LEAST_ROOM_BYTES ? Math.max(bytes, early.bytes) : bytes;
    early.measuring = undefined;
  }

  async #measureFull({ early, measure, allowedBytes }: Tenant, full: Fullness) {
    const [earlyBytes, beside] = [early.bytes, [...this.#tenants]];
    const [bytes, lateBytes = 0] = await Promise.all([measure(true), early.measuring]);
    const most = Math.max(bytes ?? 0, earlyBytes, lateBytes);
    if (bytes !== undefined || most > allowedBytes) full.heldBytes = Math.max(most, full.heldBytes ?? 0);
    if (most <= allowedBytes) return;
    const newcomers = [...this.#tenants].filter((each) => each.full?.since !== undefined);
    for (const each of [...beside, ...newcomers]) if (each.full) each.full.isConfirmed = true;
  }
}

async function waitWhile(condition: () => boolean) {
  for (const end = performance.now() + PATIENCE_MS; condition() && performance.now() < end; ) await sleep(25);
}
