// registry.json: a list of datasets, each of which names its tasks by repository, commit and path.
import { existsSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { list, table, textOrNumber, unset } from "../../formats/fields.ts";
import {
  acquireLock,
  type DatasetEntry,
  didYouMean,
  type FetchedTasks,
  HarborError,
  type ProviderContext,
  parseInput,
  printable,
  readText,
  type SelectTasks,
  type TaskEntry,
  z,
} from "../../index.ts";
import { parseJson, sha256, writeAtomically } from "../files/index.ts";
import { httpUrl, isUnreachable, request } from "../hub/http.ts";
import { byVersion, fullVersion } from "../hub/package.ts";
import { isNetworkUrl } from "./git.ts";
import type { Repository } from "./repository.ts";

const UPSTREAM_REGISTRY = "https://raw.githubusercontent.com/harbor-framework/harbor/main/registry.json";
const MAX_REGISTRY_BYTES = 128 * 2 ** 20;

const listedTask = z.object({ path: z.string().min(1), git_url: unset(z.string()), git_commit_id: unset(z.string()) });
const registrySchema = z.array(
  z.object({
    name: z.string().trim().min(1),
    version: textOrNumber,
    description: unset(z.string()),
    metrics: list(z.object({ type: z.string().default("mean"), kwargs: table(z.unknown()) })),
    tasks: z.array(listedTask),
  }),
  "must be a list of datasets",
);
type ListedTask = z.output<typeof listedTask>;

export interface RegistryFile {
  where: string;
  datasets: z.output<typeof registrySchema>;
  /** Says where a task is, in terms that do not depend on where the registry was. */
  locate(task: ListedTask): ListedTask;
}

export const parseRegistry = (where: string, text: string) =>
  parseInput(registrySchema, parseJson(where, text.replace(/^\uFEFF/, "")), {
    code: "REGISTRY_INVALID",
    where,
    hint: 'It should read [{"name": …, "version": …, "tasks": [{"git_url": …, "path": …}]}].',
  });

/** Whoever wrote a registry elsewhere may not choose among this machine's files. */
export function onNetwork(where: string, task: ListedTask): ListedTask {
  if (task.git_url && isNetworkUrl(task.git_url)) return task;
  throw new HarborError("REGISTRY_INVALID", printable(`${where} gives no git_url on the network for ${task.path}.`), {
    hint: "If the task is in the registry's own repository, name that with --repo.",
  });
}

async function download(address: string, { cacheDir, env, log }: ProviderContext): Promise<RegistryFile["datasets"]> {
  const url = httpUrl(address, "The address of a registry.json");
  const saved = join(cacheDir, "registries", `${sha256(url.href).slice(0, 16)}.json`);
  try {
    const { ok, status, bytes } = await request(url, env, { maxBytes: MAX_REGISTRY_BYTES });
    if (!ok)
      throw new HarborError("REGISTRY_INVALID", `${address} answered with status ${status}.`, {
        hint: "Check the address, or download the file and give --registry-path.",
      });
    const datasets = parseRegistry(address, bytes.toString());
    using _ = await acquireLock(`${saved}.lock`);
    writeAtomically(saved, bytes.toString());
    return datasets;
  } catch (error) {
    if (!isUnreachable(error) || !existsSync(saved)) throw error;
    log.warn(`${error.message} Using the registry.json that it last gave.`);
    return parseRegistry(saved, readText(saved, MAX_REGISTRY_BYTES));
  }
}

export async function openRegistry(
  context: ProviderContext,
  { registry_url, registry_path }: Partial<Record<"registry_url" | "registry_path", string | null | undefined>>,
): Promise<RegistryFile> {
  if (registry_url && registry_path)
    throw new HarborError("CONFIG_INVALID", "A registry has both a URL and a path.", { hint: "Keep one." });
  if (!registry_path) {
    const where = registry_url ?? UPSTREAM_REGISTRY;
    return { where, datasets: await download(where, context), locate: (task) => onNetwork(where, task) };
  }
  const given = resolve(context.cwd, registry_path);
  const where = statSync(given, { throwIfNoEntry: false })?.isDirectory() ? join(given, "registry.json") : given;
  // Upstream starts from the working directory, which for most registries is their own folder.
  const local = (path: string) => resolve(existsSync(resolve(context.cwd, path)) ? context.cwd : dirname(where), path);
  return {
    where,
    datasets: parseRegistry(where, readText(where, MAX_REGISTRY_BYTES)),
    locate: (task) => (task.git_url ? task : { ...task, path: local(task.path) }),
  };
}

/** Takes `name`, `name@version` or `name:version`. With no version: `head`, else the highest. */
function chooseDataset({ where, datasets }: RegistryFile, entry: Pick<DatasetEntry, "name" | "version" | "ref">) {
  const given = entry.name ?? "";
  const [name = "", inName] = datasets.some((one) => one.name === given) ? [given] : given.split(/[@:]/);
  const version = entry.version ?? entry.ref ?? inName ?? "latest";
  const named = datasets.filter((one) => one.name === name).sort((a, b) => byVersion(a.version, b.version));
  const numbered = named.filter((one) => fullVersion(one.version));
  const found =
    named.find((one) => one.version === version) ??
    (version === "latest"
      ? (named.find((one) => one.version === "head") ?? numbered.at(-1) ?? named.at(-1))
      : numbered.find((one) => fullVersion(one.version) === fullVersion(version)));
  if (found) return found;
  const names = datasets.map((one) => one.name);
  const hint =
    named.length > 0
      ? `Its versions are ${named.map((one) => one.version).join(", ")}.`
      : `${didYouMean(name, names)} \`harbor dataset list\` shows what it has. One that lives on upstream's hosted Hub can be run from its repository, with \`--repo ORG/${name}\`, or from a folder, with -p.`;
  const problem = `${where} has no dataset ${name}${named.length > 0 ? `@${version}` : ""}.`;
  throw new HarborError("DATASET_NOT_FOUND", printable(problem), { hint: printable(hint.trim()) });
}

/** Fetches a listed dataset's tasks: each repository's commits at once, and then each commit's folders at once. */
export async function fetchListed(
  registry: RegistryFile,
  entry: DatasetEntry,
  select: SelectTasks,
  repositoryAt: (url: string) => Repository,
): Promise<FetchedTasks> {
  const { name, version, metrics, tasks } = chooseDataset(registry, entry);
  const chosen = select(tasks.map((task) => ({ ...task, name: basename(task.path) })));
  const placed = chosen.map(registry.locate).map(({ path, git_url, git_commit_id }) => ({
    dir: path,
    origin: { path, git_url, git_commit_id: git_url && git_commit_id } satisfies Partial<TaskEntry>,
  }));
  for (const url of new Set(placed.flatMap(({ origin }) => origin.git_url || []))) {
    const own = placed.filter(({ origin }) => origin.git_url === url);
    const commits = await repositoryAt(url).resolve(own.map(({ origin }) => origin.git_commit_id));
    for (const commit of new Set(commits)) {
      const batch = own.filter((_, index) => commits[index] === commit);
      const dirs = await repositoryAt(url).checkOut(
        commit,
        batch.map(({ origin }) => origin.path),
      );
      for (const [index, task] of batch.entries()) [task.dir, task.origin.git_commit_id] = [dirs[index] ?? "", commit];
    }
  }
  return {
    dataset: name,
    dirs: placed.map(({ dir }) => dir),
    origins: placed.map(({ origin }) => origin),
    pinned: { name, version, ref: null },
    metrics,
  };
}
