import { TrialFailure } from "../../errors.ts";

export const DISK_FULL = /no space left on device|disk quota exceeded/i;
// These quote the Dockerfile's own command, which may hold any of the words below.
const STEP_FAILED = /executor failed running|did not complete successfully|returned a non-zero code/;
const PASSING_FAULT = new RegExp(
  [
    "toomanyrequests|too many requests|internal server error|bad gateway|service unavailable|gateway time-?out",
    "(status|status code|HTTP|request to \\S+):? (429|5\\d\\d)\\b",
    // With the containerd image store an engine passes on the registry's sentence, without its status or its code.
    "rate limit|(rate|limit|quota) exceeded|retry-after",
    "dial (tcp|udp)|connection (reset|refused)|broken pipe|i/o timeout|handshake timeout|timeout exceeded",
    "deadline exceeded|\\bEOF\\b|stream error|no active session",
  ].join("|"),
  "i",
);

interface Evidence {
  reason: string;
  /** False if the engine or registry gave no answer at all. */
  answered: boolean;
  /** The end of what the build printed. */
  output?: string;
  cause?: unknown;
}

/** A failed pull or build, judged by what the engine or the registry said. */
export function pullOrBuildFailure(summary: string, { reason, answered, output = "", cause }: Evidence): TrialFailure {
  const stopsJob = DISK_FULL.test(reason) || DISK_FULL.test(output.slice(-1000));
  const transient = !stopsJob && (!answered || (PASSING_FAULT.test(reason) && !STEP_FAILED.test(reason)));
  const message = `${summary}: ${reason}\n${output}`.trim();
  return new TrialFailure(transient ? "ImageUnavailableError" : "SandboxBuildFailedError", message, {
    blame: "outside",
    transient,
    stopsJob,
    cause,
  });
}
