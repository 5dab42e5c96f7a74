import {
  type Figure,
  type GroupStats,
  type Logger,
  type Metric,
  messageOf,
  type Score,
  type TaskRewards,
  type UnscoredConvention,
} from "../../index.ts";
import type { Group, TaskTally, TrialRecord } from "./tally.ts";

export interface JobMetric {
  name: string;
  metric: Metric;
  /** Reported wherever it applies, though the config did not ask for it. */
  extra: boolean;
  /** Its place in a group's `metrics`. */
  position: number;
}

export const ALL_DIMENSIONS = "*";

const dimensionsOf = (trials: Iterable<TrialRecord>) => {
  const names = new Set<string>();
  for (const { rewards } of trials) for (const name in rewards) names.add(name);
  return [...names].sort();
};

const own = (table: Record<string, number> | undefined, name: string) =>
  table && Object.hasOwn(table, name) ? table[name] : undefined;

/** What a trial adds to a dimension that its task has, or undefined if it is left out. */
export function countedValue(
  trial: Pick<TrialRecord, "outcome" | "rewards">,
  task: Pick<TaskTally, "forfeitReward">,
  dimension: string,
  unscored: UnscoredConvention,
  voidsAsZero: boolean,
) {
  if (trial.outcome === "graded") return own(trial.rewards, dimension);
  if (trial.outcome === "ungraded") return undefined;
  if (unscored === "zero" || (trial.outcome === "void" && voidsAsZero)) return 0;
  if (trial.outcome === "void" || unscored === "exclude") return undefined;
  return typeof task.forfeitReward === "number" ? task.forfeitReward : (own(task.forfeitReward, dimension) ?? 0);
}

export interface ScoredMetric {
  metric: JobMetric;
  scores: Score[];
  /** Whether a figure covers fewer tasks than were counted. */
  partial: Set<Score>;
}

export interface Scoring {
  metrics: readonly JobMetric[];
  unscored: UnscoredConvention;
  /** `running` leaves out what is expensive. `reading` takes a group metric's figures from `saved`. */
  stage: "running" | "ended" | "reading";
  saved: GroupStats | undefined;
  log: Logger;
}

/** A task, and the dimensions that it is scored in. */
type ScoredTask = { task: TaskTally; dimensions: readonly string[] };

function taskRewards(tasks: ScoredTask[], dimension: string, unscored: UnscoredConvention, voidsAsZero: boolean) {
  return tasks
    .map(({ task }): TaskRewards => {
      const values = [...task.trials.values()].flatMap(
        (trial) => countedValue(trial, task, dimension, unscored, voidsAsZero) ?? [],
      );
      return { name: task.name, metadata: task.metadata, values: values.sort((a, b) => a - b) };
    })
    .filter(({ values }) => values.length > 0);
}

/** For each task with a counted trial, those trials' whole rewards. */
function wholeRewards(tasks: ScoredTask[], unscored: UnscoredConvention, voidsAsZero: boolean) {
  const ofTask = ({ task, dimensions }: ScoredTask) =>
    [...task.trials.values()].flatMap((trial) => {
      const counted = dimensions.flatMap((dimension) => {
        const value = countedValue(trial, task, dimension, unscored, voidsAsZero);
        return value === undefined ? [] : [[dimension, value] as const];
      });
      if (counted.length === 0) return [];
      // Trials share their records, and a metric may work in place.
      if (trial.rewards) return [{ ...trial.rewards }];
      return [unscored === "zero" ? null : Object.fromEntries(counted)];
    });
  return tasks
    .map((task) => ofTask(task).sort((a, b) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1)))
    .filter((trials) => trials.length > 0);
}

function countsOf(tasks: ScoredTask[], dimension: string) {
  const trials = tasks.flatMap(({ task }) => [...task.trials.values()]);
  const count = (test: (trial: TrialRecord) => boolean) =>
    trials.reduce((total, trial) => total + Number(test(trial)), 0);
  const secondTries = count(({ secondTry }) => secondTry);
  return {
    n_graded: count(({ rewards }) => (dimension === ALL_DIMENSIONS ? rewards : own(rewards, dimension)) !== undefined),
    n_forfeit: count(({ outcome }) => outcome === "forfeit"),
    n_void: count(({ outcome }) => outcome === "void"),
    ...(secondTries > 0 && { n_second_tries: secondTries }),
  };
}

/** Every metric of every dimension of one group. Trials are taken by task and in sorted order, so finishing order cannot matter. */
export async function scoreGroup(group: Group, { metrics, unscored, stage, saved, log }: Scoring) {
  const tallies = [...group.tasks].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, task]) => task);
  const reported = dimensionsOf(tallies.flatMap((task) => [...task.trials.values()]));
  const dimensions = reported.length > 0 ? reported : ["reward"];
  // A task that never gave a reward is taken to have the dimensions of its group.
  const allTasks = tallies.map((task): ScoredTask => {
    const has = dimensionsOf(task.trials.values());
    return { task, dimensions: has.length > 0 ? has : dimensions };
  });
  const scored = metrics.map((metric): ScoredMetric => ({ metric, scores: [], partial: new Set() }));

  async function addScores(
    { metric, scores, partial }: ScoredMetric,
    { dimension, tasks, nCounted }: { dimension: string; tasks: ScoredTask[]; nCounted: number },
    compute: (voidsAsZero: boolean) => Promise<readonly Figure[]>,
  ) {
    const figures = (voidsAsZero: boolean) =>
      compute(voidsAsZero).catch((error): Figure[] => {
        log.warn(`The metric ${metric.name} failed: ${messageOf(error)}`);
        return [{ metric: metric.name, value: null }];
      });
    const counts = countsOf(tasks, dimension);
    const pessimistic = counts.n_void > 0 ? await figures(true) : undefined;
    for (const figure of await figures(false)) {
      const score: Score = {
        ...group.identity,
        dimension,
        metric: figure.metric,
        value: Number.isFinite(figure.value) ? figure.value : null,
        stderr: figure.stderr ?? null,
        ci95: figure.ci95 ?? null,
        n_tasks: figure.nTasks ?? nCounted,
        ...counts,
        ...(pessimistic && {
          value_with_voids_as_zero: pessimistic.find(({ metric }) => metric === figure.metric)?.value ?? null,
        }),
      };
      scores.push(score);
      if (score.n_tasks < nCounted) partial.add(score);
    }
  }

  for (const dimension of dimensions) {
    const tasks = allTasks.filter((task) => task.dimensions.includes(dimension));
    const counted = taskRewards(tasks, dimension, unscored, false);
    for (const each of scored) {
      const { metric } = each.metric;
      if (!("compute" in metric) || (metric.expensive && stage === "running")) continue;
      await addScores(each, { dimension, tasks, nCounted: counted.length }, async (voidsAsZero) =>
        metric.compute(voidsAsZero ? taskRewards(tasks, dimension, unscored, true) : counted),
      );
    }
  }

  for (const each of scored) {
    const { metric, name, position } = each.metric;
    if ("compute" in metric || stage === "running") continue;
    const nCounted = wholeRewards(allTasks, unscored, false).length;
    await addScores(each, { dimension: ALL_DIMENSIONS, tasks: allTasks, nCounted }, async (voidsAsZero) => {
      if (stage === "reading")
        return Object.entries((!voidsAsZero && saved?.metrics[position]) || {}).map(([metric, value]) => ({
          metric,
          value,
        }));
      const trials = wholeRewards(allTasks, unscored, voidsAsZero).flat();
      return trials.length > 0 ? metric.computeGroup(trials) : [{ metric: name, value: null }];
    });
  }
  return scored;
}
