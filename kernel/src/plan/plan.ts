import { randomUUID } from "node:crypto";
import { join } from "node:path";
import {
  type Environment,
  HarborError,
  type JobConfig,
  type JobConfigInput,
  type JobLock,
  type Plan,
  readText,
  userPath,
} from "@harbor/plugin-sdk";
import { readJobLock, refuseUnsupported, sha256 } from "@harbor/plugin-sdk/files";
import { checkNoRunner, timestampName } from "@harbor/plugin-sdk/jobs";
import type { JobMetric } from "@harbor/plugin-sdk/scores";
import { readSources } from "@harbor/plugin-sdk/versions";
import type { Host } from "../host.ts";
import { startJob } from "../job/run.ts";
import { saveJob } from "../job/save.ts";
import { createContestants } from "./agents.ts";
import { type Assigner, type Assignment, assigner } from "./assignments.ts";
import { openEnvironment } from "./environment.ts";
import { withLineage } from "./lineage.ts";
import { checkSameInputs, type Pins, pinsIn } from "./lock.ts";
import { createMetrics } from "./metrics.ts";
import { asShard } from "./shard.ts";
import { Workshop } from "./workshop.ts";

export const MAX_TRIALS = 2_000_000;

/** A planned job, with all that running it needs. */
export interface Job {
  id: string;
  createdAt: string;
  dir: string;
  config: JobConfig;
  /** Whether `dir` may be changed to keep clear of another job that started in the same second. */
  autoNamed: boolean;
  /** Set for a trial that stands alone: `dir` is then its `trials_dir`, and gets no job files. */
  standalone: { trialName: string | null; tasksComeLater?: boolean } | undefined;
  shard: JobLock["shard"];
  /** Whether `dir` already holds its lock. */
  resumed: boolean;
  /** What that lock pinned, by `pinKey`. */
  savedPins: ReadonlyMap<string, Pins>;
  workshop: Workshop;
  environment: { name: string; instance: Environment };
  metrics: JobMetric[];
  extraInstructions: { path?: string; text: string }[];
  overlayDigests: { path: string; digest: string }[];
  trials: readonly Assignment[];
  hostVariables: string[];
  /** Pairs further tasks with the job's agents. */
  assign: Assigner;
}

/** A large lock is slow to read, so whoever has read it hands it on. */
type LockOnHand = { dir: string; lock: JobLock | undefined };

/** The one way to create a job. Nothing is written, and no sandbox starts. */
export async function planJob(
  host: Host,
  input: JobConfigInput,
  standalone?: Job["standalone"],
  read?: LockOnHand,
): Promise<Job> {
  const workshop = new Workshop(host);
  try {
    return await planIn(workshop, await workshop.configure(input), standalone, read);
  } catch (error) {
    await workshop[Symbol.asyncDispose]();
    throw error;
  }
}

async function planIn(
  workshop: Workshop,
  config: JobConfig,
  standalone: Job["standalone"],
  read?: LockOnHand,
): Promise<Job> {
  const { host, registry, hooks } = workshop;
  refuseUnsupported(config);

  const autoNamed = config.job_name === null;
  config.job_name ??= timestampName();
  const dir = standalone ? userPath(host, config.jobs_dir) : join(userPath(host, config.jobs_dir), config.job_name);
  const resumable = !standalone && !autoNamed;
  if (resumable && !config.shard) checkNoRunner(dir);
  const saved = read?.dir === dir ? read.lock : resumable ? readJobLock(dir) : undefined;

  const tasks = standalone?.tasksComeLater ? [] : await registry.findTasks(config);
  if (config.n_attempts * tasks.length * config.agents.length > MAX_TRIALS) {
    throw new HarborError("JOB_TOO_LARGE", `The job has more than ${MAX_TRIALS} trials.`, {
      hint: "Lower n_attempts, or split it.",
    });
  }

  const sources = saved ? [] : readSources(host, config, dir);
  const contestants = await createContestants(workshop, config, saved, sources);
  // A resumed job stays where it ran, even if the default would now be another.
  if (!config.environment.import_path)
    config.environment.type ??= (saved?.trials[0]?.environment as JobConfig["environment"] | undefined)?.type ?? null;
  const environment = await openEnvironment(
    registry,
    {
      ...config.environment,
      kwargs: workshop.resolve(config.environment.kwargs, "environment.kwargs"),
    },
    [userPath(host, config.jobs_dir)],
  );
  if (!config.environment.import_path) config.environment.type ??= environment.name;
  const metrics = await createMetrics(registry, config);
  const assign = assigner(workshop, config, contestants, environment.instance);
  const { assignments, hostVariables } = await assign(tasks);
  await hooks.setUpPlugins(registry.loaded.values());
  config.plugins = registry.pinned(config.plugins);
  const trials = await hooks.modifyPlan.promise(Array.from({ length: config.n_attempts }, () => assignments).flat());
  const known = new Set<unknown>(assignments);
  if (!trials.every((trial) => known.has(trial)))
    throw new HarborError("HOOK_FAILED", "A modifyPlan hook returned a trial that it was not given.");

  const job: Job = {
    id: saved?.job_id ?? randomUUID(),
    createdAt: saved?.created_at ?? new Date().toISOString(),
    dir,
    config,
    autoNamed,
    standalone,
    shard: undefined,
    resumed: saved !== undefined,
    savedPins: new Map(pinsIn(saved)),
    workshop,
    environment,
    metrics,
    extraInstructions: [
      ...config.extra_instruction_paths.map((path) => ({
        path,
        text: readText(userPath(host, path)).replaceAll("\r\n", "\n"),
      })),
      ...config.extra_instructions.map((text) => ({ text })),
    ],
    overlayDigests: config.environment.extra_docker_compose.map((path) => ({
      path,
      digest: `sha256:${sha256(readText(userPath(host, path)))}`,
    })),
    trials: trials as readonly Assignment[],
    hostVariables,
    assign,
  };
  if (config.source_jobs.length > 0) job.trials = withLineage(job, sources, saved);
  if (saved) checkSameInputs(job, saved);
  return config.shard ? asShard(job, saved, config.shard) : job;
}

export function asPlan(job: Job, used = false): Plan {
  function use() {
    if (used)
      throw new HarborError("PLAN_USED", "This plan has already been run.", {
        hint: "Plan the job again to resume it.",
      });
    used = true;
    return job;
  }
  return {
    config: job.config,
    get jobDir() {
      return job.dir;
    },
    trials: job.trials,
    hostVariables: job.hostVariables,
    run: (options = {}) => startJob(Promise.resolve(use()), options),
    save: async (options = {}) => saveJob(use(), options),
    async [Symbol.asyncDispose]() {
      if (!used) await job.workshop[Symbol.asyncDispose]();
    },
  };
}
