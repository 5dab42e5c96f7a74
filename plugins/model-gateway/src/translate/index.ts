import {
  APICallError,
  type JSONSchema7,
  type LanguageModelV3CallOptions,
  type LanguageModelV3StreamPart,
  type LanguageModelV3Usage,
} from "@ai-sdk/provider";
import { messageOf } from "@harbor/plugin-sdk";
import { fetch as undiciFetch } from "undici";
import type { Backend, Call } from "../backend.ts";
import { newId, type Reply, type ReplyEvent, type Stop, text, type Usage } from "../conversation.ts";
import { ProviderFault } from "../faults.ts";
import { number, object } from "../json.ts";
import { faultOf, type Upstream } from "../pass-through.ts";
import { connectionFault } from "../transport.ts";
import { chat, outputLimitOf, writeReply } from "../wire/index.ts";
import { type Keepsake, keepsakeKeys, type Thought, toSdkPrompt } from "./history.ts";
import { type Effort, loadModel } from "./models.ts";
import { flatName, fromSdkCall, toSdkTool } from "./tools.ts";

const KEEP_ALIVE_MS = 5000;
/** Above this, an agent's output limit is only the most that its own vendor's model allows, and may not fit another. */
const LARGEST_MEANT_LIMIT = 8192;

const EFFORTS: Record<string, Effort> = { minimal: "low", low: "low", medium: "medium" };
const STOPS: Record<string, Stop> = { length: "length", "content-filter": "refusal" };

function fetchFor({ endpoint, dispatcher, rules, extraBody }: Upstream): typeof fetch {
  const isCloud = endpoint.sdk === "bedrock" || endpoint.sdk === "vertex";
  return async (url, init = {}) => {
    let body = String(init.body);
    // Bedrock's request is signed by now, and has its extra fields already.
    if (endpoint.sdk === "compatible") body = JSON.stringify({ ...chat.impose(JSON.parse(body), rules), ...extraBody });
    else if (extraBody && endpoint.sdk !== "bedrock") body = JSON.stringify({ ...JSON.parse(body), ...extraBody });
    const own = [...new Headers(init.headers)].filter(([, value]) => !/^(Bearer )?unused$/.test(value));
    const headers = { ...Object.fromEntries(own), ...(isCloud ? {} : endpoint.headers) };
    const request = { method: "POST", body, headers, signal: init.signal, redirect: "manual", dispatcher } as const;
    const response = await undiciFetch(String(url), request).catch((error) => {
      throw connectionFault(error);
    });
    if (!response.ok) throw await faultOf(response.status, Object.fromEntries(response.headers), response.body ?? []);
    return response as unknown as Response;
  };
}

const fromSdkUsage = ({ inputTokens, outputTokens }: LanguageModelV3Usage): Usage => ({
  input: inputTokens.total ?? 0,
  output: outputTokens.total ?? 0,
  cacheRead: inputTokens.cacheRead,
  cacheWrite: inputTokens.cacheWrite,
  reasoning: outputTokens.reasoning,
});

