import { createHash } from "node:crypto";
import { join } from "node:path";
import Docker from "dockerode";
import { acquireLock, HarborError, messageOf, type ProviderContext, removeAbandonedLocks, z } from "../../index.ts";
import type { Credentials, Variables } from "../images/index.ts";
import type { Transport } from "./transport.ts";

/** Where an engine that imitates Docker needs something else. */
export interface Dialect {
  /** Gives a container a route out and none to the others, in the place of Harbor's own bridge. */
  publicNetworkMode?: string;
  /** Asks `top` for a process's id, its parent, its session or group, its state and its command. */
  processColumns?: string;
  /** Whether a container cannot be kept without the one whose network it joined. */
  tiesJoinedContainers?: boolean;
  /** Whether a container was killed or stopped through the engine, in the place of following its events. */
  wasStopped?(id: string, signal: AbortSignal): Promise<boolean>;
}

export interface EngineSettings {
  dialect?: Dialect;
  credentials: Credentials;
  useBuildKit: boolean;
  /** Overrides the guess at whether the engine has GPUs. */
  gpus: boolean | undefined;
  keepContainers: boolean;
  /** No other trial shares its disk, so that is not watched. */
  servesOneTrial?: boolean;
  compose: {
    hostEnv: Variables;
    /** What a Compose process needs in order to reach this engine and the user's logins. */
    clientEnv: Variables;
    /** The host's variables that a task's Compose file may read. */
    sharedVariables: readonly string[];
    allowsHostAccess: boolean;
    /** The IPv4 range from which projects' networks take their subnets. */
    subnetPool: string;
  };
}

const infoSchema = z.object({
  DockerRootDir: z.string().nullish(),
  OperatingSystem: z.string().nullish(),
  OSType: z.string(),
  DriverStatus: z.array(z.array(z.string())).nullish(),
  Containerd: z.object({ Address: z.string().optional() }).nullish(),
  NCPU: z.number(),
  CpuCfsQuota: z.boolean().default(false),
  CgroupDriver: z.string().nullish(),
  MemoryLimit: z.boolean().default(false),
  DefaultRuntime: z.string().nullish(),
  Runtimes: z.record(z.string(), z.unknown()).nullish(),
  DiscoveredDevices: z.array(z.object({ ID: z.string() })).nullish(),
});

/** Where containers' own files are kept, if that is on this machine. */
export function storageDirOf(info: z.infer<typeof infoSchema>): string | undefined {
  // Its paths are those of a virtual machine.
  if (info.OperatingSystem === "Docker Desktop") return undefined;
  const usesSnapshotter = info.DriverStatus?.flat().includes("io.containerd.snapshotter.v1");
  // The system's containerd does not follow the engine's `data-root`.
  if (usesSnapshotter && info.Containerd?.Address === "/run/containerd/containerd.sock") return "/var/lib/containerd";
  return info.DockerRootDir ?? undefined;
}

/** What it takes to judge a task for an engine, which need not be running yet. */
export interface EngineFacts extends Pick<EngineSettings, "compose"> {
  endpoint: { local: boolean };
  info: { NCPU: number };
  warnOnce(message: string): void;
}

export type Engine = Awaited<ReturnType<typeof openEngine>>;

/** A client for one engine, with what the rest of this folder needs to know about it. */
export async function openEngine(transport: Transport, context: ProviderContext, settings: EngineSettings) {
  const { endpoint, agent, apiVersion } = transport;
  // Every field that dockerode would otherwise take from `process.env` is given. The agent does the connecting.
  const unset = { port: undefined, ca: undefined, cert: undefined, key: undefined, timeout: undefined };
  const options = { ...unset, agent, protocol: "http", host: "docker", pathPrefix: "/" } as const;
  const docker = new Docker({ ...options, version: `v${apiVersion}` });
  const [info, version] = await Promise.all([docker.info().then(infoSchema.parse), docker.version()]).catch((cause) => {
    agent.destroy();
    const message = `The engine at ${endpoint.name} does not describe itself: ${messageOf(cause)}`;
    throw new HarborError("ENVIRONMENT_UNAVAILABLE", message, { hint: "Restart the engine.", cause });
  });

  const warned = new Set<string>();
  removeAbandonedLocks(join(context.cacheDir, "docker"));
  return {
    ...transport,
    ...settings,
    docker,
    info,
    apiMinor: Number(apiVersion.split(".")[1]),
    storageDir: endpoint.local ? storageDirOf(info) : undefined,
    architecture: version.Arch,
    warnOnce(message: string) {
      if (!warned.has(message)) context.log.warn(message);
      warned.add(message);
    },
    /** Keeps this machine's runners from making the same thing on this engine at once. */
    lock(subject: string, signal: AbortSignal) {
      const name = createHash("sha256").update(`${endpoint.name}\n${subject}`).digest("hex");
      return acquireLock(join(context.cacheDir, "docker", `${name}.lock`), signal);
    },
  };
}
