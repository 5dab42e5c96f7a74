// Sandboxes on anything that speaks the Docker Engine API. How an engine is found and reached is the plugin's affair.
import type * as environment from "./environment.ts";

export type { Dialect, EngineSettings } from "./engine.ts";
export type { EngineImage } from "./images.ts";
export { commonSettings, engineOptions } from "./options.ts";
export { type Endpoint, openTransport, type Transport } from "./transport.ts";

/** Loaded on first use, so that looking for an engine costs little. */
export const engineEnvironment: typeof environment.engineEnvironment = async (...args) =>
  (await import("./environment.ts")).engineEnvironment(...args);
