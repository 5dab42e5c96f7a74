import { mkdirSync } from "node:fs";
import { join, posix } from "node:path";
import {
  type Artifact,
  capture,
  Deadline,
  type ManifestEntry,
  messageOf,
  SANDBOX_PATHS,
  type SandboxAccess,
  shellCommand,
  type TaskStep,
} from "@harbor/plugin-sdk";
import { type CollectedArtifacts, handOver, type Originals, saveArtifact, writeJson } from "@harbor/plugin-sdk/files";
import type { Trial } from "./trial.ts";
import type { TrialSandbox } from "./trial-sandbox.ts";

const overlaps = (a: string, b: string) => `${a}/`.startsWith(`${b}/`) || `${b}/`.startsWith(`${a}/`);
const inMain = ({ service }: { service: string | null }) => (service ?? "main") === "main";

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
    using deadline = new Deadline(timeout_sec * 1000, () => new Error(`It took more than ${timeout_sec} s.`), budget);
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
  const taskCount = task.definition.artifacts.length;
  const listed = [
    ...step.artifacts.slice(0, taskCount),
    ...trial.job.config.artifacts,
    ...step.artifacts.slice(taskCount),
  ];
  const implicit: Artifact = { source: SANDBOX_PATHS.artifacts, destination: null, exclude: [], service: null };
  const declared = listed.some(
    (artifact) => inMain(artifact) && posix.resolve("/", artifact.source) === implicit.source,
  )
    ? listed
    : [implicit, ...listed];
  const manifest: ManifestEntry[] = [];
  const originals = new Map<string, Originals>();
  const seconds = trial.timeouts.verifier;
  using budget = new Deadline(
    seconds === null ? undefined : seconds * 1000,
    () => new Error("The hooks' time ran out."),
    trial.cancel,
  );

  for (const main of [true, false]) {
    const [hooks, artifacts] = [
      step.verifier.collect.filter((hook) => inMain(hook) === main),
      declared.filter((artifact) => inMain(artifact) === main),
    ];
    // What a sidecar recorded is evidence, which the agent's processes must not be able to change as it is read.
    const lastUse = grading?.mode === "separate" && step === task.steps.at(-1);
    if (!main && lastUse && hooks.length + artifacts.length > 0 && !sandbox.unusable) {
      await sandbox.call("The main service could not be stopped.", (signal) => sandbox.raw.stopMain?.(signal));
    }
    await runHooks(trial, sandbox, hooks, budget.signal);
    const resume = budget.pause();
    for (const { source, destination: chosen, exclude, service } of artifacts) {
      const destination = posix.join("artifacts", chosen || source).replace(/\/$/, "");
      const entry: ManifestEntry = {
        source,
        destination,
        type: "file",
        status: "failed",
        service: main ? null : service,
        exclude,
      };
      const taken = [
        "artifacts/manifest.json",
        ...manifest.filter(({ status }) => status === "ok").map((earlier) => earlier.destination),
      ];
      const collides = taken.some((earlier) => overlaps(earlier, destination));
      manifest.push(
        collides
          ? { ...entry, status: "skipped", reason: "An earlier artifact is in its place." }
          : await copyOut(trial, sandbox, entry, originals),
      );
    }
    resume();
  }
  mkdirSync(join(dir, "artifacts"), { recursive: true, mode: 0o755 });
  writeJson(join(dir, "artifacts", "manifest.json"), manifest, 2);
  return handOver(dir, manifest, originals);
}
