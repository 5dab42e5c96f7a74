import type { Readable, Writable } from "node:stream";
import type { HostView } from "./small-tree.ts";

/** A program running inside a sandbox. */
export interface MachineProcess {
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  /** Its exit status (128 + n for signal n), even while others hold its output open. Rejects if contact is lost. */
  exited: Promise<number>;
}

/** The little that an environment must do for `connectShell` to derive exec, upload and download. */
export interface Machine {
  /**
   * Starts a program as a user, with the image's variables and that user's `HOME`. It must lead its own process group,
   * see the sandbox's own `/proc`, and have pipes rather than sockets for its streams, so that `/dev/stderr` opens.
   */
  spawn(argv: readonly string[], user: string, signal?: AbortSignal): Promise<MachineProcess>;
  /** Saves the first `spawn`: the sandbox's PID 1, if it was started as root with `INIT_ARGV`. Its stdin is never closed. */
  init?: MachineProcess;
  /** Where the sandbox is on this machine, if it is. Small downloads are then read from outside. */
  hostView?(): HostView | undefined;
  /** A BusyBox that the sandbox cannot change. Transfers then use it, and none of the image's programs. */
  busybox?: string;
  /** The slower way, for images that lack `tar`, `head`, `mkdir` or `rm`. */
  archives?: {
    /** Unpacks a tar at `/`. A file entry replaces a folder of that name, contents and all, and a folder entry a file. */
    put(tar: Readable, signal?: AbortSignal): Promise<void>;
    /** A tar of the path, whose entries start with the path's last part; undefined if it does not exist. */
    get(path: string, signal?: AbortSignal): Promise<Readable | undefined>;
  };
}

export interface ShellSettings {
  /** The image's user; `"0"` if it names none. */
  user: string;
  /** Created if missing. */
  workdir: string;
  /** Laid over the image's variables in every command. */
  env: Readonly<Record<string, string>>;
  /** False makes neither the working directory nor the log folders, as for a sidecar. */
  makesFolders?: boolean;
  /** Whether they are known to be there already. */
  hasFolders?: boolean;
  /** Runs as root, with the command that makes them. */
  firstScript?: string | undefined;
  signal: AbortSignal;
}
