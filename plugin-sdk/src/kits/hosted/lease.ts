// One sandbox while it is ours: its renewal, and who is to blame when it ends or falls silent.
import type { Logger } from "../../contract/provider.ts";
import type { Diagnosis } from "../../contract/sandbox.ts";
import { messageOf } from "../../errors.ts";
import { NEVER, pause, persist, request, vendorFailure } from "./requests.ts";
import { BrokenReply, type Recover, Session } from "./session.ts";
import type { DockerHost, Instance, Vendor } from "./vendor.ts";

/** Five minutes or more of failed requests to a sandbox that the vendor says is running. */
const CONTACT_ATTEMPTS = 22;
const BROKEN_REPLY_ATTEMPTS = 6;

export interface Lease {
  instance: Instance | DockerHost;
  session: Session;
  diagnose(signal: AbortSignal): Promise<Diagnosis>;
  release(options?: { keep: boolean; signal: AbortSignal }): Promise<void>;
}

interface Terms {
  leaseSec: number;
  log: Logger;
  /** Removes the sandbox, or marks it as kept. */
  letGo(keep: boolean, signal: AbortSignal): Promise<void>;
}

export function leaseOn(vendor: Vendor, instance: Instance | DockerHost, { leaseSec, log, letGo }: Terms): Lease {
  const released = new AbortController();
  let renewedAt = Date.now();
  /** The first news of its end stands. Later, a sandbox that the agent ended would look as if it had expired. */
  let end: Diagnosis | undefined;

  async function diagnose(signal: AbortSignal, ask = persist): Promise<Diagnosis> {
    if (end) return end;
    const found = await ask(vendor, (limit) => instance.diagnose(limit), signal).catch((error): Diagnosis => {
      if (vendor.classify(error).kind !== "gone") throw error;
      // Root can power a sandbox off, and the vendor then says no more than this.
      return { state: "exited", outOfMemory: false, detail: `${vendor.title} no longer has the sandbox.` };
    });
    if (found.state === "running") return found;
    const hasExpired = found.state === "exited" && Date.now() - renewedAt >= leaseSec * 1000;
    end ??= hasExpired
      ? { ...found, state: "lost", detail: `The sandbox expired while ${vendor.title} was out of reach.` }
      : found;
    return end;
  }
  const askOnce: typeof persist = (_, send, signal) => request(send, signal);
  const unanswered = (error: unknown): Diagnosis => {
    const detail = vendorFailure(vendor, "say how the sandbox is", error).message;
    return { state: "lost", outOfMemory: false, detail };
  };

  async function renew() {
    try {
      await persist(vendor, async (limit) => instance.renew?.(limit), released.signal);
      renewedAt = Date.now();
    } catch (error) {
      log.debug(`Sandbox ${instance.id} was not renewed: ${messageOf(error)}`);
      await diagnose(released.signal, askOnce).catch(() => {});
    }
  }
  const timer = setInterval(renew, Math.min(60_000, (leaseSec * 1000) / 4)).unref();

  const recover: Recover = async (error, attempt, signal) => {
    const { kind, retryAfterMs } = vendor.classify(error);
    const mayPass = !(error instanceof BrokenReply) && (kind === "passing" || kind === "rate");
    const isLast = attempt + 1 >= (mayPass ? CONTACT_ATTEMPTS : BROKEN_REPLY_ATTEMPTS);
    if (isLast || (attempt > 0 && kind !== "rate")) {
      await diagnose(signal, askOnce).catch((cause) => {
        // An agent can silence its sandbox but not the vendor's API, which may be back by the time that Harbor asks.
        if (isLast && !signal.aborted) end ??= unanswered(cause);
      });
      if (end) session.close(new Error(`The sandbox has ended. ${end.detail ?? ""}`.trim(), { cause: error }));
    }
    if (isLast) throw error;
    await pause(attempt - 1, signal, retryAfterMs);
  };
  // A `DockerHost`'s session is never used.
  const session = new Session(instance as Instance, recover);

  return {
    instance,
    session,
    diagnose: (signal) => diagnose(signal).catch(unanswered),
    release({ keep, signal } = { keep: false, signal: NEVER }) {
      clearInterval(timer);
      released.abort();
      session.close(new Error("The sandbox has been stopped."));
      return letGo(keep, signal);
    },
  };
}
