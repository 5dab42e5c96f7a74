// What the trivial trial of trials.mjs costs through a real sshd and a real Slurm, against the same sandbox used directly.
// The servers are on this machine, so these are Harbor's and the servers' costs, with no network's.
import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { inScratch, median, root } from "../support/bench.mjs";
import { AT_ONCE, ROUNDS, task } from "./trials.mjs";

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
      const contenders = {
        docker: [24, "docker"],
        "ssh with Docker": [24, "ssh", "--ek", "hosts=host"],
        native: [120, "native", "--ek", `rootfs=${rootfs}`],
        "ssh with native": [120, "ssh", "--ek", "hosts=host", ...native],
        "slurm with native": [12, "slurm", ...native],
      };
      async function measure([count, ...flags]) {
        const ran = await harbor([
          "run",
          "-p",
          "shared",
          "-n",
          `${AT_ONCE}`,
          "-k",
          `${count}`,
          "--json",
          "-e",
          ...flags,
        ]);
        const [{ value, n_graded }] = JSON.parse(ran.stdout).scores;
        if (value !== 1 || n_graded !== count) throw new Error(`Not every trial passed:\n${ran.stderr}`);
        return (1000 * ran.seconds) / count;
      }
      const samples = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
      for (const [, ...flags] of Object.values(contenders)) await measure([1, ...flags]);
      for (let round = 0; round < ROUNDS; round++)
        for (const [name, contender] of Object.entries(contenders)) samples[name].push(await measure(contender));

      const direct = { "ssh with Docker": "docker", "ssh with native": "native", "slurm with native": "native" };
      return Object.entries(direct).flatMap(([name, local]) => [
        { name: `a trial on ${name}`, value: median(samples[name]), unit: "ms" },
        {
          name: `the same, in local ${local} trials`,
          value: median(samples[name]) / median(samples[local]),
          unit: "×",
        },
      ]);
    } finally {
      for (const cluster of [ssh, slurm]) await cluster[Symbol.asyncDispose]();
    }
  });
