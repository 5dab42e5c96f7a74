// Work that an agent did in an earlier trial. It is copied before it is used, so that the new folder is complete.

import { join, relative } from "node:path";
import { TrialFailure, type TrialResult } from "@harbor/plugin-sdk";
import { handOver } from "@harbor/plugin-sdk/files";
import { readTrialLock, readTrialResult, writeTrialResult } from "@harbor/plugin-sdk/jobs";
import {
  agentException,
  copySaved,
  restoreSnapshot,
  reuseTrial,
  SNAPSHOT_FOLDER,
  savedArtifacts,
  savedSnapshot,
  saveSnapshot,
  stepRecord,
} from "@harbor/plugin-sdk/versions";
import { setUpStep } from "./agent-phases.ts";
import { failedCall } from "./failures.ts";
import type { Submission } from "./grading.ts";
import { startSandbox } from "./start.ts";
import type { Trial } from "./trial.ts";
import type { TrialSandbox } from "./trial-sandbox.ts";

const unusable = (problem: string) =>
  new TrialFailure("RegradeError", `The earlier trial cannot be used: ${problem}.`, { blame: "outside" });

/** The earlier trial's folder and result. Its tries count as this trial's own, so a second try stays on record. */
function openSource({ assignment, result }: Trial): { dir: string; result: TrialResult } {
  const { path = "", trial_id } = assignment.lineage?.source ?? {};
  const earlier = readTrialResult(path);
  if (!earlier || earlier.id !== trial_id) throw unusable(`${path} has been moved or run again`);
  result.earlier_attempts.unshift(...earlier.earlier_attempts);
  return { dir: path, result: earlier };
}

/** The earlier trial's files and verdict, under this trial's name, task and settings. */
export function reuse(trial: Trial): Awaited<ReturnType<Trial["save"]>> {
  const source = openSource(trial);
  const result = reuseTrial(source, trial.event.trialDir, trial.result);
  trial.writeLock(readTrialLock(source.dir));
  writeTrialResult(trial.event.trialDir, result);
  return { result, failure: undefined };
}

/** Returns what stands in for the agent's part of a step. There is a sandbox only if the verifier shares it. */
export async function restoring(trial: Trial): Promise<() => Promise<Submission>> {
  const source = openSource(trial);
  const sandbox = trial.step.grading?.mode === "separate" ? undefined : await startSandbox(trial);
  return () => restoreStep(trial, source, sandbox);
}

async function restoreStep(
  trial: Trial,
  source: ReturnType<typeof openSource>,
  sandbox: TrialSandbox | undefined,
): Promise<Submission> {
  const { step, dir, record, failures } = trial.step;
  const { trialDir } = trial.event;
  copySaved(
    source.dir,
    trialDir,
    ["agent", "artifacts", SNAPSHOT_FOLDER].map((name) => relative(trialDir, join(dir, name))),
  );
  const { agent_result = null, agent_execution = null, isolation } = stepRecord(source.result, step) ?? {};
  Object.assign(record, { agent_result, agent_execution });
  trial.step.agentNetworkInForce = isolation?.agent_network;
  trial.result.sandbox = source.result.sandbox;
  const ending = agentException(source.result, step);
  if (ending) {
    const failure = new TrialFailure(ending.exception_type, ending.exception_message, { blame: "agent" });
    failures.push(failure);
    trial.exceptions.set(failure, ending);
  }

  if (!sandbox) {
    const artifacts = savedArtifacts(dir, [...step.artifacts, ...trial.job.config.artifacts]);
    if (typeof artifacts === "string") throw unusable(artifacts);
    trial.agentStarted = true;
    return { sandbox, baseline: undefined, artifacts: handOver(dir, artifacts) };
  }
  const snapshot = savedSnapshot(dir);
  if (!snapshot) throw unusable("its snapshot is missing");
  const baseline = await setUpStep(trial, sandbox);
  // From here on the agent's files are at work, so a failure may be its doing.
  trial.agentStarted = true;
  await trial.sandboxPhase("restore", sandbox, { user: null, env: {} }, (access) =>
    restoreSnapshot(access.sandbox, sandbox.packs, dir, snapshot).catch((cause) =>
      Promise.reject(failedCall(cause, "The snapshot was not restored.")),
    ),
  );
  return { sandbox, baseline, artifacts: () => [] };
}

/** Under `--snapshot`, keeps what a shared verifier is about to see. */
export async function keepChanges(trial: Trial, sandbox: TrialSandbox): Promise<void> {
  const { step, dir } = trial.step;
  const { config, workshop } = trial.job;
  if (!config.verifier.keep_changes || step.name !== null || step.verifier.environment_mode === "separate") return;
  const given = { inspection: sandbox.raw.inspection, spec: trial.assignment.spec, packs: sandbox.packs };
  await sandbox.transfer("the agent's changes", async (access, signal) => {
    const problem = await saveSnapshot({ ...given, sandbox: access, dir, mask: workshop.mask, signal });
    if (problem) throw new Error(`The trial cannot be regraded: ${problem}.`);
  });
}
