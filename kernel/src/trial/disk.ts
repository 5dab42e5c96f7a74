// Who filled the disk. Nothing limits a sandbox's storage, so its allowance only decides the blame.
import { allowedBytes, hasNoRoom, isDiskFull, messageOf, TrialFailure } from "@harbor/plugin-sdk";
import { trialBytes, trimTrial } from "@harbor/plugin-sdk/jobs";
import type { Trial } from "./trial.ts";

/** What a full disk means for a trial, if it has met one: in a sandbox, or by `error` in its own folder. */
export async function diskFailure(trial: Trial, error?: unknown): Promise<TrialFailure | undefined> {
  const held = (await Promise.all(trial.sandboxes.map((sandbox) => sandbox.heldOnFullDisk()))).flatMap(
    (bytes) => bytes ?? [],
  );
  if (isDiskFull(error)) held.push(trialBytes(trial.event.trialDir));
  if (held.length === 0) return undefined;
  const [most, allowed] = [Math.max(...held), allowedBytes(trial.assignment.spec.resources)];
  const size = `${Math.ceil(most / 2 ** 20)} MB, and is allowed ${allowed / 2 ** 20}.`;
  const text = `The disk was full. This trial held ${size} ${error ? messageOf(error) : ""}`.trim();
  return trial.agentStarted && most > allowed
    ? new TrialFailure("StorageLimitExceededError", text, { blame: "agent", cause: error })
    : new TrialFailure("DiskFullError", text, { blame: "outside", transient: true, stopsJob: true, cause: error });
}

/** A trial that left no room for its own result would be run again, which is a free second try. */
export function makeRoomForResult(trial: Trial): void {
  const { trialDir } = trial.event;
  const emptied = hasNoRoom(trialDir) ? trimTrial(trialDir, allowedBytes(trial.assignment.spec.resources)) : [];
  if (emptied.length > 0)
    trial.log.warn(`Its files filled the disk, so these were emptied: ${emptied.slice(0, 20).join(", ")}`);
}
