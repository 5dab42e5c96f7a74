import { setTimeout as sleep } from "node:timers/promises";
import { z } from "@harbor/plugin-sdk";
import type { Connection } from "./sdk.ts";

const KILLED = "sandbox.lifecycle.killed";
/** Events are published in the background. */
const WAITS_MS = [0, 500, 2000];

const events = z.array(
  z.object({ type: z.string(), eventData: z.object({ kill_reason: z.string().optional() }).nullish() }),
);

/** Why E2B killed a sandbox, if it did. It records no such event for one that ended from within. The SDK has no call for this. */
export async function killReason(id: string, { apiKey, apiUrl, domain, signal }: Connection) {
  const url = `${apiUrl ?? `https://api.${domain ?? "e2b.app"}`}/events/sandboxes/${id}?types=${KILLED}`;
  for (const ms of WAITS_MS) {
    await sleep(ms, undefined, { signal });
    const response = await fetch(url, { headers: { "x-api-key": apiKey }, redirect: "error", signal });
    const body = await response.json().catch(() => undefined);
    // A deployment of one's own may keep no events.
    if (response.status >= 400 && response.status < 500 && response.status !== 429) return undefined;
    const killed = events.safeParse(body).data?.find(({ type }) => type === KILLED);
    if (killed) return killed.eventData?.kill_reason ?? "unknown";
  }
  return undefined;
}
