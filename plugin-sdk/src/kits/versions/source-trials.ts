// The earlier trials that a diff or a regrade starts from.

import { existsSync, readdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import {
  HarborError,
  type JobConfig,
  type ProviderContext,
  type TrialLock,
  type TrialResult,
  userPath,
} from "../../index.ts";
import { interner } from "../../memoised.ts";
import { checkNoRunner, readTrialLock, readTrialResult, trialFolders } from "../jobs/index.ts";
import { copySaved } from "./saved-work.ts";

/** The little of an earlier trial that a decision needs, so that a large job's fits in memory. */
export interface SourceTrial extends Pick<TrialResult, "id" | "task_name" | "source" | "outcome"> {
  dir: string;
  task: TrialLock["task"];
  /** Its lock less the task. The trials of one agent entry share the object. */
  settings: Partial<TrialLock> & Pick<TrialLock, "agent">;
  firstId: string;
  mismatch: string | undefined;
  /** Whether the agent's part ended in a way that left something to grade. */
  gradable: boolean;
  agentUsd: number | undefined;
  verifierUsd: number;
}

const OF_ONE_TRIAL = /^(task|image|packs|verifier_images|lineage|source_trial)$/;

/** Makes `SourceTrial`s from results and locks. Old releases of upstream wrote no lock. */
function sourceReader() {
  const shared = interner();
  return (dir: string, result: TrialResult, lock: TrialLock | undefined): SourceTrial => {
    const { id, task_name, source, outcome, config, agent_info, lineage } = result;
    const common = Object.fromEntries(Object.entries(lock ?? {}).filter(([key]) => !OF_ONE_TRIAL.test(key)));
    const settings = { ...common, agent: config.agent, agent_version: agent_info.version, agent_name: agent_info.name };
    const steps = result.step_results ?? [result];
    const costs = steps.flatMap(({ agent_result }) => agent_result?.cost_usd ?? []);
    const carried = lineage?.action === "rerun" ? undefined : lineage;
    return {
      ...{ id, task_name, source, outcome, dir },
      task: shared(lock?.task ?? { name: task_name, digest: "" }),
      settings: shared(settings),
      firstId: carried?.source?.first_trial_id ?? id,
      mismatch: carried?.mismatch,
      gradable:
        steps.length > 0 && steps.every((step) => (outcome === "ungraded" ? step.agent_execution : step.verifier)),
      agentUsd: costs.length > 0 ? costs.reduce((total, cost) => total + cost) : undefined,
      verifierUsd: result.verifier_usage?.cost_usd ?? 0,
    };
  };
}

/** The finished trials of the config's `source_jobs`, each of which may also be a single trial's folder. */
export function readSources(host: ProviderContext, { source_jobs }: JobConfig, jobDir: string): SourceTrial[] {
  const read = sourceReader();
  return source_jobs.flatMap(({ path }) => {
    const dir = userPath(host, path ?? "");
    if (!existsSync(join(dir, "config.json")))
      throw new HarborError("JOB_NOT_FOUND", `${dir} is not the folder of a job or a trial.`, {
        hint: "Check the path.",
      });
    if ([dir, realpathSync(dir)].some((source) => `${jobDir}/`.startsWith(`${source}/`))) {
      throw new HarborError("CONFIG_INVALID", `The new results would be written into their source, ${dir}.`, {
        hint: "Choose another name or folder.",
      });
    }
    checkNoRunner(dir);
    const folders = readTrialResult(dir) ? [dir] : trialFolders(dir).map((name) => join(dir, name));
    return folders.flatMap((folder) => {
      const result = readTrialResult(folder);
      return result ? read(folder, result, readTrialLock(folder)) : [];
    });
  });
}

/** Copies an earlier trial's files to a new one's folder, and returns its verdict under the new one's name, task and settings. */
export function reuseTrial(source: { dir: string; result: TrialResult }, dir: string, own: TrialResult): TrialResult {
  const ofOneFolder = /^((result|lock|config)\.json|trial\.log|attempts)$/;
  copySaved(
    source.dir,
    dir,
    readdirSync(source.dir).filter((name) => !ofOneFolder.test(name)),
  );
  const { id, task_name, trial_name, trial_uri, task_id, task_checksum, config, group } = own;
  const { task_digest, task_metadata, forfeit_reward, earlier_attempts, lineage } = own;
  return {
    ...source.result,
    ...{ id, task_name, trial_name, trial_uri, task_id, task_checksum, config, group, source: own.source },
    ...{ task_digest, task_metadata, forfeit_reward, earlier_attempts, lineage },
  };
}
