import { randomUUID } from "node:crypto";
import { pathToFileURL } from "node:url";
import {
  type ExceptionInfo,
  type SandboxInfo,
  TRIAL_SETTINGS,
  type TrialConfig,
  type TrialFailure,
  type TrialResult,
  trialResultSchema,
  VERIFIER_MODES,
  z,
} from "@harbor/plugin-sdk";
import type { Mask } from "@harbor/plugin-sdk/files";
import { causeOf, splitModelName, timestamp } from "@harbor/plugin-sdk/jobs";
import { combinedRewards } from "@harbor/plugin-sdk/scores";
import type { Supplied } from "../job/supplies.ts";
import type { Assignment } from "../plan/assignments.ts";
import { sourceTrial, upstreamMode } from "../plan/lock.ts";
import type { Job } from "../plan/plan.ts";
import { outcomeOf } from "./failures.ts";
import { decisiveFailure } from "./steps.ts";
import type { Trial } from "./trial.ts";

const MAX_MESSAGE_CHARS = 20_000;

// The config has been parsed already.
const withDefaults = trialResultSchema.extend({ config: z.custom<TrialConfig>() });

/** A trial's result before anything has happened. */
export function blankResult(
  job: Job,
  { task, taskEntry, contestant, group, steps, lineage }: Assignment,
  trialName: string,
  trialDir: string,
): TrialResult {
  const { path, git_url, git_commit_id, ref, source } = taskEntry;
  const [org, packageName = null] = taskEntry.name?.split("/") ?? [];
  const { entry, name, agent } = contestant;
  const settings = Object.fromEntries(TRIAL_SETTINGS.map((key) => [key, job.config[key]])) as Pick<
    TrialConfig,
    (typeof TRIAL_SETTINGS)[number]
  >;
  return withDefaults.parse({
    id: randomUUID(),
    task_name: task.name,
    trial_name: trialName,
    trial_uri: pathToFileURL(trialDir).href,
    task_id: git_url ? { git_url, git_commit_id, path } : org ? { org, name: packageName, ref } : { path },
    source,
    task_checksum: task.checksum,
    config: {
      task: taskEntry,
      trial_name: trialName,
      trials_dir: job.dir,
      agent: entry,
      ...settings,
      job_id: job.standalone ? null : job.id,
      source_trial: lineage?.action === "regrade" ? sourceTrial(lineage) : null,
    },
    agent_info: {
      name,
      version: agent.version,
      model_info: entry.model_name ? splitModelName(entry.model_name) : null,
    },
    verifier_environment_mode: upstreamMode(steps),
    started_at: timestamp(),
    outcome: "void",
    reward_valid: false,
    group,
    task_digest: task.digest,
    task_metadata: task.definition.metadata,
    forfeit_reward: task.definition.verifier.forfeit_reward,
    lineage,
  } satisfies z.input<typeof withDefaults>);
}

export function sandboxRecord(
  environment: string,
  { spec, image, packs }: Supplied,
  info: SandboxInfo,
): TrialResult["sandbox"] {
  const resource = (name: keyof SandboxInfo["enforcement"]) => {
    const asked = spec.resources[name];
    return asked && { amount: asked.amount, enforcement: info.enforcement[name] ?? "unenforced" };
  };
  return {
    environment,
    image_digest: image.digest,
    image_origin: image.origin,
    platform: image.platform,
    host_programs: image.origin === "host",
    network_mode: info.network,
    resources: { cpus: resource("cpus"), memory_mb: resource("memoryMb"), storage_mb: resource("storageMb") },
    packs: Object.fromEntries(packs.map(({ name, digest }) => [name, digest])),
  };
}

/** Fills in what follows from all that happened, and returns the failure that decided the outcome. */
export function conclude({
  result,
  step: current,
  steps,
  exceptions,
  assignment,
  agentStarted,
}: Trial): TrialFailure | undefined {
  const runs = steps.length > 0 ? steps : [current];
  for (const { record, failures } of runs)
    record.exception_info = exceptions.get(decisiveFailure(failures) as TrialFailure) ?? null;
  const failure = decisiveFailure(runs.flatMap(({ failures }) => failures));
  if (current.step.name === null) Object.assign(result, current.record);
  else {
    result.step_results = steps.map(({ step, record }) => ({ step_name: step.name ?? "", ...record }));
    result.verifier_result =
      failure?.blame === "outside"
        ? null
        : combinedRewards(
            assignment.task,
            steps.map(({ record }) => record.verifier_result),
          );
    result.exception_info = result.verifier_result ? null : (exceptions.get(failure as TrialFailure) ?? null);
    const weakest = VERIFIER_MODES.flatMap((mode) =>
      steps.filter(({ record }) => record.isolation?.verifier_mode === mode),
    );
    result.isolation = weakest[0]?.record.isolation ?? null;
  }
  result.earlier_exceptions = [...exceptions.values()].filter((info) => info !== result.exception_info);
  result.outcome = outcomeOf(failure, result.verifier_result !== null, current.grading !== undefined);
  result.failure_cause = failure ? causeOf(failure.name, agentStarted) : null;
  result.reward_valid = result.outcome === "graded";
  result.finished_at = timestamp();
  return failure;
}

export function exceptionInfo(failure: TrialFailure, mask: Mask): ExceptionInfo {
  const stacks = [];
  for (let error: unknown = failure; error instanceof Error && stacks.length < 5; error = error.cause)
    stacks.push(error.stack);
  // Through UTF-8 and back, so that a cut cannot leave half a character, which strict JSON readers refuse.
  const clean = (text: string) => Buffer.from(mask.text(text).slice(0, MAX_MESSAGE_CHARS)).toString();
  return {
    exception_type: failure.name,
    exception_message: clean(failure.message),
    exception_traceback: clean(stacks.join("\nCaused by: ")),
    occurred_at: timestamp(),
  };
}
