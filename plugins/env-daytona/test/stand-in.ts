// Daytona's API and the toolbox in its sandboxes, as its generated clients describe them.
import { randomUUID } from "node:crypto";
import { DUMMY_KEY, Refusal, serveApi } from "../../../test/support/hosted/api.ts";
import { filesOfTar } from "../../../test/support/hosted/cloud.ts";

const DEFAULTS = { commandSec: 10, autoStopMinutes: 15, pageSize: 2 };
const OPEN = { networkBlockAll: false, networkAllowList: undefined, domainAllowList: undefined };

export async function daytonaStandIn(cloud) {
  const [snapshots, contexts] = [new Map(), new Map()];
  const live = (id, status = 404) => {
    const box = cloud.boxes.get(id);
    if (!box || box.endedBy) throw new Refusal(status, `Sandbox with ID or name ${id} not found`);
    return box;
  };
  const snapshot = (idOrName, status = 404) => {
    const found = [...snapshots.values()].find(({ id, name }) => [id, name].includes(idOrName));
    if (!found) throw new Refusal(status, `Snapshot ${idOrName} not found`);
    return found;
  };
  const view = ({ id, labels, firewall, endedBy, request }) => ({
    ...firewall,
    autoDeleteInterval: request.autoDeleteInterval,
    id,
    labels,
    state: endedBy ? "destroying" : "started",
    toolboxProxyUrl: `${api.url}/toolbox`,
  });
  function firewallOf({ networkBlockAll = false, networkAllowList, domainAllowList }) {
    if (networkAllowList && domainAllowList) throw new Refusal(400, "The two lists are mutually exclusive");
    return api.ignoresPolicy ? OPEN : { networkBlockAll, networkAllowList, domainAllowList };
  }

  const routes = {
    "GET /api/object-storage/push-access": () => ({
      ...{ accessKey: "id", secret: "secret", sessionToken: "token", region: "us-east-1" },
      ...{ storageUrl: `${api.url}/s3`, bucket: "builds", organizationId: "org" },
    }),
    "PUT /s3/builds/org/:hash/context.tar": async ({ params, headers, body }) => {
      if (!headers.authorization?.startsWith("AWS4-HMAC-SHA256 Credential=id/")) throw new Refusal(403, "Not signed");
      contexts.set(params.hash, await filesOfTar(body));
    },
    "POST /api/snapshots": ({ json: { name, buildInfo, ...size } }) => {
      if (snapshots.has(name)) throw new Refusal(409, `Snapshot with name "${name}" already exists`);
      const made = { id: randomUUID(), name, state: "building", size };
      snapshots.set(name, made);
      cloud.build({ dockerfile: buildInfo.dockerfileContent, files: contexts.get(buildInfo.contextHashes[0]) }).then(
        (image) => Object.assign(made, { state: "active", image: () => image }),
        ({ message }) => Object.assign(made, { state: "build_failed", errorReason: message }),
      );
      return made;
    },
    "GET /api/snapshots": () => ({ items: [...snapshots.values()], totalPages: 1 }),
    "GET /api/snapshots/:id": ({ params }) => snapshot(params.id),
    "POST /api/snapshots/:id/activate": ({ params }) => Object.assign(snapshot(params.id), { state: "active" }),
    "DELETE /api/snapshots/:id": ({ params }) => void snapshots.delete(snapshot(params.id).name),
    "POST /api/sandbox create": async ({ json: { labels, ...request } }) => {
      const { image, size } = snapshot(request.snapshot, 400);
      if (api.onlyEphemeral && request.autoDeleteInterval !== 0)
        throw new Refusal(400, "Non-ephemeral sandboxes are not permitted in this region");
      if (cloud.isFull()) throw new Refusal(400, "Total CPU limit exceeded. Maximum allowed: 10.");
      const lifetimeMs = 60_000 * (request.autoStopInterval ?? DEFAULTS.autoStopMinutes);
      const details = { request, size, idleMs: lifetimeMs, firewall: firewallOf(request) };
      return { ...view(await cloud.create({ ...details, image: image(), labels, lifetimeMs })), state: "creating" };
    },
    "GET /api/sandbox list": ({ query }) => {
      // Those that were deleted are still listed for a while.
      const wanted = Object.entries(JSON.parse(query.labels));
      const all = [...cloud.boxes.values()].filter(({ labels }) =>
        wanted.every(([key, value]) => labels[key] === value),
      );
      const [from, size] = [Number(query.cursor ?? 0), Math.max(DEFAULTS.pageSize, all.length >> 1)];
      return {
        items: all.slice(from, from + size).map(view),
        nextCursor: from + size < all.length ? `${from + size}` : null,
      };
    },
    "GET /api/sandbox/:id": ({ params }) => {
      const box = cloud.boxes.get(params.id);
      const isKept = box?.endedBy === "within" && box.request.autoDeleteInterval !== 0;
      return isKept ? { ...view(box), state: "stopped" } : view(live(params.id));
    },
    "POST /api/sandbox/:id/last-activity renew": ({ params }) => live(params.id).expireIn(live(params.id).idleMs),
    "POST /api/sandbox/:id/network-settings": ({ params, json }) =>
      view(Object.assign(live(params.id), { firewall: firewallOf(json) })),
    "DELETE /api/sandbox/:id destroy": ({ params }) => live(params.id).end(),

    "POST /toolbox/:id/process/execute run": async ({ params, json }) => {
      let result = "";
      const onOutput = (_, chunk) => {
        result += chunk;
      };
      const timeoutMs = 1000 * (json.timeout ?? DEFAULTS.commandSec);
      const { exitCode, timedOut } = await live(params.id, 502).exec(json.command, { timeoutMs, onOutput });
      if (timedOut) throw new Refusal(408, "command execution timeout");
      return { exitCode, result };
    },
    "POST /toolbox/:id/files/upload-v2 put": async ({ params, query, form }) => {
      await live(params.id, 502).write(query.path, Buffer.from(await (await form()).get("file").arrayBuffer()));
      return { path: query.path };
    },
    "GET /toolbox/:id/files/download get": ({ params, query }) => live(params.id, 502).read(query.path),
  };

  const api = await serveApi(routes, {
    authorize({ path, headers }) {
      if (!path.startsWith("/s3/") && headers.authorization !== `Bearer ${DUMMY_KEY}`)
        throw new Refusal(401, "Invalid credentials");
    },
  });
  return Object.assign(api, {
    env: { DAYTONA_API_KEY: DUMMY_KEY, DAYTONA_API_URL: `${api.url}/api` },
    keyVariable: "DAYTONA_API_KEY",
    ignoresPolicy: false,
    snapshots,
  });
}
