import { didYouMean, HarborError, type TrialResult, type UnscoredConvention } from "../../index.ts";
import { type Spend, spendOf } from "../jobs/index.ts";
import { countedValue } from "../scores/scores.ts";

/** What the agent spent in all its steps. Judges and replaced tries are not in it. */
export const agentSpend = (trial: TrialResult): Spend => spendOf({ ...trial, verifier_usage: null });

/** What an average trial cost. Null if any used tokens that had no price, since the mean of the rest could mislead. */
export function meanCostUsd(spends: readonly Pick<Spend, "cost_usd" | "n_input_tokens">[]): number | null {
  const costs = spends.flatMap(({ cost_usd }) => cost_usd ?? []);
  const isKnown = spends.every(({ cost_usd, n_input_tokens }) => cost_usd !== null || !n_input_tokens);
  return isKnown && costs.length > 0 ? costs.reduce((total, cost) => total + cost) / costs.length : null;
}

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

/** What a trial counts as in a dimension that its task has, or undefined if it is left out. */
export const countedReward = (
  trial: Verdict,
  dimension: string,
  unscored: UnscoredConvention = "fair",
  voidsAsZero = false,
) =>
  countedValue(
    { outcome: trial.outcome, rewards: trial.verifier_result?.rewards },
    { forfeitReward: trial.forfeit_reward },
    dimension,
    unscored,
    voidsAsZero,
  );

/** The attempts at one task that count, each with what it counts as. None does if the task lacks the dimension. */
export function countedAttempts<Attempt extends Verdict>(
  attempts: readonly Attempt[],
  dimension: string,
  unscored: UnscoredConvention,
  voidsAsZero = false,
) {
  const graded = attempts.filter(({ outcome }) => outcome === "graded");
  if (graded.length > 0 && graded.every((attempt) => countedReward(attempt, dimension) === undefined)) return [];
  return attempts.flatMap((attempt) => {
    const reward = countedReward(attempt, dimension, unscored, voidsAsZero);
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

/** `subject` has the dimensions `known`, and not the one that was asked for. */
export const lacksDimension = (subject: string, asked: string, known: readonly string[]) =>
  new HarborError("DIMENSION_NEEDED", `${subject} gave no reward named "${asked}".${didYouMean(asked, known)}`, {
    hint: `Choose a dimension from: ${known.join(", ")}.`,
  });

/** A trial's one reward. Null for a void or ungraded trial, and where there are several and none is named. */
export function rewardOf(trial: Verdict, dimension?: string): number | null {
  const table = trial.outcome === "graded" ? trial.verifier_result?.rewards : trial.forfeit_reward;
  const name = dimension ?? mainDimension(typeof table === "object" ? Object.keys(table) : []);
  return name === undefined ? null : (countedReward(trial, name) ?? null);
}
