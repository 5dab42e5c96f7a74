import type { AgentResult, TrialResult, UnscoredConvention } from "../../index.ts";

export type Spend = Pick<AgentResult, "n_input_tokens" | "n_cache_tokens" | "n_output_tokens" | "cost_usd">;

/** One part without a price makes the whole cost unknown. */
export function sumOfSpend(parts: readonly (Spend | null)[]): Spend {
  const used = parts.filter((part): part is Spend => part !== null && (part.n_input_tokens ?? part.cost_usd) !== null);
  const sum = (key: keyof Spend) =>
    used.length === 0 || used.some((part) => part[key] === null)
      ? null
      : used.reduce((total, part) => total + (part[key] ?? 0), 0);
  return {
    n_input_tokens: sum("n_input_tokens"),
    n_cache_tokens: sum("n_cache_tokens"),
    n_output_tokens: sum("n_output_tokens"),
    cost_usd: sum("cost_usd"),
  };
}

/** What the agent spent in all its steps. Judges and replaced tries are not in it. */
export const agentSpend = ({ agent_result, step_results }: TrialResult): Spend =>
  sumOfSpend([agent_result, ...(step_results ?? []).map((step) => step.agent_result)]);

export function secondsOf(timing: { started_at: string | null; finished_at: string | null } | null): number | null {
  const ms = Date.parse(timing?.finished_at ?? "") - Date.parse(timing?.started_at ?? "");
  return Number.isNaN(ms) ? null : ms / 1000;
}

/** How long each phase took, over all of a trial's steps. Null for one that never ended. */
export function phaseSeconds(trial: TrialResult) {
  const inSteps = (phase: "agent_execution" | "verifier") => {
    const times = (trial.step_results ?? [trial]).flatMap((step) => secondsOf(step[phase]) ?? []);
    return times.length > 0 ? times.reduce((total, time) => total + time) : null;
  };
  return {
    environment_setup: secondsOf(trial.environment_setup),
    agent_setup: secondsOf(trial.agent_setup),
    agent_execution: inSteps("agent_execution"),
    verifier: inSteps("verifier"),
    total: secondsOf(trial),
  };
}

export type Verdict = Pick<TrialResult, "outcome" | "forfeit_reward"> & {
  verifier_result: { rewards: Record<string, number> } | null;
};

const own = (table: Record<string, number> | undefined, name: string) =>
  table && Object.hasOwn(table, name) ? table[name] : undefined;

/** What a trial counts as in a dimension that its task has, or undefined if it is left out. */
export function countedReward(trial: Verdict, dimension: string, unscored: UnscoredConvention = "fair") {
  if (trial.outcome === "graded") return own(trial.verifier_result?.rewards, dimension);
  if (trial.outcome === "ungraded") return undefined;
  if (unscored === "zero") return 0;
  if (trial.outcome === "void" || unscored === "exclude") return undefined;
  return typeof trial.forfeit_reward === "number" ? trial.forfeit_reward : (own(trial.forfeit_reward, dimension) ?? 0);
}

/** The attempts at one task that count, each with what it counts as. None does if the task lacks the dimension. */
export function countedAttempts<Attempt extends Verdict>(
  attempts: readonly Attempt[],
  dimension: string,
  unscored: UnscoredConvention,
) {
  const graded = attempts.filter(({ outcome }) => outcome === "graded");
  if (graded.length > 0 && graded.every((attempt) => countedReward(attempt, dimension) === undefined)) return [];
  return attempts.flatMap((attempt) => {
    const reward = countedReward(attempt, dimension, unscored);
    return reward === undefined ? [] : [{ attempt, reward }];
  });
}

/** Weights that add up to 1 seldom do so exactly. */
export const isFullReward = (reward: number, full = 1) => reward >= full - 1e-9;

/** The dimension that is meant when none is named: `reward`, or else the only one. */
export function mainDimension(dimensions: readonly string[]): string | undefined {
  if (dimensions.length === 0 || dimensions.includes("reward")) return "reward";
  return dimensions.length === 1 ? dimensions[0] : undefined;
}

/** A trial's one reward. Null for a void or ungraded trial, and where there are several and none is named. */
export function rewardOf(trial: Verdict, dimension?: string): number | null {
  const table = trial.outcome === "graded" ? trial.verifier_result?.rewards : trial.forfeit_reward;
  const name = dimension ?? mainDimension(typeof table === "object" ? Object.keys(table) : []);
  return name === undefined ? null : (countedReward(trial, name) ?? null);
}
