// Runloop's API, as @runloop/api-client describes it.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { DUMMY_KEY, Refusal, serveApi } from "../../../test/support/hosted/api.ts";
import { filesOfTar } from "../../../test/support/hosted/cloud.ts";

const DEFAULTS = { lines: 100, waitSec: 25, lifetimeSec: 3600, pageSize: 2 };
const SHUTDOWN_REASONS = { api: "api_shutdown", expiry: "idle" };

function page(key, items, { starting_after }) {
  const rest = items.slice(items.findIndex(({ id }) => id === starting_after) + 1);
  return { [key]: rest.slice(0, DEFAULTS.pageSize), has_more: rest.length > DEFAULTS.pageSize };
}

function checkSize({
  resource_size_request,
  custom_cpu_cores: cores,
  custom_gb_memory: gb,
  custom_disk_size: disk = 2,
}) {
  const fits = ([0.5, 1].includes(cores) || cores % 2 === 0) && (gb === 1 || gb % 2 === 0) && disk % 2 === 0;
  if (resource_size_request && !(fits && gb >= 2 * cores && gb <= 8 * cores)) throw new Refusal(400, "Invalid size");
}

export async function runloopStandIn(cloud) {
  const [blueprints, objects, policies] = [new Map(), new Map(), []];
  const found = (map, id) => map.get(id) ?? raise(new Refusal(404, `No such id: ${id}`));
  const raise = (error) => {
    throw error;
  };
  const running = ({ id }) =>
    found(cloud.boxes, id).endedBy ? raise(new Refusal(400, "Devbox is not running")) : cloud.boxes.get(id);
  const idleMs = ({ lifecycle }) => 1000 * (lifecycle?.after_idle.idle_time_seconds ?? 0);
  const view = ({ id, labels, endedBy, queuedFor }) => ({
    id,
    metadata: labels,
    status: !endedBy ? (queuedFor > 0 ? "queued" : "running") : endedBy in SHUTDOWN_REASONS ? "shutdown" : "failure",
    shutdown_reason: SHUTDOWN_REASONS[endedBy],
    failure_reason: endedBy in SHUTDOWN_REASONS ? undefined : endedBy,
  });

  const routes = {
    "POST /v1/objects": ({ json }) => {
      const id = randomUUID();
      return { ...json, id, upload_url: `${api.url}/storage/${id}` };
    },
    "PUT /storage/:id": async ({ params, body }) => void objects.set(params.id, await filesOfTar(body)),
    "POST /v1/objects/:id/complete": ({ params }) => found(objects, params.id) && params,
    "POST /v1/blueprints": ({ json: { name, dockerfile, build_context } }) => {
      const blueprint = {
        id: randomUUID(),
        name,
        state: "created",
        status: "building",
        create_time_ms: Date.now(),
        logs: [],
      };
      blueprints.set(blueprint.id, blueprint);
      cloud.build({ dockerfile, files: objects.get(build_context?.object_id) }).then(
        (image) => Object.assign(blueprint, { status: "build_complete", image: () => image }),
        ({ message }) =>
          Object.assign(blueprint, { status: "failed", failure_reason: "build_failed", logs: [{ message }] }),
      );
      return blueprint;
    },
    "GET /v1/blueprints": ({ query }) =>
      page(
        "blueprints",
        [...blueprints.values()].filter(({ name }) => name.includes(query.name ?? "")),
        query,
      ),
    "GET /v1/blueprints/:id": ({ params }) => found(blueprints, params.id),
    "GET /v1/blueprints/:id/logs": ({ params }) => found(blueprints, params.id),
    "POST /v1/blueprints/:id/delete": ({ params }) => Object.assign(found(blueprints, params.id), { state: "deleted" }),
    "GET /v1/network-policies": ({ query }) =>
      page(
        "network_policies",
        policies.filter(({ name }) => name === query.name),
        query,
      ),
    "POST /v1/network-policies": ({ json }) => {
      if (policies.some(({ name }) => name === json.name)) throw new Refusal(409, "The name is taken");
      policies.push({ ...json, id: randomUUID() });
      return policies.at(-1);
    },
    "POST /v1/devboxes create": async ({ json: { blueprint_id, metadata, launch_parameters: launch, ...rest } }) => {
      checkSize(launch);
      if (cloud.isFull()) throw new Refusal(429, "Too many running devboxes");
      const box = await cloud.create({
        ...rest,
        image: found(blueprints, blueprint_id).image(),
        labels: metadata,
        lifetimeMs: idleMs(launch) || 1000 * (launch.keep_alive_time_seconds ?? DEFAULTS.lifetimeSec),
        uid: launch.user_parameters?.uid ?? 1000,
        launch,
        policy: policies.find(({ id }) => id === launch.network_policy_id),
        queuedFor: api.queueLength,
      });
      return { ...view(box), status: "provisioning" };
    },
    "GET /v1/devboxes list": ({ query }) => {
      // A cursor still works after its devbox has ended.
      const all = [...cloud.boxes.values()].map(view);
      return page(
        "devboxes",
        all.filter(({ id, status }) => status === query.status || id === query.starting_after),
        query,
      );
    },
    "GET /v1/devboxes/:id": ({ params }) => {
      const box = found(cloud.boxes, params.id);
      box.queuedFor--;
      return view(box);
    },
    "POST /v1/devboxes/:id/execute run": async ({ params, json, query }) => {
      const box = running(params);
      const waited = sleep(1000 * (json.optimistic_timeout ?? DEFAULTS.waitSec), undefined, { ref: false });
      const result = await Promise.race([box.exec(json.command, { uid: box.uid }), waited]);
      if (!result) return { status: "running" };
      const lines = result.stdout.split(/(?<=\n)/);
      const kept = lines.slice(-(query.last_n ?? DEFAULTS.lines));
      return {
        status: "completed",
        exit_status: result.exitCode,
        stdout: kept.join(""),
        stdout_truncated: kept.length < lines.length,
      };
    },
    "POST /v1/devboxes/:id/upload_file put": async ({ params, form }) => {
      const [box, fields] = [running(params), await form()];
      await box.write(fields.get("path"), Buffer.from(await fields.get("file").arrayBuffer()), box.uid);
      return {};
    },
    "POST /v1/devboxes/:id/download_file get": ({ params, json }) => running(params).read(json.path),
    "POST /v1/devboxes/:id/keep_alive renew": ({ params }) => {
      const box = running(params);
      if (idleMs(box.launch)) box.expireIn(idleMs(box.launch));
      return {};
    },
    "POST /v1/devboxes/:id/shutdown destroy": async ({ params }) => {
      const box = found(cloud.boxes, params.id);
      await box.end();
      return view(box);
    },
  };

  const api = await serveApi(routes, {
    authorize({ path, headers }) {
      if (path.startsWith("/v1/") && headers.authorization !== `Bearer ${DUMMY_KEY}`)
        throw new Refusal(401, "Invalid API key");
    },
  });
  return Object.assign(api, {
    env: { RUNLOOP_API_KEY: DUMMY_KEY, RUNLOOP_BASE_URL: api.url },
    keyVariable: "RUNLOOP_API_KEY",
    /** How many times a new devbox is asked after before it leaves the queue. */
    queueLength: 0,
  });
}
