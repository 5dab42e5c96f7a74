import type { DatasetEntry, JobConfig, TaskEntry } from "../formats/job-config.ts";
import type { Provider, ProviderContext } from "./provider.ts";

export interface AdapterRequest {
  /** The benchmark's own data, as an absolute path. Without it, fetch the original. */
  source: string | undefined;
  split: string | undefined;
  /** An image that has all that the tasks need, in place of the adapter's own. */
  image?: string | undefined;
  signal: AbortSignal;
}

/** By relative path. `copyOf` names a file of the host's, whose mode is kept. Other files are executable if named `*.sh`. */
export type GeneratedFiles = Readonly<Record<string, string | Uint8Array | { copyOf: string }>>;

export interface GeneratedTask {
  /** Becomes the task's folder name. */
  id: string;
  /** What the benchmark itself calls it, if that differs. */
  originalId?: string;
  /** By path within the task, such as `tests/test.sh`. */
  files: GeneratedFiles;
  /** Scripts that must score 0 in place of `solution/solve.sh`, by what is wrong with them. Only `adapter verify` sees them. */
  wrongSolutions?: Readonly<Record<string, string>>;
}

/** What an adapter tells of its benchmark, for listings and for `dataset.toml`. */
export interface BenchmarkInfo {
  /** The dataset's name, and how each task's begins. */
  name: string;
  title: string;
  description: string;
  /** The first half of each task's name: the benchmark's owner, else its name. */
  org: string;
  authors: readonly string[];
  /** Of the data. */
  license: string;
  /** Where the data is to be had. */
  homepage: string;
  /** How it is graded, such as `exact answer`. */
  family: string;
  /** The first is the default. `downloads` says whether the adapter can fetch it with no `source`. */
  splits: readonly { name: string; size?: number | undefined; downloads: boolean }[];
}

/** Turns an outside benchmark into tasks. */
export interface Adapter {
  benchmark?: BenchmarkInfo;
  /** The same data must give the same bytes in the same order. */
  generate(request: AdapterRequest): AsyncIterable<GeneratedTask>;
}

export function defineAdapter<Options = Record<string, never>>(provider: Provider<Adapter, ProviderContext, Options>) {
  return provider;
}

export interface SourceContext extends ProviderContext {
  /** The Harbor home, where logins are kept. */
  home: string;
  /** Creates an adapter from one of the job's plugins. It is disposed of with the job. */
  openAdapter(name: string, kwargs: Record<string, unknown>): Promise<Adapter>;
}

/** Applies a dataset's filters, which match a name or its last part. */
export type SelectTasks = <Item extends { name: string }>(candidates: readonly Item[]) => Item[];

export interface FetchedTasks {
  /** The dataset's name, if the tasks form one. */
  dataset: string | null;
  dirs: readonly string[];
  /** For each of `dirs`, the entry that would fetch exactly that task again. Locks and results record it. */
  origins?: readonly Partial<TaskEntry>[];
  /** Laid over the entry in the saved config, so that a resumed job gets the same tasks. */
  pinned?: Partial<TaskEntry & DatasetEntry>;
  /** The dataset's own. Only those that run none of its code are used. */
  metrics?: JobConfig["metrics"];
}

/**
 * Brings tasks that are named by reference onto this machine. Harbor asks the sources `git`, `package` and `registry`,
 * and any other for a dataset whose name starts with the source's and a colon.
 */
export interface Source {
  /** Call `select` to fetch only the tasks that will run. If it is not called, the folders are filtered afterwards. */
  fetch(entry: TaskEntry | DatasetEntry, select: SelectTasks): Promise<FetchedTasks>;
}

export function defineSource(provider: Provider<Source, SourceContext, Record<string, never>>) {
  return provider;
}
