import { rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import type { RunInstaller } from "./installer.ts";
import type { Builds } from "./platform.ts";
import { forRelease, type PerRelease, type ProgramSource, type Release } from "./source.ts";

const NODE_VERSION = "22.24.0";
const QUIET = ["--no-update-notifier", "--loglevel=error"];
const byVersion = new Intl.Collator("en", { numeric: true }).compare;

async function resolveOnNpm(name: string, wanted: string, run: RunInstaller): Promise<string> {
  // No retries: with no network, the last answer will do.
  const output = await run(["npm", "view", `${name}@${wanted}`, "version", "--json", "--fetch-retries=0", ...QUIET]);
  const matches = z.union([z.string(), z.array(z.string())]).parse(JSON.parse(output || "[]"));
  const newest = [matches].flat().sort(byVersion).at(-1);
  if (!newest) throw new Error("No version matches.");
  return newest;
}

/** npm checks every download against the registry's integrity hash. */
async function install(dir: string, dependencies: Record<string, string>, flags: string[], run: RunInstaller) {
  await writeFile(join(dir, "package.json"), JSON.stringify({ private: true, dependencies }));
  const always = ["--ignore-scripts", "--no-bin-links", "--no-package-lock", "--no-audit", "--no-fund", "--no-global"];
  await run(["npm", "install", `--prefix=${dir}`, ...always, ...QUIET, ...flags]);
  // It names the user's registry, which has no place in a sandbox or in the digest.
  await rm(join(dir, "node_modules/.package-lock.json"), { force: true });
}

export interface NpmBinary {
  /** The package that users install, whose versions are the program's. */
  package: string;
  /** `name@version` of the one package that holds the program for a platform. */
  platformPackage(release: Release): string;
  /** The program's path in the platform's package. */
  bin: PerRelease<string>;
  builds: Builds;
}

/** A native program that is published on npm as one package for each platform. */
export function npmBinary({ package: name, platformPackage, bin, builds }: NpmBinary): ProgramSource {
  return {
    id: `npm package ${name}`,
    builds,
    resolve: (wanted, run) => resolveOnNpm(name, wanted, run),
    recipe: platformPackage,
    async fill(release, { dir, scratchDir, run }) {
      // Forced, since npm would otherwise refuse a package for another platform than the host's.
      await install(scratchDir, { program: `npm:${platformPackage(release)}` }, ["--force"], run);
      await rename(join(scratchDir, "node_modules/program"), dir);
    },
    entry: (release) => forRelease(bin, release),
  };
}

const node = npmBinary({
  package: "node",
  platformPackage: ({ cpu, version }) => `node-linux-${cpu}@${version}`,
  bin: "bin/node",
  builds: { glibc: { since: 28, libstdcxx: true } },
});

/** The Node that scripts and the relay share. Another version gets a folder of its own. */
export const nodeProgram = (version = NODE_VERSION) => ({
  name: version === NODE_VERSION ? "node" : `node-${version}`,
  source: node,
  version,
});

export interface NpmScript {
  package: string;
  /** The script's path in the package. */
  bin: string;
  /** Further packages to install beside it, with exact versions. */
  with?: Readonly<Record<string, string>>;
  /** An exact version of Node, if 22 will not do. */
  node?: string;
}

/** A JavaScript program from npm, with a Node of its own. */
export function npmScript({ package: name, bin, with: extras, node: version }: NpmScript): ProgramSource {
  return {
    id: `npm package ${name}`,
    builds: node.builds,
    resolve: (wanted, run) => resolveOnNpm(name, wanted, run),
    recipe: () => JSON.stringify(extras ?? {}),
    fill: ({ version, cpu, libc }, { dir, run }) =>
      install(
        dir,
        { ...extras, [name]: version },
        ["--os=linux", `--cpu=${cpu}`, `--libc=${libc}`, "--include=optional", "--no-engine-strict"],
        run,
      ),
    entry: () => `node_modules/${name}/${bin}`,
    interpreter: nodeProgram(version),
    launcher: {
      extension: "cjs",
      text: (argv) =>
        `process.argv = [process.argv[0], ...${JSON.stringify(argv)}];\nrequire("node:module").runMain();\n`,
    },
  };
}
