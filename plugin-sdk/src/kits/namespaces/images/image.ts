import type { Image } from "../../../index.ts";

/** The parts of an OCI image's `config` that a sandbox honours. */
export interface ImageConfig {
  env: Record<string, string>;
  workdir: string;
  user: string;
  entrypoint: string[];
  command: string[];
  /** Whether it has ONBUILD instructions. */
  hasTriggers?: boolean;
}

export const EMPTY_CONFIG: ImageConfig = { env: {}, workdir: "/", user: "", entrypoint: [], command: [] };

export const HOST_PLATFORM = `linux/${({ x64: "amd64", ia32: "386", ppc64: "ppc64le" } as Record<string, string>)[process.arch] ?? process.arch}`;

/** An image as it lies in the store. */
export interface Unpacked extends Omit<Image, "hasFile"> {
  /** Folders of the store, the topmost first. Each has `root/`, and a folder for each of `hostDirs`. */
  layers: string[];
  /** Top-level folders of the host, such as `usr`, that lie beneath the layers. */
  hostDirs: string[];
  config: ImageConfig;
}

export type StoredImage = Unpacked & Image;
