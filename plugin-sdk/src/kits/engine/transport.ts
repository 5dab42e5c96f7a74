import { Agent, type IncomingMessage, type OutgoingHttpHeaders, request } from "node:http";
import type { Duplex } from "node:stream";
import { text } from "node:stream/consumers";
import { inspect } from "node:util";
import { withinMs } from "../../index.ts";

const PING_TIMEOUT_MS = { local: 5_000, remote: 15_000 };
/** Engines keep answering older versions in the old shape. After this one, fields that Harbor reads begin to move. */
const NEWEST_API_MINOR = 51;

/** A way to reach an engine's HTTP API. */
export interface Endpoint {
  /** For people, and to tell engines apart. */
  name: string;
  /** Whether the engine may be running on this machine. */
  local: boolean;
  /** The variables with which a Docker client reaches the same engine. */
  variables: Record<string, string | undefined>;
  dial(): Duplex;
}

export interface Transport {
  endpoint: Endpoint;
  /** Pools the connections. Destroying it closes all but the upgraded ones. */
  agent: Agent;
  apiVersion: string;
  /**
   * Turns a request into a two-way stream. dockerode's own way sends a body with every such request, which an
   * attached container then reads as input.
   */
  upgrade(path: string, options: UpgradeOptions): Promise<Duplex>;
}

export interface UpgradeOptions {
  headers?: OutgoingHttpHeaders;
  body?: object;
  signal?: AbortSignal | undefined;
}

/** Rejects unless an engine answers. */
export async function openTransport(endpoint: Endpoint): Promise<Transport> {
  const agent = Object.assign(new Agent({ keepAlive: true }), { createConnection: () => endpoint.dial() });
  // dockerode formats every request for a debug line, wanted or not, and would walk all the pooled sockets to do it.
  Object.assign(agent, { [inspect.custom]: () => endpoint.name });
  const ping = (signal: AbortSignal) =>
    new Promise<IncomingMessage>((resolve, reject) => {
      request({ agent, path: "/_ping", signal }, resolve).on("error", reject).end();
    });
  const timeoutMs = PING_TIMEOUT_MS[endpoint.local ? "local" : "remote"];
  const response = await withinMs(timeoutMs, ping, () => new Error(`no reply in ${timeoutMs / 1000} s`));
  const offered = response.resume().headers["api-version"];
  if (response.statusCode !== 200 || typeof offered !== "string") {
    agent.destroy();
    throw new Error(`its reply, HTTP ${response.statusCode}, is not an engine's`);
  }
  const apiVersion = Number(offered.split(".")[1]) > NEWEST_API_MINOR ? `1.${NEWEST_API_MINOR}` : offered;

  const upgrade = (path: string, { headers, body, signal }: UpgradeOptions) =>
    new Promise<Duplex>((resolve, reject) => {
      const payload = body ? JSON.stringify(body) : "";
      request({
        agent,
        signal,
        method: "POST",
        path: `/v${apiVersion}${path}`,
        headers: {
          Connection: "Upgrade",
          Upgrade: "tcp",
          "Content-Type": "application/json",
          "Content-Length": Buffer.byteLength(payload),
          ...headers,
        },
      })
        .on("upgrade", (_, socket, head) => {
          // Whoever reads the stream meets its error; this is for the time before there is a reader.
          socket.on("error", () => {}).unshift(head);
          resolve(socket);
        })
        .on("response", (refusal) => {
          const { statusCode } = refusal;
          text(refusal).then((reason) => reject(Object.assign(new Error(reason.trim()), { statusCode })), reject);
        })
        .on("error", reject)
        .end(payload);
    });
  return { endpoint, agent, apiVersion, upgrade };
}
