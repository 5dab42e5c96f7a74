import type { TrialFailure } from "../errors.ts";
import type {
  AgentEntry,
  JobConfig,
  JobConfigInput,
  PluginEntry,
  TaskEntry,
  TrialConfigInput,
} from "../formats/job-config.ts";
import type { JobResult } from "../formats/job-result.ts";
import type { Lineage } from "../formats/lineage.ts";
import type { TrialResult } from "../formats/trial-result.ts";
import type { Environment } from "./environment.ts";
import type { Hooks } from "./hooks.ts";
import type { ModelSessionRequest } from "./model.ts";
import type { Kind, Kinds, Manifest, Plugin } from "./plugin.ts";
import type { Logger } from "./provider.ts";
import type { Sandbox } from "./sandbox.ts";
import type { Task } from "./task.ts";
import type { Adapter } from "./task-supply.ts";

/** One attempt by one agent entry at one task. */
export interface PlannedTrial {
  task: Task;
  taskEntry: TaskEntry;
  agent: AgentEntry;
  group: string;
  /** In a job with `source_jobs`, once the `modifyPlan` hooks have run: what will be done for this trial. */
  lineage?: Lineage;
}

/** A job that has been checked and can run. Dispose of one that you do not run. */
export interface Plan extends AsyncDisposable {
  /** Complete, and with secrets replaced by `${NAME}` references. */
  config: JobConfig;
  jobDir: string;
  trials: readonly PlannedTrial[];
  /** The host's variables that tasks would read. Tasks are untrusted, so the CLI asks first. */
  hostVariables: readonly string[];
  /** Starts the job, or resumes it if `jobDir` already holds it. A plan runs once. */
  run(options?: RunOptions): JobRun;
  /**
   * Instead of running it, writes its config and lock, for shards or a resume to run. `prefetch` also makes its images
   * and packs, and pins them.
   */
  save(options?: { prefetch?: boolean; signal?: AbortSignal }): Promise<void>;
}

/** Trials that stand alone and differ only in their task. They share one environment, agent and model, and their images and packs. */
export interface TrialSeries extends AsyncDisposable {
  environment: { name: string; instance: Environment };
  /** Fetches and checks a task. Keep the answer to run it again. */
  plan(task: Partial<TaskEntry>): Promise<SeriesTrial>;
}

export interface SeriesTrial extends Pick<Plan, "hostVariables"> {
  task: Task;
  /** Runs one trial at once, with its retries. Aborting cancels it, and its result still resolves. `fault` is one from outside. */
  run(
    options?: { signal?: AbortSignal; trialName?: string } & Pick<ModelSessionRequest, "sessionId">,
  ): Promise<{ result: TrialResult; trialDir: string; fault?: Pick<TrialFailure, "transient" | "stopsJob"> }>;
}

export interface RunOptions {
  /** Aborting cancels the running trials and starts no more. The job's result still resolves. */
  signal?: AbortSignal;
  hooks?: Partial<Omit<Hooks, "modifyConfig" | "modifyPlan">>;
  /** On resume, also run again the trials that ended with one of these exception types. */
  rerunExceptions?: readonly string[];
}

/** Iterate over it for each trial's result as it finishes. Leaving the loop early does not stop the job. */
export interface JobRun extends AsyncIterable<TrialResult> {
  result: Promise<JobResult>;
}

export interface LoadedConfig<Config> {
  config: Config;
  /** One message for each key that is not part of the format. */
  unknownKeys: readonly string[];
}

export interface PluginInfo {
  name: string;
  version: string;
  description: string;
  /** False for one that waits in the catalogue. */
  installed: boolean;
  provides: { kind: Kind; name: string }[];
  manifest: Manifest;
  /** `bundled` ones come with Harbor; `added` ones are under the Harbor home. */
  origin: "bundled" | "added" | "catalogue";
  /** The package's folder; for a bundled plugin, its code is not there. */
  dir: string;
  /** Where an added plugin came from, as a config's `source`. Absent for the catalogue. */
  source?: string;
}

/** Harbor itself, as commands, tests and programs use it. */
export interface Harbor {
  readonly version: string;
  /** Holds all that Harbor keeps outside job folders. */
  readonly home: string;
  readonly cacheDir: string;
  /** The SDK that this Harbor was built with, as a package that can be packed or published. */
  readonly sdkDir: string;
  readonly cwd: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly log: Logger;

