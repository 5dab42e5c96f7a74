// The life of sandboxes at a vendor's: made once, renewed while the runner lives, and removed.
import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { onAbort } from "../../abort.ts";
import type { Leftover, SandboxSpec, StartRequest } from "../../contract/environment.ts";
import type { ProviderContext } from "../../contract/provider.ts";
import type { Diagnosis } from "../../contract/sandbox.ts";
import { messageOf } from "../../errors.ts";
import { NEVER, pause, persist, request, vendorFailure } from "./requests.ts";
import { BrokenReply, type Recover, Session } from "./session.ts";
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
/** About five minutes of failed requests to a sandbox that the vendor says is running. */
const CONTACT_ATTEMPTS = 22;
const BROKEN_REPLY_ATTEMPTS = 6;

export function sizeOf({ resources, gpus }: SandboxSpec): Size {
  const enforced = Object.entries(resources).filter(([, resource]) => resource.enforcement !== "unenforced");
  return { ...Object.fromEntries(enforced.map(([name, { amount }]) => [name, amount])), gpus };
}

export type Order = Pick<CreateRequest, "image" | "network" | "forDocker" | "spec"> &
  Pick<StartRequest, "owner" | "whileQueued" | "signal">;

/** A sandbox that is ours until it is released. */
export interface Lease {
  instance: Instance | DockerHost;
  session: Session;
  diagnose(signal: AbortSignal): Promise<Diagnosis>;
  release(options?: { keep: boolean; signal: AbortSignal }): Promise<void>;
}

export type Fleet = ReturnType<typeof fleetOf>;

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
      lease = hold(await create(), sweep);
      signal.throwIfAborted();
      await lease.instance.ready?.({ whileQueued, signal });
      await sweep(signal, lease.instance.id);
      return lease;
    } catch (error) {
      await (lease?.release() ?? sweep(NEVER)).catch((cause) => log.warn(messageOf(cause)));
      signal.throwIfAborted();
      throw vendorFailure(vendor, "start a sandbox", error);
    }
  }

  function hold(instance: Instance | DockerHost, sweep: (signal: AbortSignal) => Promise<void>): Lease {
    const released = new AbortController();
    let renewedAt = Date.now();
    const renew = async () => {
      try {
        await persist(vendor, async (limit) => instance.renew?.(limit), released.signal);
        renewedAt = Date.now();
      } catch (error) {
        log.debug(`Sandbox ${instance.id} was not renewed: ${messageOf(error)}`);
      }
    };
    const timer = setInterval(renew, Math.min(60_000, (leaseSec * 1000) / 4)).unref();

    async function diagnose(signal: AbortSignal, ask = persist): Promise<Diagnosis> {
      const found = await ask(vendor, (limit) => instance.diagnose(limit), signal).catch((error): Diagnosis => {
        if (vendor.classify(error).kind !== "gone") throw error;
        // Root can power a sandbox off, and the vendor then says no more than this.
        return { state: "exited", outOfMemory: false, detail: `${vendor.title} no longer has the sandbox.` };
      });
      if (found.state !== "exited" || Date.now() - renewedAt < leaseSec * 1000) return found;
      return { ...found, state: "lost", detail: `The sandbox expired while ${vendor.title} was out of reach.` };
    }

    const recover: Recover = async (error, attempt, signal) => {
      const { kind, retryAfterMs } = vendor.classify(error);
      const mayPass = !(error instanceof BrokenReply) && (kind === "passing" || kind === "rate");
      if (attempt > 0 && kind !== "rate") {
        const found = await diagnose(signal, (_, send, limit) => request(send, limit)).catch(() => undefined);
        if (found && found.state !== "running")
          session.close(new Error(`The sandbox has ended. ${found.detail ?? ""}`.trim(), { cause: error }));
      }
      if (attempt + 1 >= (mayPass ? CONTACT_ATTEMPTS : BROKEN_REPLY_ATTEMPTS)) throw error;
      await pause(attempt - 1, signal, retryAfterMs);
    };
    // A `DockerHost`'s session is never used.
    const session = new Session(instance as Instance, recover);

    return {
      instance,
      session,
      diagnose: (signal) =>
        diagnose(signal).catch((error) => {
          const detail = vendorFailure(vendor, "say how the sandbox is", error).message;
          return { state: "lost", outOfMemory: false, detail };
        }),
      async release({ keep, signal } = { keep: false, signal: NEVER }) {
        clearInterval(timer);
        released.abort();
        session.close(new Error("The sandbox has been stopped."));
        if (!keep) return destroy(instance.id, signal).then(() => sweep(signal));
        mkdirSync(dirname(keptMark(instance.id)), { recursive: true });
        writeFileSync(keptMark(instance.id), "");
        log.info(`${vendor.title} sandbox ${instance.id} is kept until it expires.`);
      },
    };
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
