// The page uses this too, so it imports nothing but types.
import type { ShownScore } from "./summary.ts";

/** One score for each group: that of the job's first metric, in the dimension if the group has it. */
export function headlines(scores: readonly ShownScore[], dimension = "reward"): ShownScore[] {
  const byGroup = new Map<string, ShownScore>();
  for (const score of scores) {
    const first = byGroup.get(score.group);
    if (!first || (first.dimension !== dimension && score.dimension === dimension)) byGroup.set(score.group, score);
  }
  return [...byGroup.values()];
}
