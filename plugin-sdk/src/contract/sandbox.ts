import type { Readable } from "node:stream";
import type { NetworkMode } from "../formats/task.ts";

/** The fixed paths of the task format. The three log folders exist from the start, and any user can write to them. */
export const SANDBOX_PATHS = {
  agentLogs: "/logs/agent",
  verifierLogs: "/logs/verifier",
  artifacts: "/logs/artifacts",
  tests: "/tests",
  solution: "/solution",
} as const;

/** Takes output as it comes. Returning a promise holds back the rest until it settles. */
export type OutputSink = (chunk: Buffer) => void | Promise<void>;

export interface ExecRequest {
  /** The program and its arguments. No shell interprets them. */
  argv: readonly string[];
  /** Defaults to the sandbox's working directory. */
  cwd?: string;
  /** Laid over the sandbox's own variables. Values never appear on a command line. */
  env?: Readonly<Record<string, string>>;
  /** `name`, `uid` or either with `:group`. Defaults to the image's user. */
  user?: string;
  /** Without it the program reads end-of-file. */
  stdin?: string | Uint8Array | Readable;
  stdout?: OutputSink;
  /** `"stdout"` joins the two streams in the order in which they were written. */
  stderr?: OutputSink | "stdout";
  /** Aborting kills the program's process group inside the sandbox, then rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** Something to place in a sandbox, at an absolute path and owned by root. Missing parents are created. */
export type UploadEntry =
  | { type: "file"; path: string; mode: number; content: string | Uint8Array | { hostPath: string; size: number } }
  | { type: "directory"; path: string; mode: number /** Remove whatever is at the path first. */; empty?: boolean }
  | { type: "symlink"; path: string; target: string };

/** Something found in a sandbox. All of it is untrusted, the path included: `saveDownload` stores it safely. */
export interface DownloadEntry {
  type: "file" | "directory" | "symlink" | "hardlink" | "other";
  /** Relative to the path that was asked for, which is itself `""`. */
  path: string;
  mode: number;
  size: number;
  /** A symbolic link's text, or for a hard link the `path` of an earlier entry. */
  target?: string;
  /** Whatever the receiver leaves unread is discarded. */
  content: AsyncIterable<Buffer>;
}

/** How a CPU, memory or storage amount was applied. */
export type Enforcement = "limit" | "request" | "guarantee" | "unenforced";

export interface NetworkPolicy {
  mode: NetworkMode;
  /** For `allowlist`: lower-case names, `*.name`, IP addresses and CIDR ranges. Empty blocks everything. */
  allowedHosts: readonly string[];
}

/** What is really in force in a sandbox, as the trial's result records it. */
export interface SandboxInfo {
  workdir: string;
  network: NetworkMode;
  enforcement: { cpus?: Enforcement; memoryMb?: Enforcement; storageMb?: Enforcement };
}

/** The part of a sandbox that agents and verifiers use. A command that fails is a result; a sandbox that fails throws. */
export interface SandboxAccess {
  readonly info: SandboxInfo;
  /**
   * Resolves with the exit status (128 + n for signal n) as soon as the program ends. Processes that it left
   * running live on, and may keep writing to its output.
   */
  exec(request: ExecRequest): Promise<number>;
  upload(entries: readonly UploadEntry[], signal?: AbortSignal): Promise<void>;
  /** Streams a file or folder, one entry at a time, following no link in it. Resolves false if it does not exist. */
  download(path: string, receive: (entry: DownloadEntry) => Promise<void>, signal?: AbortSignal): Promise<boolean>;
}

/** What the host can see of a sandbox for itself. Nothing that runs inside may be able to forge `lost`. */
export interface Diagnosis {
  /** `exited`: it ended from within. `lost`: the engine or the connection failed, or something outside removed it. */
  state: "running" | "exited" | "lost";
  /** Whether the memory limit has killed any of its processes. */
  outOfMemory: boolean;
  detail?: string;
}

/** A path that differs from the image. `deleted` covers all that was beneath it. */
export interface FileChange {
  path: string;
  change: "added" | "modified" | "deleted";
}

export interface SandboxProcess {
  /** Stays the same between calls, and means nothing else. */
  id: string;
  command: string;
}

/** What the host sees of a sandbox from outside, where nothing inside can hide or forge it. */
export interface SandboxInspection {
  /** Every path that differs from the image. Folders may be listed for what changed in them. */
  changes(signal: AbortSignal): Promise<readonly FileChange[]>;
  /** The live processes, other than the environment's own shells. */
  processes(signal: AbortSignal): Promise<readonly SandboxProcess[]>;
}

export interface Sandbox extends SandboxAccess {
  /**
   * With `capabilities.changesNetwork`. When it resolves the policy holds for every process and sidecar, connections
   * that were already open included, and `info.network` says so. If it throws, the trial ends.
   */
  setNetwork?(policy: NetworkPolicy, signal: AbortSignal): Promise<void>;
  /** With `capabilities.compose`: a sidecar. Its commands get none of the main service's user, directory or variables. */
  service?(name: string): SandboxAccess;
  /** With `capabilities.compose`: ends the main service's processes, and leaves the sidecars running. */
  stopMain?(signal: AbortSignal): Promise<void>;
  /** With `capabilities.snapshots`: a new sandbox with a copy of this one's files and none of its processes, on its network. */
  snapshot?(signal: AbortSignal): Promise<Sandbox>;
  inspection?: SandboxInspection;
  /** Called after a failure, to tell the agent's doing from an outside fault. */
  diagnose(signal: AbortSignal): Promise<Diagnosis>;
  /**
   * For a sandbox that shares a disk with others: if that disk has been full at any time since it started, the most that
   * the sandbox held on it then. Called for every trial, so it must be quick while there is room. See `DiskWatch`.
   */
  fullDisk?(signal: AbortSignal): Promise<{ heldBytes: number } | undefined>;
  /** Joins the user's terminal to a program, and resolves with its exit status. */
  attach?(request: Pick<ExecRequest, "argv" | "user">): Promise<number>;
  /** Ends every process and removes the sandbox. With `keep`, its files stay for inspection where that is possible. */
  stop(options: { keep: boolean; signal: AbortSignal }): Promise<void>;
}
