import type { Diagnosis, NetworkPolicy, Resource, SandboxSpec } from "@harbor/plugin-sdk";
import { type CreateRequest, type Instance, splitEntries, type Vendor } from "@harbor/plugin-sdk/hosted";
import type { Sandbox } from "modal";
import { type Account, classify, KEY_REMEDY } from "./account.ts";
import { modalImages } from "./images.ts";
import type { ModalOptions } from "./options.ts";

/** What Modal reserves when it is asked for nothing. */
const LEAST = { cpus: 0.125, memoryMb: 128 };
const IDLE = ["/bin/sh", "-c", "while :; do sleep 3600 || sleep 1; done"];

/** Modal's `GenericStatus`, which `Sandbox.poll` blurs into an exit status. */
const OUTSIDE_ENDS: Record<number, string> = {
  3: "was terminated from outside",
  4: "reached sandbox_timeout_secs",
  5: "could not be set up",
  6: "met a fault of Modal's",
};
const EVICTED_OVER_MEMORY_REQUEST = 8;
const FIRST_GENERATION_ID = /^sb-[0-9A-Za-z]{22}$/;

function allowlists({ mode, allowedHosts }: NetworkPolicy) {
  const entries = { public: ["*", "0.0.0.0/0"], allowlist: allowedHosts, "no-network": [] }[mode];
  const { names, ranges } = splitEntries(entries);
  return { outboundDomainAllowlist: names, outboundCidrAllowlist: ranges };
}

/** Only a sandbox that starts with allowlists can have its policy changed. */
function firewall(network: CreateRequest["network"]) {
  if (network.mode === "allowlist" || network.later?.length) return allowlists(network);
  return { blockNetwork: network.mode === "no-network" };
}

/** What to reserve, and the ceiling. */
function bounds(resource: Resource | undefined, least: number) {
  if (!resource || resource.enforcement === "unenforced") return [];
  const { amount, enforcement } = resource;
  return [enforcement === "limit" ? Math.min(least, amount) : amount, enforcement === "request" ? undefined : amount];
}

function machine({ resources, gpus, task }: SandboxSpec) {
  const [cpu, cpuLimit] = bounds(resources.cpus, LEAST.cpus);
  const [memoryMiB, memoryLimitMiB] = bounds(resources.memoryMb, LEAST.memoryMb);
  const gpu = gpus > 0 ? `${task.definition.environment.gpu_types?.[0] ?? "any"}:${gpus}` : undefined;
  return { cpu, cpuLimit, memoryMiB, memoryLimitMiB, gpu };
}

export function modalVendor(account: Account, options: ModalOptions): Vendor {
  const { client, app } = account;
  const timeoutMs = 1000 * options.sandbox_timeout_secs;
  /** Each has a connection of its own, which would keep the process alive. */
  const attached = new Map<string, Sandbox>();

  function instance(sandbox: Sandbox): Instance {
    attached.set(sandbox.sandboxId, sandbox);
    const start = (...args: string[]) => sandbox.exec(["/bin/sh", "-c", ...args], { mode: "binary", stderr: "ignore" });
    const run = async (command: string) => Buffer.from(await (await start(command)).stdout.readBytes()).toString();

    return {
      id: sandbox.sandboxId,
      run,
      async put(path, content) {
        const writer = await start('PATH=/usr/bin:/bin; cat >"$0"', path);
        await writer.stdin.writeBytes(content);
        await writer.stdin.close();
        if ((await writer.wait()) !== 0) throw new Error(`${path} could not be written.`);
      },
      get: async (path) => (await start('PATH=/usr/bin:/bin; cat "$0"', path)).stdout as AsyncIterable<Uint8Array>,
      // A sandbox is idle while it runs no command.
      renew: async () => void (await run(":")),
      setNetwork: (policy) => sandbox.updateNetworkPolicy(allowlists(policy)),
      async diagnose(): Promise<Diagnosis> {
        const wait = FIRST_GENERATION_ID.test(sandbox.sandboxId) ? "sandboxWait" : "sandboxWaitV2";
        const { result } = await client.cpClient[wait]({ sandboxId: sandbox.sandboxId, timeout: 0 });
        if (!result?.status) return { state: "running", outOfMemory: false };
        const { status, exitcode, exception } = result;
        const outOfMemory = Number(status) === EVICTED_OVER_MEMORY_REQUEST || /memory|\bOOM/i.test(exception);
        const outside = outOfMemory ? undefined : OUTSIDE_ENDS[status];
        const detail = `The sandbox ${outside ?? `ended with status ${exitcode}`}. ${exception}`.trim();
        return { state: outside ? "lost" : "exited", outOfMemory, detail };
      },
    };
  }

  return {
    title: "Modal",
    keyRemedy: KEY_REMEDY,
    network: {
      modes: ["public", "no-network", "allowlist"],
      entries: ["hostnames", "wildcards", "IPv4 addresses", "IPv4 ranges"],
      changes: true,
    },
    resources: { cpus: ["guarantee", "limit", "request"], memoryMb: ["request", "limit", "guarantee"], storageMb: [] },
    gpus: true,
    refusals: ({ gpus }) =>
      gpus > 0 && options.modal_vm_runtime ? ["Modal's VMs have no GPUs. Leave out modal_vm_runtime."] : [],
    images: modalImages(account, options.registry_secret),
    docker: { image: options.dind_image },
    async create({ name, labels, image, network, forDocker, leaseSec, spec }) {
      const mounts = Object.entries(options.volumes).map(async ([path, id]) => [
        path,
        await client.volumes.fromName(id),
      ]);
      const volumes = Object.fromEntries(await Promise.all(mounts));
      const sandbox = await client.sandboxes.create(await app(), await client.images.fromId(image), {
        ...machine(spec),
        ...firewall(network),
        name,
        tags: { ...options.labels, ...labels },
        command: IDLE,
        timeoutMs,
        idleTimeoutMs: 1000 * leaseSec,
        runtime: (options.modal_vm_runtime ?? forDocker) ? "vm" : undefined,
        regions: options.region ? [options.region] : undefined,
        secrets: await Promise.all(options.secrets.map((secret) => client.secrets.fromName(secret))),
        volumes,
      });
      return instance(sandbox);
    },
    async list([key, value]) {
      const found = [];
      for await (const sandbox of client.sandboxes.list({ appId: (await app()).appId, tags: { [key]: value } }))
        found.push({ id: sandbox.sandboxId, labels: await sandbox.getTags() });
      return found;
    },
    async destroy(id) {
      await (await client.sandboxes.fromId(id)).terminate();
      attached.get(id)?.detach();
      attached.delete(id);
    },
    classify,
    close() {
      for (const sandbox of attached.values()) sandbox.detach();
      client.close();
    },
  };
}
