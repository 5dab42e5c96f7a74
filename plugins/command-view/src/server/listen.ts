import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { codeOf, type Flag, HarborError } from "@harbor/plugin-sdk";
import { getRequestListener } from "@hono/node-server";
import type { Hono } from "hono";

type Ports = readonly [first: number, last: number];

export const portsFlag: Flag<Ports> = {
  names: ["-p", "--port"],
  valueName: "port",
  description: "A port, a range to take the first free one from, or 0 for any. Default: 8080-8089.",
  parse(text) {
    const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(text) ?? [];
    if (!(Number(first) <= Number(last) && Number(last) <= 65535))
      throw new Error("Give a port such as 8080, or a range such as 8080-8089.");
    return [Number(first), Number(last)];
  },
};

export async function listen(app: Hono, host = "127.0.0.1", [first, last]: Ports = [8080, 8089]) {
  // The gateway shares this process, and needs the real Request and Response.
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  // The name could be made to stand for any address.
  const address = host === "localhost" ? "127.0.0.1" : host;
  for (let port = first; !server.listening; port++) {
    await once(server.listen(port, address), "listening").catch((cause) => {
      if (codeOf(cause) === "EADDRINUSE" && port < last) return;
      const ports = first === last ? `port ${first}` : `ports ${first} to ${last}`;
      throw new HarborError("PORT_UNAVAILABLE", `Cannot listen on ${ports} of ${host} (${codeOf(cause)}).`, {
        hint: "Choose another with --port, or any free one with --port 0.",
        cause,
      });
    });
  }
  return {
    url: `http://${host === "::1" ? "[::1]" : host}:${(server.address() as AddressInfo).port}`,
    async [Symbol.asyncDispose]() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
