// What only Podman's own API can tell or do.
import { type IncomingMessage, request } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { HarborError, z } from "@harbor/plugin-sdk";
import type { Transport } from "@harbor/plugin-sdk/engine";

const helper = z.object({ executable: z.string() }).optional();
const infoSchema = z.object({
  version: z.object({ Version: z.string() }),
  store: z.object({ graphDriverName: z.string(), graphRoot: z.string() }),
  host: z.object({
    security: z.object({ rootless: z.boolean() }),
    cgroupVersion: z.string(),
    cgroupControllers: z.array(z.string()).nullish(),
    idMappings: z.object({ uidmap: z.array(z.unknown()).nullish() }),
    eventLogger: z.string(),
    slirp4netns: helper,
    pasta: helper,
  }),
});

const stateSchema = z.object({ State: z.object({ Running: z.boolean(), StoppedByUser: z.boolean().optional() }) });
const CLEAN_UP_WAITS_MS = [0, 200, 800, 2000];

/** Empty unless the request succeeded. */
async function getText({ agent }: Transport, path: string, signal?: AbortSignal): Promise<string> {
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    request({ agent, path: `/v4.0.0/libpod${path}`, signal }, resolve)
      .on("error", reject)
      .end();
  });
  const body = await text(response);
  return response.statusCode === 200 ? body : "";
}

const get = async (...request: Parameters<typeof getText>): Promise<unknown> =>
  JSON.parse((await getText(...request)) || "null");

export type PodmanInfo = z.output<typeof infoSchema>;

export async function podmanInfo(transport: Transport): Promise<PodmanInfo> {
  const { data } = infoSchema.safeParse(await get(transport, "/info"));
  if (data) return data;
  throw new HarborError(
    "ENVIRONMENT_UNAVAILABLE",
    `What answers at ${transport.endpoint.name} is not Podman 4 or later.`,
    {
      hint: "Upgrade Podman, or for a Docker engine use -e docker.",
    },
  );
}

/** Podman 4.3 finds no event by a label's name or with `until`, which is how Docker is asked. */
async function countEvents(transport: Transport, id: string, event: string[], signal: AbortSignal) {
  const filters = JSON.stringify({ container: [id], event });
  const query = new URLSearchParams({ since: "1", stream: "false", filters });
  return (await getText(transport, `/events?${query}`, signal)).split("\n").filter(Boolean).length;
}

export async function wasStopped(transport: Transport, version: string, id: string, signal: AbortSignal) {
  // These record no stop of a container that is being waited for. But each exit is cleaned up after once, and
  // `podman stop` then does it again. `podman rm` shows only once the container has gone.
  const isLate = /^4\.[0-3]\./.test(version);
  for (const waitMs of isLate ? CLEAN_UP_WAITS_MS : [0]) {
    await sleep(waitMs, undefined, { signal });
    if ((await countEvents(transport, id, ["kill", "stop", "remove"], signal)) > 0) return true;
    const state = stateSchema.safeParse(await get(transport, `/containers/${id}/json`, signal)).data?.State;
    if (!state || state.StoppedByUser) return true;
    if (state.Running) return false;
    if (isLate && (await countEvents(transport, id, ["cleanup"], signal)) > 1) return true;
  }
  return false;
}
