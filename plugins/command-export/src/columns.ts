import { basename, dirname } from "node:path";
import { withoutSecrets } from "@harbor/plugin-sdk/files";
import {
  agentSpend,
  countedReward,
  exceptionOf,
  phaseSeconds,
  type SavedTrial,
  tamperKindsOf,
  verifierModeOf,
} from "@harbor/plugin-sdk/results";
import type { Dimensions } from "./dimensions.ts";

export type Cell = string | number | boolean | null;

export interface Column {
  name: string;
  type: "text" | "count" | "number" | "time";
  of(trial: SavedTrial): Cell;
}

const column = (type: Column["type"]) => (name: string, of: Column["of"]) => ({ name, type, of });
const [text, count, number, time] = [column("text"), column("count"), column("number"), column("time")];
const json = (name: string, of: (trial: SavedTrial) => object) => text(name, (trial) => JSON.stringify(of(trial)));

const IDENTITY = [
  text("job", ({ dir }) => basename(dirname(dir))),
  text("trial_name", (trial) => trial.trial_name),
  text("task_name", (trial) => trial.task_name),
  text("dataset", (trial) => trial.source),
  text("group", (trial) => trial.group),
  text("agent", (trial) => trial.agent_info.name),
  text("agent_version", (trial) => trial.agent_info.version),
  text("model", (trial) => trial.config.agent.model_name),
  text("outcome", (trial) => trial.outcome),
];

const DETAILS = [
  text("failure_cause", (trial) => trial.failure_cause),
  text("exception_type", (trial) => exceptionOf(trial)?.exception_type ?? null),
  text("exception_message", (trial) => exceptionOf(trial)?.exception_message ?? null),
  ...(["n_input_tokens", "n_cache_tokens", "n_output_tokens"] as const).map((name) =>
    count(name, (trial) => agentSpend(trial)[name]),
  ),
  number("cost_usd", (trial) => agentSpend(trial).cost_usd),
  time("started_at", (trial) => trial.started_at),
  time("finished_at", (trial) => trial.finished_at),
  ...(["environment_setup", "agent_setup", "agent_execution", "verifier", "total"] as const).map((phase) =>
    number(`${phase}_sec`, (trial) => phaseSeconds(trial)[phase]),
  ),
  count("n_earlier_attempts", (trial) => trial.earlier_attempts.length),
  text("verifier_mode", verifierModeOf),
  text("tamper_flags", (trial) => tamperKindsOf(trial).join(" ") || null),
  json("agent_options", (trial) => withoutSecrets(trial.config.agent.kwargs)),
  json("task_metadata", (trial) => trial.task_metadata),
  text("task_digest", (trial) => trial.task_digest),
  text("task_checksum", (trial) => trial.task_checksum),
  text("trial_id", (trial) => trial.id),
];

/** A forfeit has the task's minimum in each dimension of its task, so that a column's mean cannot gain by it. */
export function columnsOf(dimensions: Dimensions): Column[] {
  const rewards = [...new Set(["reward", ...dimensions.names])].map((name) =>
    number(name === "reward" ? name : `reward_${name}`, (trial) => {
      const applies = trial.outcome === "graded" || (dimensions.of(trial)?.has(name) ?? name === "reward");
      return applies ? (countedReward(trial, name) ?? null) : null;
    }),
  );
  return [...IDENTITY, ...rewards, ...DETAILS];
}
