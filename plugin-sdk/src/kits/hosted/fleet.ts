// The life of sandboxes at a vendor's: queued for, made once, found again and removed.
import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { onAbort } from "../../abort.ts";
import type { Leftover, SandboxSpec, StartRequest } from "../../contract/environment.ts";
import type { ProviderContext } from "../../contract/provider.ts";
import { messageOf } from "../../errors.ts";
import { type Lease, leaseOn } from "./lease.ts";
import { NEVER, pause, persist, request, vendorFailure } from "./requests.ts";
import type { CreateRequest, DockerHost, Instance, Size, Vendor } from "./vendor.ts";

export const LABELS = {
  managed: "harbor.managed",
  job: "harbor.job",
  runner: "harbor.runner",
  sandbox: "harbor.sandbox",
} as const;

const CREATE_TIMEOUT_MS = 600_000;
const CREATE_ATTEMPTS = 4;
const QUEUE_PATIENCE_MS = 3_600_000;

export function sizeOf({ resources, gpus }: SandboxSpec): Size {
  const enforced = Object.entries(resources).filter(([, resource]) => resource.enforcement !== "unenforced");
  return { ...Object.fromEntries(enforced.map(([name, { amount }]) => [name, amount])), gpus };
}

export type Order = Pick<CreateRequest, "image" | "network" | "forDocker" | "spec"> &
  Pick<StartRequest, "owner" | "whileQueued" | "signal">;

export function fleetOf(vendor: Vendor, { cacheDir, log }: ProviderContext, leaseSec: number) {
  /** Those that wait for room, each woken in turn when one of our own sandboxes ends. */
  const queue = new Set<AbortController>();
  let toldOfQueue = false;
  // Some vendors' labels cannot change, so the mark is kept here.
  const keptMark = (id: string) => join(cacheDir, "hosted", "kept", encodeURIComponent(`${vendor.title}-${id}`));

  async function labelled(key: string, value: string, signal: AbortSignal) {
    const found = await persist(vendor, (limit) => vendor.list([key, value], limit), signal);
    return found.filter(({ labels }) => labels[key] === value);
  }

  async function destroy(id: string, signal: AbortSignal) {
    await persist(vendor, (limit) => vendor.destroy(id, limit), signal).catch((error) => {
      if (vendor.classify(error).kind !== "gone") throw vendorFailure(vendor, `remove sandbox ${id}`, error);
    });
    rmSync(keptMark(id), { force: true });
    for (const first of [...queue].slice(0, 1)) first.abort();
  }

  async function waitForRoom(attempt: number, atLeastMs: number | undefined, signal: AbortSignal) {
    const wake = new AbortController();
    using _ = onAbort(signal, () => wake.abort());
    if (!atLeastMs) queue.add(wake);
    await pause(attempt, wake.signal, atLeastMs).catch(() => {});
    queue.delete(wake);
    signal.throwIfAborted();
  }

  async function open({ owner, whileQueued, signal, ...order }: Order): Promise<Lease> {
    const tag = randomBytes(10).toString("hex");
    const labels = {
      [LABELS.managed]: "true",
      [LABELS.job]: owner.jobId,
      [LABELS.runner]: owner.runner,
      [LABELS.sandbox]: tag,
    };
    /** A create that failed may have made a sandbox all the same, even after we have looked. */
    let inDoubt = false;
    const sweep = async (limit: AbortSignal, spared?: string) => {
      const strays = inDoubt ? await labelled(LABELS.sandbox, tag, limit) : [];
      await Promise.all(strays.filter(({ id }) => id !== spared).map(({ id }) => destroy(id, limit)));
    };

    async function create(): Promise<Instance | DockerHost> {
      const giveUpAt = Date.now() + QUEUE_PATIENCE_MS;
      for (let attempt = 0, failures = 0; ; attempt++) {
        signal.throwIfAborted();
        const wanted = { ...order, name: `harbor-${tag}-${attempt}`, labels, size: sizeOf(order.spec), leaseSec };
        try {
          return await request((limit) => vendor.create(wanted, limit), NEVER, CREATE_TIMEOUT_MS);
        } catch (error) {
          const { kind, retryAfterMs } = vendor.classify(error);
          if ((kind === "quota" || kind === "rate") && Date.now() < giveUpAt) {
            if (!toldOfQueue) log.info(`${vendor.title} has no room yet, so trials wait: ${messageOf(error)}`);
            toldOfQueue = true;
            await whileQueued(() => waitForRoom(attempt, retryAfterMs, signal));
            continue;
          }
          inDoubt ||= kind !== "key";
          if (kind !== "passing" || ++failures === CREATE_ATTEMPTS) throw error;
          await sweep(signal);
          await whileQueued(() => pause(failures, signal));
        }
      }
    }

    let lease: Lease | undefined;
    try {
      const instance = await create();
      const letGo = async (isKept: boolean, limit: AbortSignal) =>
        isKept ? keep(instance.id) : destroy(instance.id, limit).then(() => sweep(limit));
      lease = leaseOn(vendor, instance, { leaseSec, log, letGo });
      signal.throwIfAborted();
      await instance.ready?.({ whileQueued, signal });
      await sweep(signal, instance.id);
      return lease;
    } catch (error) {
      await (lease?.release() ?? sweep(NEVER)).catch((cause) => log.warn(messageOf(cause)));
      signal.throwIfAborted();
      throw vendorFailure(vendor, "start a sandbox", error);
    }
  }

  function keep(id: string) {
    mkdirSync(dirname(keptMark(id)), { recursive: true });
    writeFileSync(keptMark(id), "");
    log.info(`${vendor.title} sandbox ${id} is kept until it expires.`);
  }

  async function leftovers(signal = NEVER): Promise<Leftover[]> {
    const found = await labelled(LABELS.managed, "true", signal).catch((error) => {
      throw vendorFailure(vendor, "list sandboxes", error);
    });
    // Upstream sets the first label too, and its sandboxes are not ours to remove.
    return found.flatMap(({ id, labels: { [LABELS.job]: jobId, [LABELS.runner]: runner } }) => {
      if (!jobId || !runner) return [];
      const description = `${vendor.title} sandbox ${id}`;
      return [{ jobId, runner, description, kept: existsSync(keptMark(id)), remove: () => destroy(id, NEVER) }];
    });
  }

  return { open, leftovers };
}
