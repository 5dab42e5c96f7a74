import { basename } from "node:path";
import {
  asLines,
  HarborError,
  isTable,
  type JobLock,
  type Lineage,
  TRIAL_SETTINGS,
  type TrialLock,
} from "@harbor/plugin-sdk";
import { sha256, writeLockFile } from "@harbor/plugin-sdk/files";
import { fingerprintOf, inputDifferences } from "@harbor/plugin-sdk/versions";
import { distribution } from "../host.ts";
import { type Assignment, onePerPair } from "./assignments.ts";
import type { Job } from "./plan.ts";

/** What is known of a trial's inputs only once its sandbox has been prepared. */
export type Pins = Pick<TrialLock, "image" | "packs" | "verifier_images">;

/** Locks leave nulls out, except among a user's own options. */
function withoutNulls(value: unknown): unknown {
  if (!isTable(value)) return value;
  const kept: Record<string, unknown> = {};
  for (const key in value)
    if (value[key] !== null) kept[key] = key === "kwargs" ? value[key] : withoutNulls(value[key]);
  return kept;
}

/** To upstream a snapshot is a shared verifier, and a multi-step task has no single mode. */
export const upstreamMode = ([first]: Assignment["steps"]) =>
  first?.step.name !== null ? null : first.step.verifier.environment_mode === "separate" ? "separate" : "shared";

/** A regrade's source, as upstream records it. */
export const sourceTrial = ({ source }: Lineage) =>
  ({ action: "regrade", type: "local", trial_id: source?.trial_id, path: source?.path ?? null }) as const;

export function trialLock(
  { config, extraInstructions, overlayDigests }: Job,
  { task, taskEntry, contestant, group, steps, lineage }: Assignment,
  { image, packs, verifier_images }: Pins = {},
): TrialLock {
  const { path, source, git_url, git_commit_id } = taskEntry;
  const type = git_url ? "git" : taskEntry.name ? "package" : "local";
  return withoutNulls({
    ...Object.fromEntries(TRIAL_SETTINGS.map((key) => [key, config[key]])),
    schema_version: 2,
    task: {
      name: basename(task.dir),
      version: task.definition.task?.version ?? null,
      type,
      digest: task.digest,
      source,
      path,
      git_url,
      git_commit_id,
      fingerprint: fingerprintOf(task),
    },
    agent: contestant.entry,
    verifier: { ...config.verifier, environment_mode: upstreamMode(steps) },
    skills: contestant.skills.map(({ name, source, digest }) => ({ name, source, digest })),
    extra_docker_compose: overlayDigests,
    trajectory_digest: contestant.trajectory ? `sha256:${sha256(contestant.trajectory.content)}` : null,
    extra_instruction_paths: null,
    extra_instructions: extraInstructions.map(({ path, text }) => ({ path, digest: `sha256:${sha256(text)}` })),
    group,
    agent_name: contestant.name,
    agent_version: contestant.agent.version,
    model_digest: contestant.model?.digest ?? null,
    uses_solution: contestant.agent.capabilities?.usesSolution ?? null,
    ...contestant.standIn?.locked,
    ...{ image, packs, verifier_images, lineage },
    source_trial: lineage?.action === "regrade" ? { ...sourceTrial(lineage), task: lineage.source?.task } : null,
  }) as TrialLock;
}

export const pinKey = ({ group, task }: { group?: string; task: { digest: string } }) => `${group} ${task.digest}`;

export const pinsIn = (lock: JobLock | undefined) =>
  [...new Set(lock?.trials)].filter(({ image }) => image).map((trial): [string, Pins] => [pinKey(trial), trial]);

export const pluginVersions = ({ workshop }: Job) =>
  Object.fromEntries([...workshop.registry.loaded.values()].map(({ name, version }) => [name, version]));

export function writeJobLock(job: Job, pinsOf: (assignment: Assignment) => Pins | undefined): void {
  const head = {
    schema_version: 3,
    created_at: job.createdAt,
    harbor: { version: distribution.version, is_editable: false },
    format_version: 1,
    job_id: job.id,
    shard: job.shard,
    working_dir: job.workshop.host.cwd,
    plugins: pluginVersions(job),
    n_concurrent_trials: job.config.n_concurrent_trials,
    retry: withoutNulls(job.config.retry),
  };
  function* entries() {
    // Attempts repeat their entries. With only one, or each with a source of its own, nothing is worth remembering.
    const repeated = new Map<Assignment, string>();
    for (const trial of job.trials) {
      const entry = repeated.get(trial) ?? JSON.stringify(trialLock(job, trial, pinsOf(trial)));
      if (job.config.n_attempts > 1 && !trial.lineage) repeated.set(trial, entry);
      yield entry;
    }
  }
  writeLockFile(job.dir, head, entries());
}

const MAX_DIFFERENCES_SHOWN = 10;

/** Refuses to resume a job whose inputs are no longer those of its lock, naming each difference. */
export function checkSameInputs(job: Job, saved: JobLock): void {
  function* locks() {
    for (const trial of onePerPair(job.trials)) yield trialLock(job, trial);
  }
  const differences = inputDifferences(saved, locks());
  if (differences.size === 0 && saved.trials.length !== job.trials.length)
    differences.add(`n_attempts gave ${saved.trials.length} trials, and now gives ${job.trials.length}`);
  for (const [name, version] of Object.entries(pluginVersions(job))) {
    const old = saved.plugins?.[name] ?? version;
    if (old !== version && old.startsWith("sha256:")) differences.add(`the plugin ${name} has been edited`);
    else if (old !== version)
      job.workshop.host.log.warn(`${name} was ${old} and is now ${version}. Each trial's lock says which it ran with.`);
  }

  if (differences.size === 0) return;
  throw new HarborError(
    "JOB_CHANGED",
    `${job.dir} holds a job with other inputs:${asLines(differences, MAX_DIFFERENCES_SHOWN)}`,
    {
      hint: "Undo the change to resume it, or give another --job-name to start a new job.",
    },
  );
}
