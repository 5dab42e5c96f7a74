// All that `job summary` and `report` say of a job, gathered in one pass over its trials.
import { basename, resolve } from "node:path";
import { type FailureCause, type Harbor, type JobConfig, type Outcome, plural } from "@harbor/plugin-sdk";
import { readJobLock, withoutSecrets } from "@harbor/plugin-sdk/files";
import { awaitsMerge, type Spend, shardFolder, startedShards } from "@harbor/plugin-sdk/jobs";
import {
  agentSpend,
  countedAttempts,
  exceptionOf,
  firstLine,
  interruptible,
  mainDimension,
  meanCostUsd,
  phaseSeconds,
  type SavedTrial,
  tamperKindsOf,
  trialsIn,
  type Verdict,
  verifierModeOf,
} from "@harbor/plugin-sdk/results";
import { average } from "@harbor/plugin-sdk/statistics";

export interface Failure {
  exception_type: string;
  cause: FailureCause | null;
  outcome: Outcome;
  n_trials: number;
  example: { trial_name: string; message: string };
}

interface GroupTally {
  versions: Set<string>;
  verifierModes: Set<string>;
  nRetries: number;
  seconds: number[];
  spends: Spend[];
  tasks: Map<string, Verdict[]>;
}

const MAX_FLAGGED = 100;

/** In the words of what a reader of the score needs to know. `ours` is false for a job of upstream's. */
function retryPolicyOf({ max_retries, include_exceptions, exclude_exceptions }: JobConfig["retry"], ours: boolean) {
  if (max_retries === 0) return "No trial is retried.";
  const usual = ours ? "a transient fault outside the sandbox" : "an exception";
  const after = include_exceptions?.length ? include_exceptions.join(", ") : usual;
  const except = exclude_exceptions?.length ? `, but never after ${exclude_exceptions.join(", ")}` : "";
  return `A trial is retried up to ${plural(max_retries, "time")} after ${after}${except}.`;
}

const median = (values: readonly number[]) => {
  const sorted = values.toSorted((a, b) => a - b);
  return values.length > 0 ? average(sorted.slice((sorted.length - 1) >> 1, (sorted.length >> 1) + 1)) : null;
};

function addTo(groups: Map<string, GroupTally>, trial: SavedTrial) {
  const group: GroupTally = groups.get(trial.group) ?? {
    versions: new Set(),
    verifierModes: new Set(),
    nRetries: 0,
    seconds: [],
    spends: [],
    tasks: new Map(),
  };
  groups.set(trial.group, group);
  const { outcome, forfeit_reward, verifier_result } = trial;
  const attempts = group.tasks.get(trial.task_name) ?? [];
  attempts.push({ outcome, forfeit_reward, verifier_result });
  group.tasks.set(trial.task_name, attempts);
  group.nRetries += trial.earlier_attempts.length;
  if (outcome === "void") return;
  group.versions.add(trial.agent_info.version);
  const mode = verifierModeOf(trial) ?? (outcome === "graded" && "not recorded");
  if (mode) group.verifierModes.add(mode);
  const seconds = phaseSeconds(trial).agent_execution;
  if (seconds !== null) group.seconds.push(seconds);
  group.spends.push(agentSpend(trial));
}

