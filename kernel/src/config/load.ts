import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  HarborError,
  type JobConfig,
  jobConfigSchema,
  type LoadedConfig,
  parseInput,
  readText,
  trialConfigSchema,
  userPath,
  type z,
} from "@harbor/plugin-sdk";
import {
  asTable,
  fetchConfig,
  mergeConfigs,
  parseDocument,
  syntaxError,
  unknownKeys,
  withCurrentSpellings,
} from "@harbor/plugin-sdk/files";
import { graceMs, type Host } from "../host.ts";
import { importUserFile } from "../plugins/import.ts";

const CODE_EXTENSIONS = [".ts", ".mts", ".js", ".mjs", ".cjs"];
const DATA_EXTENSIONS = [".json", ".yaml", ".yml", ".toml"];
const SEARCH_PLACES = [...CODE_EXTENSIONS, ...DATA_EXTENSIONS].map((extension) => `harbor.config${extension}`);

const complaint = (kind: "job" | "trial", where = `The ${kind}'s config`) =>
  ({ code: "CONFIG_INVALID", where, hint: `\`harbor ${kind} schema\` describes every field.` }) as const;

export const parseJobConfig = (config: unknown, where?: string) =>
  parseInput(jobConfigSchema, config, complaint("job", where));

export const parseTrialConfig = (config: unknown) => parseInput(trialConfigSchema, config, complaint("trial"));

async function readConfigFile(path: string): Promise<Record<string, unknown>> {
  const text = readText(path);
  if (![...CODE_EXTENSIONS, ...DATA_EXTENSIONS].some((extension) => path.endsWith(extension)))
    return parseDocument(path, text);
  // Our own loaders: cosmiconfig's cannot import TypeScript here, and read YAML 1.2.
  const loaders = Object.fromEntries([
    ...CODE_EXTENSIONS.map((extension) => [extension, importUserFile]),
    ...DATA_EXTENSIONS.map((extension) => [extension, (file: string) => parseDocument(file, readText(file))]),
  ]);
  const { cosmiconfig } = (await import("cosmiconfig")).default;
  const found = await cosmiconfig("harbor", { loaders, searchPlaces: SEARCH_PLACES, cache: false })
    .load(path)
    .catch((error) => Promise.reject(syntaxError(path, error)));
  return asTable(path, found?.config);
}

/** Each file is checked alone, so that an error names the file that holds it. */
async function loadMerged(host: Host, files: readonly string[], schema: z.ZodType, kind: "job" | "trial") {
  let config: Record<string, unknown> = {};
  const unknown: string[] = [];
  for (const file of files) {
    const document = /^https?:\/\//.test(file)
      ? await fetchConfig(file, graceMs(host))
      : await readConfigFile(userPath(host, file));
    if (Object.keys(document).length === 0) host.log.warn(`${file} is empty.`);
    const current = withCurrentSpellings(document);
    unknown.push(...unknownKeys(file, current, parseInput(schema, current, complaint(kind, file))));
    config = mergeConfigs(config, current);
  }
  return { config, unknownKeys: unknown };
}

function projectConfig(host: Host): string[] {
  const found = SEARCH_PLACES.filter((name) => existsSync(join(host.cwd, name)));
  if (found.length > 1)
    throw new HarborError("CONFIG_AMBIGUOUS", `Found both ${found.join(" and ")}.`, {
      hint: "Remove one, or choose with -c.",
    });
  return found;
}

export async function loadJobConfig(host: Host, files: readonly string[] = []): Promise<LoadedConfig<JobConfig>> {
  const loaded = await loadMerged(host, files.length > 0 ? files : projectConfig(host), jobConfigSchema, "job");
  return { ...loaded, config: parseJobConfig(loaded.config) };
}

export const loadTrialConfig = (host: Host, files: readonly string[]) =>
  loadMerged(host, files, trialConfigSchema.partial({ task: true }), "trial");
