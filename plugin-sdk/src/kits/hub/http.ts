import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import type { Dispatcher } from "undici";
import { codeOf, HarborError, messageOf, type ProviderContext, proxyFor } from "../../index.ts";

const MAX_DOCUMENT_BYTES = 128 * 2 ** 20;
const RETRY_WAITS_MS = [200, 1000];
const MAX_ASKED_WAIT_MS = 60_000;
const DROPPED = ["ECONNRESET", "EPIPE", "UND_ERR_SOCKET"];

export async function readUpTo(chunks: AsyncIterable<Uint8Array>, maxBytes: number, what: string): Promise<Buffer> {
  const read: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of chunks) {
    bytes += chunk.length;
    if (bytes > maxBytes)
      throw new HarborError("TOO_LARGE", `${what} is larger than ${maxBytes / 2 ** 20} MiB.`, {
        hint: "Keep large data in an image, or in a git repository.",
      });
    read.push(chunk);
  }
  return Buffer.concat(read);
}

/** Works through a list a few at a time, and starts no more once one has failed. */
export function eachAtOnce<Item, Result>(items: readonly Item[], work: (item: Item) => Promise<Result>, atOnce = 8) {
  const limit = pLimit(atOnce);
  return limit.map(items, work).finally(() => limit.clearQueue());
}

/** An address that is safe to print and to save. */
export function httpUrl(text: string, where: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  throw new HarborError("CONFIG_INVALID", `${where} must be an http or https address, with no user or password.`, {
    hint: "Write it as https://host/path.",
  });
}

/** JSON. A large document is made piece by piece as it is sent, anew for each try; its `length` is in bytes. */
export type Body = string | { length: number; pieces(): AsyncIterable<Buffer> };

export interface HttpRequest {
  /** With a body it is a PUT, which is not redirected. */
  body?: Body;
  authorization?: string | undefined;
  maxBytes?: number;
  signal?: AbortSignal | undefined;
}

/** Whether a failure says only that the other side could not be asked, so that a cached answer may stand in. */
export const isUnreachable = (error: unknown): error is HarborError =>
  HarborError.is(error) && error.code === "UNREACHABLE";

/** Retry-After is in seconds, or a date. */
function askedWaitMs(retryAfter: string | null): number {
  if (!retryAfter) return 0;
  return (/^\d+$/.test(retryAfter) ? 1000 * Number(retryAfter) : Date.parse(retryAfter) - Date.now()) || 0;
}

const proxies = new Map<string, Dispatcher>();

/** Follows the host's proxy settings. A redirect to another origin loses the authorization, as `fetch` specifies. */
export async function request(
  url: URL,
  env: ProviderContext["env"],
  { body, authorization, maxBytes = MAX_DOCUMENT_BYTES, signal }: HttpRequest = {},
): Promise<{ status: number; ok: boolean; bytes: Buffer }> {
  const { fetch, ProxyAgent } = (await import("undici")).default;
  const proxy = proxyFor(url, env);
  if (proxy && !proxies.has(proxy)) proxies.set(proxy, new ProxyAgent(proxy));
  const dispatcher = proxies.get(proxy ?? "");
  const waits = [...RETRY_WAITS_MS];
  for (let askedMs = 0; ; await sleep(Math.max(waits.shift() ?? 0, askedMs), undefined, { signal })) {
    let problem: string;
    try {
      const response = await fetch(url, {
        ...(body !== undefined && {
          method: "PUT",
          body: typeof body === "string" ? body : body.pieces(),
          duplex: "half",
          redirect: "error",
        }),
        ...(dispatcher && { dispatcher }),
        headers: {
          accept: "application/json, */*",
          // Verdaccio would compress a tarball again, and the time that fetch takes to undo that grows far faster than the size.
          "accept-encoding": "identity",
          ...(body !== undefined && { "content-type": "application/json" }),
          ...(typeof body === "object" && { "content-length": String(body.length) }),
          ...(authorization && { authorization }),
        },
        signal: signal ?? null,
      });
      const { status, ok } = response;
      const bytes = response.body ? await readUpTo(response.body, maxBytes, url.href) : Buffer.alloc(0);
      if (status < 500 && status !== 429) return { status, ok, bytes };
      askedMs = askedWaitMs(response.headers.get("retry-after"));
      if (waits.length > 0 && askedMs <= MAX_ASKED_WAIT_MS) continue;
      problem = `it answered with status ${status}${askedMs > 0 ? `, and asks for a wait of ${Math.ceil(askedMs / 1000)} s` : ""}`;
    } catch (error) {
      if (HarborError.is(error) || signal?.aborted) throw error;
      const cause = (error as Error).cause ?? error;
      if (waits.length > 0 && DROPPED.includes(codeOf(cause) ?? "")) continue;
      problem = messageOf(cause) || (codeOf(cause) ?? "no answer");
    }
    throw new HarborError("UNREACHABLE", `${url.origin} cannot be reached: ${problem}.`, {
      hint: "Check the address, the network and HTTPS_PROXY.",
    });
  }
}
