import { flag, type TrialResult } from "../../index.ts";
import { isFullReward } from "../results/index.ts";

export const fullRewardFlag = flag.number("--full-reward <number>", "The reward that counts as solved. Default: 1.");

/** `reward` alone where there is one, since the other dimensions are then its parts or mere measurements. */
function deciding({ outcome, verifier_result }: TrialResult): [string, number][] {
  const rewards = outcome === "graded" ? (verifier_result?.rewards ?? {}) : {};
  return rewards.reward === undefined ? Object.entries(rewards) : [["reward", rewards.reward]];
}

export function isSolved(trial: TrialResult, fullReward = 1): boolean {
  const rewards = deciding(trial);
  return rewards.length > 0 && rewards.every(([, reward]) => isFullReward(reward, fullReward));
}

/** Whether it got more than 0, and more than the task's lowest reward. */
export function earnedCredit(trial: TrialResult): boolean {
  const lowest = trial.forfeit_reward;
  return deciding(trial).some(
    ([name, reward]) => reward > Math.max(0, typeof lowest === "number" ? lowest : (lowest[name] ?? 0)),
  );
}

/** Such as `reward 0.5`, or `no reward (forfeit)`. */
export const rewardText = (trial: TrialResult) =>
  deciding(trial)
    .map((pair) => pair.join(" "))
    .join(", ") || `no reward (${trial.outcome})`;
