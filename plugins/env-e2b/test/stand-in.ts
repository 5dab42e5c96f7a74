// E2B's API and the daemon in its sandboxes, as its SDK describes them. Novita's differ only in names.
import { randomUUID } from "node:crypto";
import { DUMMY_KEY, Refusal, serveApi } from "../../../test/support/hosted/api.ts";
import { filesOfTar } from "../../../test/support/hosted/cloud.ts";

const DEFAULTS = { lifetimeSec: 15, uid: 1000, pageSize: 2 };
const HOBBY_LIFETIME_SEC = 3600;
/** The vendor first installs bash and more, and its steps rely on their folders. */
const PROVISIONING = ["RUN", "mkdir -p /etc/profile.d"];

/** One message of a Connect stream. */
function envelope(message, flags = 0) {
  const body = Buffer.from(JSON.stringify(message));
  const head = Buffer.of(flags, 0, 0, 0, 0);
  head.writeUInt32BE(body.length, 1);
  return Buffer.concat([head, body]);
}

function asInstructions({ type, args }) {
  if (type === "ENV") return args.flatMap((name, at) => (at % 2 ? [] : [["ENV", `${name}=${args[at + 1]}`]]));
  return [[type, type === "COPY" ? `${args[0]} ${args[1]}` : args[0]]];
}

