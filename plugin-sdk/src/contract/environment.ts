import type { Mount } from "../formats/job-config.ts";
import type { NetworkMode } from "../formats/task.ts";
import type { Provider, ProviderContext } from "./provider.ts";
import type { Enforcement, NetworkPolicy, OutputSink, Sandbox } from "./sandbox.ts";
import type { Task } from "./task.ts";

/** Where a sandbox's files come from. Tasks with equal `key`s share one image. */
export type ImageSource = { key: string } & (
  | { type: "prebuilt"; reference: string }
  /** `key` is a hex digest of the context's contents. `rebuild` (`--force-build`) asks for a build even if one is cached. */
  | { type: "dockerfile"; contextDir: string; rebuild: boolean }
  /** The task names no image, so it runs only where the environment supplies one. */
  | { type: "none" }
);

export interface Image {
  /** Identifies the contents; the lock pins it. */
  digest: string;
  /** As OCI writes it, such as `linux/amd64`. */
  platform: string;
  /** `built` images cannot be had again exactly. `host` means that the host's own programs stand in for the image. */
  origin: "prebuilt" | "built" | "directory" | "host";
  /** Whether an absolute path exists in the image, links followed. Packs use it to find the C library. */
  hasFile(path: string, signal: AbortSignal): Promise<boolean>;
}

/** A read-only folder that is built once on the host and shared by many sandboxes, such as an agent's CLI. */
export interface Pack {
  name: string;
  /** `sha256:` and the hash of its contents. */
  digest: string;
  hostDir: string;
  /** Where the sandbox sees it. */
  path: string;
}

/** What a task with no `storage_mb` may write before a full disk counts as its doing. */
export const DEFAULT_STORAGE_MB = 10_240;

export interface Resource {
  amount: number;
  /** Already checked against the environment's capabilities. Apply nothing for `unenforced`. */
  enforcement: Enforcement;
}

/** What a task needs of its sandbox, with the run's overrides applied. */
export interface SandboxSpec {
  task: Task;
  image: ImageSource;
  /**
   * The policy at the start, and the others that `setNetwork` may ask for later. `declared` is false when the task is
   * public only because that is the default.
   */
  network: NetworkPolicy & { declared: boolean; later?: readonly NetworkPolicy[] };
  /**
   * Present when the task or the run has Compose files: absolute paths, in the order in which they are laid over a
   * `main` service made from `image`. That is of type `none` when the files define `main` themselves.
   */
  compose?: { projectDir: string; files: readonly string[] };
  /** The run's mounts for the main service. A bind's source is absolute. */
  mounts?: readonly Mount[];
  /** Whether `snapshot` will be called. */
  snapshots?: boolean;
  resources: { cpus?: Resource; memoryMb?: Resource; storageMb?: Resource };
  gpus: number;
  /** The users that the task names for its phases. */
  users: readonly string[];
  /** Overrides the image's working directory. It is created if missing. */
  workdir: string | undefined;
  /** Laid over the image's variables. May hold secrets: keep it off command lines and out of files. */
  env: Readonly<Record<string, string>>;
}

/** Marks all that a sandbox is made of, so that it can be found after its runner was killed. */
export interface SandboxOwner {
  jobId: string;
  /** Opaque; see `currentRunner`. */
  runner: string;
}

export interface Leftover extends SandboxOwner {
  /** For people, such as `container 3f2a9c`. */
  description: string;
  /** Left on purpose, by `stop({ keep: true })`. Only `cache clean` removes these. */
  kept?: boolean;
  remove(): Promise<void>;
}

/** What a manifest's `supports` may list. `limits` means that CPU and memory can be limited or reserved. */
export type Feature =
  | "dockerfile"
  | "compose"
  | "no-network"
  | "allowlist"
  | "changing-network"
  | "gpus"
  | "users"
  | "mounts"
  | "snapshots"
  | "limits";

/** One thing that `harbor doctor` looked at. */
export interface Finding {
  /** Such as "credentials". */
  subject: string;
  /** `warning`: only some tasks are affected. */
  status: "ok" | "warning" | "failed";
  detail: string;
  remedy?: string;
}

