import type { Outcome, Score, Task, TrialResult } from "../../index.ts";
import { interner } from "../../memoised.ts";
import { type Spend, spendOf, type TrialBrief } from "../jobs/index.ts";

/** How a trial's warning starts when it left its sandbox behind. */
export const NOT_REMOVED = "Its sandbox could not be removed.";

/** The little of a trial's result that a summary needs, so that a large job's fits in memory. */
export interface TrialRecord {
  outcome: Outcome;
  /** Only a graded trial has them. */
  rewards: Record<string, number> | undefined;
  integerRewards: string[] | undefined;
  exceptionType: string | undefined;
  retries: number;
  /** Whether it replaced a try that failed through the agent's own doing. */
  secondTry: boolean;
  /** One entry for each try that used a model. */
  spend: Spend[] | undefined;
}

export interface TaskTally {
  name: string;
  metadata: Record<string, unknown>;
  forfeitReward: TrialResult["forfeit_reward"];
  trials: Map<string, TrialRecord>;
}

export interface Group {
  identity: Pick<Score, "group" | "agent" | "model" | "options" | "dataset">;
  tasks: Map<string, TaskTally>;
}

const MAX_SHARED_RECORDS = 1000;

/** The finished trials of a job, by group and task. */
export class Tally {
  readonly groups = new Map<string, Group>();
  /** What a reader of the scores should know. */
  readonly notes = new Set<string>();

  /** Most trials end in one of a few ways. */
  readonly #shared = interner(MAX_SHARED_RECORDS);

  group(identity: Group["identity"]): Group {
    const group = this.groups.get(identity.group) ?? { identity, tasks: new Map() };
    this.groups.set(identity.group, group);
    return group;
  }

  get size(): number {
    const tasks = [...this.groups.values()].flatMap((group) => [...group.tasks.values()]);
    return tasks.reduce((total, { trials }) => total + trials.size, 0);
  }

  /** Puts the named groups in this order, after any others. */
  sortGroups(names: Iterable<string | undefined>): void {
    for (const name of names) {
      const group = this.groups.get(name ?? "");
      if (group && this.groups.delete(group.identity.group)) this.groups.set(group.identity.group, group);
    }
  }

  /** Replaces any earlier result in the same folder. `planned` supplies the digest that upstream's results lack. */
  add(folder: string, result: TrialBrief, planned?: Task): void {
    const { agent } = result.config;
    const { tasks } = this.group({
      group: result.group,
      agent: result.agent_info.name,
      model: agent.model_name,
      options: agent.kwargs,
      dataset: result.source ?? "adhoc",
    });
    const key = `${result.task_name} ${result.task_digest ?? planned?.digest ?? result.task_checksum}`;
    const task = tasks.get(key) ?? {
      name: result.task_name,
      metadata: planned?.definition.metadata ?? result.task_metadata,
      forfeitReward: result.forfeit_reward,
      trials: new Map(),
    };
    tasks.set(key, task);

    const spend = [...result.earlier_attempts, spendOf(result)].flatMap((used) => {
      if ((used.n_input_tokens ?? used.cost_usd) === null) return [];
      const { n_input_tokens, n_cache_tokens, n_output_tokens, cost_usd } = used;
      return [{ n_input_tokens, n_cache_tokens, n_output_tokens, cost_usd }];
    });
    // Copied, since hooks get the result next and the record may come to stand for many trials.
    const verdict = result.verifier_result;
    const record: TrialRecord = {
      outcome: result.outcome,
      rewards: result.outcome === "graded" && verdict ? { ...verdict.rewards } : undefined,
      integerRewards: verdict?.integer_rewards?.slice(),
      exceptionType: result.exception_info?.exception_type,
      retries: result.earlier_attempts.length,
      secondTry: result.earlier_attempts.some(({ outcome }) => outcome !== "void"),
      spend: spend.length > 0 ? spend : undefined,
    };
    task.trials.set(folder, record.spend ? record : this.#shared(record));

    for (const { kind } of result.tamper_flags) {
      // Many a task asks for a server to be left running.
      const finding = kind === "surviving_process" ? "left processes running" : "show signs of tampering";
      this.notes.add(`Some trials ${finding}; see their tamper_flags.`);
    }
    if (result.sandbox?.host_programs) this.notes.add("The host's programs stood in for the tasks' images.");
    if (result.warnings.some((warning) => warning.startsWith(NOT_REMOVED))) this.notes.add(`${folder}: ${NOT_REMOVED}`);
    for (const [name, resource] of Object.entries(result.sandbox?.resources ?? {})) {
      if (resource?.enforcement === "unenforced") this.notes.add(`The tasks' ${name} limit was not enforced.`);
    }
  }
}
