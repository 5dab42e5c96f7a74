import {
  ConnectionConfig,
  type ConnectionConfigOptions,
  createDefaultAdapterFactory,
  DEFAULT_EGRESS_PORT,
  DEFAULT_ENTRYPOINT,
  DEFAULT_EXECD_PORT,
  SandboxApiException,
} from "@alibaba-group/opensandbox";
import { type Diagnosis, type NetworkPolicy, TrialFailure } from "@harbor/plugin-sdk";
import {
  faultOfStatus,
  type Instance,
  persist,
  pollUntil,
  readyMadeImages,
  type Vendor,
} from "@harbor/plugin-sdk/hosted";
import { fromMetadata, toMetadata } from "./metadata.ts";

// Servers differ in their names for states.
const BOOTING = ["Pending", "Creating", "Allocated"];
const REMOVED = ["Stopping", "Deleting", "Deleted"];

const classify: Vendor["classify"] = (error) =>
  faultOfStatus(error instanceof SandboxApiException ? error.statusCode : undefined);

function egressPolicy({ mode, allowedHosts }: NetworkPolicy) {
  const egress = (mode === "allowlist" ? allowedHosts : []).map((target) => ({ action: "allow" as const, target }));
  return mode === "public" ? undefined : { defaultAction: "deny" as const, egress };
}

export function openSandboxVendor(server: ConnectionConfigOptions): Vendor {
  // The SDK's adapters, without its `Sandbox`, which gives a request 30 s and reports each start to the server.
  const connectionConfig = new ConnectionConfig(server);
  // The SDK would send the server's key to each sandbox's daemon, where the agent is root.
  const inside = server.useServerProxy ? connectionConfig : new ConnectionConfig({ ...server, apiKey: "" });
  const adapters = createDefaultAdapterFactory();
  const lifecycleBaseUrl = connectionConfig.getBaseUrl();
  const { sandboxes } = adapters.createLifecycleStack({ connectionConfig, lifecycleBaseUrl });

  function instance(id: string, isRestricted: boolean, leaseSec: number): Instance {
    async function reach(port: number) {
      const { endpoint, headers } = await sandboxes.getSandboxEndpoint(id, port, server.useServerProxy);
      return { url: `${connectionConfig.protocol}://${endpoint}`, headers };
    }
    async function daemon() {
      const { url, headers } = await reach(DEFAULT_EXECD_PORT);
      return adapters.createExecdStack({ connectionConfig: inside, execdBaseUrl: url, endpointHeaders: headers });
    }

    /** A sidecar in the mode `dns` only withholds names, and lets through any connection to an address. */
    async function firewallMode(signal: AbortSignal) {
      const { url, headers } = await reach(DEFAULT_EGRESS_PORT);
      const reply = await fetch(`${url}/policy`, { headers: { ...inside.headers, ...headers }, signal });
      if (!reply.ok) throw new Error(`Its egress sidecar answered with HTTP ${reply.status}.`);
      const { enforcementMode = "unknown" } = (await reply.json()) as { enforcementMode?: string };
      return enforcementMode;
    }

    return {
      id,
      async ready({ signal }) {
        const { state, message } = await pollUntil(async () => {
          const { status } = await persist({ classify }, () => sandboxes.getSandbox(id), signal);
          return BOOTING.includes(status.state) ? undefined : status;
        }, signal);
        if (state !== "Running") throw new Error(`The sandbox ended: ${message ?? state}`);
        const mode = isRestricted && (await persist({ classify }, firewallMode, signal));
        if (!mode || mode === "dns+nft") return;
        const problem = `The server's egress mode is ${mode}, which does not enforce the task's network policy.`;
        const remedy = 'Set mode = "dns+nft" under [egress] in its config.';
        throw new TrialFailure("SandboxProviderError", `${problem} ${remedy}`, { blame: "outside" });
      },
      async run(command, signal) {
        const { logs } = await (await daemon()).commands.run(command, {}, undefined, signal);
        // Each event is a line, without its end.
        return logs.stdout.map(({ text }) => text).join("\n");
      },
      put: async (path, data) => (await daemon()).files.writeFiles([{ path, data, mode: 600 }]),
      get: async (path) => (await daemon()).files.readBytesStream(path),
      async renew() {
        const expiresAt = new Date(Date.now() + 1000 * leaseSec).toISOString();
        await sandboxes.renewSandboxExpiration(id, { expiresAt });
      },
      async diagnose(): Promise<Diagnosis> {
        const found = await sandboxes.getSandbox(id).catch((error) => {
          if (classify(error).kind !== "gone") throw error;
        });
        // The server keeps one that has ended from within until it expires.
        if (!found) return { state: "lost", outOfMemory: false, detail: "It was removed from outside, or expired." };
        const { state, reason, message } = found.status;
        if (state === "Running") return { state: "running", outOfMemory: false };
        const detail = `OpenSandbox says: ${message ?? reason ?? state}`;
        return { state: state.startsWith("Paus") ? "lost" : "exited", outOfMemory: reason === "OOMKilled", detail };
      },
    };
  }

  return {
    title: "OpenSandbox",
    keyRemedy: "Set OPEN_SANDBOX_API_KEY to the server's key.",
    network: { modes: ["public", "no-network", "allowlist"], entries: ["hostnames", "wildcards"], changes: false },
    resources: { cpus: ["limit"], memoryMb: ["limit"], storageMb: [] },
    gpus: true,
    images: readyMadeImages(({ image }) => (image.type === "prebuilt" ? image.reference : undefined)),
    async create({ labels, image, size: { cpus, memoryMb, gpus }, network, leaseSec }) {
      const { id } = await sandboxes.createSandbox({
        image: { uri: image },
        entrypoint: DEFAULT_ENTRYPOINT,
        timeout: leaseSec,
        resourceLimits: {
          ...(cpus && { cpu: `${Math.ceil(1000 * cpus)}m` }),
          ...(memoryMb && { memory: `${memoryMb}Mi` }),
          ...(gpus > 0 && { gpu: `${gpus}` }),
        },
        metadata: toMetadata(labels),
        networkPolicy: egressPolicy(network),
      });
      return instance(id, network.mode !== "public", leaseSec);
    },
    async list([key, value]) {
      const metadata = toMetadata({ [key]: value });
      const found = [];
      for (let page = 1, hasMore = true; hasMore; page++) {
        const { items, pagination } = await sandboxes.listSandboxes({ metadata, page, pageSize: 100 });
        found.push(...items.filter(({ status }) => !REMOVED.includes(status.state)));
        hasMore = pagination?.hasNextPage ?? false;
      }
      return found.map(({ id, metadata }) => ({ id, labels: fromMetadata(metadata) }));
    },
    async destroy(id) {
      await sandboxes.deleteSandbox(id);
    },
    classify,
  };
}