export interface EnvironmentCapabilities {
  networkModes: readonly NetworkMode[];
  /** Whether the policy can change while a sandbox runs. */
  changesNetwork?: boolean;
  compose?: boolean;
  mounts?: readonly Mount["type"][];
  snapshots?: boolean;
  gpus: boolean;
  /** Whether commands can run as users other than root. */
  users: boolean;
  /** The ways in which each amount can be enforced. The first is what the `auto` policy uses. */
  resources: Record<keyof SandboxSpec["resources"], readonly Exclude<Enforcement, "unenforced">[]>;
  /** How to gain a missing capability; added to the refusal. */
  remedies?: Partial<Record<Exclude<keyof EnvironmentCapabilities, "remedies">, string>>;
}

export interface PrepareRequest {
  spec: SandboxSpec;
  /** The digest that a resumed job used before. Prefer that image to whatever the name means now. */
  pinnedDigest: string | undefined;
  /** Wrap each build or pull in it: it bounds how many run at once, and stops the clock while one waits. */
  inBuildSlot<T>(work: () => Promise<T>): Promise<T>;
  /** As for `start`, where preparing needs a sandbox's worth of room. */
  whileQueued?<T>(wait: () => Promise<T>): Promise<T>;
  /** Takes the build's output. */
  output: OutputSink;
  signal: AbortSignal;
}

export interface StartRequest<PreparedImage extends Image = Image> {
  spec: SandboxSpec;
  image: PreparedImage;
  packs: readonly Pack[];
  owner: SandboxOwner;
  /** Wrap each wait for a slot, a quota or a scheduler in it: it stops the clock meanwhile. */
  whileQueued<T>(wait: () => Promise<T>): Promise<T>;
  /** Whether the trial keeps another sandbox meanwhile. If so, waiting for room that only such trials hold would never end. */
  holdsAnother?: boolean;
  /** Tell it of each name or address that the network policy refused, such as `example.com:443`. */
  onRefusal?(destination: string): void;
  /** When it aborts, remove whatever was half made, then reject. */
  signal: AbortSignal;
}

/**
 * A place to run sandboxes. Deadlines, retries, sharing one `prepare` among trials and the capability checks are
 * Harbor's. Throw a `TrialFailure` to say whether a fault is transient or should stop the job.
 */
export interface Environment<PreparedImage extends Image = Image> {
  capabilities: EnvironmentCapabilities;
  /** Further reasons, each with its remedy, why this environment cannot run the task. Called before any trial. */
  refusals?(spec: SandboxSpec): readonly string[] | Promise<readonly string[]>;
  /** Replaces `spec.image.key` where the image depends on more than its source. */
  imageKey?(spec: SandboxSpec): string;
  /** Builds, pulls or finds the image. */
  prepare(request: PrepareRequest): Promise<PreparedImage>;
  /** For `harbor job prefetch`: downloads whatever else `start` would, so that it then needs no network. */
  prefetch?(request: Pick<StartRequest<PreparedImage>, "spec" | "image" | "signal">): Promise<unknown>;
  start(request: StartRequest<PreparedImage>): Promise<Sandbox>;
  /** Everything that any runner's sandboxes hold here, live ones included. Harbor decides which to remove. */
  leftovers(): Promise<Leftover[]>;
  /** For `harbor doctor`: what `create` leaves unchecked, such as credentials, permissions and room. Starts nothing. */
  checkup?(signal: AbortSignal): Promise<readonly Finding[]>;
  /** What it has cached outside `cacheDir`, and made itself. `remove` resolves false for something still in use. */
  cached?(): Promise<{ description: string; remove(): Promise<boolean> }[]>;
}

/** `create` throws a `HarborError` with the code `ENVIRONMENT_UNAVAILABLE`, quickly, if it cannot work on this machine. */
export function defineEnvironment<PreparedImage extends Image, Options = Record<string, never>>(
  provider: Provider<Environment<PreparedImage>, ProviderContext, Options>,
) {
  return provider;
}
