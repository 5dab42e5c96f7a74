import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, messageOf, withinMs } from "@harbor/plugin-sdk";
import { ApiException } from "@kubernetes/client-node";

const REQUEST_TIMEOUT_MS = 30_000;
const RETRY_DELAYS_MS = [200, 1_000, 3_000, 8_000];

export const statusOf = (error: unknown) => (error instanceof ApiException ? error.code : undefined);

/** The API server's own words, where it answered. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof ApiException)) return messageOf(error) || (codeOf(error) ?? "no answer");
  try {
    return (typeof error.body === "string" ? JSON.parse(error.body) : error.body).message ?? `status ${error.code}`;
  } catch {
    return `status ${error.code}`;
  }
}

/** For `catch`: turns an answer with this status into undefined. */
export const unless = (status: number) => (error: unknown) => {
  if (statusOf(error) !== status) throw error;
  return undefined;
};

export function isPassing(error: unknown): boolean {
  const status = statusOf(error);
  return status === undefined || status === 429 || status >= 500;
}

/** The client sets no time limit of its own. */
export const askOnce = <T>(request: () => Promise<T>, timeoutMs = REQUEST_TIMEOUT_MS) =>
  withinMs(timeoutMs, request, () => new Error("The API server did not answer in time."));

/** For requests that are safe to repeat. The signal ends the retries, but never a request whose outcome is yet unknown. */
export async function ask<T>(request: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  for (const delayMs of RETRY_DELAYS_MS) {
    try {
      return await askOnce(request);
    } catch (error) {
      if (!isPassing(error)) throw error;
      await sleep(delayMs * (0.5 + Math.random()), undefined, { signal });
    }
  }
  return askOnce(request);
}
