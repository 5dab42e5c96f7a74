import { createHash } from "node:crypto";
import type { Diagnosis, NetworkPolicy } from "@harbor/plugin-sdk";
import { faultOfStatus, type Instance, persist, pollUntil, splitEntries, type Vendor } from "@harbor/plugin-sdk/hosted";
import { APIError, Runloop, toFile } from "@runloop/api-client";
import { blueprints } from "./blueprints.ts";
import { launchSize, sizeRefusals } from "./size.ts";

const QUEUED = ["scheduled", "queued"] as const;
const BOOTING = ["provisioning", "initializing"] as const;
const isAmong = (statuses: readonly string[], status: string) => statuses.includes(status);

const classify: Vendor["classify"] = (error) =>
  error instanceof APIError ? faultOfStatus(error.status, error.headers?.["retry-after"]) : { kind: "passing" };

export function runloopVendor(bearerToken: string, baseURL: string | undefined): Omit<Vendor, "keyRemedy"> {
  // Its own retries would repeat a POST.
  const client = new Runloop({ bearerToken, baseURL: baseURL ?? null, maxRetries: 0, http2: false, timeout: 600_000 });
  const { devboxes, networkPolicies } = client;

  /** Policies are objects of the account's. One is shared by all devboxes with the same rules. */
  async function policyId({ mode, allowedHosts }: NetworkPolicy, signal: AbortSignal) {
    const { names, ranges } = splitEntries(mode === "allowlist" ? [...allowedHosts].sort() : []);
    const rules = {
      allow_all: mode === "public",
      allowed_hostnames: names,
      allowed_cidrs: ranges.map((cidr) => ({ cidr })),
    };
    const name = `harbor-${createHash("sha256").update(JSON.stringify(rules)).digest("hex").slice(0, 32)}`;
    const find = async () => {
      for await (const policy of networkPolicies.list({ name }, { signal })) if (policy.name === name) return policy.id;
      return undefined;
    };
    const make = async () => (await networkPolicies.create({ name, ...rules }, { signal })).id;
    // Another trial may have made it meanwhile.
    return (await find()) ?? make().catch(async (error) => (await find()) ?? Promise.reject(error));
  }

  function instance(id: string): Instance {
    const leaves = (statuses: readonly string[], signal: AbortSignal) =>
      pollUntil(async () => {
        const devbox = await persist({ classify }, (signal) => devboxes.retrieve(id, { signal }), signal);
        return isAmong(statuses, devbox.status) ? undefined : devbox;
      }, signal);

    return {
      id,
      async ready({ whileQueued, signal }) {
        let devbox = await leaves(BOOTING, signal);
        if (isAmong(QUEUED, devbox.status)) {
          await whileQueued(() => leaves(QUEUED, signal));
          devbox = await leaves(BOOTING, signal);
        }
        if (devbox.status !== "running")
          throw new Error(`The devbox ended: ${devbox.failure_reason ?? devbox.status}.`);
      },
      async run(command, signal) {
        const { status, stdout } = await devboxes.execute(id, { command }, { signal });
        if (status !== "completed") throw new Error("The devbox did not answer in time.");
        return stdout ?? "";
      },
      put: async (path, content, signal) =>
        void (await devboxes.uploadFile(id, { path, file: await toFile(content, "file") }, { signal })),
      get: async (path, signal) =>
        (await devboxes.downloadFile(id, { path }, { signal })).body as unknown as AsyncIterable<Uint8Array>,
      renew: async (signal) => void (await devboxes.keepAlive(id, { signal })),
      async diagnose(signal): Promise<Diagnosis> {
        const { status, failure_reason, shutdown_reason } = await devboxes.retrieve(id, { signal });
        if (status === "running") return { state: "running", outOfMemory: false };
        // Each kind of failure is one that a process inside can bring about.
        const fromWithin = status === "failure" || shutdown_reason === "entrypoint_exit";
        return {
          state: fromWithin ? "exited" : "lost",
          outOfMemory: failure_reason === "out_of_memory",
          detail: `Runloop says: ${failure_reason ?? shutdown_reason ?? status}.`,
        };
      },
    };
  }

  return {
    title: "Runloop",
    network: {
      modes: ["public", "no-network", "allowlist"],
      entries: ["hostnames", "wildcards", "IPv4 addresses", "IPv4 ranges"],
      changes: false,
    },
    resources: { cpus: ["request"], memoryMb: ["request"], storageMb: ["request"] },
    refusals: sizeRefusals,
    images: blueprints(client, { classify }),
    async create({ name, labels, image, size, network, leaseSec }, signal) {
      const launch_parameters = {
        ...launchSize(size),
        user_parameters: { username: "root", uid: 0 },
        network_policy_id: network.mode === "public" ? null : await policyId(network, signal),
        // This replaces the fixed lifetime of an hour.
        lifecycle: { after_idle: { idle_time_seconds: leaseSec, on_idle: "shutdown" as const } },
      };
      const wanted = { name, blueprint_id: image, metadata: labels, launch_parameters };
      return instance((await devboxes.create(wanted, { signal })).id);
    },
    async list(_, signal) {
      // It cannot filter by label, and with no status it lists every devbox that ever was. This order misses none that boots meanwhile.
      const found = new Map<string, Record<string, string>>();
      for (const status of [...QUEUED, ...BOOTING, "running"] as const)
        for await (const { id, metadata } of devboxes.list({ status }, { signal })) found.set(id, metadata);
      return [...found].map(([id, labels]) => ({ id, labels }));
    },
    destroy: async (id, signal) => void (await devboxes.shutdown(id, { force: "true" }, { signal })),
    classify,
  };
}
