// An OpenSandbox server and the daemon in each sandbox, as @alibaba-group/opensandbox describes them.
import { DUMMY_KEY, Refusal, serveApi } from "../../../test/support/hosted/api.ts";

const PAGE_SIZE = 2;
const LABEL_VALUE = /^[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$/;

export async function openSandboxStandIn(cloud) {
  function running({ id }) {
    const box = cloud.boxes.get(id);
    if (!box || box.endedBy) throw new Refusal(404, "Sandbox not found");
    return box;
  }
  const view = ({ id, labels }, state = "Running") => ({
    id,
    metadata: labels,
    status: { state },
    createdAt: new Date(),
  });

  const routes = {
    "POST /v1/sandboxes create": async ({ json }) => {
      if (!Object.values(json.metadata).every((value) => LABEL_VALUE.test(value)))
        throw new Refusal(400, "Invalid metadata label");
      if (cloud.isFull()) throw new Refusal(429, "Quota exceeded");
      const wanted = { image: { from: json.image.uri }, labels: json.metadata, lifetimeMs: 1000 * json.timeout };
      return view(await cloud.create({ ...wanted, request: json }), "Pending");
    },
    "GET /v1/sandboxes list": ({ query: { metadata, page } }) => {
      const filters = [...new URLSearchParams(metadata)];
      const all = cloud.live().filter(({ labels }) => filters.every(([key, value]) => labels[key] === value));
      const items = all.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map((box) => view(box));
      return { items, pagination: { hasNextPage: all.length > page * PAGE_SIZE } };
    },
    "GET /v1/sandboxes/:id": ({ params }) => view(running(params)),
    "DELETE /v1/sandboxes/:id destroy": ({ params }) => running(params).end(),
    "POST /v1/sandboxes/:id/renew-expiration renew": ({ params, json }) => {
      running(params).expireIn(new Date(json.expiresAt) - Date.now());
      return json;
    },
    "GET /v1/sandboxes/:id/endpoints/:port": ({ params, headers }) => ({
      endpoint: `${headers.host}/${running(params).id}/${params.port}`,
    }),
    "GET /:id/18080/policy": ({ params }) => ({
      enforcementMode: api.egressMode,
      policy: running(params).request.networkPolicy,
    }),
    "POST /:id/44772/command run": async ({ params, json }) => {
      const { stdout } = await running(params).exec(json.command);
      const events = [
        ...stdout
          .split("\n")
          .filter(Boolean)
          .map((text) => ({ type: "stdout", text })),
        { type: "execution_complete" },
      ];
      return new Response(events.map((event) => `${JSON.stringify(event)}\n\n`).join(""));
    },
    "POST /:id/44772/files/upload put": async ({ params, form }) => {
      const [box, fields] = [running(params), await form()];
      const { path } = JSON.parse(await fields.get("metadata").text());
      await box.write(path, Buffer.from(await fields.get("file").arrayBuffer()));
    },
    "GET /:id/44772/files/download get": ({ params, query }) => running(params).read(query.path),
  };

  const api = await serveApi(routes, {
    authorize({ path, headers }) {
      if (path.startsWith("/v1/") && headers["open-sandbox-api-key"] !== DUMMY_KEY)
        throw new Refusal(401, "Invalid API key");
      if (!path.startsWith("/v1/")) api.keysInSandboxes.add(headers["open-sandbox-api-key"]);
    },
  });
  return Object.assign(api, {
    env: { OPEN_SANDBOX_API_KEY: DUMMY_KEY, OPEN_SANDBOX_DOMAIN: api.url },
    keyVariable: "OPEN_SANDBOX_API_KEY",
    egressMode: "dns+nft",
    keysInSandboxes: new Set(),
  });
}