export async function readOverview(harbor: Harbor, path: string, signal: AbortSignal) {
  const { config, result } = await harbor.readJob(path);
  const dir = resolve(harbor.cwd, path);
  const unmerged = startedShards(dir).some((part) => awaitsMerge(shardFolder(dir, part)));
  const tallies = new Map<string, GroupTally>();
  const failures = new Map<string, Failure>();
  const flagged: { trial_name: string; kinds: string[] }[] = [];
  let nFlagged = 0;
  for await (const trial of interruptible(trialsIn(harbor, dir, { recursive: false }), signal)) {
    addTo(tallies, trial);
    const { outcome, failure_cause: cause, tamper_flags } = trial;
    const trial_name = basename(trial.dir);
    if (tamper_flags.length > 0 && nFlagged++ < MAX_FLAGGED) flagged.push({ trial_name, kinds: tamperKindsOf(trial) });
    const exception = exceptionOf(trial);
    if (!exception) continue;
    const { exception_type, exception_message } = exception;
    const example = { trial_name, message: firstLine(exception_message, 300) };
    const failure = failures.get(`${outcome} ${exception_type}`) ?? {
      exception_type,
      cause,
      outcome,
      n_trials: 0,
      example,
    };
    failure.n_trials++;
    failures.set(`${outcome} ${exception_type}`, failure);
  }

  const lock = readJobLock(dir, { headOnly: true });
  const ours = lock?.format_version !== undefined;
  // A config of upstream's that is silent on retries means none, which its lock spells out.
  const retry = ours ? config.retry : { ...config.retry, ...Object(lock?.retry) };
  const scores = result.scores.map((score) => ({ ...score, options: withoutSecrets(score.options) }));
  const groups = [...tallies].map(([group, { tasks, ...tally }]) => {
    const dimensions = [
      ...new Set(scores.flatMap((score) => (score.group === group && score.dimension !== "*" ? score.dimension : []))),
    ];
    const dimension = mainDimension(dimensions) ?? dimensions[0] ?? "reward";
    const taskScore = ([task, attempts]: [string, Verdict[]]) => {
      const rewards = countedAttempts(attempts, dimension, result.unscored).map(({ reward }) => reward);
      const best = rewards.length > 0 ? rewards.reduce((a, b) => Math.max(a, b)) : null;
      return {
        task,
        mean: best === null ? null : average(rewards),
        best,
        n_counted: rewards.length,
        n_trials: attempts.length,
      };
    };
    return {
      group,
      agent_versions: [...tally.versions].sort(),
      verifier_modes: [...tally.verifierModes].sort(),
      dimensions,
      /** The dimension of the figures in `tasks`. */
      dimension,
      n_retries: tally.nRetries,
      median_agent_sec: median(tally.seconds),
      mean_cost_usd: meanCostUsd(tally.spends),
      tasks: [...tasks].map(taskScore),
    };
  });

  const { evals: _, ...stats } = result.stats;
  return {
    job: `${config.job_name}${config.shard ? `, shard ${config.shard}` : ""}`,
    dir,
    id: result.id,
    harbor_version: String(Object(lock?.harbor).version ?? "") || null,
    started_at: result.started_at,
    finished_at: result.finished_at,
    stopped: result.stopped,
    n_total_trials: Math.max(result.n_total_trials, stats.n_completed_trials),
    n_outcomes: result.n_outcomes,
    stats,
    unscored: result.unscored,
    retry_policy: retryPolicyOf(retry, ours),
    notes: [
      ...result.notes,
      ...(unmerged ? ["Its shards hold more trials, which count once `harbor job merge` has run."] : []),
    ],
    scores,
    groups: groups.sort((a, b) => (a.group < b.group ? -1 : 1)),
    failures: [...failures.values()].sort((a, b) => b.n_trials - a.n_trials),
    n_flagged: nFlagged,
    flagged,
  };
}
export type Overview = Awaited<ReturnType<typeof readOverview>>;

/** Such as `12 of 12 trials finished: 10 graded, 2 void.` */
export function progressOf({ stats, n_total_trials, n_outcomes, stopped }: Overview): string {
  const outcomes = Object.entries(n_outcomes).flatMap(([name, count]) => (count > 0 ? `${count} ${name}` : []));
  const finished = `${stats.n_completed_trials} of ${plural(n_total_trials, "trial")} finished`;
  return `${finished}${outcomes.length > 0 ? `: ${outcomes.join(", ")}` : ""}.${stopped ? ` The job stopped early. ${stopped}` : ""}`;
}
