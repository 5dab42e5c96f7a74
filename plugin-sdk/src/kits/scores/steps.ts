import type { Task, VerifierResult } from "../../index.ts";

/**
 * A multi-step trial's rewards. As upstream, steps skipped by `min_reward` are not counted and a missing dimension
 * is 0. A step that gave no reward counts as a forfeit, and so does each that it kept from running: otherwise hanging
 * the tests would pay better than failing them.
 */
export function combinedRewards(
  { definition, steps }: Task,
  verdicts: readonly (VerifierResult | null)[],
): VerifierResult | null {
  const last = verdicts.at(-1) ?? null;
  const graded = verdicts.flatMap((verdict) => (verdict ? [verdict.rewards] : []));
  if (definition.multi_step_reward_strategy === "final" || graded.length === 0) return last;

  const forfeits = last ? 0 : steps.length - graded.length;
  const least = definition.verifier.forfeit_reward;
  const mean = (name: string) => {
    const earned = graded.reduce(
      (total, rewards) => total + (Object.hasOwn(rewards, name) ? (rewards[name] ?? 0) : 0),
      0,
    );
    return (
      (earned + forfeits * (typeof least === "number" ? least : Number(least[name]) || 0)) / (graded.length + forfeits)
    );
  };
  return { rewards: Object.fromEntries([...new Set(graded.flatMap(Object.keys))].map((name) => [name, mean(name)])) };
}
