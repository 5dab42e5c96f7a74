import type { StepResult, TrialFailure } from "@harbor/plugin-sdk";
import type { StepPlan } from "../plan/assignments.ts";

/** One step as it runs. */
export interface StepRun extends StepPlan {
  /** The trial's own folder for a single-step task. */
  dir: string;
  record: Omit<StepResult, "step_name">;
  failures: TrialFailure[];
  /** An environment may be stricter than it was asked to be. */
  agentNetworkInForce?: string;
}

export const blankStep = (): StepRun["record"] => ({
  agent_result: null,
  verifier_result: null,
  exception_info: null,
  agent_execution: null,
  verifier: null,
  isolation: null,
});

/** An outside fault decides, or else the last failure. */
export const decisiveFailure = (failures: readonly TrialFailure[]) =>
  failures.find(({ blame }) => blame === "outside") ?? failures.at(-1);

export function mayGoOn({ step, grading, record: { verifier_result } }: StepRun): boolean {
  if (!grading) return true;
  const reaches = ([name, least]: [string, number]) => (verifier_result?.rewards[name] ?? -Infinity) >= least;
  return verifier_result !== null && Object.entries(step.minReward).every(reaches);
}
