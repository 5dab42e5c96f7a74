import type { Image, PrepareRequest, SandboxSpec } from "../../index.ts";

export interface Bind {
  source: string;
  target: string;
  readOnly: boolean;
}

/** A program, such as Apptainer, that makes the container from a root and mounts that are ready for it. */
export interface Launcher {
  /** Must succeed as the sandbox's root, or the environment is unavailable. */
  probe: readonly string[];
  /** A folder of the image from which it runs code as it starts. A snapshot takes that from the image. */
  startupDir: string;
  /** What its own mounts need to find in the image. */
  mountPoints(gpus: number): { path: string; type: "directory" | "file" }[];
  /**
   * Runs `argv`, with the caller's streams, as PID 1 of a new PID namespace and as a child of the command itself. It
   * starts as root of a user namespace that has no power over these mounts or the network.
   */
  command(container: {
    root: string;
    binds: readonly Bind[];
    nameServer: string;
    /** An empty folder, in memory. */
    scratchDir: string;
    gpus: number;
    argv: readonly string[];
  }): string[];
  /** The variables of every command, from those that it gave PID 1 and those of the image's configuration. */
  variables(given: Record<string, string>, ofImage: Record<string, string>): Record<string, string>;
}

/** Images in files of another format. */
export interface ImageFiles {
  /** The file or folder that an image's name stands for, or undefined to ask an engine or a registry. */
  locate(name: string, request: PrepareRequest): Promise<string | undefined>;
  isOwnFormat(path: string): boolean;
  /** Makes the folder `root`. `config` is an OCI image's, if the file has one. */
  extract(path: string, root: string, signal: AbortSignal): Promise<Pick<Image, "digest"> & { config: unknown }>;
  /** Why an image of this name cannot be had. */
  refusals(name: string, spec: SandboxSpec): string[];
}

export interface NamespaceSettings {
  /** The environment's, for messages and for its folder in the cache. */
  name: string;
  /** What stands in for the base image: a path, `host`, or `image` to insist on the task's own. */
  rootfs?: string | undefined;
  /** Runs with no network the tasks that are public only by default. */
  offline: boolean;
  /** Asks the registry what a tag means even if that is remembered. */
  pullsAfresh?: boolean;
  launcher?: Launcher;
  imageFiles?: ImageFiles;
}
