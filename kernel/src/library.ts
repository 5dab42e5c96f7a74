import type { JobConfigInput } from "@harbor/plugin-sdk";

export * from "@harbor/plugin-sdk";
export * from "@harbor/plugin-sdk/rollouts";
export { createHarbor } from "./harbor.ts";

/** Gives a `harbor.config.ts` its types. */
export const defineConfig = (config: JobConfigInput): JobConfigInput => config;