  /** Another Harbor like this one, with some options changed. */
  with(options: HarborOptions): Harbor;

  loadTask(dir: string): Promise<Task>;
  /** Fetches and loads the tasks that a config names, as planning a job does first. */
  findTasks(config: Pick<JobConfigInput, "tasks" | "datasets">): Promise<Pick<PlannedTrial, "task" | "taskEntry">[]>;
  /** Merges config files in order, or else reads the `harbor.config.*` in the working directory, if any. */
  loadJobConfig(files?: readonly string[]): Promise<LoadedConfig<JobConfig>>;
  /** Merges trial configs in order. The task may be left for the caller to fill in. */
  loadTrialConfig(files: readonly string[]): Promise<LoadedConfig<TrialConfigInput>>;

  /** Checks a config and fills in its defaults. Secrets become `${NAME}` references, so it is safe to print. */
  resolveConfig(config: JobConfigInput): JobConfig;
  /** Finds the tasks and checks everything that can be checked without starting a sandbox. */
  plan(config: JobConfigInput): Promise<Plan>;
  /** Plans the rest of a saved job, with any changes that do not alter its inputs. */
  planResume(jobDir: string, change?: (saved: JobConfig) => JobConfigInput): Promise<Plan>;
  /** Plans a trial that stands alone in its `trials_dir`, with no job's files around it. */
  planTrial(config: TrialConfigInput): Promise<Plan>;
  /** Readies all of a trial but its task. Disposing of it cancels its trials, and waits for them. */
  openSeries(
    config: Omit<TrialConfigInput, "task" | "trial_name"> & Pick<JobConfigInput, "plugins" | "retry">,
  ): Promise<TrialSeries>;
  /** Plans and runs in one call. */
  run(config: JobConfigInput, options?: RunOptions): JobRun;
  /** Starts a task's sandbox as a trial would, unless `approve` declines. Disposing of it stops it. */
  startSandbox(
    config: TrialConfigInput,
    options?: { signal?: AbortSignal; approve?(plan: Plan): Promise<boolean> },
  ): Promise<(Sandbox & AsyncDisposable & { task: Task }) | undefined>;
  /** Whether any process is running a job with this Harbor home, and so may need its caches. */
  hasRunningJobs(): boolean;

  /** Reads a job's folder, upstream's included. The summary is worked out afresh from the trials. */
  readJob(jobDir: string): Promise<{ config: JobConfig; result: JobResult; trials(): Iterable<TrialResult> }>;
  /** Reads the result in one trial's folder, or in an earlier attempt's, upstream's included. Undefined until it has finished. */
  readTrial(trialDir: string): TrialResult | undefined;
  /** Saves a job's summary anew, with the metrics and plugins of its config, as its runner would. Hold its folder's lock. */
  rescoreJob(jobDir: string): Promise<JobResult>;

  /** Every plugin that is installed or in the catalogue, from manifests alone. `added: false` gives those that ship with Harbor. */
  plugins(options?: { added?: boolean }): PluginInfo[];
  /** Checks the `package.json` in a plugin's folder, and runs none of its code. */
  readPlugin(dir: string): Promise<{ info: PluginInfo; json: Record<string, unknown> }>;
  /** Imports a plugin by what a config would list: a package's name, its folder or a file. */
  loadPlugin(name: string): Promise<Plugin>;
  /** Imports the plugin that provides a name. */
  provider<K extends Kind>(kind: K, name: string): Promise<Kinds[K]>;
  /** Connects to an environment, to look after what it holds. */
  openEnvironment(name: string, kwargs?: Record<string, unknown>): Promise<Environment & AsyncDisposable>;
  /** Creates an adapter, once its options have been checked. */
  openAdapter(name: string, kwargs?: Record<string, unknown>): Promise<Adapter & AsyncDisposable>;
}

export interface HarborOptions {
  /** Defaults to `HARBOR_HOME`, else `~/.harbor`. */
  home?: string;
  cwd?: string;
  /** Defaults to `process.env`. */
  env?: Readonly<Record<string, string | undefined>>;
  /** By default warnings go to stderr, and nothing else is shown. */
  log?: Logger;
  /** Asked before a missing plugin is reported, with the arguments of `add-plugin`. Resolve true once it is installed. */
  onMissingPlugin?(wanted: Omit<PluginEntry, "options"> & { argv: string[] }): Promise<boolean>;
}
