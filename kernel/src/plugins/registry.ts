import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  didYouMean,
  HarborError,
  isTable,
  type JobConfig,
  type Kind,
  type Kinds,
  messageOf,
  type Plugin,
  type PluginEntry,
  type Provider,
  parseInput,
  quote,
  readText,
  TrialFailure,
  userPath,
  withinMs,
  z,
} from "@harbor/plugin-sdk";
import { findTasks, refuseUpstreamOnly } from "@harbor/plugin-sdk/files";
import satisfies from "semver/functions/satisfies.js";
import { distribution, graceMs, type Host } from "../host.ts";
import { isNamed, type KnownPlugin, knownPlugins } from "./catalogue.ts";
import { digestOfSources } from "./digest.ts";
import { importPlugin, importPluginFile, providersOf } from "./import.ts";
import { readPackage } from "./package.ts";

export interface LoadedPlugin {
  name: string;
  /** For a local file, the digest of its contents. */
  version: string;
  plugin: Plugin;
  options: Record<string, unknown>;
}

type ProviderKind = Exclude<Kind, "command">;
type InstanceOf<K extends ProviderKind> = Awaited<ReturnType<Kinds[K]["create"]>>;
type ContextOf<K extends ProviderKind> = Parameters<Kinds[K]["create"]>[1];

const LOCAL_FILE = /^(.+\.[cm]?[jt]s)(?::([^:/]+))?$/;
const NO_OPTIONS = z.strictObject({});

export function parseOptions(schema: z.ZodType | undefined, options: unknown, owner: string): unknown {
  const known = schema instanceof z.ZodObject ? Object.keys(schema.shape) : [];
  const unknown = Object.keys(options ?? {}).find((name) => !known.includes(name)) ?? "";
  const hint = schema
    ? known.length > 0 && `Its options are: ${known.join(", ")}.${didYouMean(unknown, known)}`
    : "It takes no options.";
  return parseInput(schema ?? NO_OPTIONS, options, {
    code: "OPTIONS_INVALID",
    where: `An option of ${owner}`,
    hint: hint || undefined,
  });
}

/** Finds providers by kind and name, importing only the plugins that one job asks for. */
export class Registry implements AsyncDisposable {
  /** By name or absolute path, in the order in which they were loaded. */
  readonly loaded = new Map<string, LoadedPlugin>();
  readonly #host: Host;
  readonly #listed: LoadedPlugin[] = [];
  readonly #instances: { owner: string; instance: Partial<AsyncDisposable> }[] = [];
  #known: KnownPlugin[];

  constructor(host: Host) {
    this.#host = host;
    this.#known = knownPlugins(host);
  }

