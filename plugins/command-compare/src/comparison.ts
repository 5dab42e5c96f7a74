import { type Harbor, HarborError } from "@harbor/plugin-sdk";
import { average, estimateDifference, holm, type Range, spanOf, tasksNeeded } from "@harbor/plugin-sdk/statistics";
import { attribute, type CountedAttempts, trialObserver } from "./attribution.ts";
import { lockDifferences, type Settings, settingsOf } from "./locks.ts";
import { counted, matchTasks, type Rules } from "./pairing.ts";
import type { Side, TaskRuns } from "./sides.ts";

export interface Options extends Rules {
  range: Range | undefined;
  /** Whether the others are compared with the first side only. */
  baseline: boolean;
  /** Undefined for the pairs that share a model. */
  attribution: boolean | undefined;
}

const LEVEL = 0.05;
/** Means of the same rewards can differ by this share of their size, through the order of the sum. */
const ROUNDING = 1e-9;
/** The share of the range that is planned for when no difference was seen. */
const SMALL_EFFECT = 0.05;

const meanOf = (attempts: CountedAttempts) => average(attempts.map(({ reward }) => reward));
const meanOrNull = (values: readonly number[]) => (values.length > 0 ? average(values) : null);
const minus = (b: number, a: number) => (Math.abs(b - a) <= ROUNDING * Math.max(Math.abs(a), Math.abs(b)) ? 0 : b - a);

function outcomesOf(tasks: readonly TaskRuns[]) {
  const attempts = tasks.flatMap((task) => task.attempts);
  const count = (outcome: string) => attempts.filter((attempt) => attempt.outcome === outcome).length;
  return {
    n_graded: count("graded"),
    n_forfeit: count("forfeit"),
    n_void: count("void"),
    n_second_tries: attempts.filter(({ secondTry }) => secondTry).length,
  };
}

function rangeOf(rewards: readonly number[], stated: Range | undefined): Range {
  const seen = [
    rewards.reduce((a, b) => Math.min(a, b), Infinity),
    rewards.reduce((a, b) => Math.max(a, b), -Infinity),
  ] as const;
  if (!stated || (seen[0] >= stated[0] && seen[1] <= stated[1])) return stated ?? seen;
  throw new HarborError(
    "RANGE_TOO_NARROW",
    `The rewards run from ${seen[0]} to ${seen[1]}, which is outside --range.`,
    {
      hint: "Give the lowest and highest reward that a task can have, a forfeit's included.",
    },
  );
}

async function measurePair(a: Side, b: Side, options: Options) {
  const { matches, setAside } = matchTasks(a, b, options);
  const all = matches.map((match) => ({ match, a: counted(a, match.a, options), b: counted(b, match.b, options) }));
  const tasks = all.filter((task) => {
    if (task.a.length > 0 && task.b.length > 0) return true;
    setAside.push({ task: task.match.a.name, reason: task.a.length === 0 ? "not_counted_in_a" : "not_counted_in_b" });
    return false;
  });
  const scores = tasks.map((task) => ({ task: task.match.a.name, a: meanOf(task.a), b: meanOf(task.b) }));
  const differences = scores.map((score) => minus(score.b, score.a));
  const rewards = tasks.flatMap((task) => [...task.a, ...task.b].map(({ reward }) => reward));
  const range = rangeOf(rewards, options.range);
  const span = options.range ? range[1] - range[0] : spanOf(range, tasks.length);

  const withVoidsAsZero = (side: Side, task: TaskRuns) => meanOf(counted(side, task, options, true));
  const pessimistic = matches.map((match) => withVoidsAsZero(b, match.b) - withVoidsAsZero(a, match.a));
  const [outcomes_a, outcomes_b] = [
    outcomesOf(matches.map((each) => each.a)),
    outcomesOf(matches.map((each) => each.b)),
  ];
  const bySize = (sign: number) =>
    scores.filter((_, index) => sign * (differences[index] ?? 0) > 0).sort((x, y) => sign * (y.b - y.a - (x.b - x.a)));
  const [won, lost] = [bySize(1), bySize(-1)];
  const figures = {
    a: a.name,
    b: b.name,
    n_tasks: tasks.length,
    mean_a: meanOrNull(scores.map((score) => score.a)),
    mean_b: meanOrNull(scores.map((score) => score.b)),
    ...(await estimateDifference(differences, span)),
    ...(outcomes_a.n_void + outcomes_b.n_void > 0 && {
      difference_with_voids_as_zero: meanOrNull(pessimistic.filter(Number.isFinite)),
    }),
  };
  const details = {
    won,
    lost,
    n_tied: tasks.length - won.length - lost.length,
    set_aside: setAside,
    outcomes_a,
    outcomes_b,
  };
  return {
    sides: [a, b] as const,
    figures,
    details,
    matches,
    tasks,
    differences,
    span,
    range,
    nTrials: rewards.length,
  };
}
type Measured = Awaited<ReturnType<typeof measurePair>>;

