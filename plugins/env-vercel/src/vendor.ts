import { randomUUID } from "node:crypto";
import { type Diagnosis, type NetworkPolicy, quote } from "@harbor/plugin-sdk";
import { faultOfStatus, type Instance, readyMadeImages, type Size, type Vendor } from "@harbor/plugin-sdk/hosted";
import { APIError, Sandbox } from "@vercel/sandbox";
import { type Account, KEY_REMEDY, Unrepeated } from "./account.ts";
import type { VercelOptions } from "./options.ts";

const LIVE = ["pending", "running"];

const classify: Vendor["classify"] = (error) => {
  const response = error instanceof APIError || error instanceof Unrepeated ? error.response : undefined;
  if (response?.status === 403) return { kind: "key" };
  // A good status with an error means that the reply was cut short.
  return faultOfStatus(response?.ok ? undefined : response?.status, response?.headers.get("retry-after"));
};

/** One, or an even number, with 2 GiB each. */
function vcpusFor({ cpus = 0, memoryMb = 0 }: Size) {
  const wanted = Math.max(cpus, memoryMb / 2048);
  return wanted <= 1 ? Math.ceil(wanted) : 2 * Math.ceil(wanted / 2);
}

function firewall({ mode, allowedHosts }: NetworkPolicy) {
  if (mode === "public") return "allow-all";
  return mode === "allowlist" && allowedHosts.length > 0 ? { allow: [...allowedHosts] } : "deny-all";
}

export function vercelVendor(account: Account, options: VercelOptions): Vendor {
  const lifetimeMs = 1000 * options.sandbox_lifetime_seconds;
  const taskImage = options.task_image ?? options.image;
  const find = (name: string, signal: AbortSignal) => Sandbox.get({ ...account, name, resume: false, signal });

  function instance(sandbox: Sandbox, leaseMs: number): Instance {
    // The sandbox's own methods would boot it afresh if it had stopped.
    const session = sandbox.currentSession();
    const bornAt = Date.now();
    const asRoot = (command: string, signal: AbortSignal) =>
      session.runCommand({ cmd: "/bin/sh", args: ["-c", command], sudo: true, signal });
    async function succeed(command: string, signal: AbortSignal) {
      const finished = await asRoot(command, signal);
      if (finished.exitCode !== 0) throw new Error(`A file could not be moved. ${await finished.stderr()}`);
      return finished.stdout();
    }

    return {
      id: sandbox.name,
      run: async (command, signal) => (await asRoot(command, signal)).stdout(),
      // Vercel's calls for files act as the image's user, who cannot enter root's folder.
      async put(path, content, signal) {
        const staged = `/tmp/.harbor-${randomUUID()}`;
        await session.writeFiles([{ path: staged, content, mode: 0o600 }], { signal });
        await succeed(`/bin/mv ${staged} ${quote(path)} || [ -e ${quote(path)} ]`, signal);
      },
      get: async (path, signal) => Buffer.from(await succeed(`base64 <${quote(path)}`, signal), "base64"),
      async renew(signal) {
        const shortMs = Math.min(lifetimeMs, Date.now() - bornAt + leaseMs) - session.timeout;
        if (shortMs >= 1000) await session.extendTimeout(shortMs, { signal });
      },
      setNetwork: (policy, signal) => session.update({ networkPolicy: firewall(policy) }, { signal }),
      async diagnose(signal): Promise<Diagnosis> {
        const {
          status,
          timeout,
          createdAt,
          stoppedAt = new Date(),
        } = (await find(sandbox.name, signal)).currentSession();
        if (LIVE.includes(status)) return { state: "running", outOfMemory: false };
        if (+stoppedAt - +createdAt < timeout)
          return { state: "exited", outOfMemory: false, detail: `Vercel says: ${status}.` };
        const detail = `The sandbox expired after ${Math.round(timeout / 60_000)} minutes. A Vercel plan may allow no more.`;
        return { state: "lost", outOfMemory: false, detail };
      },
    };
  }

  return {
    title: "Vercel",
    keyRemedy: KEY_REMEDY,
    network: { modes: ["public", "no-network", "allowlist"], entries: ["hostnames", "wildcards"], changes: true },
    resources: { cpus: ["request"], memoryMb: ["request"], storageMb: ["request"] },
    refusals: (size) =>
      vcpusFor(size) > 32 || (size.storageMb ?? 0) > 32 * 1024
        ? ["A Vercel sandbox has at most 32 CPUs, 64 GiB of memory and 32 GiB of disk. Use the --override flags."]
        : [],
    images: taskImage
      ? readyMadeImages(({ task }) => taskImage.replaceAll("{name}", task.name.replace(/.*\//, "")))
      : undefined,
    docker: { image: options.host_image, isReady: true, setup: options.host_bootstrap },
    async create({ name, labels, image, size, network, leaseSec }, signal) {
      const vcpus = vcpusFor(size);
      const sandbox = await Sandbox.create({
        ...account,
        name,
        image,
        tags: labels,
        persistent: false,
        timeout: Math.min(lifetimeMs, 1000 * leaseSec),
        resources: vcpus ? { vcpus } : undefined,
        ports: options.ports,
        networkPolicy: firewall(network),
        signal,
      });
      return instance(sandbox, 1000 * leaseSec);
    },
    async list([key, value], signal) {
      // The SDK's types want one literal key.
      const tag = { [key]: value } as { key: string };
      const found = [];
      for await (const { name, status, tags = {} } of await Sandbox.list({ ...account, tags: tag, signal }))
        if (LIVE.includes(status)) found.push({ id: name, labels: tags });
      return found;
    },
    async destroy(name, signal) {
      const sandbox = await find(name, signal);
      if (LIVE.includes(sandbox.status)) await sandbox.stop({ signal });
      await sandbox.delete({ signal });
    },
    classify,
  };
}
