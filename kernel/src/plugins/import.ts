import loader from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  HarborError,
  isTable,
  type Kind,
  type Kinds,
  memoised,
  messageOf,
  type Plugin,
  withinMs,
} from "@harbor/plugin-sdk";
import { mapValues } from "@harbor/plugin-sdk/files";
import { distDir, distribution, graceMs, type Host } from "../host.ts";
import { KINDS, type KnownPlugin } from "./catalogue.ts";
import { checkCompatible } from "./package.ts";
import { initialize, resolve } from "./resolve-hook.ts";

const hostModules = mapValues(distribution.hostModules, (file) => join(distDir, file));
const fileUrl = (path: string) => pathToFileURL(path).href;

// Compiling TypeScript on a busy machine takes longer than a hook may.
const LOAD_GRACES = 10;

/** Only those who need the hook pay for it. Node 26 deprecates the older way to add one, which starts a thread. */
const shareHostModules = memoised<void, void>(() => {
  const data = mapValues(hostModules, fileUrl);
  if (Number.parseInt(process.versions.node, 10) < 26)
    return void loader.register(fileUrl(join(distDir, "resolve-hook.js")), { data });
  initialize(data);
  (loader as unknown as { registerHooks(hooks: object): void }).registerHooks({ resolve });
});

/** The default export of a user's own TypeScript or JavaScript file. */
export async function importUserFile(path: string): Promise<unknown> {
  shareHostModules();
  const { createJiti } = await import("jiti/static");
  return createJiti(path, { alias: hostModules, fsCache: false }).import(path, { default: true });
}

export const providersOf = <K extends Kind>(plugin: Plugin, kind: K) =>
  (plugin[`${kind}s`] ?? {}) as Record<string, Kinds[K]>;

export async function importPlugin(host: Host, known: KnownPlugin): Promise<Plugin> {
  const { name, version, origin, entry, provides } = known;
  if (origin !== "bundled") {
    checkCompatible(known);
    shareHostModules();
  }
  const load = async () => (/\.m?js$/.test(entry) ? (await import(fileUrl(entry))).default : importUserFile(entry));
  const hint = `Correct it, or install it again with \`harbor update-plugin ${name}\`.`;
  const plugin = await loadChecked(host, `${name}@${version}`, load, hint);
  const absent = provides.find(({ kind, name }) => !Object.hasOwn(providersOf(plugin, kind), name));
  if (!absent) return plugin;
  throw new HarborError("PLUGIN_MALFORMED", `Plugin ${name} does not define the ${absent.kind} "${absent.name}".`, {
    hint: `Its package.json promises one. Add it to the "${absent.kind}s" of the default export.`,
  });
}

export const importPluginFile = (host: Host, path: string) =>
  loadChecked(host, path, () => importUserFile(path), "Correct the file.");

async function loadChecked(host: Host, label: string, load: () => Promise<unknown>, hint: string): Promise<Plugin> {
  const late = () => new Error(`it did not finish loading within ${(LOAD_GRACES * graceMs(host)) / 1000} s`);
  const exported = await withinMs(LOAD_GRACES * graceMs(host), load, late).catch((cause) => {
    throw new HarborError("PLUGIN_LOAD_FAILED", `Plugin ${label} could not be loaded: ${messageOf(cause)}`, {
      hint,
      cause,
    });
  });
  if (isTable(exported) && (exported.setup || KINDS.some((kind) => isTable(exported[`${kind}s`])))) return exported;
  throw new HarborError("PLUGIN_MALFORMED", `The default export of ${label} is not a plugin.`, {
    hint: "Write, for example: export default definePlugin({ agents: { mine: defineAgent({ … }) } })",
  });
}
