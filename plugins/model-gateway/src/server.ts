import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { Duplex } from "node:stream";
import { StringDecoder } from "node:string_decoder";
import { isSameToken, type Logger, messageOf, nestsDeeperThan } from "@harbor/plugin-sdk";
import type { Call } from "./backend.ts";
import type { Outcome } from "./caller.ts";
import { estimateTokens, mediaOf, type Reply } from "./conversation.ts";
import { isObject, type Json, parseJson } from "./json.ts";
import { gemini, type Wire, wireAt } from "./wire/index.ts";

const MIB = 2 ** 20;
const MAX_REQUEST_BYTES = 32 * MIB;
const MAX_NESTING = 100;
// What one trial may hold on the host at once.
const MAX_HELD_BYTES = 128 * MIB;
const MAX_CONNECTIONS = 512;
// Bytes alone understate it: one connection can queue any number of requests, and `{}` takes far more once parsed.
const BYTES_PER_REQUEST = 64 * 1024;
const BYTES_PER_CONTAINER = 64;

export interface ServerSettings {
  token: string;
  model: string;
  /** For errors on paths that belong to no protocol. */
  wire: Wire;
  networkRestricted: boolean;
  log: Logger;
  perform(call: Call, forward: (text: string) => void, reply: Reply): Promise<Outcome>;
}

function containersIn(chunk: Buffer) {
  let count = 0;
  for (const opener of Buffer.from("{[")) {
    for (let at = chunk.indexOf(opener); at >= 0; at = chunk.indexOf(opener, at + 1)) count++;
  }
  return count;
}

function sendJson(response: ServerResponse, status: number, body: Json) {
  // The gateway has already retried whatever was worth retrying.
  response.writeHead(status, { "content-type": "application/json", "x-should-retry": "false" });
  response.end(JSON.stringify(body));
}

/** The HTTP side of one trial's session. It listens on no port: connections are handed to it. */
export function createAgentServer({ token, model, networkRestricted, log, perform, ...settings }: ServerSettings) {
  const connections = new Set<Duplex>();
  let heldBytes = 0;
  let closed = false;

  function hasToken({ headers }: IncomingMessage, query: URLSearchParams) {
    const bearer = headers.authorization?.replace(/^bearer\s+/i, "");
    const offered = [headers["x-api-key"], headers["x-goog-api-key"], headers["api-key"], bearer, query.get("key")];
    return offered.some((value) => isSameToken(value, token));
  }

  /** Undefined when it is too large. The rest is still read, so that the client gets to see the refusal. */
  async function readBody(request: IncomingMessage, held: { bytes: number }) {
    const decoder = new StringDecoder();
    let text: string | undefined = "";
    let length = 0;
    for await (const chunk of request) {
      if (text === undefined) continue;
      const weight = chunk.length + containersIn(chunk) * BYTES_PER_CONTAINER + (length === 0 ? BYTES_PER_REQUEST : 0);
      length += chunk.length;
      held.bytes += weight;
      heldBytes += weight;
      text = length > MAX_REQUEST_BYTES || heldBytes > MAX_HELD_BYTES ? undefined : text + decoder.write(chunk);
    }
    return text;
  }

  async function answer(call: Omit<Call, "signal">, response: ServerResponse) {
    const abandoned = new AbortController();
    const reply: Reply = { parts: [] };
    // A client may hang up on the last word, just before the figures come.
    response.once("close", () => reply.stop || abandoned.abort());
    const forward = (text: string) => {
      if (!response.headersSent) {
        response.writeHead(200, { "content-type": call.stream ? "text/event-stream" : "application/json" });
      }
      response.write(text);
    };
    const { fault } = await perform({ ...call, signal: abandoned.signal }, forward, reply);
    if (!fault) return void response.end();
    const report = { ...fault, message: fault.message, overflow: fault.name === "ContextWindowExceededError" };
    if (response.headersSent) response.end(`\n${call.wire.writeStreamError(report)}`);
    else sendJson(response, report.status, call.wire.writeError(report));
  }

  async function handle(request: IncomingMessage, response: ServerResponse) {
    const { pathname, searchParams: query } = new URL(`http://gateway/${request.url?.replace(/^\//, "")}`);
    const path = pathname.replace(/%3A/gi, ":");
    const wire = wireAt(path);
    const refuse = (status: number, message: string) => {
      log.debug(`Refused ${request.method} ${path.slice(0, 200)}: ${message}`);
      sendJson(response, status, (wire ?? settings.wire).writeError({ status, message }));
    };
    if (request.method === "HEAD") return void response.end();
    // Codex tries a WebSocket first, and this status makes it fall back at once.
    if (request.headers.upgrade?.toLowerCase() === "websocket") return refuse(426, "Use HTTP.");
    if (!hasToken(request, query)) return refuse(401, "This is not the trial's token.");
    if (request.method === "GET" && path.endsWith("/models")) {
      return sendJson(response, 200, { object: "list", data: [{ id: model, object: "model", type: "model" }] });
    }
    if (request.method !== "POST" || !wire) return refuse(404, "The gateway serves model calls only.");

    using held = {
      bytes: 0,
      [Symbol.dispose]() {
        heldBytes -= this.bytes;
      },
    };
    const text = await readBody(request, held);
    if (text === undefined) return refuse(413, "A request may have 32 MiB, and a trial's open requests 128 MiB.");
    const body = parseJson(text);
    if (!isObject(body)) return refuse(400, "The body must be a JSON object, not compressed.");
    if (nestsDeeperThan(MAX_NESTING, body)) return refuse(400, `The body nests deeper than ${MAX_NESTING} levels.`);
    if (/(count_tokens|input_tokens|countTokens)$/.test(path)) {
      return sendJson(response, 200, {
        [wire === gemini ? "totalTokens" : "input_tokens"]: estimateTokens(text.length),
      });
    }
    const prompt = wire.readPrompt(body);
    if (networkRestricted && prompt.messages.some(({ parts }) => mediaOf(parts).some((media) => media.remote))) {
      return refuse(400, "This task restricts the network, so the provider may not fetch URLs. Send the file inline.");
    }
    const stream = wire === gemini ? path.endsWith(":streamGenerateContent") : body.stream === true;
    // Providers read "true" or 1 as a request for a stream, whose reply would then not be understood.
    if (wire !== gemini && "stream" in body) body.stream = stream;
    await answer({ wire, body, prompt, stream, length: text.length, headers: request.headers, query }, response);
  }

  const server = createServer({ requestTimeout: 0, keepAliveTimeout: 0 }, (request, response) => {
    handle(request, response).catch((error) => {
      if (!request.errored) log.warn(`A model call could not be handled: ${messageOf(error)}`);
      if (response.headersSent) response.destroy();
      else
        sendJson(
          response,
          400,
          settings.wire.writeError({ status: 400, message: "The request could not be handled." }),
        );
    });
  });

  return {
    serve(connection: Duplex) {
      if (closed || connections.size >= MAX_CONNECTIONS) return void connection.destroy();
      connections.add(connection.once("close", () => connections.delete(connection)));
      server.emit("connection", connection);
    },
    close() {
      closed = true;
      for (const connection of connections) connection.destroy();
    },
  };
}
