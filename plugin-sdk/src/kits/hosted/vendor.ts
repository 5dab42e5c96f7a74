// What a hosted provider describes. Retries, deadlines and clean-up are the kit's, so turn off the SDK's own retries.
import type { Readable } from "node:stream";
import type { Environment, EnvironmentCapabilities, SandboxSpec, StartRequest } from "../../contract/environment.ts";
import type { Diagnosis, NetworkPolicy, UploadEntry } from "../../contract/sandbox.ts";

/** Three short requests, from which the kit derives all else. Each may be repeated, so none needs to be run just once. */
export interface Remote {
  /**
   * Runs a shell command line as root, and resolves with its stdout whatever its status; stderr may be mixed in. It
   * takes 20 s at most, prints a few lines and holds no secret. Processes that it detaches must live on.
   */
  run(command: string, signal: AbortSignal): Promise<string>;
  /** Writes a file of at most some 8 MiB, in a folder that exists and is root's alone. */
  put(path: string, content: Buffer, signal: AbortSignal): Promise<void>;
  /** Reads a file from that folder. A stream is better: the kit stops reading one that is longer than it should be. */
  get(path: string, signal: AbortSignal): Promise<Uint8Array | AsyncIterable<Uint8Array>>;
}

/** One sandbox at the vendor's. */
export interface Instance extends Remote {
  id: string;
  /** Waits for it to boot, where `create` does not. */
  ready?(wait: Pick<StartRequest, "whileQueued" | "signal">): Promise<void>;
  /** Moves its expiry to `leaseSec` from now. Without this, `create` must give it a lifetime that any trial fits in. */
  renew?(signal: AbortSignal): Promise<void>;
  /** With `network.changes`. Replaces the whole policy. */
  setNetwork?(policy: NetworkPolicy, signal: AbortSignal): Promise<void>;
  /** Asks the vendor's control plane, never the sandbox. `lost` only for an end that nothing inside can bring about. */
  diagnose(signal: AbortSignal): Promise<Diagnosis>;
}

/** Runs one line of shell code where the engine is, as a user who may use it. */
export type HostCommand = (
  script: string,
  streams: { stdin?: Readable; stdout(chunk: Buffer): void | Promise<void>; signal: AbortSignal },
) => Promise<unknown>;

/** A whole machine, for a vendor with no `images` that has a better way to Docker there than short requests. */
export interface DockerHost extends Omit<Instance, keyof Remote> {
  engine(
    signal: AbortSignal,
  ): Promise<{ engine: Pick<Environment, "refusals" | "prepare" | "start">; run: HostCommand; close(): void }>;
}

/** An amount is absent where the task names none, or it is not to be enforced. */
export interface Size {
  cpus?: number;
  memoryMb?: number;
  storageMb?: number;
  gpus: number;
}

export type Labels = Readonly<Record<string, string>>;

export interface CreateRequest {
  /** Unique to this attempt: at most 40 characters of `[a-z0-9-]`. */
  name: string;
  /** Four, for `list` to find. A value may be long and may hold `/`. */
  labels: Labels;
  /** What `images` gave, or `docker.image` as it is where there is no `images`. */
  image: string;
  size: Size;
  network: NetworkPolicy & { later?: readonly NetworkPolicy[] };
  /** Whether an engine will be started in it. */
  forDocker: boolean;
  /** It should end by itself this long after it was last renewed. */
  leaseSec: number;
  /** For whatever else the vendor can use, such as GPU types. Send none of its `env`. */
  spec: SandboxSpec;
}

export interface BuildRequest {
  /** A hash of all that goes into it: at most 40 characters of `[a-z0-9-]`, starting with `harbor-`. */
  name: string;
  /** The task's own, or `FROM reference`, and then steps that record the image's settings and change to root. */
  dockerfile: string;
  /** Set for a prebuilt image, so that a vendor with no builder can start from it directly. */
  reference: string | undefined;
  /** Absent for a prebuilt image. `entries` leaves out what `.dockerignore` names. */
  context: { dir: string; entries: UploadEntry[] } | undefined;
  size: Size;
  /** Use no cached layer. */
  rebuild: boolean;
  output(text: string): void;
  signal: AbortSignal;
}

