// Vercel's sandbox API, as @vercel/sandbox describes it.
import { quote } from "@harbor/plugin-sdk";
import { DUMMY_KEY, Refusal, serveApi } from "../../../test/support/hosted/api.ts";
import { filesOfTar } from "../../../test/support/hosted/cloud.ts";
import { IMAGES } from "../../../test/support/needs.ts";

const DEFAULTS = { timeoutMs: 300_000, uid: 1000, pageSize: 2 };
const HOBBY_LIMIT_MS = 45 * 60_000;

/** Every task runs on Docker, which is there already. */
export async function vercelStandIn(cloud) {
  function found({ id }) {
    const box = cloud.boxes.get(id);
    if (!box || box.isDeleted) throw new Refusal(404, "Sandbox not found");
    return box;
  }
  function running(params) {
    if (found(params).endedBy) throw new Refusal(410, "Sandbox has stopped execution");
    return found(params);
  }
  function view({ id, labels, endedBy, timeout, createdAt }) {
    const common = { status: endedBy ? "stopped" : "running", timeout, createdAt, updatedAt: createdAt };
    return {
      sandbox: { ...common, name: id, persistent: false, currentSessionId: id, tags: labels },
      session: { ...common, id, memory: 4096, vcpus: 2, region: "iad1", requestedAt: createdAt, cwd: "/" },
      routes: [],
    };
  }

  const routes = {
    "POST /v3/sandboxes create": async ({ json }) => {
      const { name: id, image, tags, timeout = DEFAULTS.timeoutMs, networkPolicy } = json;
      if (timeout > HOBBY_LIMIT_MS || Object.keys(tags).length > 5) throw new Refusal(400, "Invalid request");
      if (cloud.boxes.has(id)) throw new Refusal(409, "The name is taken");
      if (cloud.isFull()) throw new Refusal(429, "Too many concurrent sandboxes");
      const from = image.startsWith("vercel/sandbox/") ? "dind" : image;
      const details = { request: json, timeout, networkPolicy, createdAt: Date.now() };
      return view(await cloud.create({ ...details, id, image: { from }, labels: tags, lifetimeMs: timeout }));
    },
    "GET /v2/sandboxes list": ({ query: { tags, cursor = 0 } }) => {
      const [key, value] = tags.split(":");
      const all = [...cloud.boxes.values()].filter(({ labels }) => labels[key] === value);
      const end = Number(cursor) + DEFAULTS.pageSize;
      const sandboxes = all.slice(cursor, end).flatMap((box) => (box.isDeleted ? [] : view(box).sandbox));
      return { sandboxes, pagination: { count: sandboxes.length, next: end < all.length ? `${end}` : null } };
    },
    "GET /v2/sandboxes/:id": ({ params, query }) => {
      if (query.resume !== "false") throw new Refusal(400, "This would boot a stopped sandbox again.");
      return view(found(params));
    },
    "DELETE /v2/sandboxes/:id": ({ params }) => view(Object.assign(found(params), { isDeleted: true })),
    "POST /v2/sandboxes/sessions/:id/stop destroy": async ({ params }) => {
      await found(params).end();
      return view(found(params));
    },
    "POST /v2/sandboxes/sessions/:id/extend-timeout renew": ({ params, json }) => {
      const box = running(params);
      box.timeout += json.duration;
      box.expireIn(box.createdAt + box.timeout - Date.now());
      return view(box);
    },
    "POST /v2/sandboxes/sessions/:id/network-policy": ({ params, json }) =>
      view(Object.assign(running(params), { networkPolicy: json })),
    "POST /v2/sandboxes/sessions/:id/cmd run": async ({ params, json: { command: name, args, sudo } }) => {
      const line = [name, ...args].map(quote).join(" ");
      const { exitCode, stdout, stderr } = await running(params).exec(line, { uid: sudo ? 0 : DEFAULTS.uid });
      const command = { id: "cmd", name, args, cwd: "/", sessionId: params.id, exitCode: null, startedAt: 0 };
      const logs = Object.entries({ stdout, stderr }).map(([stream, data]) => ({ stream, data }));
      const lines = [{ command }, ...logs, { command: { ...command, exitCode } }];
      const headers = { "content-type": "application/x-ndjson" };
      return new Response(lines.map((value) => `${JSON.stringify(value)}\n`).join(""), { headers });
    },
    "POST /v2/sandboxes/sessions/:id/fs/write put": async ({ params, body }) => {
      for (const [path, content] of Object.entries(await filesOfTar(body)))
        await running(params).write(`/${path}`, content, DEFAULTS.uid);
      return {};
    },
  };

  const api = await serveApi(routes, {
    authorize({ headers, query }) {
      if (headers.authorization !== `Bearer ${DUMMY_KEY}` || query.teamId !== "team")
        throw new Refusal(403, "Not authorized");
    },
    errorBody: ({ message }) => ({ error: { message } }),
  });
  return Object.assign(api, {
    env: { VERCEL_TOKEN: DUMMY_KEY, VERCEL_TEAM_ID: "team", VERCEL_PROJECT_ID: "project", VERCEL_API_URL: api.url },
    keyVariable: "VERCEL_TOKEN",
    options: { host_bootstrap: "true" },
    usesTestEngine: true,
  });
}

/** Tasks start from an image in the registry. */
export const withTaskImage =
  (task_image = IMAGES.busybox) =>
  async (cloud) =>
    Object.assign(await vercelStandIn(cloud), { options: { task_image } });
