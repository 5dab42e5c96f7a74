import type { z } from "zod";

export interface Logger {
  debug(message: string): void;
  info(message: string): void;
  warn(message: string): void;
}

/** What Harbor tells every provider about the place where it runs. */
export interface ProviderContext {
  /** Where to keep whatever can be fetched or built again. Use a folder of your own in it; `cache clean` empties it. */
  cacheDir: string;
  /** The folder that the user's relative paths start from. */
  cwd: string;
  /** The run's job folders and the like, which no sandbox may see wherever they lie. */
  privateDirs?: readonly string[];
  /** The host's environment variables, with those of any env file. Read these rather than `process.env`. */
  env: Readonly<Record<string, string | undefined>>;
  log: Logger;
}

/**
 * One named thing that a plugin provides. `create` runs once per job and set of options, before any trial, and
 * also for `--dry-run`: it should check what it can and throw a `HarborError`, but leave heavy work for later.
 * What it returns is disposed of after the job if it has `Symbol.asyncDispose`. Each of the two has three minutes.
 */
export interface Provider<Instance, Context = ProviderContext, Options = unknown> {
  /** The user's `kwargs`. Make it strict, and describe each field. With no schema, none are accepted. */
  options?: z.ZodType<Options>;
  create(options: Options, context: Context): Instance | Promise<Instance>;
}