export interface VendorImages {
  /** Whether CPU and memory belong to the image, and so to its name. */
  holdSize: boolean;
  /** What `create` takes for a finished image of that name. */
  find(name: string, signal: AbortSignal): Promise<string | undefined>;
  /** Resolves as `find` would afterwards. Throw `BuildFailure` for a build that ran and failed. */
  build(request: BuildRequest): Promise<string>;
  /** Why it cannot build this Dockerfile. The task then runs on `docker`, or is refused. */
  cannotBuild?(dockerfile: string): string | undefined;
  /** Whether its builder runs every step as root. An image's `USER` is then looked up in its registry. */
  ignoresUser?: boolean;
  /** The user's own ready-made image for a task, which is then not built. */
  given?(spec: SandboxSpec): string | undefined;
  /** Those whose names start with `harbor-`, for `harbor cache clean`. */
  list?(signal: AbortSignal): Promise<{ name: string; remove(): Promise<unknown> }[]>;
}

export class BuildFailure extends Error {}

/**
 * `key`: the credentials were refused. `quota`: no room for another sandbox until one ends. `rate`: too many requests.
 * `gone`: no such thing. `passing`: it may or may not have been done, and may work next time. `refused`: it never will.
 */
export interface Fault {
  kind: "key" | "quota" | "rate" | "gone" | "passing" | "refused";
  retryAfterMs?: number;
}

export type EntryKind = "hostnames" | "wildcards" | "IPv4 addresses" | "IPv4 ranges" | "IPv6 addresses" | "IPv6 ranges";

export interface Vendor {
  /** For people, such as `Runloop`. */
  title: string;
  /** What to do about a refused key. */
  keyRemedy: string;
  /** `linux/amd64` unless given. */
  platform?: string;
  network: {
    /** With `public` alone, a task that restricts its network runs on `docker`. */
    modes: EnvironmentCapabilities["networkModes"];
    /** What an allowlist can hold. */
    entries: readonly EntryKind[];
    changes: boolean;
    /** Any other reason why it cannot enforce a policy exactly. */
    refusal?(policy: NetworkPolicy): string | undefined;
  };
  resources: EnvironmentCapabilities["resources"];
  gpus?: boolean;
  /** Why it cannot run the task, such as for its size. */
  refusals?(size: Size, spec: SandboxSpec): readonly string[];
  /** Without it, every task runs on `docker`. */
  images?: VendorImages;
  /** Where a sandbox can run Docker. Compose tasks run there, and those that `images` cannot serve. */
  docker?: {
    /** A prebuilt image, which has `docker` and `dockerd` by the time `setup` has run. */
    image: string;
    /** Whether `create` takes `image` as it is, even though there is `images`. */
    isReady?: boolean;
    /** One line of shell code that `images` builds into `image`, such as to install Docker. */
    install?: string;
    /** Shell code that runs first, as root, in each such sandbox. */
    setup?: string;
    daemonArgs?: readonly string[];
    /** 60 unless given. */
    waitSec?: number;
    /** Whether `create` gives a `DockerHost`. Compose runs there, and so its files can be judged only there. */
    isHost?: boolean;
  };
  /** The signal is a time limit only: a cancelled trial lets the request finish, so that its sandbox can be removed. */
  create(request: CreateRequest, signal: AbortSignal): Promise<Instance | DockerHost>;
  /** At least those that have this label and have not ended. The kit filters again. */
  list(label: readonly [key: string, value: string], signal: AbortSignal): Promise<{ id: string; labels: Labels }[]>;
  destroy(id: string, signal: AbortSignal): Promise<void>;
  /** See `faultOfStatus`. */
  classify(error: unknown): Fault;
  /** Called after the job. */
  close?(): void | Promise<void>;
}
