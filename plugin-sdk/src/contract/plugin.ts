import type { z } from "zod";
import type { Agent, AgentContext } from "./agent.ts";
import type { Command } from "./command.ts";
import type { Environment, Feature } from "./environment.ts";
import type { HookTaps } from "./hooks.ts";
import type { Linter } from "./linter.ts";
import type { Metric } from "./metric.ts";
import type { ModelProvider } from "./model.ts";
import type { Provider, ProviderContext } from "./provider.ts";
import type { Adapter, Source, SourceContext } from "./task-supply.ts";
import type { Verifier } from "./verifier.ts";

/** The version of this contract. A plugin states the one it was written for as `harbor.api` in its `package.json`. */
export const API_VERSION = 1;

/** What each kind of plugin provides. */
export interface Kinds {
  agent: Provider<Agent, AgentContext>;
  environment: Provider<Environment>;
  verifier: Provider<Verifier>;
  metric: Provider<Metric>;
  adapter: Provider<Adapter>;
  source: Provider<Source, SourceContext>;
  model: ModelProvider;
  linter: Provider<Linter>;
  command: Command;
}
export type Kind = keyof Kinds;

/** The `harbor` field of a plugin's `package.json`. Listing and `--help` read it, and import nothing. */
export type Manifest = { [K in Exclude<Kind, "command"> as `${K}s`]?: string[] } & {
  api: number;
  /** One-line summaries by command, such as `"job resume"`. */
  commands?: Record<string, string>;
  /**
   * Commands (`"job share"`), flags (`"--launch"`) and flags of one command (`"view --dev"`) that Harbor lacks, with what
   * to do instead. Read only from the distribution's own packages.
   */
  unsupported?: { names: string[]; instead: string }[];
  /** Whether it has a `setup`. Hooks run in the jobs whose config lists the plugin, or that use what it provides. */
  hooks?: boolean;
  /** How it was tested, in a few words, such as "against a real Docker engine". */
  verified?: string;
  /** For an environment: what it can do on a machine that has all it asks for. The table of sandboxes shows it. */
  supports?: Feature[];
};

/** A plugin's default export. Importing it should have no side effects, and load nothing heavy. */
export type Plugin<Options = unknown> = { [K in Kind as `${K}s`]?: Record<string, Kinds[K]> } & {
  /** The plugin's `options` in a config's `plugins` list. */
  options?: z.ZodType<Options>;
  /** Adds hook listeners. Called once for each job. */
  setup?(harbor: HookTaps & ProviderContext, options: Options): void | Promise<void>;
};

export function definePlugin<Options = Record<string, never>>(plugin: Plugin<Options>): Plugin<Options> {
  return plugin;
}
