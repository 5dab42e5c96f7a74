// What a trial used of its models.
import type { AgentResult, ModelReport } from "../../index.ts";
import { mapValues } from "../files/index.ts";

export const NO_SPEND = { n_input_tokens: null, n_cache_tokens: null, n_output_tokens: null, cost_usd: null };

export type Spend = Omit<AgentResult, "model_usage" | "rollout_details" | "metadata">;

/** One part without a price makes the whole cost unknown. */
function sumOf(parts: readonly Spend[]): Spend {
  const used = parts.filter((part) => (part.n_input_tokens ?? part.cost_usd) !== null);
  const sum = (key: keyof Spend) =>
    used.length === 0 || used.some((part) => part[key] === null)
      ? null
      : used.reduce((total, part) => total + (part[key] ?? 0), 0);
  return {
    n_input_tokens: sum("n_input_tokens"),
    n_cache_tokens: sum("n_cache_tokens"),
    n_output_tokens: sum("n_output_tokens"),
    cost_usd: sum("cost_usd"),
  };
}

export function agentResultOf({ usage, metadata, rolloutDetails }: Omit<ModelReport, "failure">): AgentResult {
  const models = mapValues(usage, (model) => ({
    n_input_tokens: model.inputTokens,
    n_cache_tokens: model.cachedTokens,
    n_output_tokens: model.outputTokens,
    cost_usd: model.costUsd,
  }));
  const model_usage = Object.keys(models).length > 0 ? models : null;
  return {
    ...sumOf(Object.values(models)),
    model_usage,
    rollout_details: rolloutDetails ?? null,
    metadata: metadata ?? null,
  };
}

export const totalOf = (parts: readonly (AgentResult | null)[]): AgentResult => ({
  ...sumOf(parts.filter((part) => part !== null)),
  model_usage: null,
  rollout_details: null,
  metadata: null,
});

interface Spenders {
  agent_result: Spend | null;
  step_results: readonly { agent_result: Spend | null }[] | null;
  verifier_usage: Spend | null;
}

/** All that one try at a trial spent on models: its agent in every step, and its judges. */
export const spendOf = ({ agent_result, step_results, verifier_usage }: Spenders): Spend =>
  sumOf(
    [agent_result, verifier_usage, ...(step_results ?? []).map((step) => step.agent_result)].filter(
      (part) => part !== null,
    ),
  );
