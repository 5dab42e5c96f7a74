// A gRPC server for Modal's services that hands each call to an HTTP stand-in, where it can be made to fail.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { deserialize, serialize } from "node:v8";

const sdk = createRequire(import.meta.url).resolve("modal");
const { createServer, ServerError, Status } = createRequire(sdk)("nice-grpc");

const STATUSES = {
  400: Status.INVALID_ARGUMENT,
  401: Status.UNAUTHENTICATED,
  404: Status.NOT_FOUND,
  409: Status.ALREADY_EXISTS,
  412: Status.FAILED_PRECONDITION,
  429: Status.RESOURCE_EXHAUSTED,
};

// The SDK holds its protobuf definitions, and does not export them.
const generated = readFileSync(join(dirname(sdk), "index.js"), "utf8")
  .split(/^(?=\/\/ (?:src|proto|node_modules)\/)/m)
  .filter((part) => !part.startsWith("// src/"))
  .join("")
  .replace(/^import .*/gm, "");
const services = new Function(`${generated}; return [ModalClientDefinition, TaskCommandRouterDefinition]`)();

/** Routes for `serveApi`, from `{ "method kind": (request) => reply }`. */
export const routesOf = (methods) =>
  Object.fromEntries(
    Object.entries(methods).map(([key, handle]) => [
      `POST /${key}`,
      async ({ body }) => serialize((await handle(deserialize(body))) ?? {}),
    ]),
  );

export async function serveGrpc(url, methods) {
  const server = createServer({ "grpc.max_receive_message_length": 100 << 20 });
  const names = Object.keys(methods).map((key) => key.split(" ")[0]);

  async function forward(name, request, { metadata }) {
    const headers = { secret: metadata.get("x-modal-token-secret") ?? metadata.get("authorization") };
    const reply = await fetch(`${url}/${name}`, { method: "POST", headers, body: serialize(request) }).catch(() => {
      throw new ServerError(Status.UNAVAILABLE, "The connection was cut");
    });
    if (!reply.ok) throw new ServerError(STATUSES[reply.status] ?? Status.UNAVAILABLE, await reply.text());
    return deserialize(Buffer.from(await reply.arrayBuffer()));
  }

  for (const service of services) {
    const served = Object.entries(service.methods).filter(([name]) => names.includes(name));
    const handlers = served.map(([name, { responseStream }]) => {
      const once = (...call) => forward(name, ...call);
      async function* stream(...call) {
        yield await once(...call);
      }
      return [name, responseStream ? stream : once];
    });
    server.add({ ...service, methods: Object.fromEntries(served) }, Object.fromEntries(handlers));
  }
  return { port: await server.listen("127.0.0.1:0"), close: () => server.forceShutdown() };
}
