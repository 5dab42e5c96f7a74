import { messageOf, TrialFailure } from "../../index.ts";
import { DISK_FULL, pullOrBuildFailure } from "../images/index.ts";

/** The engine's own account of why a pull or a build failed. */
export class ReportedError extends Error {}

/** The HTTP status, if the error is the engine's answer rather than a failure to get one. */
export const statusOf = (error: unknown): number | undefined => Reflect.get(Object(error), "statusCode");

/** For `catch`: turns the engine's answers with these statuses into undefined. */
export const unless =
  (...statuses: number[]) =>
  (error: unknown): undefined => {
    if (!statuses.includes(statusOf(error) ?? 0)) throw error;
  };

/** Drops dockerode's guess at what the status means, which is often wrong. */
export const reasonOf = (error: unknown) =>
  messageOf(error)
    .replace(/^\(HTTP code \d+\) .*? - /, "")
    .trim();

const wasAnswered = (error: unknown) => error instanceof ReportedError || statusOf(error) !== undefined;

/** A failed pull or build. `output` is the end of what it printed. */
export function imageFailure(summary: string, cause: unknown, output = ""): TrialFailure {
  return pullOrBuildFailure(summary, { reason: reasonOf(cause), answered: wasAnswered(cause), output, cause });
}

/** A failure to start a container. Only a request that the engine calls bad is sure to fail again. */
export function startFailure(cause: unknown): TrialFailure {
  if (TrialFailure.is(cause)) return cause;
  const stopsJob = DISK_FULL.test(reasonOf(cause));
  return new TrialFailure("SandboxStartFailedError", `The container did not start: ${reasonOf(cause)}`, {
    blame: "outside",
    transient: !stopsJob && statusOf(cause) !== 400,
    stopsJob,
    cause,
  });
}
