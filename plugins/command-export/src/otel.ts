import { createHash } from "node:crypto";
import { contentText, type SavedTrial, type TrialTrajectory } from "@harbor/plugin-sdk/results";

type Attributes = Record<string, string | number | null | undefined>;

const INTERNAL = 1;
const [UNSET, ERROR] = [0, 2];

const attributesOf = (table: Attributes) =>
  Object.entries(table).flatMap(([key, value]): object[] => {
    if (typeof value === "string") return [{ key, value: { stringValue: value } }];
    if (typeof value !== "number") return [];
    return [{ key, value: key.endsWith("_tokens") ? { intValue: String(value) } : { doubleValue: value } }];
  });

/**
 * A trial as one request of OTLP's JSON encoding, with a span for each trajectory, step and tool call. ATIF gives a step
 * one time, so its span starts at the step before.
 */
export function otelTrace(trial: SavedTrial, trajectories: readonly TrialTrajectory[], reward: number | null) {
  const idOf = (key: string, length: number) =>
    createHash("sha256").update(`${trial.id} ${key}`).digest("hex").slice(0, length);
  const timeOf = (text: string | null | undefined, otherwise: number) => Date.parse(text ?? "") || otherwise;
  const spans: object[] = [];
  const add = (key: string, parent: string | undefined, name: string, [from, to]: number[], table: Attributes) =>
    spans.push({
      traceId: idOf("trace", 32),
      spanId: idOf(key, 16),
      parentSpanId: parent && idOf(parent, 16),
      name,
      kind: INTERNAL,
      startTimeUnixNano: `${from}000000`,
      endTimeUnixNano: `${Math.max(from ?? 0, to ?? 0)}000000`,
      attributes: attributesOf(table),
      status: { code: table["error.type"] ? ERROR : UNSET },
    });

  const start = timeOf(trial.started_at, 0);
  const whole = [start, timeOf(trial.finished_at, start)];
  add("trial", undefined, trial.trial_name, whole, {
    "harbor.task": trial.task_name,
    "harbor.outcome": trial.outcome,
    "harbor.reward": reward,
    "error.type": trial.exception_info?.exception_type,
  });
  for (const [index, { parent, role, trajectory }] of trajectories.entries()) {
    const { agent } = trajectory;
    const steps = trajectory.steps.filter((step) => !step.is_copied_context);
    let now = timeOf(steps[0]?.timestamp, timeOf(trial.agent_execution?.started_at, start));
    add(`${index}`, `${parent ?? "trial"}`, `invoke_agent ${agent.name}`, [now, timeOf(steps.at(-1)?.timestamp, now)], {
      "gen_ai.operation.name": "invoke_agent",
      "gen_ai.agent.name": agent.name,
      "harbor.role": role,
    });
    for (const step of steps) {
      const key = `${index}.${step.step_id}`;
      const before = now;
      now = timeOf(step.timestamp, now);
      const model = step.model_name ?? agent.model_name;
      const byAgent = step.source === "agent";
      add(key, `${index}`, byAgent ? `chat ${model ?? ""}`.trim() : step.source, [before, now], {
        ...(byAgent && { "gen_ai.operation.name": "chat", "gen_ai.request.model": model }),
        "gen_ai.usage.input_tokens": step.metrics?.prompt_tokens,
        "gen_ai.usage.output_tokens": step.metrics?.completion_tokens,
        "harbor.message": contentText(step.message),
      });
      for (const [place, call] of step.tool_calls?.entries() ?? []) {
        const result = step.observation?.results.find((each) => each.source_call_id === call.tool_call_id);
        add(`${key}.${place}`, key, `execute_tool ${call.function_name}`, [now, now], {
          "gen_ai.operation.name": "execute_tool",
          "gen_ai.tool.name": call.function_name,
          "gen_ai.tool.call.id": call.tool_call_id,
          "gen_ai.tool.call.arguments": JSON.stringify(call.arguments),
          "gen_ai.tool.call.result": result && contentText(result.content),
        });
      }
    }
  }
  const resource = { attributes: attributesOf({ "service.name": "harbor" }) };
  return { resourceSpans: [{ resource, scopeSpans: [{ scope: { name: "harbor" }, spans }] }] };
}
