import { z } from "zod";
import type { Figure, TaskRewards } from "../../contract/metric.ts";

export type Estimate = Omit<Figure, "metric">;
export type Range = readonly [lowest: number, highest: number];

/** The chance left beyond each end of a 95% interval. */
export const TAIL = 0.025;
/** With fewer tasks, an interval for skewed rewards of unknown range covers too seldom, so none is given. */
export const FEWEST_TO_GUESS_RANGE = 10;

export const rangeOption = z
  .tuple([z.number(), z.number()])
  .refine(([lowest, highest]) => lowest < highest, "must be [lowest, highest]")
  .optional()
  .describe("The lowest and highest possible reward, if they are not 0 and 1.");

// These are plain loops because a leaderboard runs them over all its tasks for every pair of rows.
export function average(values: readonly number[]): number {
  let total = 0;
  for (let index = 0; index < values.length; index++) total += values[index] as number;
  return total / values.length;
}

function squaredDeviations(values: readonly number[], mean: number): number {
  let total = 0;
  for (let index = 0; index < values.length; index++) total += ((values[index] as number) - mean) ** 2;
  return total;
}

export const variance = (values: readonly number[], mean = average(values)) =>
  squaredDeviations(values, mean) / values.length;

/** The task is the unit of every estimate, since attempts at one are not independent. */
export const taskMeans = (tasks: readonly TaskRewards[]) => tasks.map(({ values }) => average(values));

/**
 * An interval for the mean of values in a range. `lowerEnd` bounds the mean of values between 0 and 1 from below, and
 * is given their mirror image for the upper end. Values that leave the range show that its ends are unknown, so they
 * are guessed.
 */
export function intervalOf(
  values: readonly number[],
  range: Range,
  lowerEnd: (shares: readonly number[]) => number,
): Range | undefined {
  const mean = average(values);
  const within = ([lowest, highest]: Range): Range => {
    const span = highest - lowest;
    return [
      Math.min(mean, lowest + span * lowerEnd(values.map((value) => (value - lowest) / span))),
      Math.max(mean, highest - span * lowerEnd(values.map((value) => (highest - value) / span))),
    ];
  };
  if (values.every((value) => value >= range[0] && value <= range[1])) return within(range);
  if (values.length < FEWEST_TO_GUESS_RANGE) return undefined;

  const [least, most] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  // A tail may reach three times as far from the mean as the values seen.
  return within([
    Math.min(range[0], least < range[0] ? mean - 3 * (mean - least) : least),
    Math.max(range[1], most > range[1] ? mean + 3 * (most - mean) : most),
  ]);
}

/** The beta distribution that stands for the randomly weighted mean of the shares and one more 0. None if all are 0. */
export function pessimisticShape(shares: readonly number[]): [alpha: number, beta: number] | undefined {
  const withWorst = shares.concat(0);
  const mean = average(withWorst);
  if (mean < Number.EPSILON) return undefined;
  const size = (mean * (1 - mean) * (shares.length + 2)) / variance(withWorst, mean) - 1;
  return [mean * size, (1 - mean) * size];
}

/**
 * The mean of one value for each task. Each end of the interval supposes one more task at that end of the range, so a
 * few equal rewards do not look certain, and is a quantile of the mean under uniformly random weights. That mean is
 * taken as a beta variable of the same first two moments, which for passes and fails it is: the interval is then
 * Clopper and Pearson's.
 */
export async function estimateMean(values: readonly number[], range: Range = [0, 1]): Promise<Estimate> {
  const n = values.length;
  if (n === 0) return { value: null };
  const { default: betaQuantile } = await import("@stdlib/stats-base-dists-beta-quantile");
  const ci95 = intervalOf(values, range, (shares) => {
    const shape = pessimisticShape(shares);
    return shape ? betaQuantile(TAIL, ...shape) : 0;
  });
  return { value: average(values), stderr: n > 1 ? Math.sqrt(variance(values) / (n - 1)) : undefined, ci95 };
}
