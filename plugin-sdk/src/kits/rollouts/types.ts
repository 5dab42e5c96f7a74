import type { JobConfigInput, TaskEntry, TrialConfigInput, TrialResult } from "../../index.ts";
import type { Rollout } from "../results/rollout.ts";

export const KEPT_TRIALS = ["all", "missing", "none"] as const;

export interface RolloutsOptions extends Pick<JobConfigInput, "plugins" | "retry"> {
  /** The trial config that every group starts from. */
  config?: TrialConfigInput;
  /** Trials at once, over all groups. Default: 4. */
  concurrency?: number;
  /** The reward to train on, where tasks give several. */
  dimension?: string;
  /** Whose folders stay once they have been read. `missing` keeps those that gave no rollout. Default: `all`. */
  keep?: (typeof KEPT_TRIALS)[number];
  /** The host's variables that tasks may read. A task that reads any other is refused. */
  allowVariables?: readonly string[];
}

export interface GroupRequest {
  /** A folder or a reference. Default: the config's task. */
  task?: string | Partial<TaskEntry>;
  /** Default: 1. */
  n?: number;
  /** Laid over the shared config, for this group alone. */
  config?: TrialConfigInput;
  /** Aborting cancels the group. */
  signal?: AbortSignal;
}

/** A trial that gave no rollout. */
export interface MissingRollout {
  /** `no_reward`: verification was off. */
  reason: "void" | "cancelled" | "no_reward";
  /** Null if it never started. */
  trial_name: string | null;
  failure_cause: TrialResult["failure_cause"];
  exception_type: string | null;
  message: string | null;
}

export interface GroupSummary {
  requested: number;
  /** The group is short if this is less than `requested`. */
  delivered: number;
  missing: MissingRollout[];
}

/** Iterate once, for each rollout as it finishes. Leaving the loop early cancels the rest. */
export interface RolloutGroup extends AsyncIterable<Rollout> {
  /** Settles once all its trials have ended. If the group fails, this rejects and the loop throws. */
  summary: Promise<GroupSummary>;
  cancel(): void;
}

export interface Rollouts extends AsyncDisposable {
  /** Queues a group's trials behind those of earlier groups. */
  group(request: GroupRequest): RolloutGroup;
  /** Points later groups at another checkpoint. Those already asked for keep theirs. */
  useModel(model: { model_name?: string; base_url?: string }): void;
  /** Cancels every open group. More can be asked for afterwards. */
  cancelAll(): void;
  status(): { groups: number; running: number; queued: number };
  /** Cancels every open group, and waits until their sandboxes are gone. Disposing does the same. */
  close(): Promise<void>;
}
