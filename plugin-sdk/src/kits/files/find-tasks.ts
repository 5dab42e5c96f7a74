import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import {
  type DatasetEntry,
  type FetchedTasks,
  HarborError,
  type JobConfig,
  memoised,
  type ProviderContext,
  type SelectTasks,
  type Source,
  type Task,
  type TaskEntry,
  taskEntrySchema,
  userPath,
} from "../../index.ts";
import { loadTask } from "./task.ts";
import { loadMember, selectTasks, tasksInFolder } from "./task-folders.ts";

export interface FoundTask {
  task: Task;
  taskEntry: TaskEntry;
}

/** The source plugins, by name. */
export interface Sources {
  has(name: string): boolean;
  open(name: string): Promise<Source>;
}

/** What a dataset may ask for by itself. Any other metric could run its author's code on this machine. */
const SAFE_METRICS = ["mean", "sum", "min", "max"];

/** The job's tasks in order: single ones, then each dataset's. References in the config become what they resolved to. */
export async function findTasks(host: ProviderContext, config: JobConfig, sources: Sources): Promise<FoundTask[]> {
  const open = memoised(sources.open);
  async function fetchFrom(name: string, entry: TaskEntry | DatasetEntry, select: SelectTasks) {
    const source = await open(name);
    const absolute = (path: string | null) => path && userPath(host, path);
    const asked = { ...entry };
    if (name !== "git") asked.path = absolute(asked.path);
    if (name !== "git" && "registry_path" in asked) asked.registry_path = absolute(asked.registry_path);
    const fetched = await source.fetch(asked, select);
    Object.assign(entry, fetched.pinned);
    return fetched;
  }

  async function single(entry: TaskEntry): Promise<FoundTask[]> {
    if (entry.path && entry.name) throw pathAndName("tasks");
    const source = entry.git_url ? "git" : entry.name ? "package" : undefined;
    const dirs = source
      ? (await fetchFrom(source, entry, (all) => [...all])).dirs
      : [userPath(host, pathOf(entry, "tasks"))];
    return dirs.map((dir) => ({ task: loadTask(dir), taskEntry: entry }));
  }

  function sourceOf({ repo, name, path }: DatasetEntry): string | undefined {
    if (repo) return "git";
    if (!name) return path?.endsWith(".toml") ? "package" : undefined;
    const [prefix = ""] = /^[\w-]+(?=:)/.exec(name) ?? [];
    return sources.has(prefix) ? prefix : name.includes("/") ? "package" : "registry";
  }

  function adoptMetrics({ dataset, metrics = [] }: FetchedTasks) {
    const safe = metrics.filter(({ type }) => SAFE_METRICS.includes(type));
    // A job's metrics apply to all its groups, so one dataset's must not decide for others.
    if (config.metrics.length === 0 && config.datasets.length + config.tasks.length === 1) config.metrics = safe;
    for (const metric of metrics.filter(({ type }) => !config.metrics.some((used) => used.type === type))) {
      const why = safe.includes(metric) ? "the job has other metrics or tasks" : "it would run code on this machine";
      if (metric.type !== "mean" || config.metrics.length > 0)
        host.log.warn(
          `A metric of ${dataset} is left out, since ${why}. To use it, add ${JSON.stringify(metric)} to a config's metrics.`,
        );
    }
  }

  async function dataset(entry: DatasetEntry): Promise<FoundTask[]> {
    if (entry.path && entry.name) throw pathAndName("datasets");
    if (entry.version && entry.ref)
      throw new HarborError("CONFIG_INVALID", "An entry of datasets has both a version and a ref.", {
        hint: "Keep one.",
      });
    let selected = false;
    const source = sourceOf(entry);
    const fetched: FetchedTasks = source
      ? await fetchFrom(source, entry, (candidates) => {
          selected = true;
          return selectTasks(candidates, entry, host.log);
        })
      : tasksInFolder(userPath(host, pathOf(entry, "datasets")), pathOf(entry, "datasets"), host.log);
    adoptMetrics(fetched);
    const all = fetched.dirs.map((dir, index) => ({ name: basename(dir), dir, origin: fetched.origins?.[index] }));
    const members = (selected ? all : selectTasks(all, entry, host.log)).map(({ dir, origin = { path: dir } }) => ({
      task: loadMember(userPath(host, dir)),
      taskEntry: taskEntrySchema.parse({ ...origin, source: fetched.dataset }),
    }));
    if (!source && entry.path && existsSync(join(userPath(host, entry.path), "dataset.toml"))) {
      const { manifestMismatch } = await import("../hub/index.ts");
      const mismatch = manifestMismatch(
        userPath(host, entry.path),
        entry.path,
        members.map(({ task }) => task),
        all.length,
      );
      if (mismatch) host.log.warn(mismatch);
    }
    return members;
  }

  if ([...config.tasks, ...config.datasets].some((entry) => entry.overwrite || entry.download_dir))
    host.log.warn(
      "overwrite and download_dir have no effect: tasks are kept in the cache and checked at each use. `harbor download` makes a copy.",
    );
  const found: FoundTask[][] = [];
  for (const entry of config.tasks) found.push(await single(entry));
  for (const entry of config.datasets) found.push(await dataset(entry));
  if (found.some((tasks) => tasks.length > 0)) return found.flat();
  throw new HarborError("NO_TASKS", "The job has no tasks.", {
    hint: "Name a task or a folder of tasks with -p, and check any filters.",
  });
}

const pathAndName = (list: string) =>
  new HarborError("CONFIG_INVALID", `An entry of ${list} has both a path and a name.`, { hint: "Keep one." });

function pathOf(entry: { path: string | null }, list: string): string {
  if (entry.path) return entry.path;
  throw new HarborError("CONFIG_INVALID", `An entry of ${list} has neither a path nor a name.`, {
    hint: "Give it one.",
  });
}
