import type { RunInstaller } from "./installer.ts";
import type { Builds, Target } from "./platform.ts";

export interface Release extends Target {
  version: string;
}

/** Where a program comes from, and how it is started. */
export interface ProgramSource {
  /** For people and for the cache, such as `npm package acme`. */
  id: string;
  builds: Builds;
  /** The exact version that `latest`, another tag or a range means now. */
  resolve(wanted: string, run: RunInstaller): Promise<string>;
  /** Anything beyond `id` and the release that decides the files. */
  recipe(release: Release): string;
  fill(release: Release, place: { dir: string; scratchDir: string; run: RunInstaller }): Promise<void>;
  /** What to run, relative to the pack. */
  entry(release: Release): string;
  /** What runs `entry`, if it is a script. */
  interpreter?:
    | /** A pack of its own, shared among agents. */ { name: string; source: ProgramSource; version: string }
    | /** A program in the same pack. */ { path: string; args: readonly string[] };
  /** A script for the interpreter that runs `argv[0]`, the entry, as if it had been started with the rest as arguments. */
  launcher?: { extension: string; text(argv: readonly string[]): string };
}

/** A value that may depend on the version, CPU and libc. */
export type PerRelease<T> = T | ((release: Release) => T);

export const forRelease = <T extends string | undefined>(value: PerRelease<T>, release: Release): T =>
  typeof value === "function" ? value(release) : value;
