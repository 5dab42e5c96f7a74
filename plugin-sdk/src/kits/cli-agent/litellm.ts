import type { LaunchContext } from "./description.ts";

/** What an agent that is built on LiteLLM speaks. With Claude, LiteLLM's own Messages client keeps prompt caching. */
export const LITELLM_PROTOCOLS = ["openai_chat_completions", "anthropic_messages"] as const;

/** The gateway in LiteLLM's terms. */
export function litellm({ name, protocol, baseUrl, token }: LaunchContext<unknown>["model"]) {
  const isAnthropic = protocol === "anthropic_messages";
  const [prefix, apiBase] = isAnthropic ? ["ANTHROPIC", baseUrl] : ["OPENAI", `${baseUrl}/v1`];
  return {
    model: `${prefix.toLowerCase()}/${name}`,
    apiBase,
    env: {
      [`${prefix}_API_KEY`]: token,
      [`${prefix}_API_BASE`]: apiBase,
      // For OpenAI this name comes first, so a task's own value would take the calls.
      [`${prefix}_BASE_URL`]: apiBase,
      // Otherwise it fetches its tables of prices and of Anthropic's betas.
      LITELLM_LOCAL_MODEL_COST_MAP: "True",
      LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS: "True",
    },
  };
}
