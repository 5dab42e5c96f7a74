import type { JobConfig, PlannedTrial, TaskStep } from "@harbor/plugin-sdk";

const AGENT_SETUP_SEC = 360;
export const PHASES = {
  environment_setup: {
    limit: "environment_setup",
    error: "EnvironmentStartTimeoutError",
    subject: "The sandbox's start",
  },
  agent_setup: { limit: "agent_setup", error: "AgentSetupTimeoutError", subject: "The agent's set-up" },
  step_setup: { limit: "agent_setup", error: "AgentSetupTimeoutError", subject: "The step's set-up" },
  agent_execution: { limit: "agent_execution", error: "AgentTimeoutError", subject: "The agent" },
  restore: { limit: "environment_setup", error: "EnvironmentStartTimeoutError", subject: "Restoring the snapshot" },
  verifier_setup: { limit: "environment_setup", error: "EnvironmentStartTimeoutError", subject: "Its start" },
  verifier: { limit: "verifier", error: "VerifierTimeoutError", subject: "The verifier" },
} as const;
export type Phase = keyof typeof PHASES;

/** Each limit is the override or the task's own, capped, then multiplied. Null means none. */
export function timeoutsSec(config: JobConfig, { task, agent }: PlannedTrial, step: TaskStep = task.steps[0]) {
  const { definition } = task;
  const limit = (base: number | null, ceiling: number | null, multiplier: number | null) =>
    base === null && ceiling === null
      ? null
      : Math.min(base ?? Infinity, ceiling ?? Infinity) * (multiplier ?? config.timeout_multiplier);
  const { verifier } = config;
  return {
    environment_setup: limit(
      definition.environment.build_timeout_sec,
      null,
      config.environment_build_timeout_multiplier,
    ),
    agent_setup: limit(
      agent.override_setup_timeout_sec ?? AGENT_SETUP_SEC,
      null,
      config.agent_setup_timeout_multiplier,
    ),
    agent_execution: limit(
      agent.override_timeout_sec ?? step.agent.timeout_sec,
      agent.max_timeout_sec,
      config.agent_timeout_multiplier,
    ),
    verifier: limit(
      verifier.override_timeout_sec ?? step.verifier.timeout_sec,
      verifier.max_timeout_sec,
      config.verifier_timeout_multiplier,
    ),
  };
}
