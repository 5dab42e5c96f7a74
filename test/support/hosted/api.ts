// A loopback server for a vendor's API, which can be told to misbehave.
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";

export const DUMMY_KEY = "dummy-key";

/** Throw it from a route. */
export class Refusal extends Error {
  constructor(status, message, headers = {}) {
    super(message);
    Object.assign(this, { status, headers });
  }
}

/**
 * `routes` maps `"METHOD /path/:name"`, with an optional last word that names its kind (`create`, `run`, `put`, `get`,
 * `renew`, `list`, `destroy`), to a function of `{ params, query, headers, body, json, form }`. It returns a value for
 * JSON, a Buffer, a `Response`, or nothing. `authorize` throws a `Refusal`; `errorBody` shapes one.
 */
export async function serveApi(routes, { authorize, errorBody = ({ message }) => ({ message }) }) {
  const table = Object.entries(routes).map(([key, handle]) => {
    const [method, path, kind] = key.split(" ");
    const pattern = new RegExp(`^${path.replace(/:(\w+)/g, "(?<$1>[^/]+)").replace(/\*(\w+)/, "(?<$1>.*)")}$`);
    return { method, pattern, kind, handle };
  });
  const faults = [];
  const seen = [];

  async function answer(request) {
    const { pathname, searchParams } = new URL(request.url, "http://stand-in");
    const { method, headers } = request;
    const body = await buffer(request);
    const route = table.find((route) => route.method === method && route.pattern.test(pathname));
    if (!route) throw new Refusal(400, `The stand-in has no ${method} ${pathname}.`);
    seen.push(route.kind ?? `${method} ${pathname}`);
    const named = Object.entries(route.pattern.exec(pathname).groups ?? {});
    const call = {
      params: Object.fromEntries(named.map(([name, value]) => [name, decodeURIComponent(value)])),
      query: Object.fromEntries(searchParams),
      path: pathname,
      headers,
      body,
      json: /^application\/json/.test(headers["content-type"]) && body.length > 0 ? JSON.parse(body) : {},
      form: () => new Response(body, { headers: { "content-type": headers["content-type"] } }).formData(),
    };
    authorize(call);
    const fault = faults.find(
      (fault) => fault.kind === route.kind && fault.times > 0 && fault.seen++ % fault.every === 0,
    );
    if (!fault) return route.handle(call);
    fault.times--;
    const { effect } = fault;
    if (effect instanceof Refusal) throw effect;
    if (typeof effect === "function") return effect(() => route.handle(call));
    const work = async () => {
      const result = await route.handle(call);
      return result instanceof Response ? new Response(await result.arrayBuffer(), result) : result;
    };
    if (effect === "repeat") return (await Promise.all([work(), work()]))[1];
    if (effect === "lose reply") await work();
    else work().catch(() => {});
    request.socket.destroy();
  }

  const server = createServer(async (request, response) => {
    const json = (status, value, headers) =>
      response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(value));
    try {
      const result = await answer(request);
      if (result === undefined) response.writeHead(204).end();
      else if (Buffer.isBuffer(result))
        response.writeHead(200, { "content-type": "application/octet-stream" }).end(result);
      else if (!(result instanceof Response)) json(200, result);
      else {
        response.writeHead(result.status, Object.fromEntries(result.headers));
        for await (const chunk of result.body ?? []) response.write(chunk);
        response.end();
      }
    } catch (error) {
      if (response.headersSent) response.destroy();
      else json(error.status ?? 500, errorBody(error), error.headers);
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** The kind of each request so far. */
    seen,
    /**
     * `effect` is a `Refusal`, which does nothing else; `"lose reply"`, which does the work and then cuts the connection;
     * `"cut"`, which cuts it while the work goes on; `"repeat"`, which does it twice; or a function that is given the work.
     */
    fail(kind, effect, { times = 1, every = 1 } = {}) {
      const fault = { kind, effect, times, every, seen: 0 };
      faults.push(fault);
      return { [Symbol.dispose]: () => void faults.splice(faults.indexOf(fault), 1) };
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
