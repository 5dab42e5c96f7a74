// What a runner and its worker ask of each other. Both are of one build, so it has no version.
import type {
  EnvironmentCapabilities,
  Finding,
  Image,
  Leftover,
  PrepareRequest,
  StartRequest,
} from "../../contract/environment.ts";
import type { Logger, ProviderContext } from "../../contract/provider.ts";
import type {
  Diagnosis,
  DownloadEntry,
  ExecRequest,
  FileChange,
  NetworkPolicy,
  SandboxInfo,
  SandboxProcess,
  UploadEntry,
} from "../../contract/sandbox.ts";
import type { Sink, Source } from "./link/flow.ts";

/** Starts each line that the far end prints before frames begin. Any other is a login script's. */
export const GREETING = "harbor-worker:";

/** A file's header is followed by its bytes. */
export type EntryHeader = Exclude<UploadEntry, { type: "file" }> | { type: "file"; path: string; mode: number };
export type EntryStream = Source<EntryHeader | Uint8Array>;
export type DownloadHeader = Omit<DownloadEntry, "content">;

/** The environment that a worker runs. */
export interface InnerEnvironment {
  name: string;
  options: Record<string, unknown>;
}

export interface SandboxAddress {
  id: number;
  service?: string;
}

export interface SandboxFacts {
  info: SandboxInfo;
  /** The optional members that it has. */
  has: string[];
}

export type ImageFacts = Omit<Image, "hasFile">;
type Spec = PrepareRequest["spec"];

export interface WorkerMethods {
  open(
    inner: InnerEnvironment,
    places: Partial<Pick<ProviderContext, "cwd" | "privateDirs">>,
  ): Promise<{ capabilities: EnvironmentCapabilities; cacheDir: string }>;
  /** Makes a folder in the worker's cache, unless it is there. */
  place(path: string, entries: EntryStream, signal: AbortSignal): Promise<void>;
  refusals(spec: Spec): Promise<readonly string[]>;
  prepare(request: PrepareRequest): Promise<ImageFacts>;
  hasFile(spec: Spec, image: ImageFacts, path: string, signal: AbortSignal): Promise<boolean>;
  /** Prepares the image first, if this worker has not. */
  start(
    id: number,
    request: Pick<StartRequest, "spec" | "packs" | "owner" | "signal"> & { image: ImageFacts },
  ): Promise<SandboxFacts>;
  leftovers(): Promise<Omit<Leftover, "remove">[]>;
  cached(): Promise<string[]>;
  /** Takes a description that `leftovers` or `cached` gave. */
  remove(description: string): Promise<boolean>;
  checkup(signal: AbortSignal): Promise<readonly Finding[]>;

  exec(
    at: SandboxAddress,
    request: Omit<ExecRequest, "stdin"> & { stdin?: Uint8Array | Source<Uint8Array> },
  ): Promise<number>;
  upload(at: SandboxAddress, entries: (EntryHeader | Uint8Array)[] | EntryStream, signal?: AbortSignal): Promise<void>;
  download(
    at: SandboxAddress,
    path: string,
    sink: Sink<DownloadHeader | Uint8Array>,
    signal: AbortSignal,
  ): Promise<boolean>;
  setNetwork(id: number, policy: NetworkPolicy, signal: AbortSignal): Promise<SandboxInfo>;
  stopMain(id: number, signal: AbortSignal): Promise<void>;
  snapshot(id: number, copyId: number, signal: AbortSignal): Promise<SandboxFacts>;
  changes(id: number, signal: AbortSignal): Promise<readonly FileChange[]>;
  processes(id: number, signal: AbortSignal): Promise<readonly SandboxProcess[]>;
  fullDisk(id: number, signal: AbortSignal): Promise<{ heldBytes: number } | undefined>;
  diagnose(id: number, signal: AbortSignal): Promise<Diagnosis>;
  stop(id: number, options: { keep: boolean; signal: AbortSignal }): Promise<void>;
}

export interface RunnerMethods {
  log(level: keyof Logger, message: string): void;
  refused(id: number, destination: string): void;
}
