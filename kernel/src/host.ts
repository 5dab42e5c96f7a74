import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { HarborOptions, Manifest, ProviderContext } from "@harbor/plugin-sdk";

/** The part of a plugin's `package.json` that Harbor reads. */
export interface PluginPackage {
  name: string;
  version: string;
  description?: string;
  harbor: Manifest;
  peerDependencies?: Record<string, string>;
  /** The file to import, relative to the package. */
  entry?: string;
  source?: string;
}

/** What the build says about this copy of Harbor. The kernel names no plugin; the distribution chooses them. */
interface Distribution {
  version: string;
  sdkVersion: string;
  /** Files in `dist`, by the specifier that plugins import them with. */
  hostModules: Record<string, string>;
  defaults: {
    environments: string[];
    /** Run, with the user's consent, when a plugin is missing. */
    installCommand: string;
    idleAgent: string;
    verifier: string;
    model: string;
    metrics: string[];
    extraMetrics: string[];
  };
  plugins: (PluginPackage & { folder: string; bundled: boolean })[];
}

// The build puts every file of the kernel directly in `dist`.
export const distDir = fileURLToPath(new URL(".", import.meta.url));
export const distribution: Distribution = JSON.parse(readFileSync(join(distDir, "distribution.json"), "utf8"));

/** The machine and the user that Harbor works for. */
export interface Host extends ProviderContext, Pick<HarborOptions, "onMissingPlugin"> {
  home: string;
}

export function hostOf(options: HarborOptions): Host {
  const env = options.env ?? process.env;
  const home = resolve(options.home ?? (env.HARBOR_HOME || join(homedir(), ".harbor")));
  return {
    home,
    cacheDir: join(home, "cache"),
    cwd: resolve(options.cwd ?? "."),
    env,
    log: options.log ?? { debug() {}, info() {}, warn: (message) => console.warn(`harbor: ${message}`) },
    onMissingPlugin: options.onMissingPlugin,
  };
}

/** How long to wait for a call that has no time limit of its own, such as a stop or a hook. */
export const graceMs = (host: Host) => (Number(host.env.HARBOR_GRACE_SEC) || 45) * 1000;
