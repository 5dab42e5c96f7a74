import { nestsDeeperThan, type TokenUsage, type TrajectoryStep } from "@harbor/plugin-sdk";
import { type Part, partsOf, type Reply, type ToolCall, textOf } from "../conversation.ts";
import { defined, isObject, parseJson } from "../json.ts";

export type Step = Omit<TrajectoryStep, "step_id">;

/** ATIF has no inline media, so a note stands in its place. */
export const wordsOf = (parts: readonly Part[]) =>
  parts
    .flatMap((part) => {
      if (part.type === "media") return `[${part.mediaType}${part.remote ? ` at ${part.data}` : ""}]`;
      return part.type === "text" ? part.text : [];
    })
    .join("\n");

/** ATIF wants an object, which free-form or broken input is not. */
export function argumentsOf({ input, freeform }: ToolCall) {
  const parsed = freeform ? undefined : parseJson(input || "{}");
  return isObject(parsed) && !nestsDeeperThan(50, parsed) ? parsed : { input };
}

export function agentStep(parts: readonly Part[]): Step {
  const calls = partsOf("call", parts).map((call) => ({
    tool_call_id: call.id,
    function_name: call.name,
    arguments: argumentsOf(call),
    extra: call.namespace ? { namespace: call.namespace } : undefined,
  }));
  return {
    source: "agent",
    message: wordsOf(parts),
    reasoning_content: textOf(parts, "reasoning") || undefined,
    tool_calls: calls.length > 0 ? calls : undefined,
  };
}

export function metricsOf({ usage: details, rollout }: Reply, usage: TokenUsage | undefined): Step["metrics"] {
  const extra = defined({
    cache_creation_input_tokens: details?.cacheWrite || undefined,
    reasoning_tokens: details?.reasoning || undefined,
  });
  const filled = <T>(items: T[] | undefined) => (items?.length ? items : undefined);
  // Some servers leave out of a stream the tokens that their tool parser holds back. The rest would pass for the answer.
  const nIds = rollout?.completionTokenIds.length ?? 0;
  const answer = nIds > 0 && details && nIds < details.output ? undefined : rollout;
  return {
    prompt_tokens: usage?.inputTokens,
    completion_tokens: usage?.outputTokens,
    cached_tokens: usage?.cachedTokens,
    cost_usd: usage?.costUsd ?? undefined,
    prompt_token_ids: rollout?.promptTokenIds,
    completion_token_ids: filled(answer?.completionTokenIds),
    logprobs: filled(answer?.logprobs),
    extra: Object.keys(extra).length > 0 ? extra : undefined,
  };
}

export function totalsOf(steps: readonly Step[]) {
  const measured = steps.flatMap(({ metrics }) => (metrics?.prompt_tokens === undefined ? [] : [metrics]));
  const sum = (name: "prompt_tokens" | "completion_tokens" | "cached_tokens" | "cost_usd") =>
    measured.length > 0 && measured.every((metrics) => metrics[name] !== undefined)
      ? measured.reduce((total, metrics) => total + (metrics[name] ?? 0), 0)
      : undefined;
  return {
    total_prompt_tokens: sum("prompt_tokens"),
    total_completion_tokens: sum("completion_tokens"),
    total_cached_tokens: sum("cached_tokens"),
    total_cost_usd: sum("cost_usd"),
  };
}
