import { type JobConfig, onAbort, type PlannedTrial, type TaskStep } from "@harbor/plugin-sdk";

const AGENT_SETUP_SEC = 360;
// A longer delay overflows, and the timer fires at once.
const LONGEST_TIMER_MS = 2 ** 31 - 1;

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

/** One signal for both a time limit and cancellation, on a clock that can be stopped. */
export class Deadline implements Disposable {
  readonly #controller = new AbortController();
  readonly signal = this.#controller.signal;
  readonly #expiry: () => Error;
  readonly #link: Disposable;
  #remainingMs: number;
  #runningSince = 0;
  #pauses = 1;
  #timer: NodeJS.Timeout | undefined;

  constructor(ms: number | undefined, expiry: () => Error, cancel?: AbortSignal) {
    this.#remainingMs = ms ?? Infinity;
    this.#expiry = expiry;
    this.#link = onAbort(cancel, () => this.#controller.abort(cancel?.reason));
    this.#resume();
  }

  /** Stops the clock until the returned function is called. Pauses may overlap. */
  pause = (): (() => void) => {
    if (this.#pauses++ === 0) {
      clearTimeout(this.#timer);
      this.#remainingMs -= performance.now() - this.#runningSince;
    }
    let resumed = false;
    return () => {
      if (!resumed) this.#resume();
      resumed = true;
    };
  };

  #resume() {
    if (--this.#pauses > 0) return;
    this.#runningSince = performance.now();
    this.#timer = setTimeout(
      () => this.#controller.abort(this.#expiry()),
      Math.min(this.#remainingMs, LONGEST_TIMER_MS),
    );
  }

  [Symbol.dispose]() {
    this.pause();
    this.#link[Symbol.dispose]();
  }
}
