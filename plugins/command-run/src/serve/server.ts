import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { pipeline } from "node:stream/promises";
import {
  HarborError,
  isLoopbackHost,
  isSameToken,
  messageOf,
  parseInput,
  type TrialConfigInput,
  z,
} from "@harbor/plugin-sdk";
import { parseDocument } from "@harbor/plugin-sdk/files";
import type { RolloutGroup, Rollouts } from "@harbor/plugin-sdk/rollouts";

const MAX_BODY_BYTES = 1 << 20;
const MAX_GROUPS = 4096;
const MAX_QUEUED = 65_536;
/** How long a client has to read its last lines once the server is stopping. */
const FAREWELL_MS = 2000;

const STATUSES: Record<string, number> = {
  TOKEN_REFUSED: 401,
  REQUEST_REFUSED: 403,
  NOT_FOUND: 404,
  GROUP_EXISTS: 409,
  REQUEST_TOO_LARGE: 413,
  SERVER_BUSY: 429,
  INTERNAL: 500,
  ROLLOUTS_CLOSED: 503,
};

const requestSchema = z.strictObject({
  id: z
    .string()
    .regex(/^\w[\w.-]{0,127}$/, "must be up to 128 letters, digits, dots, dashes and underscores")
    .default(() => randomUUID()),
  n: z.number().optional(),
  config: z.record(z.string(), z.unknown()),
});

export interface ServerOptions {
  rollouts: Rollouts;
  token: string;
  port: number;
  /** Throws unless a request may have this config. */
  check(config: TrialConfigInput): void;
}

const line = (value: object) => `${JSON.stringify(value)}\n`;

function errorRecord(error: unknown) {
  const { code, message, hint } = HarborError.is(error) ? error : new HarborError("INTERNAL", messageOf(error));
  return { type: "error", code, message, hint: hint ?? null };
}

function authorize({ headers }: IncomingMessage, token: string) {
  if (!isLoopbackHost(headers.host) || headers.origin !== undefined)
    throw new HarborError("REQUEST_REFUSED", "The server answers only to localhost, and to no web page.");
  if (!isSameToken(headers.authorization, `Bearer ${token}`))
    throw new HarborError("TOKEN_REFUSED", "The token is missing or wrong.", {
      hint: "Send the header `Authorization: Bearer TOKEN`.",
    });
}

async function readRequest(request: IncomingMessage) {
  // Node reads no more of a body than its stated length.
  if (!(Number(request.headers["content-length"]) <= MAX_BODY_BYTES))
    throw new HarborError("REQUEST_TOO_LARGE", "A request must have a Content-Length, of at most 1 MiB.");
  const text = new TextDecoder().decode(Buffer.concat(await request.toArray()));
  return parseInput(requestSchema, await parseDocument("request.json", text), {
    code: "REQUEST_INVALID",
    where: "The request",
    hint: 'Send {"n": 8, "config": {"task": {"path": "…"}}}, where config is a trial config.',
  });
}

async function* linesOf(id: string, group: RolloutGroup) {
  yield line({ type: "accepted", id });
  try {
    for await (const rollout of group) yield line({ type: "rollout", rollout });
    yield line({ type: "end", ...(await group.summary) });
  } catch (error) {
    yield line(errorRecord(error));
  }
}

/** Listens on loopback. Disposing of it cancels every group, and ends their streams. */
export async function startServer({ rollouts, token, port, check }: ServerOptions) {
  const groups = new Map<string, RolloutGroup>();

  async function streamGroup(request: IncomingMessage, response: ServerResponse) {
    const { id, n, config } = await readRequest(request);
    check(config);
    if (groups.has(id))
      throw new HarborError("GROUP_EXISTS", `The group ${id} is still open.`, { hint: "Choose another id." });
    if (groups.size >= MAX_GROUPS || rollouts.status().queued >= MAX_QUEUED)
      throw new HarborError("SERVER_BUSY", `The server holds ${MAX_GROUPS} groups or ${MAX_QUEUED} trials at most.`, {
        hint: "Ask again once some have ended.",
      });
    if (response.closed) return;
    const group = rollouts.group({ n, config });
    groups.set(id, group);
    response.once("close", group.cancel).writeHead(200, { "content-type": "application/x-ndjson" });
    await pipeline(linesOf(id, group), response).finally(() => groups.delete(id));
  }

  /** Resolves with the answer, unless it was streamed. */
  async function route(request: IncomingMessage, response: ServerResponse): Promise<object | undefined> {
    authorize(request, token);
    const asked = `${request.method} ${request.url}`;
    if (asked === "POST /v1/groups") return void (await streamGroup(request, response));
    if (asked === "GET /v1/status") return rollouts.status();
    const [matched, id] = /^DELETE \/v1\/groups(?:\/(.+))?$/.exec(asked) ?? [];
    if (!matched)
      throw new HarborError("NOT_FOUND", "There is no such route.", {
        hint: "There are POST /v1/groups, DELETE /v1/groups[/ID] and GET /v1/status.",
      });
    const cancelled = [...groups.keys()].filter((each) => id === undefined || each === id);
    for (const each of cancelled) groups.get(each)?.cancel();
    return { cancelled };
  }

  const server = createServer(async (request, response) => {
    const answer = (status: number, body: object | undefined) =>
      response.headersSent || response.writeHead(status, { "content-type": "application/json" }).end(line(body ?? {}));
    try {
      answer(200, await route(request, response));
    } catch (error) {
      const record = errorRecord(error);
      answer(STATUSES[record.code] ?? 400, record);
    }
  });
  // A trainer opens a whole batch of groups at once.
  await once(server.listen({ port, host: "127.0.0.1", backlog: MAX_GROUPS }), "listening").catch((cause) => {
    throw new HarborError("PORT_UNAVAILABLE", `Port ${port} cannot be used: ${messageOf(cause)}`, {
      hint: "Choose another with --port; 0 takes a free one.",
      cause,
    });
  });
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async [Symbol.asyncDispose]() {
      await rollouts.close();
      const timer = setTimeout(() => server.closeAllConnections(), FAREWELL_MS);
      await new Promise((resolve) => server.close(resolve));
      clearTimeout(timer);
    },
  };
}
