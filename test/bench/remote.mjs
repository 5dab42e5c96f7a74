// What the trivial trial of trials.mjs costs through a real sshd and a real Slurm, against the same sandbox used directly.
// The servers are on this machine, so these are Harbor's and the servers' costs, with no network's.
import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { inScratch, root } from "../support/bench.mjs";
import { inMs, inTurns, ratio, task, trialSeconds } from "../support/trial-cost.mjs";

/** The tests' servers are written in TypeScript, which Node 20 does not read. */
async function testServers() {
  const dir = mkdtempSync(join(root, "node_modules", ".bench-"));
  const outfile = join(dir, "servers.mjs");
  const stdin = {
    contents: 'export * from "./sshd.ts"; export * from "./slurm.ts";',
    resolveDir: `${root}test/support`,
  };
  await build({
    stdin,
    outfile,
    bundle: true,
    packages: "external",
    format: "esm",
    platform: "node",
    target: "node20",
  });
  return import(pathToFileURL(outfile)).finally(() => rmSync(dir, { recursive: true }));
}

export default () =>
  inScratch(async ({ env, write, harbor }) => {
    const { hasSshd, hasSlurm, sshCluster, slurmCluster } = await testServers();
    if (!hasSshd || !hasSlurm || !process.env.HARBOR_TEST_DOCKER_HOST) return [];
    const plugins = ["env-ssh", "env-slurm"].map((folder) => `${root}dist/catalogue/${folder}`);
    write({ ...task("shared"), "harbor.config.json": JSON.stringify({ plugins }) });
    const [ssh, slurm] = [await sshCluster(), await slurmCluster()];
    try {
      await ssh.host("host");
      Object.assign(env, slurm.env, { HOME: ssh.home });
      const rootfs = `${process.env.HARBOR_TEST_IMAGE_DIR}/debian.tar`;
      const native = ["--ek", "sandbox=native", "--ek", `sandbox_options=${JSON.stringify({ rootfs })}`];
      const trial = (count, ...flags) => trialSeconds(harbor, ["-p", "shared", "-e", ...flags], count);
      const cost = await inTurns({
        docker: trial(24, "docker"),
        "ssh with Docker": trial(24, "ssh", "--ek", "hosts=host"),
        native: trial(120, "native", "--ek", `rootfs=${rootfs}`),
        "ssh with native": trial(120, "ssh", "--ek", "hosts=host", ...native),
        "slurm with native": trial(12, "slurm", ...native),
      });
      const direct = { "ssh with Docker": "docker", "ssh with native": "native", "slurm with native": "native" };
      return Object.entries(direct).flatMap(([name, local]) => [
        inMs(`a trial on ${name}`, cost[name]),
        ratio(`the same, in local ${local} trials`, cost[name] / cost[local]),
      ]);
    } finally {
      for (const cluster of [ssh, slurm]) await cluster[Symbol.asyncDispose]();
    }
  });