/** Two significant figures, upwards: the estimate is no finer. */
function roughly(count: number) {
  const unit = 10 ** Math.max(0, String(Math.ceil(count)).length - 2);
  return Math.ceil(count / unit) * unit;
}

/** What it would take to settle a pair, at as many attempts for each task as it has now. */
async function sampleNeeded({ figures: { difference }, differences, span, nTrials }: Measured, nTests: number) {
  if (difference === null || span === undefined) return null;
  const effect = Math.abs(difference) > ROUNDING * span ? Math.abs(difference) : SMALL_EFFECT * span;
  const n_tasks = roughly(await tasksNeeded(differences, { effect, span, level: LEVEL / nTests }));
  return { difference: effect, n_tasks, n_trials: roughly((n_tasks * nTrials) / differences.length) };
}

/** Harnesses reach one model by different routes, which come first in its name. */
const modelOf = ({ sample }: Side) => sample.agent_info.model_info?.name.split("/").at(-1);

export async function compareSides(harbor: Harbor, sides: readonly Side[], options: Options, signal: AbortSignal) {
  const measured: Measured[] = [];
  for (const [index, a] of sides.slice(0, options.baseline ? 1 : undefined).entries())
    for (const b of sides.slice(index + 1)) measured.push(await measurePair(a, b, options));
  const adjusted = holm(measured.map(({ figures }) => figures.p_value));
  const nTests = adjusted.filter((p) => p !== null).length;
  const settings = new Map(sides.map((side) => [side, settingsOf(side)]));
  const observe = trialObserver(harbor, signal);

  async function conclude(pair: Measured, p_adjusted: number | null) {
    const [a, b] = pair.sides;
    const { difference } = pair.figures;
    const decided = difference !== null && p_adjusted !== null && p_adjusted < LEVEL;
    const attributed = options.attribution ?? (modelOf(a) !== undefined && modelOf(a) === modelOf(b));
    const best = options.range?.[1] ?? Math.max(1, pair.range[1]);
    return {
      ...pair.figures,
      p_adjusted,
      verdict: decided ? (difference > 0 ? ("b_better" as const) : ("a_better" as const)) : ("cannot_tell" as const),
      needed: decided ? null : await sampleNeeded(pair, nTests),
      ...pair.details,
      lock_differences: lockDifferences(settings.get(a) as Settings, settings.get(b) as Settings, pair.matches),
      attribution: attributed && difference !== null ? await attribute(pair.tasks, best, observe) : null,
    };
  }

  const pairs = [];
  for (const [index, pair] of measured.entries()) pairs.push(await conclude(pair, adjusted[index] ?? null));
  return {
    format_version: 1,
    metric: "mean",
    dimension: options.dimension,
    unscored: options.unscored,
    correction: nTests > 1 ? "holm" : null,
    sides: sides.map((side) => ({
      name: side.name,
      job: side.jobDir,
      groups: [...side.groups].sort(),
      agent: side.sample.agent_info.name,
      agent_version: side.sample.agent_info.version,
      model: side.sample.config.agent.model_name,
      n_tasks: side.tasks.size,
      ...outcomesOf([...side.tasks.values()].flat()),
    })),
    pairs,
  };
}
export type Comparison = Awaited<ReturnType<typeof compareSides>>;
export type Pair = Comparison["pairs"][number];
