import { basename, dirname } from "node:path";
import { HarborError } from "@harbor/plugin-sdk";
import { withoutSecrets } from "@harbor/plugin-sdk/files";
import {
  agentSpend,
  countedReward,
  exceptionOf,
  phaseSeconds,
  type SavedTrial,
  verifierModeOf,
} from "@harbor/plugin-sdk/results";

export type Cell = string | number | boolean | null;

export interface Column {
  name: string;
  type: "text" | "count" | "number" | "time";
  of(trial: SavedTrial): Cell;
}

const MAX_DIMENSIONS = 1000;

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
  text("tamper_flags", (trial) => trial.tamper_flags.map(({ kind }) => kind).join(" ") || null),
  json("agent_options", (trial) => withoutSecrets(trial.config.agent.kwargs)),
  json("task_metadata", (trial) => trial.task_metadata),
  text("task_digest", (trial) => trial.task_digest),
  text("task_checksum", (trial) => trial.task_checksum),
  text("trial_id", (trial) => trial.id),
];

const groupKey = ({ dir, group }: SavedTrial) => `${dirname(dir)}\0${group}`;
const taskKey = (trial: SavedTrial) => `${groupKey(trial)}\0${trial.task_name}`;

/** The dimensions that graded trials have, by a key, and the keys under which they vary. */
async function dimensionsBy(trials: AsyncIterable<SavedTrial>, keyOf: (trial: SavedTrial) => string | undefined) {
  const dimensions = new Map<string, Set<string>>();
  const varying = new Set<string>();
  for await (const trial of trials) {
    const key = trial.outcome === "graded" ? keyOf(trial) : undefined;
    if (key === undefined) continue;
    const names = Object.keys(trial.verifier_result?.rewards ?? {});
    const known = dimensions.get(key) ?? new Set(names);
    if (known.size !== names.length || names.some((name) => !known.has(name))) varying.add(key);
    for (const name of names) known.add(name);
    dimensions.set(key, known);
    if (known.size > MAX_DIMENSIONS) throw tooManyDimensions();
  }
  return { dimensions, varying };
}

const tooManyDimensions = () =>
  new HarborError(
    "TOO_MANY_DIMENSIONS",
    `The trials have more than ${MAX_DIMENSIONS} reward dimensions between them.`,
    {
      hint: "Export fewer jobs at once, or read each trial's result.json.",
    },
  );

/**
 * A table's columns must be known before its first row, so the trials are read once for their reward dimensions. A
 * forfeit has the task's minimum in each dimension of its task, so that a column's mean cannot gain by it.
 */
export async function columnsOf(trials: () => AsyncIterable<SavedTrial>): Promise<Column[]> {
  const { dimensions: ofGroups, varying } = await dimensionsBy(trials(), groupKey);
  const ofTasks =
    varying.size > 0
      ? (await dimensionsBy(trials(), (trial) => (varying.has(groupKey(trial)) ? taskKey(trial) : undefined)))
          .dimensions
      : undefined;
  const names = new Set([...ofGroups.values()].flatMap((each) => [...each]).sort());
  if (names.size > MAX_DIMENSIONS) throw tooManyDimensions();
  const rewards = [...new Set(["reward", ...names])].map((name) =>
    number(name === "reward" ? name : `reward_${name}`, (trial) => {
      const dimensions = ofTasks?.get(taskKey(trial)) ?? ofGroups.get(groupKey(trial));
      const applies = trial.outcome === "graded" || (dimensions?.has(name) ?? name === "reward");
      return applies ? (countedReward(trial, name) ?? null) : null;
    }),
  );
  return [...IDENTITY, ...rewards, ...DETAILS];
}