/** One trial's way to a provider that does not speak the agent's protocol. */
export async function createTranslator(upstream: Upstream): Promise<Backend> {
  const { endpoint, rules } = upstream;
  const keepsakes = new Map<string, Keepsake>();
  /** An error of the SDK's own: a request that it cannot express, or a cloud's credentials that it cannot find. */
  function sdkFault(error: unknown) {
    if (error instanceof ProviderFault) return error;
    if (APICallError.isInstance(error)) return ProviderFault.ofResponse(error.statusCode ?? 500, error.message);
    if (endpoint.sdk === "vertex" || endpoint.sdk === "bedrock") {
      return new ProviderFault("AgentAuthenticationError", 401, messageOf(error));
    }
    return new ProviderFault("BadRequestError", 400, `The request cannot be translated: ${messageOf(error)}`);
  }
  const sdk = await loadModel(upstream, fetchFor(upstream)).catch((error) => {
    throw sdkFault(error);
  });

  function callOptions({ prompt, signal }: Call, mayThink: boolean): LanguageModelV3CallOptions {
    const { tools, toolChoice, answerSchema } = prompt;
    const { sampling } = rules;
    const asked = (prompt.maxOutputTokens ?? Infinity) <= LARGEST_MEANT_LIMIT ? prompt.maxOutputTokens : undefined;
    const limit = number(outputLimitOf(asked ?? rules.outputLimit ?? sdk.defaultOutputTokens, rules));
    let effort = mayThink && prompt.effort && prompt.effort !== "none" ? (EFFORTS[prompt.effort] ?? "high") : undefined;
    // Claude cannot think while it is made to call a tool, nor within a limit that the budget would fill.
    const budget = effort && sdk.thinkingBudget?.(effort);
    if (budget !== undefined && (budget >= (limit ?? Infinity) || (toolChoice && toolChoice !== "none")))
      effort = undefined;
    const temperature = sampling.temperature ?? prompt.temperature;
    const chosen =
      typeof toolChoice === "object" ? { type: "tool" as const, toolName: flatName(toolChoice) } : undefined;
    const schema = Object.keys(answerSchema ?? {}).length > 0 ? (answerSchema as JSONSchema7) : undefined;
    const history = toSdkPrompt(prompt, keepsakes);
    const last = history.at(-1);
    if (last && sdk.cacheMark) last.providerOptions = sdk.cacheMark;
    return {
      prompt: history,
      // In OpenAI's Responses a tool is strict unless it says otherwise, which makes every argument required.
      tools: tools.map((tool) => ({ ...toSdkTool(tool), strict: endpoint.sdk === "openai" ? false : undefined })),
      toolChoice: typeof toolChoice === "string" ? { type: toolChoice } : chosen,
      maxOutputTokens: limit && limit - ((effort && budget) || 0),
      temperature,
      // Claude refuses the two together.
      topP: sampling.top_p ?? (sdk.thinkingBudget && temperature !== undefined ? undefined : prompt.topP),
      topK: sampling.top_k,
      seed: sampling.seed,
      stopSequences: prompt.stop?.length ? prompt.stop : undefined,
      responseFormat: answerSchema && { type: "json", schema },
      providerOptions: sdk.options(effort),
      includeRawChunks: true,
      abortSignal: signal,
    };
  }

  async function* events(call: Call, stream: AsyncIterable<LanguageModelV3StreamPart>, native: Reply) {
    const readNative = sdk.wire?.replyReader(native);
    const thoughts = new Map<string, Thought>();
    let calledTool = false;
    let aliveAt = Date.now();
    for await (const part of stream) {
      if (part.type === "raw") {
        const event = object(part.rawValue);
        readNative?.(event);
        // Bedrock gives an error's kind only as the event's name, which the SDK drops.
        const type = readNative ? undefined : Object.keys(event).find((name) => name.endsWith("Exception"));
        if (type) native.error = { type, message: object(event[type]).message };
        if (native.error) throw ProviderFault.ofStreamError(native.error);
        if (Date.now() - aliveAt < KEEP_ALIVE_MS) continue;
        aliveAt = Date.now();
        yield { type: "wait" } satisfies ReplyEvent;
      } else if (part.type === "error") {
        if (!(part.error instanceof Error)) throw ProviderFault.ofStreamError(object(part.error));
        throw new ProviderFault("ApiConnectionClosedError", 502, `The reply cannot be read: ${part.error.message}`);
      } else if (part.type === "text-delta" && part.delta) yield text(part.delta);
      else if (part.type === "reasoning-start" || part.type === "reasoning-delta" || part.type === "reasoning-end") {
        const thought = thoughts.get(part.id) ?? { type: "reasoning", text: "" };
        thoughts.set(part.id, thought);
        thought.providerOptions = part.providerMetadata ?? thought.providerOptions;
        if (part.type !== "reasoning-delta" || !part.delta) continue;
        thought.text += part.delta;
        yield { type: "reasoning", text: part.delta } satisfies ReplyEvent;
      } else if (part.type === "tool-call") {
        // Some servers number their calls afresh in each reply.
        const id = keepsakes.has(part.toolCallId) ? newId("call") : part.toolCallId;
        const toolCall = fromSdkCall(call.prompt.tools, id, part.toolName, part.input);
        const keepsake = { thoughts: [...thoughts.values()], callOptions: part.providerMetadata };
        for (const key of keepsakeKeys(toolCall)) keepsakes.set(key, keepsake);
        calledTool = true;
        yield toolCall;
      } else if (part.type === "finish" && (readNative ? native.stop : part.finishReason.raw)) {
        if (!readNative) native.usage = fromSdkUsage(part.usage);
        const overflowed = part.finishReason.raw === "model_context_window_exceeded" || native.stop === "length";
        const stop = STOPS[overflowed ? "length" : part.finishReason.unified] ?? (calledTool ? "tools" : "end");
        yield { type: "end", stop, usage: native.usage ?? { input: 0, output: 0 } } satisfies ReplyEvent;
      }
    }
  }

  async function open(call: Call, mayThink = true): Promise<AsyncIterable<LanguageModelV3StreamPart>> {
    try {
      return (await sdk.model.doStream(callOptions(call, mayThink))).stream;
    } catch (error) {
      const fault = sdkFault(error);
      // Agents ask for reasoning by default, of models that have no such setting too.
      if (mayThink && call.prompt.effort && fault.status === 400 && /reasoning.?effort|thinking/i.test(fault.message)) {
        return open(call, false);
      }
      throw fault;
    }
  }

  return async (call) => {
    const stream = await open(call);
    const native: Reply = { parts: [] };
    async function* chunks() {
      try {
        yield* writeReply(call, endpoint.model, events(call, stream, native));
      } catch (error) {
        throw connectionFault(error);
      }
    }
    return { chunks: chunks(), measured: () => ({ usage: native.usage, rollout: native.rollout }) };
  };
}
