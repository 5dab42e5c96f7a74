import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { onAbort, untilAborted, withinMs } from "../../abort.ts";
import type { ProviderContext } from "../../contract/provider.ts";
import { HarborError, messageOf, TrialFailure } from "../../errors.ts";
import type { Fault, Vendor } from "./vendor.ts";

export const NEVER = new AbortController().signal;
const REQUEST_TIMEOUT_MS = 120_000;
const MAX_PAUSE_MS = 30_000;
const MAX_ATTEMPTS = 9;

/** The usual meaning of an HTTP status. No status means that no reply came. */
export function faultOfStatus(status: number | undefined, retryAfter?: string | null): Fault {
  if (status === 401 || status === 402) return { kind: "key" };
  if (status === 404 || status === 410) return { kind: "gone" };
  if (status === 429) return { kind: "rate", retryAfterMs: 1000 * Number(retryAfter) || 0 };
  return { kind: !status || status === 408 || status >= 500 ? "passing" : "refused" };
}

/** For a provider's `create`. */
export function requiredVariable({ env }: ProviderContext, name: string, remedy: string): string {
  const value = env[name];
  if (!value) throw new HarborError("ENVIRONMENT_UNAVAILABLE", `${name} is not set.`, { hint: remedy });
  return value;
}

/** Doubles with each attempt, and is spread so that trials that failed together do not return together. */
export function pause(attempt: number, signal: AbortSignal, atLeastMs = 0) {
  const ms = Math.min(MAX_PAUSE_MS, 100 * 2 ** attempt) * (0.5 + Math.random() / 2);
  return untilAborted(sleep(Math.max(ms, Math.min(atLeastMs, 10 * MAX_PAUSE_MS)), undefined, { signal }), signal).catch(
    () => signal.throwIfAborted(),
  );
}

/** Asks ever more slowly until there is an answer, as for a boot or a build. */
export async function pollUntil<T>(ask: () => Promise<T | undefined>, signal: AbortSignal): Promise<T> {
  for (let attempt = 0; ; attempt++) {
    const answer = await ask();
    if (answer !== undefined) return answer;
    await pause(Math.min(attempt / 2, 5), signal);
  }
}

/** One request, which ends in time and with the signal even if the SDK heeds neither. */
export async function request<T>(
  send: (signal: AbortSignal) => Promise<T>,
  signal: AbortSignal,
  timeoutMs = REQUEST_TIMEOUT_MS,
): Promise<T> {
  signal.throwIfAborted();
  // Many requests share one signal, which is no leak.
  setMaxListeners(0, signal);
  const late = () => new Error(`No reply came in ${timeoutMs / 1000} s.`);
  const either = new AbortController();
  using _ = onAbort(signal, () => either.abort(signal.reason));
  const sendInTime = (limit: AbortSignal) => {
    onAbort(limit, () => either.abort(limit.reason));
    return send(either.signal);
  };
  return await untilAborted(withinMs(timeoutMs, sendInTime, late), signal);
}

/** Repeats a request that is safe to repeat, for about half a minute, while its faults are passing ones. */
export async function persist<T>(
  { classify }: Pick<Vendor, "classify">,
  send: (signal: AbortSignal) => Promise<T>,
  signal: AbortSignal,
): Promise<T> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await request(send, signal);
    } catch (error) {
      signal.throwIfAborted();
      const { kind, retryAfterMs } = classify(error);
      if ((kind !== "passing" && kind !== "rate") || attempt + 1 === MAX_ATTEMPTS) throw error;
      await pause(attempt, signal, retryAfterMs);
    }
  }
}

/** A fault of the vendor's control plane, which nothing in a sandbox can forge. */
export function vendorFailure(vendor: Vendor, doing: string, cause: unknown): Error {
  if (TrialFailure.is(cause) || HarborError.is(cause)) return cause;
  const { kind } = vendor.classify(cause);
  if (kind === "key") {
    const message = `${vendor.title} refused the credentials (${messageOf(cause)}). ${vendor.keyRemedy}`;
    return new TrialFailure("SandboxAuthenticationError", message, { blame: "outside", stopsJob: true, cause });
  }
  const message = `${vendor.title} could not ${doing}: ${messageOf(cause)}`;
  return new TrialFailure("SandboxProviderError", message, { blame: "outside", transient: kind !== "refused", cause });
}
