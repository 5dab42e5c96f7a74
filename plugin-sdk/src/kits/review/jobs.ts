import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import {
  type AgentEntry,
  type CommandContext,
  type FlagValues,
  flag,
  HarborError,
  type JobConfig,
  type JobConfigInput,
  type Plan,
  plural,
} from "../../index.ts";
import { reportUnknownKeys } from "../files/index.ts";
import type { SavedTrial } from "../results/index.ts";

export const reviewFlags = {
  agent: flag.text("-a, --agent <name>", "The agent. Default, given a model: claude-code."),
  model: flag.list("-m, --model <provider/name>", "Its model, or scripted/FILE. The first one judges."),
  agentKwargs: flag.kwargs("--ak, --agent-kwarg <name=value>", "An option of the agent."),
  agentEnv: flag.variables("--ae, --agent-env <name=value>", "A variable for the agent."),
  env: flag.text("-e, --env <name>", "The sandbox. Default: docker if an engine answers, else native."),
  environmentKwargs: flag.kwargs("--ek, --environment-kwarg <name=value>", "An option of the environment."),
  config: flag.list("-c, --config <file>", "A job config, for its agents, environment and limits."),
  nConcurrent: flag.number("-n, --n-concurrent <count>", "Trials at once. Default: 4."),
  jobsDir: flag.text("-o, --jobs-dir <folder>", "Where the jobs are kept. Default: jobs."),
  jobName: flag.text("--job-name <name>", "How their names start. Default: the command and the time."),
  rubric: flag.text("-r, --rubric <file>", "The judge's criteria, in place of the usual ones."),
  prompt: flag.text("-p, --prompt <file>", "More guidance for the judge."),
  judgeImage: flag.text("--judge-image <name>", "The image that the judge works in. Default: python:3.12-slim."),
  quiet: flag.toggle("-q, --quiet", "Show no progress."),
};

/** For a command that runs the tasks' own tests. */
export const verifierEnvFlag = flag.variables("--ve, --verifier-env <name=value>", "A variable for the tasks' tests.");

export type ReviewContext = Omit<CommandContext, "flags"> & {
  flags: FlagValues<typeof reviewFlags> & { plugin?: string[]; verifierEnv?: Record<string, string> | undefined };
};

export type { SavedTrial };

export function positiveCount(name: string, value: number | undefined): number | undefined {
  if (value === undefined || (Number.isInteger(value) && value > 0)) return value;
  throw new HarborError("USAGE", `${name} cannot be ${value}.`, { hint: "Give a whole number from 1." });
}

function agentsOf({ flags }: ReviewContext, configured: readonly AgentEntry[]): Partial<AgentEntry>[] {
  const real = configured.filter(({ name }) => name !== "oracle");
  const named: Partial<AgentEntry>[] =
    flags.agent || (flags.model && real.length === 0) ? [{ name: flags.agent ?? "claude-code" }] : real;
  return named.flatMap((agent) =>
    (flags.model ?? [agent.model_name]).map((model_name) => ({
      ...agent,
      model_name,
      kwargs: { ...agent.kwargs, ...flags.agentKwargs },
      env: { ...agent.env, ...flags.agentEnv },
    })),
  );
}

/** Runs the ordinary jobs behind one command, each named `<prefix>-<part>`. */
export async function openJobs(context: ReviewContext, command: string) {
  const { harbor, flags, signal } = context;
  const loaded = flags.config ? await harbor.loadJobConfig(flags.config) : undefined;
  reportUnknownKeys(loaded?.unknownKeys ?? [], harbor.log);
  const config: JobConfig = loaded?.config ?? harbor.resolveConfig({});
  const time = new Date().toISOString().slice(0, 19).replace("T", "__").replaceAll(":", "-");
  const prefix = flags.jobName ?? `${command}-${time}-${randomBytes(2).toString("hex")}`;
  const jobsDir = resolve(harbor.cwd, flags.jobsDir ?? config.jobs_dir);
  const base = {
    ...config,
    tasks: [],
    datasets: [],
    source_jobs: [],
    metrics: [],
    n_attempts: 1,
    jobs_dir: jobsDir,
    n_concurrent_trials: flags.nConcurrent ?? config.n_concurrent_trials,
    plugins: [...config.plugins, ...(flags.plugin ?? [])],
    verifier: { ...config.verifier, env: { ...config.verifier.env, ...flags.verifierEnv } },
    environment: {
      ...config.environment,
      ...(flags.env && { type: flags.env, import_path: null }),
      kwargs: { ...config.environment.kwargs, ...flags.environmentKwargs },
    },
  } satisfies JobConfigInput;
  // Checks the name, before any folder is made from it.
  harbor.resolveConfig({ ...base, job_name: prefix });
  const approved = new Set<string>();
  const dirs: string[] = [];

  /** Resuming would pass off old results as new ones. */
  function newDir(part: string): string {
    const dir = join(jobsDir, `${prefix}-${part}`);
    if (!existsSync(dir)) return dir;
    throw new HarborError("JOB_EXISTS", `${dir} already exists.`, { hint: "Give another --job-name." });
  }

  function plan(part: string, changes: JobConfigInput): Promise<Plan> {
    newDir(part);
    return harbor.plan({ ...base, ...changes, job_name: `${prefix}-${part}` });
  }

  async function run(planned: Plan): Promise<SavedTrial[]> {
    await using job = planned;
    const asked = job.hostVariables.filter((name) => !approved.has(name));
    const question = `The tasks read these variables of yours: ${asked.join(", ")}. Pass them on?`;
    if (asked.length > 0 && !(await context.confirm(question)))
      throw new HarborError("DECLINED", "The tasks cannot run without those variables.");
    for (const name of asked) approved.add(name);
    if (!flags.quiet) harbor.log.info(`Running ${plural(job.trials.length, "trial")} in ${job.jobDir}`);
    dirs.push(job.jobDir);
    const running = job.run({ signal });
    const trials: SavedTrial[] = [];
    for await (const trial of running) trials.push({ ...trial, dir: join(job.jobDir, trial.trial_name) });
    await running.result;
    signal.throwIfAborted();
    return trials;
  }

  return { context, base, agents: agentsOf(context, config.agents), dirs, newDir, plan, run };
}
export type Jobs = Awaited<ReturnType<typeof openJobs>>;

/** The trials of the task that a job was given by this absolute path. */
export const trialsOf = (trials: readonly SavedTrial[], taskDir: string) =>
  trials.filter(({ config }) => config.task.path === taskDir);
