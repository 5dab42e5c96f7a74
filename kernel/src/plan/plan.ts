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
} from "@harbor/plugin-sdk";
import { readJobLock, sha256 } from "@harbor/plugin-sdk/files";
import { checkNoRunner, timestampName } from "@harbor/plugin-sdk/jobs";
import type { JobMetric } from "@harbor/plugin-sdk/scores";
import { type Host, userPath } from "../host.ts";
import { startJob } from "../job/run.ts";
import { createContestants } from "./agents.ts";
import { type Assignment, assign } from "./assignments.ts";
import { openEnvironment } from "./environment.ts";
import { checkSameInputs } from "./lock.ts";
import { createMetrics } from "./metrics.ts";
import { readSources, withLineage } from "./sources.ts";
import { findTasks } from "./tasks.ts";
import { refuseUnsupported } from "./unsupported.ts";
import { Workshop } from "./workshop.ts";

export const MAX_TRIALS = 2_000_000;
const MAX_WARNINGS_SHOWN = 20;

/** A planned job, with all that running it needs. */
export interface Job {
  id: string;
  createdAt: string;
  dir: string;
  config: JobConfig;
  /** Whether `dir` may be changed to keep clear of another job that started in the same second. */
  autoNamed: boolean;
  /** Set for a trial that stands alone: `dir` is then its `trials_dir`, and gets no job files. */
  standalone: { trialName: string | null } | undefined;
  /** What the lock of a job that is being resumed pinned, by group and task digest. */
  savedPins: Map<string, JobLock["trials"][number]> | undefined;
  workshop: Workshop;
  environment: { name: string; instance: Environment };
  metrics: JobMetric[];
  extraInstructions: { path?: string; text: string }[];
  overlayDigests: { path: string; digest: string }[];
  trials: readonly Assignment[];
  hostVariables: string[];
}

/** The one way to create a job. Nothing is written, and no sandbox starts. */
export async function planJob(host: Host, input: JobConfigInput, standalone?: Job["standalone"]): Promise<Job> {
  const workshop = new Workshop(host);
  try {
    return await planIn(workshop, await workshop.configure(input), standalone);
  } catch (error) {
    await workshop[Symbol.asyncDispose]();
    throw error;
  }
}

async function planIn(workshop: Workshop, config: JobConfig, standalone: Job["standalone"]): Promise<Job> {
  const { host, registry, hooks } = workshop;
  refuseUnsupported(config);

  const autoNamed = config.job_name === null;
  config.job_name ??= timestampName();
  const dir = standalone ? userPath(host, config.jobs_dir) : join(userPath(host, config.jobs_dir), config.job_name);
  const resumable = !standalone && !autoNamed;
  if (resumable) checkNoRunner(dir);
  const saved = resumable ? readJobLock(dir) : undefined;

  const tasks = await findTasks(host, config, registry);
  const warnings = tasks.flatMap(({ task }) => task.warnings);
  for (const warning of warnings.slice(0, MAX_WARNINGS_SHOWN)) host.log.warn(warning);
  if (warnings.length > MAX_WARNINGS_SHOWN)
    host.log.warn(
      `There are ${warnings.length - MAX_WARNINGS_SHOWN} more warnings; \`harbor task show\` gives a task's own.`,
    );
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
  const { assignments, hostVariables } = await assign(workshop, config, tasks, contestants, environment.instance);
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
    savedPins:
      saved &&
      new Map(saved.trials.filter(({ image }) => image).map((trial) => [`${trial.group} ${trial.task.digest}`, trial])),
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
  };
  if (config.source_jobs.length > 0) job.trials = withLineage(job, sources, saved);
  if (saved) checkSameInputs(job, saved);
  return job;
}

export function asPlan(job: Job, started = false): Plan {
  return {
    config: job.config,
    get jobDir() {
      return job.dir;
    },
    trials: job.trials,
    hostVariables: job.hostVariables,
    run(options = {}) {
      if (started)
        throw new HarborError("PLAN_USED", "This plan has already been run.", {
          hint: "Plan the job again to resume it.",
        });
      started = true;
      return startJob(Promise.resolve(job), options);
    },
    async [Symbol.asyncDispose]() {
      if (!started) await job.workshop[Symbol.asyncDispose]();
    },
  };
}
