import { join } from "node:path";
import type { GroupStats, JobConfig, JobResult, Logger, Score } from "../../index.ts";
import { asFloat, floatText, mapValues, writeJson } from "../files/index.ts";
import { localTime, type Spend } from "../jobs/index.ts";
import { changedLimits } from "../versions/index.ts";
import { ALL_DIMENSIONS, type JobMetric, type ScoredMetric, scoreGroup } from "./scores.ts";
import type { Tally, TrialRecord } from "./tally.ts";

export interface JobState {
  id: string;
  config: JobConfig;
  metrics: readonly JobMetric[];
  startedAt: string;
  total: number;
  running: number;
  /** Whether the runner is done, though trials may be left. */
  ended: boolean;
  stopped: string | null;
  /** Present when a job is only being read: what its last summary held. */
  saved?: Partial<JobResult>;
}

type NamedRecord = [name: string, trial: TrialRecord];

function groupStats(trials: NamedRecord[], scored: ScoredMetric[]): GroupStats {
  const rewardStats = new Map<string, Map<string, string[]>>();
  const exceptionStats = new Map<string, string[]>();
  const file = (lists: Map<string, string[]>, key: string, name: string) =>
    lists.get(key)?.push(name) ?? lists.set(key, [name]);
  for (const [name, { rewards, integerRewards, exceptionType }] of trials) {
    if (exceptionType) file(exceptionStats, exceptionType, name);
    for (const [dimension, value] of Object.entries(rewards ?? {})) {
      const byValue = rewardStats.get(dimension) ?? new Map();
      rewardStats.set(dimension, byValue);
      file(byValue, integerRewards?.includes(dimension) ? String(value) : floatText(value), name);
    }
  }

  // Upstream's shape has no room for a count, so a pass@k that covers only some tasks is left to `scores`.
  const passAtK = scored.flatMap(({ scores, partial }) =>
    scores.flatMap((score) => {
      const k = /^pass@(\d+)$/.exec(score.metric)?.[1];
      return k && k !== "1" && score.value !== null && !partial.has(score) && rewardStats.size <= 1
        ? [[k, score.value]]
        : [];
    }),
  );
  const keyOf = (score: Score, all: Score[]) =>
    rewardStats.size <= 1 || score.dimension === ALL_DIMENSIONS
      ? score.metric
      : all.every(({ metric }) => metric === score.metric)
        ? score.dimension
        : `${score.dimension}:${score.metric}`;
  return {
    n_trials: trials.filter(([, { rewards }]) => rewards).length,
    n_errors: trials.filter(([, { exceptionType }]) => exceptionType).length,
    metrics: scored
      .filter(({ metric }) => !metric.extra)
      .map(({ scores }) => Object.fromEntries(scores.map((score) => [keyOf(score, scores), score.value]))),
    pass_at_k: Object.fromEntries(passAtK),
    reward_stats: Object.fromEntries(
      [...rewardStats].map(([dimension, byValue]) => [dimension, Object.fromEntries(byValue)]),
    ),
    exception_stats: Object.fromEntries(exceptionStats),
  };
}

/** A job's result, from nothing but its trials'. */
export async function summarise(job: JobState, tally: Tally, log: Logger): Promise<JobResult> {
  const { config, metrics } = job;
  const stage = job.saved ? "reading" : job.ended ? "ended" : "running";
  const verifying = !config.verifier.disable && !config.install_only;
  const evals: [string, GroupStats][] = [];
  const scores: Score[] = [];
  let all: TrialRecord[] = [];
  for (const [name, group] of tally.groups) {
    const trials = [...group.tasks.values()].flatMap((task) => [...task.trials]).sort(([a], [b]) => (a < b ? -1 : 1));
    const saved = job.saved?.stats?.evals?.[name];
    const scored = verifying ? await scoreGroup(group, { metrics, unscored: config.unscored, stage, saved, log }) : [];
    evals.push([name, groupStats(trials, scored)]);
    scores.push(...scored.flatMap((each) => each.scores));
    all = all.concat(trials.map(([, trial]) => trial));
  }

  const count = (test: (trial: TrialRecord) => unknown) =>
    all.reduce((total, trial) => total + (test(trial) ? 1 : 0), 0);
  const outcomes = (outcome: string) => count((trial) => trial.outcome === outcome);
  const spend = all.flatMap((trial) => trial.spend ?? []);
  const total = (key: keyof Spend) =>
    spend.some((used) => used[key] !== null) ? spend.reduce((sum, used) => sum + (used[key] ?? 0), 0) : null;
  const now = localTime();
  // They make its scores hard to compare with others'.
  const limits = changedLimits(config, config.agents).join(", ");
  return {
    id: job.id,
    started_at: job.startedAt,
    updated_at: now,
    finished_at: job.ended && !job.stopped ? now : null,
    n_total_trials: job.total,
    stats: {
      n_completed_trials: all.length,
      n_errored_trials: count((trial) => trial.exceptionType),
      n_running_trials: job.running,
      n_pending_trials: Math.max(0, job.total - all.length - job.running),
      n_cancelled_trials: count((trial) => trial.exceptionType === "CancelledError"),
      n_retries: all.reduce((sum, trial) => sum + trial.retries, 0),
      evals: Object.fromEntries(evals),
      n_input_tokens: total("n_input_tokens"),
      n_cache_tokens: total("n_cache_tokens"),
      n_output_tokens: total("n_output_tokens"),
      cost_usd: total("cost_usd"),
      cost_is_partial: spend.some((used) => used.cost_usd === null),
    },
    format_version: 1,
    unscored: config.unscored,
    n_outcomes: {
      graded: outcomes("graded"),
      forfeit: outcomes("forfeit"),
      void: outcomes("void"),
      ungraded: outcomes("ungraded"),
    },
    stopped: job.stopped,
    notes: [...(limits ? [`The tasks' limits were changed: ${limits}.`] : []), ...[...tally.notes].sort()],
    scores,
  };
}

export function writeJobResult(dir: string, result: JobResult): void {
  const evals = mapValues(result.stats.evals, (stats) => ({
    ...stats,
    metrics: stats.metrics.map((figures) => mapValues(figures, asFloat)),
    pass_at_k: mapValues(stats.pass_at_k, asFloat),
  }));
  writeJson(join(dir, "result.json"), { ...result, stats: { ...result.stats, evals } });
}
