// Sandboxes in Linux namespaces, on an overlay of unpacked images. Another program may put the container together.
import type * as environment from "./environment.ts";

export { findProgram, SYSTEM_PATH } from "./host/programs.ts";
export type { ImageFiles, Launcher, NamespaceSettings } from "./settings.ts";

/** Loaded on first use, so that listing an environment's options costs little. */
export const namespaceEnvironment: typeof environment.openEnvironment = async (...args) =>
  (await import("./environment.ts")).openEnvironment(...args);