export const e2bStandIn = (prefix) => async (cloud) => {
  const templates = new Map();
  const files = {};
  const live = (id, status = 404) => {
    const box = cloud.boxes.get(id);
    if (!box || box.endedBy) throw new Refusal(status, `Sandbox ${id} was not found`);
    return box;
  };
  const addressed = (headers) => live(headers[`${prefix.toLowerCase()}-sandbox-id`], 502);
  const uidOf = (user) => (user === "root" ? 0 : DEFAULTS.uid);
  const view = ({ id, labels, endAt }) => ({
    sandboxID: id,
    metadata: labels,
    state: "running",
    envdVersion: "0.6.4",
    endAt,
  });

  function expireIn(box, seconds) {
    box.endAt = new Date(Math.min(Date.now() + 1000 * seconds, box.startedAt + 1000 * api.maxLifetimeSec));
    box.expireIn(Math.max(1, box.endAt - Date.now()));
  }

  async function create({ json: { templateID, metadata, timeout = DEFAULTS.lifetimeSec, ...rest } }) {
    const { image, ...size } = templates.get(templateID) ?? {};
    if (!image) throw new Refusal(404, `template '${templateID}' not found`);
    if (timeout > HOBBY_LIFETIME_SEC) throw new Refusal(400, "Timeout cannot be greater than 1 hours");
    if (cloud.isFull()) throw new Refusal(429, "You have reached the maximum number of concurrent sandboxes");
    const details = { ...rest, size, lifetimeSec: timeout, startedAt: Date.now() };
    const box = await cloud.create({ ...details, image, labels: metadata });
    expireIn(box, timeout);
    return view(box);
  }

  const routes = {
    "GET /templates/aliases/:name": ({ params }) => {
      if (!templates.has(params.name)) throw new Refusal(404, "No such alias");
      return { templateID: params.name };
    },
    "POST /v3/templates": ({ json: { name, cpuCount = 2, memoryMB = 1024 } }) => {
      if ((cpuCount !== 1 && cpuCount % 2) || memoryMB % 2) throw new Refusal(400, "Invalid size");
      // The name exists from now on, whatever becomes of the build.
      templates.set(name, { cpuCount, memoryMB, status: "waiting" });
      return { templateID: name, buildID: randomUUID() };
    },
    "GET /templates/:id/files/:hash": ({ params }) => ({ present: false, url: `${api.url}/storage/${params.hash}` }),
    "PUT /storage/:hash": async ({ body }) => void Object.assign(files, await filesOfTar(body)),
    "POST /v2/templates/:id/builds/:build": async ({ params, json }) => {
      const template = Object.assign(templates.get(params.id), { request: json });
      await cloud
        .build({ from: json.fromImage, steps: [PROVISIONING, ...json.steps.flatMap(asInstructions)], files })
        .then(
          (image) => Object.assign(template, { status: "ready", image }),
          ({ message }) => Object.assign(template, { status: "error", reason: { message } }),
        );
    },
    "GET /templates/:id/builds/:build/status": ({ params }) => {
      const { status, reason } = templates.get(params.id);
      return { status, reason, logEntries: [] };
    },
    "POST /v2/sandboxes create": create,
    "POST /sandboxes create": create,
    "GET /v2/sandboxes list": ({ query }) => {
      const wanted = [...new URLSearchParams(query.metadata)].map((pair) => pair.map(decodeURIComponent));
      const all = [...cloud.boxes.values()].filter(({ labels }) =>
        wanted.every(([key, value]) => labels[key] === value),
      );
      const rest = all.slice(all.findIndex(({ id }) => id === query.nextToken) + 1).filter((box) => !box.endedBy);
      const page = rest.slice(0, DEFAULTS.pageSize);
      return Response.json(page.map(view), {
        headers: rest.length > page.length ? { "x-next-token": page.at(-1).id } : {},
      });
    },
    "GET /events/sandboxes/:id": ({ params }) =>
      cloud.boxes.get(params.id).endedBy === "api"
        ? [{ type: "sandbox.lifecycle.killed", eventData: { kill_reason: "request" } }]
        : [],
    "GET /sandboxes/:id": ({ params }) => view(live(params.id)),
    "POST /sandboxes/:id/timeout renew": ({ params, json }) => expireIn(live(params.id), json.timeout),
    "PUT /sandboxes/:id/network": ({ params, json }) => void Object.assign(live(params.id), { network: json }),
    "DELETE /sandboxes/:id destroy": ({ params }) => live(params.id).end(),

    "GET /health": ({ headers }) => void addressed(headers),
    "POST /files put": async ({ headers, query, form }) => {
      const content = Buffer.from(await (await form()).get("file").arrayBuffer());
      await addressed(headers).write(query.path, content, uidOf(query.username));
      return [{ path: query.path }];
    },
    "GET /files get": ({ headers, query }) => addressed(headers).read(query.path),
    "POST /process.Process/Start run": ({ headers, body }) => {
      const box = addressed(headers);
      const { args, cwd } = JSON.parse(body.subarray(5)).process;
      const uid = uidOf(atob(headers.authorization?.replace("Basic ", "") ?? "").replace(":", ""));
      async function start(stream) {
        const send = (event) => stream.enqueue(envelope({ event }));
        send({ start: { pid: 1 } });
        const onOutput = (name, chunk) => send({ data: { [name]: chunk.toString("base64") } });
        const timeoutMs = Number(headers["connect-timeout-ms"]);
        const { exitCode, timedOut } = await box.exec(args.at(-1), { uid, cwd, timeoutMs, onOutput });
        if (!timedOut) send({ end: { exitCode, exited: true } });
        stream.enqueue(envelope(timedOut ? { error: { code: "deadline_exceeded" } } : {}, 2));
        stream.close();
      }
      return new Response(new ReadableStream({ start }), { headers: { "content-type": "application/connect+json" } });
    },
  };

  const api = await serveApi(routes, {
    authorize({ path, headers }) {
      if (/^(\/v\d)?\/(sandboxes|templates)/.test(path) && headers["x-api-key"] !== DUMMY_KEY)
        throw new Refusal(401, "Invalid API key");
    },
    errorBody: ({ status, message }) => ({ code: status, message }),
  });
  return Object.assign(api, {
    env: { [`${prefix}_API_KEY`]: DUMMY_KEY, [`${prefix}_API_URL`]: api.url, [`${prefix}_SANDBOX_URL`]: api.url },
    keyVariable: `${prefix}_API_KEY`,
    options: { dind_image: `${(await cloud.registry()).prefix}docker:dind` },
    maxLifetimeSec: HOBBY_LIFETIME_SEC,
    templates,
  });
};
