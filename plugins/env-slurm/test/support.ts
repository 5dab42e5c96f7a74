import { afterAll } from "vitest";
import { packCacheDir } from "../../../test/support/agent-harness.ts";
import { imageDir } from "../../../test/support/needs.ts";
import { hasSlurm, slurmCluster } from "../../../test/support/slurm.ts";
import { slurm } from "../src/index.ts";

export const cluster = hasSlurm && imageDir ? await slurmCluster() : undefined;
afterAll(() => cluster?.[Symbol.asyncDispose]());

export const rootfs = `${imageDir}/busybox.tar`;

export const fixture = (options = {}, env = {}) => ({
  provider: slurm,
  options: { sandbox: "native", sandbox_options: { rootfs }, ...options },
  image: { type: "none", key: "none" },
  context: { env: { ...process.env, ...cluster?.env, ...env }, cacheDir: packCacheDir },
});