  /** Loads a plugin that a config lists. What it provides takes precedence over the installed plugins'. */
  async list(entry: PluginEntry): Promise<Plugin> {
    refuseUpstreamOnly("hooks", entry.name);
    const local = LOCAL_FILE.test(entry.name) || /^[./~]/.test(entry.name);
    const loaded = local ? await this.#loadLocal(entry.name) : await this.#load(await this.#installed(entry));
    loaded.options = entry.options;
    if (!this.#listed.includes(loaded)) this.#listed.push(loaded);
    return loaded.plugin;
  }

  /** A config's `plugins`, with each added plugin that the job uses pinned, so that the saved config repeats the run. */
  pinned(entries: readonly PluginEntry[]): PluginEntry[] {
    const used = this.#known.filter(({ name, origin }) => origin === "added" && this.loaded.has(name));
    const pin = ({ version, source }: KnownPlugin, entry?: PluginEntry) => ({
      version,
      source: entry?.source ?? source ?? null,
    });
    return [
      ...entries.map((entry) => {
        const plugin = used.find((plugin) => isNamed(plugin, entry.name));
        return { ...entry, ...(plugin && pin(plugin, entry)) };
      }),
      ...used
        .filter((plugin) => !entries.some(({ name }) => isNamed(plugin, name)))
        .map((plugin) => ({ name: plugin.name, ...pin(plugin), options: {} })),
    ];
  }

  provides(kind: Kind, name: string): boolean {
    return this.#listedProviders(kind, name).length + this.#knownProviders(kind, name).length > 0;
  }

  /** `reference` is a provider's name, or a local file with an optional `:name`. `some:*` provides every `some:thing`. */
  async find<K extends Kind>(kind: K, reference: string): Promise<{ name: string; provider: Kinds[K]; owner: string }> {
    const [, file, nameInFile] = LOCAL_FILE.exec(reference) ?? [];
    const family = reference.replace(/:.+/, ":*");
    const key = !this.provides(kind, reference) && this.provides(kind, family) ? family : reference;
    const owner = file ? await this.#loadLocal(file) : await this.#ownerOf(kind, key);
    const providers = providersOf(owner.plugin, kind);
    const names = Object.keys(providers);
    const name = file ? (nameInFile ?? (names.length === 1 ? names[0] : undefined)) : reference;
    const provider = name === undefined ? undefined : providers[file ? name : key];
    if (name !== undefined && provider && ("create" in provider || "run" in provider))
      return { name, provider, owner: owner.name };
    throw new HarborError(
      "PLUGIN_MALFORMED",
      `Plugin ${owner.name} does not define ${name ? `the ${kind} "${name}"` : `exactly one ${kind}`}.`,
      {
        hint: `It must be in the "${kind}s" of the default export${names.length > 0 ? `, which has: ${names.join(", ")}` : ""}.`,
      },
    );
  }

  async create<K extends ProviderKind>(
    kind: K,
    reference: string,
    kwargs: unknown,
    context: Omit<ContextOf<K>, "cacheDir" | "cwd" | "env" | "log">,
  ) {
    const { name, provider, owner } = await this.find(kind, reference);
    const options = parseOptions(provider.options, kwargs, `the ${kind} "${name}"`);
    const { cacheDir, cwd, env, log } = this.#host;
    const create = async () =>
      (provider as Provider<object, object>).create(options, { cacheDir, cwd, env, log, ...context });
    const instance = await this.#inTime(create).catch((cause) => {
      if (HarborError.is(cause) || TrialFailure.is(cause)) throw cause;
      throw new HarborError(
        "PLUGIN_FAILED",
        `Plugin ${owner} could not create the ${kind} "${name}": ${messageOf(cause)}`,
        {
          hint: "--debug shows where.",
          cause,
        },
      );
    });
    if (!isTable(instance))
      throw new HarborError(
        "PLUGIN_MALFORMED",
        `In plugin ${owner}, \`create\` of the ${kind} "${name}" returned no object.`,
      );
    this.#instances.push({ owner, instance });
    return { name, instance: instance as InstanceOf<K> };
  }

  findTasks(config: JobConfig) {
    const openAdapter = async (name: string, kwargs: unknown) =>
      (await this.create("adapter", name, kwargs, {})).instance;
    return findTasks(this.#host, config, {
      has: (name) => this.provides("source", name),
      open: async (name) => (await this.create("source", name, {}, { home: this.#host.home, openAdapter })).instance,
    });
  }

  async [Symbol.asyncDispose]() {
    for (const { owner, instance } of this.#instances.splice(0).reverse())
      await this.#inTime(async () => instance[Symbol.asyncDispose]?.()).catch((error) =>
        this.#host.log.warn(`Plugin ${owner} failed to close: ${messageOf(error)}`),
      );
  }

  /** Longer than a hook may take, since a plugin may have a registry to ask for a version, or machines to let go of. */
  #inTime<T>(work: () => Promise<T>): Promise<T> {
    const limitMs = 4 * graceMs(this.#host);
    return withinMs(limitMs, work, () => new Error(`it did not finish within ${limitMs / 1000} s`));
  }

  #listedProviders = (kind: Kind, name: string) =>
    this.#listed.filter(({ plugin }) => Object.hasOwn(providersOf(plugin, kind), name));

  #knownProviders = (kind: Kind, name: string) =>
    this.#known.filter(({ provides }) => provides.some((provided) => provided.kind === kind && provided.name === name));

  async #ownerOf(kind: Kind, name: string): Promise<LoadedPlugin> {
    const listed = this.#listedProviders(kind, name);
    const known = this.#knownProviders(kind, name);
    const installed = known.filter((plugin) => plugin.installed);
    const rivals = listed.length > 0 ? listed : installed;
    if (rivals.length > 1) {
      throw new HarborError(
        "PLUGIN_CLASH",
        `The ${kind} "${name}" is provided by ${rivals.map((rival) => rival.name).join(" and by ")}.`,
        {
          hint: "Remove one with `harbor remove-plugin`, or list only the one that you want under `plugins` in the config.",
        },
      );
    }
    if (listed[0]) return listed[0];
    const plugin = installed[0] ?? known[0];
    if (!plugin) throw this.#unknown(kind, name);
    return this.#load(await this.#installed({ name: plugin.name, version: null, source: null }));
  }

  #unknown(kind: Kind, name: string): HarborError {
    refuseUpstreamOnly(kind, name);
    const listed = this.#listed.flatMap(({ plugin }) => Object.keys(providersOf(plugin, kind)));
    const known = this.#known.flatMap(({ provides }) =>
      provides.filter((each) => each.kind === kind).map((each) => each.name),
    );
    const names = [...new Set([...listed, ...known])].sort();
    return new HarborError("PLUGIN_UNKNOWN", `There is no ${kind} named "${name}".${didYouMean(name, names)}`, {
      hint: names.length > 0 ? `The ${kind}s are: ${names.join(", ")}.` : `No plugin provides any ${kind} yet.`,
    });
  }

  async #installed(wanted: Omit<PluginEntry, "options">, mayInstall = true): Promise<KnownPlugin> {
    const plugin = this.#known.find((known) => isNamed(known, wanted.name));
    if (plugin?.installed && (!wanted.version || satisfies(plugin.version, wanted.version))) return plugin;
    const { name, version, source } = wanted;
    const label = `${plugin ? plugin.name.replace(/^@harbor\//, "") : name}${version ? `@${version}` : ""}`;
    const argv = [label, ...(source ? ["--from", source] : [])];
    if (mayInstall && (await this.#host.onMissingPlugin?.({ name, version, source, argv }))) {
      this.#known = knownPlugins(this.#host);
      return this.#installed(wanted, false);
    }
    const other = plugin?.installed ? ` (${plugin.version} is)` : "";
    throw new HarborError("PLUGIN_MISSING", `The plugin ${label} is not installed${other}.`, {
      hint: `Run: harbor ${distribution.defaults.installCommand} ${argv.map(quote).join(" ")}`,
    });
  }

  async #load(known: KnownPlugin): Promise<LoadedPlugin> {
    return this.#remember(known.name, known.name, known.version, await importPlugin(this.#host, known));
  }

  /** A single file, or a package's folder. Either may be edited at any time, so a digest stands for its version. */
  async #loadLocal(path: string): Promise<LoadedPlugin> {
    const absolute = userPath(this.#host, path);
    if (existsSync(join(absolute, "package.json"))) {
      const known = (await readPackage(absolute)).plugin;
      const plugin = await importPlugin(this.#host, known);
      return this.#remember(absolute, known.name, digestOfSources(known.entry), plugin);
    }
    readText(absolute);
    return this.#remember(absolute, path, digestOfSources(absolute), await importPluginFile(this.#host, absolute));
  }

  #remember(key: string, name: string, version: string, plugin: Plugin): LoadedPlugin {
    const loaded = this.loaded.get(key) ?? { name, version, plugin, options: {} };
    this.loaded.set(key, loaded);
    return loaded;
  }
}
