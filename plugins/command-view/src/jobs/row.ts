import { join } from "node:path";
import {
  type FailureCause,
  type Harbor,
  isTable,
  messageOf,
  type Outcome,
  type TrialResult,
  z,
} from "@harbor/plugin-sdk";
import { agentSpend, exceptionOf, rewardOf, secondsOf } from "@harbor/plugin-sdk/results";
import { checkPlain, jsonIn } from "../disk/files.ts";

/** What the lists need of a trial. What it lacks is left out, to keep the index small. */
export interface Row {
  name: string;
  task: string;
  group: string;
  outcome: Outcome | "unfinished" | "unreadable";
  rewards?: Record<string, number>;
  forfeitReward?: TrialResult["forfeit_reward"];
  cause?: FailureCause;
  exception?: string;
  costUsd?: number;
  tokens?: number;
  seconds?: number;
  tamperFlags?: number;
  retries?: number;
  problem?: string;
}

/** A task's metadata as text to filter by. A list gives a value for each item. */
export type Labels = [key: string, value: string][];
const MAX_LABELS = 100;
const MAX_LABEL_LENGTH = 80;

export const labelsOf = (metadata: Record<string, unknown>): Labels =>
  Object.entries(metadata)
    .flatMap(([key, value]) => [value].flat().map((item) => [key, item] as const))
    .flatMap(([key, item]): Labels => (item === null || typeof item === "object" ? [] : [[key, String(item)]]))
    .filter(([, value]) => value !== "" && value.length <= MAX_LABEL_LENGTH)
    .slice(0, MAX_LABELS);

const startedSchema = z.object({
  task: z.object({ name: z.string().nullish() }),
  agent: z.object({ name: z.string().nullish(), model_name: z.string().nullish() }).optional(),
  group: z.string().optional(),
  agent_name: z.string().optional(),
});

/** What a trial's first files say of it. */
export function plannedIn(dir: string, name: string) {
  const [lock, config] = [jsonIn(join(dir, "lock.json")), jsonIn(join(dir, "config.json"))];
  const { task, agent, group, agent_name } = startedSchema.safeParse(isTable(lock) ? lock : config).data ?? {};
  return {
    task: task?.name ?? name.replace(/__[^_]*$/, ""),
    group: group ?? agent?.name ?? "unknown",
    agent: agent_name ?? agent?.name ?? "unknown",
    model: agent?.model_name ?? null,
  };
}

function finishedRow(name: string, result: TrialResult): Row {
  const { n_input_tokens, n_output_tokens, cost_usd } = agentSpend(result);
  return {
    name,
    task: result.task_name,
    group: result.group,
    outcome: result.outcome,
    rewards: result.outcome === "graded" ? result.verifier_result?.rewards : undefined,
    forfeitReward: result.outcome === "forfeit" ? result.forfeit_reward : undefined,
    cause: result.failure_cause ?? undefined,
    exception: exceptionOf(result)?.exception_type,
    costUsd: cost_usd ?? undefined,
    tokens: n_input_tokens === null ? undefined : n_input_tokens + (n_output_tokens ?? 0),
    seconds: secondsOf(result) ?? undefined,
    tamperFlags: result.tamper_flags.length || undefined,
    retries: result.earlier_attempts.length || undefined,
  };
}

/** Never throws: a result that cannot be read gives a row that says why. */
export function readRow(harbor: Harbor, dir: string, name: string): { row: Row; result?: TrialResult } {
  const without = (state: Pick<Row, "outcome" | "problem">) => {
    const { task, group } = plannedIn(dir, name);
    return { row: { name, task, group, ...state } };
  };
  try {
    checkPlain(join(dir, "result.json"));
    const result = harbor.readTrial(dir);
    return result ? { row: finishedRow(name, result), result } : without({ outcome: "unfinished" });
  } catch (error) {
    return without({ outcome: "unreadable", problem: messageOf(error) });
  }
}

export function rewardIn({ outcome, rewards, forfeitReward = 0 }: Row, dimension?: string): number | null {
  if (outcome === "unfinished" || outcome === "unreadable") return null;
  return rewardOf({ outcome, forfeit_reward: forfeitReward, verifier_result: rewards ? { rewards } : null }, dimension);
}

/** A row as the page gets it. */
export const shownRow = (row: Row, id: string, running: boolean, dimension?: string) => ({
  ...row,
  id,
  outcome: row.outcome === "unfinished" && running ? ("running" as const) : row.outcome,
  reward: rewardIn(row, dimension),
});
export type ShownRow = ReturnType<typeof shownRow>;
