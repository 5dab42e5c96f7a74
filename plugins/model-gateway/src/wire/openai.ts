// What OpenAI's two protocols have in common.
import { type Media, mediaAt, type Prompt, type Text, text, type Usage } from "../conversation.ts";
import { isObject, type Json, number, object, objects, string, tokens } from "../json.ts";
import type { ErrorReport } from "./wire.ts";

function readPart(part: Json): (Text | Media)[] {
  const file = isObject(part.file) ? part.file : part;
  if (part.image_url) return [mediaAt(string(object(part.image_url).url ?? part.image_url))];
  if (file.file_url) return [mediaAt(string(file.file_url), "application/pdf")];
  if (file.file_data) return [mediaAt(string(file.file_data), "application/pdf")];
  // Servers such as vLLM fetch these too.
  for (const kind of ["audio", "video"]) {
    if (part[`${kind}_url`]) return [mediaAt(string(object(part[`${kind}_url`]).url), `${kind}/*`)];
  }
  const words = part.text ?? part.refusal;
  return typeof words === "string" ? [text(words)] : [];
}

export const readContent = (content: unknown): (Text | Media)[] =>
  typeof content === "string" ? [text(content)] : objects(content).flatMap(readPart);

export function readToolChoice(choice: unknown): Prompt["toolChoice"] {
  if (choice === "none" || choice === "required") return choice;
  const name = string(object(object(choice).function ?? choice).name);
  return name ? { name } : undefined;
}

export const readAnswerSchema = (format: Json) =>
  string(format.type).startsWith("json_") ? object(object(format.json_schema ?? format).schema) : undefined;

function chargeOf({ cost, is_byok, cost_details, cost_in_usd_ticks }: Json) {
  const ticks = number(cost_in_usd_ticks);
  if (ticks !== undefined) return ticks / 1e10;
  if (!is_byok) return number(cost);
  // With a key of the user's own, OpenRouter's `cost` is only its fee.
  const upstream = number(object(cost_details).upstream_inference_cost);
  return upstream === undefined ? undefined : upstream + (number(cost) ?? 0);
}

export function readUsage({ usage: counts, service_tier }: Json): Usage | undefined {
  if (!isObject(counts)) return undefined;
  const input = object(counts.prompt_tokens_details ?? counts.input_tokens_details);
  const prompt = tokens(counts.prompt_tokens ?? counts.input_tokens);
  return {
    input: prompt,
    // xAI and Google count reasoning only in the total.
    output: Math.max(tokens(counts.completion_tokens ?? counts.output_tokens), tokens(counts.total_tokens) - prompt),
    cacheRead: tokens(input.cached_tokens ?? counts.prompt_cache_hit_tokens ?? counts.cached_tokens),
    cacheWrite: tokens(input.cache_write_tokens),
    reasoning: tokens(object(counts.completion_tokens_details ?? counts.output_tokens_details).reasoning_tokens),
    serviceTier: string(service_tier) || undefined,
    chargedUsd: chargeOf(counts),
  };
}

/** The protocols differ only in what they call the two sides. */
export const writeUsage = (usage: Usage, input: string, output: string) => ({
  [`${input}_tokens`]: usage.input,
  [`${input}_tokens_details`]: { cached_tokens: usage.cacheRead ?? 0 },
  [`${output}_tokens`]: usage.output,
  [`${output}_tokens_details`]: { reasoning_tokens: usage.reasoning ?? 0 },
  total_tokens: usage.input + usage.output,
});

const ERROR_CODES: Record<number, string> = { 401: "invalid_api_key", 429: "rate_limit_exceeded" };

export function writeError({ status, message, overflow }: ErrorReport) {
  const type = status < 500 ? "invalid_request_error" : "server_error";
  const code = overflow ? "context_length_exceeded" : (ERROR_CODES[status] ?? type);
  const wording = overflow && !message.includes("maximum context length") ? "Over the maximum context length: " : "";
  return { error: { type, code, param: null, message: wording + message } };
}

export const nowInSeconds = () => Math.floor(Date.now() / 1000);
