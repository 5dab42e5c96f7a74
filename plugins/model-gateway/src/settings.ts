import { HarborError, type ModelContext, type ModelOptions, z } from "@harbor/plugin-sdk";
import { defined } from "./json.ts";

const perToken = z.number().nonnegative().nullish();

/** LiteLLM's arguments. Those that it does not know go into the request as they are, such as vLLM's `min_p`. */
const callSettings = z
  .looseObject({
    temperature: z.number().nonnegative(),
    top_p: z.number().positive(),
    top_k: z.int(),
    seed: z.int(),
    max_tokens: z.int().positive(),
    max_retries: z.int().nonnegative(),
    timeout: z.number(),
    extra_body: z.record(z.string(), z.unknown()),
    api_key: z.string(),
    api_base: z.string(),
  })
  .partial()
  .nullish();

/** The agent options in which upstream's configs describe the endpoint. Any others are the agent's own. */
const kwargsSchema = z.object({
  api_base: z.string().nullish(),
  base_url: z.string().nullish(),
  api_key: z.string().nullish(),
  collect_rollout_details: z.boolean().nullish(),
  session_id: z.string().nullish(),
  model_info: z
    .looseObject({
      max_input_tokens: z.int().positive().nullish(),
      max_output_tokens: z.int().positive().nullish(),
      input_cost_per_token: perToken,
      output_cost_per_token: perToken,
      cache_read_input_token_cost: perToken,
      cache_creation_input_token_cost: perToken,
    })
    .nullish(),
  extra_body: z.record(z.string(), z.unknown()).nullish(),
  temperature: z.number().nonnegative().nullish(),
  llm_kwargs: callSettings,
  llm_call_kwargs: callSettings,
});

const perMillion = (price: number | null | undefined) => (typeof price === "number" ? price * 1e6 : undefined);

/** The entry's `model_options`, with what its kwargs say in upstream's terms beneath them. */
export function readSettings({ entry, modelName }: ModelContext) {
  const { data: kwargs, error } = kwargsSchema.safeParse(entry.kwargs);
  if (!kwargs) {
    const { path = [], message } = error.issues[0] ?? {};
    throw new HarborError("MODEL_SETTINGS", `kwargs.${path.join(".")} is not valid for ${modelName}: ${message}.`, {
      hint: "Correct it in the agent's entry, or in --ak.",
    });
  }
  const info = kwargs.model_info ?? {};
  const input = perMillion(info.input_cost_per_token);
  const output = perMillion(info.output_cost_per_token);
  const cache_read = perMillion(info.cache_read_input_token_cost);
  const cache_write = perMillion(info.cache_creation_input_token_cost);
  const call = { ...kwargs.llm_kwargs, ...kwargs.llm_call_kwargs };
  // `timeout` has no use, since the gateway notices a stalled call by itself.
  const { temperature, top_p, top_k, seed, max_tokens, max_retries, timeout, extra_body, api_key, api_base, ...rest } =
    call;
  const sampling = defined({
    temperature: temperature ?? kwargs.temperature ?? undefined,
    top_p,
    top_k,
    seed,
    max_output_tokens: max_tokens,
  });
  const fields = { ...kwargs.extra_body, ...rest, ...extra_body };
  const options: ModelOptions = {
    sampling,
    max_retries,
    prices: input === undefined || output === undefined ? undefined : { input, output, cache_read, cache_write },
    collect_rollout_details: kwargs.collect_rollout_details ?? undefined,
    extra_body: Object.keys(fields).length > 0 ? fields : undefined,
    ...entry.model_options,
  };
  return {
    options,
    baseUrl: entry.base_url ?? kwargs.api_base ?? kwargs.base_url ?? api_base,
    sessionId: kwargs.session_id,
    apiKey: kwargs.api_key ?? api_key,
    modelInfo: {
      maxInputTokens: info.max_input_tokens ?? undefined,
      maxOutputTokens: info.max_output_tokens ?? undefined,
    },
    hostOnlyKwargs: Object.keys(kwargsSchema.shape),
  };
}
