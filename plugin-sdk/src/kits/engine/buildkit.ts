// The two pieces of BuildKit's protocol that a build through the engine's API needs. dockerode has both, but gives
// one login to whichever registry asks, and reads its message definitions from files that a bundle lacks.
import { randomUUID } from "node:crypto";
import { createServer, type ServerHttp2Stream } from "node:http2";
import { buffer } from "node:stream/consumers";
import protobuf from "protobufjs";
import type { Engine } from "./engine.ts";
import { statusOf } from "./failures.ts";

const { root } = protobuf.parse(`
  syntax = "proto3";
  message CredentialsRequest { string host = 1; }
  message CredentialsResponse { string username = 1; string secret = 2; }
  message HealthResponse { int32 status = 1; }
  message Status { repeated Step steps = 1; repeated Log logs = 3; }
  message Step { string name = 3; bytes started = 5; }
  message Log { bytes text = 4; }
`);
const decode = (type: string, bytes: Uint8Array) => {
  const schema = root.lookupType(type);
  return schema.toObject(schema.decode(bytes), { arrays: true });
};
const encode = (type: string, fields: object) => root.lookupType(type).encode(fields).finish();

const FRAME_HEADER_BYTES = 5;
const GRPC_STATUS = { ok: "0", unimplemented: "12" };
const SERVING = 1;

/** Opens the connection over which BuildKit asks for logins. Undefined if the engine has no BuildKit. */
export async function openSession(engine: Engine, signal: AbortSignal) {
  const methods: Record<string, (request: Buffer) => Promise<Uint8Array>> = {
    "/grpc.health.v1.Health/Check": async () => encode("HealthResponse", { status: SERVING }),
    "/moby.filesync.v1.Auth/Credentials": async (request) => {
      const login = await engine.credentials.loginFor(decode("CredentialsRequest", request).host);
      return encode("CredentialsResponse", {
        username: login?.username,
        secret: login?.identitytoken ?? login?.password,
      });
    },
  };
  const id = randomUUID();
  const headers = {
    Upgrade: "h2c",
    "X-Docker-Expose-Session-Uuid": id,
    "X-Docker-Expose-Session-Name": "harbor",
    "X-Docker-Expose-Session-Grpc-Method": Object.keys(methods),
  };
  const socket = await engine.upgrade("/session", { headers, signal }).catch((error) => {
    if (statusOf(error) === undefined) throw error;
  });
  if (!socket) return undefined;

  async function answer(call: ServerHttp2Stream, path: string) {
    const request = (await buffer(call.iterator({ destroyOnReturn: false }))).subarray(FRAME_HEADER_BYTES);
    const reply = await methods[path]?.(request);
    call.respond({ "content-type": "application/grpc" }, { waitForTrailers: true });
    call.on("wantTrailers", () => call.sendTrailers({ "grpc-status": GRPC_STATUS[reply ? "ok" : "unimplemented"] }));
    if (!reply) return void call.end();
    const header = Buffer.alloc(FRAME_HEADER_BYTES);
    header.writeUInt32BE(reply.length, 1);
    call.end(Buffer.concat([header, reply]));
  }
  createServer()
    .on("stream", (call, headers) => {
      // A call that breaks fails the build, which reports it.
      call.on("error", () => {});
      answer(call, headers[":path"] ?? "").catch(() => call.destroy());
    })
    .emit("connection", socket);
  return { id, [Symbol.dispose]: () => void socket.destroy() };
}

/** Returns a function that turns one build's trace messages into text. */
export function traceReader(): (trace: string) => Buffer {
  const announced = new Set<string>();
  return (trace) => {
    const { steps, logs } = decode("Status", Buffer.from(trace, "base64"));
    const pieces: Buffer[] = [];
    for (const { name, started } of steps) {
      if (!started || announced.has(name)) continue;
      announced.add(name);
      pieces.push(Buffer.from(`=> ${name}\n`));
    }
    for (const { text } of logs) if (text) pieces.push(text);
    return Buffer.concat(pieces);
  };
}
