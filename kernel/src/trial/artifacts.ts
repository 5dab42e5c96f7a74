import {
  capture,
  Deadline,
  type ManifestEntry,
  messageOf,
  type SandboxAccess,
  shellCommand,
  type TaskStep,
} from "@harbor/plugin-sdk";
import {
  artifactRows,
  type CollectedArtifacts,
  displacedRow,
  handOver,
  inMainService,
  type Originals,
  saveArtifact,
  writeArtifactManifest,
} from "@harbor/plugin-sdk/files";
import type { Trial } from "./trial.ts";
import type { TrialSandbox } from "./trial-sandbox.ts";

async function copyOut(
  trial: Trial,
  sandbox: TrialSandbox,
  entry: ManifestEntry,
  originals: Map<string, Originals>,
): Promise<ManifestEntry> {
  const { mask } = trial.job.workshop;
  const { dir: stepDir, step, grading } = trial.step;
  const request = { entry, stepDir, mask, agentUser: step.agent.user, keepOriginals: grading?.mode === "separate" };
  let outcome: Partial<ManifestEntry> = { reason: "The sandbox was gone." };
  async function save(access: SandboxAccess, signal: AbortSignal) {
    const saved = await saveArtifact(access, { ...request, signal }).catch((error) => {
      outcome = { reason: mask.text(messageOf(error)) };
      throw error;
    });
    outcome = saved.outcome;
    if (saved.originals) originals.set(entry.destination, saved.originals);
  }
  await sandbox.transfer(entry.source, save, entry.service);
  return { ...entry, ...outcome };
}

/** A hook that fails costs only what it would have collected. */
async function runHooks(
  trial: Trial,
  sandbox: TrialSandbox,
  hooks: TaskStep["verifier"]["collect"],
  budget: AbortSignal,
) {
  for (const { command, service, timeout_sec, user } of sandbox.unusable ? [] : hooks) {
    await sandbox.useNetwork(trial.assignment.spec.network);
    using deadline = Deadline.inSeconds(timeout_sec, () => new Error(`It took more than ${timeout_sec} s.`), budget);
    const argv = service === "main" ? shellCommand(command) : ["sh", "-c", command];
    const problem = await capture(sandbox.access(deadline.signal, { user, env: {}, service }).access, { argv }).then(
      ({ exitCode, stderr }) => exitCode !== 0 && `It exited with status ${exitCode}. ${stderr.slice(-500)}`,
      messageOf,
    );
    if (problem) trial.log.warn(`A collect hook in ${service} failed. ${problem}`.trim());
  }
}

/** Runs the collect hooks, copies out the declared artifacts and writes their manifest. One that fails costs no other. */
export async function collectArtifacts(trial: Trial, sandbox: TrialSandbox): Promise<CollectedArtifacts> {
  const { step, dir, grading } = trial.step;
  const { task } = trial.assignment;
  const rows = artifactRows(task, step, trial.job.config.artifacts);
  const manifest: ManifestEntry[] = [];
  const originals = new Map<string, Originals>();
  using budget = Deadline.inSeconds(trial.timeouts.verifier, () => new Error("The hooks' time ran out."), trial.cancel);

  for (const main of [true, false]) {
    const hooks = step.verifier.collect.filter((hook) => inMainService(hook) === main);
    const wanted = rows.filter((row) => inMainService(row) === main);
    // What a sidecar recorded is evidence, which the agent's processes must not be able to change as it is read.
    const lastUse = grading?.mode === "separate" && step === task.steps.at(-1);
    if (!main && lastUse && hooks.length + wanted.length > 0 && !sandbox.unusable)
      await sandbox.call("The main service could not be stopped.", (signal) => sandbox.raw.stopMain?.(signal));
    await runHooks(trial, sandbox, hooks, budget.signal);
    await budget.whilePaused(async () => {
      for (const row of wanted)
        manifest.push(displacedRow(row, manifest) ?? (await copyOut(trial, sandbox, row, originals)));
    });
  }
  writeArtifactManifest(dir, manifest);
  return handOver(dir, manifest, originals);
}
