// The failure table: the one place that decides what a failure means for the score.
// An agent neither loses by what it could not have caused, nor gains by what it could.
import {
  type Diagnosis,
  HarborError,
  isDiskFull,
  isHostFault,
  messageOf,
  type Outcome,
  TrialFailure,
} from "@harbor/plugin-sdk";

export const cancellation = () => new TrialFailure("CancelledError", "The job was interrupted.", { blame: "outside" });

export interface Evidence {
  cancelled: boolean;
  agentStarted: boolean;
  /** Asks the environment, not the sandbox. */
  diagnose(): Promise<Diagnosis>;
  /** A full disk can show as any failure at all. */
  diskFailure(): Promise<TrialFailure | undefined>;
}

/** Turns whatever was thrown into a failure whose blame rests on the phase and on evidence that the agent cannot forge. */
export async function attribute(
  error: unknown,
  { cancelled, agentStarted, diagnose, diskFailure }: Evidence,
): Promise<TrialFailure> {
  const message = messageOf(error);
  const outside = (type: string, text: string, options = {}) =>
    new TrialFailure(type, text, { blame: "outside", cause: error, ...options });
  if (cancelled) return cancellation();
  const fullDisk = TrialFailure.is(error) && error.name === "DiskFullError" ? error : await diskFailure();
  if (fullDisk) return fullDisk;
  if (TrialFailure.is(error) && error.blame === "outside") return error;
  if (!agentStarted)
    return outside(TrialFailure.is(error) ? error.name : "RuntimeError", message, {
      transient: !HarborError.is(error),
    });

  const { state, outOfMemory, detail = "" } = await diagnose();
  if (state === "lost")
    return outside("SandboxLostError", `The sandbox was lost through no doing of the agent's. ${detail}`.trim(), {
      transient: true,
    });
  if (!TrialFailure.is(error) && state === "running")
    return outside("HarborInternalError", `A bug in Harbor or a plugin: ${message}`);

  const agents = (type: string, text: string) =>
    new TrialFailure(type, `${text} ${message}`, { blame: "agent", cause: error });
  if (state === "exited") {
    return outOfMemory
      ? agents("SandboxLikelyOutOfMemoryError", "The sandbox ran out of memory and died.")
      : agents("SandboxExitedError", "The sandbox was ended from within.");
  }
  const failure = error as TrialFailure;
  if (!outOfMemory) return failure;
  const type = failure.name === "NonZeroAgentExitCodeError" ? "MemoryLimitExceededError" : failure.name;
  return agents(type, "A process was killed for exceeding the memory limit.");
}

/** After these the sandbox is gone, or the agent may still be at work in it, so there is nothing sound to grade. */
export const preventsGrading = (failure: TrialFailure) =>
  failure.blame === "outside" || /^Sandbox(Exited|LikelyOutOfMemory|Unresponsive)Error$/.test(failure.name);

export function outcomeOf(failure: TrialFailure | undefined, hasReward: boolean, verifying: boolean): Outcome {
  if (hasReward) return "graded";
  if (failure?.blame === "outside") return "void";
  return verifying ? "forfeit" : "ungraded";
}

/** A call to a sandbox that fails is put down to the agent, until the environment's diagnosis says otherwise. */
export function failedCall(cause: unknown, what = ""): unknown {
  if (TrialFailure.is(cause) || isDiskFull(cause)) return cause;
  const message = `${what} ${messageOf(cause)}`.trim();
  return isHostFault(cause)
    ? new TrialFailure("HostFileError", message, { blame: "outside", transient: true, cause })
    : new TrialFailure("SandboxCallError", message, { blame: "agent", cause });
}
