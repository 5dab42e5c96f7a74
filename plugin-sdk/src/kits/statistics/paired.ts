// Two contestants on the same tasks. Each task gives one difference, so that its difficulty cancels out.
import { average, estimateMean, FEWEST_TO_GUESS_RANGE, pessimisticShape, type Range, variance } from "./mean.ts";

export interface Difference {
  difference: number | null;
  stderr: number | null;
  ci95: Range | null;
  /** Two-sided, for a true difference of 0. It is below 0.05 exactly when `ci95` leaves out 0. */
  p_value: number | null;
}

/**
 * How far apart two rewards can be, if no range was stated. Rewards that leave 0 to 1 show that its ends are unknown, so
 * it is guessed at twice what was seen, to allow for a tail, and not at all from a few tasks.
 */
export function spanOf([least, most]: Range, nTasks: number): number | undefined {
  if (least >= 0 && most <= 1) return 1;
  return nTasks < FEWEST_TO_GUESS_RANGE ? undefined : 2 * (Math.max(1, most) - Math.min(0, least));
}

/** The mean of differences that lie within `span` of 0, with `estimateMean`'s interval and the test that matches it. */
export async function estimateDifference(
  differences: readonly number[],
  span: number | undefined,
): Promise<Difference> {
  const bound = span ?? 1;
  // Rounding must not take a difference out of its range.
  const values = span ? differences.map((value) => Math.max(-span, Math.min(span, value))) : differences;
  const { value, stderr = null, ci95 } = await estimateMean(values, [-bound, bound]);
  if (span === undefined || !ci95) return { difference: value, stderr, ci95: null, p_value: null };
  const { default: betaCdf } = await import("@stdlib/stats-base-dists-beta-cdf");
  const chanceOfNoLead = (sign: number) => {
    const shape = pessimisticShape(values.map((each) => (span + sign * each) / (2 * span)));
    return shape ? betaCdf(0.5, ...shape) : 1;
  };
  return { difference: value, stderr, ci95, p_value: Math.min(1, 2 * chanceOfNoLead(1), 2 * chanceOfNoLead(-1)) };
}

/** Holm's correction: among those below a level, the chance that any is a false alarm is at most that level. */
export function holm(pValues: readonly (number | null)[]): (number | null)[] {
  const tested = pValues.flatMap((p, index) => (p === null ? [] : { p, index })).sort((a, b) => a.p - b.p);
  const adjusted = pValues.map((): number | null => null);
  let floor = 0;
  for (const [rank, { p, index }] of tested.entries()) {
    floor = Math.max(floor, Math.min(1, p * (tested.length - rank)));
    adjusted[index] = floor;
  }
  return adjusted;
}

/** The normal quantile of 80% power. */
const Z_POWER = 0.8416;

/**
 * Roughly how many tasks like these would show a true difference of `effect` four times in five, in a test at `level`.
 * It is always more than there are.
 */
export async function tasksNeeded(
  differences: readonly number[],
  { effect, span, level }: { effect: number; span: number; level: number },
): Promise<number> {
  const { default: normalQuantile } = await import("@stdlib/stats-base-dists-normal-quantile");
  const z = normalQuantile(1 - level / 2, 0, 1);
  const [gap, seen] = [Math.abs(effect), Math.abs(average(differences))];
  // A few equal differences do not show that all are equal: the next could be a tie, or the effect a few whole wins.
  const spread = Math.max(variance([...differences, 0]), gap > seen ? gap * (span - gap) : 0);
  // The test supposes one more task with the worst difference, which costs a span of lead and adds to the variance.
  const suffices = (n: number) =>
    n * gap - span - Z_POWER * Math.sqrt(n * spread) >= z * Math.sqrt(n * spread + (span + gap) ** 2);
  let n = differences.length + 1;
  while (!suffices(n)) n = Math.ceil(n * 1.02);
  return n;
}
