import {
  addMessage,
  append,
  type Message,
  newId,
  partsOf,
  type Reply,
  type ReplyPart,
  type Stop,
  type ToolCall,
  text,
  textOf,
} from "../conversation.ts";
import { array, defined, isObject, type Json, number, object, objects, string, strings } from "../json.ts";
import {
  nowInSeconds,
  readAnswerSchema,
  readContent,
  readToolChoice,
  readUsage,
  writeError,
  writeUsage,
} from "./openai.ts";
import { dataEvent, outputLimitOf, type Wire } from "./wire.ts";

const FINISH_REASONS: Record<Stop, string> = {
  end: "stop",
  tools: "tool_calls",
  length: "length",
  refusal: "content_filter",
};

/** How Mistral and OpenRouter, DeepSeek and vLLM say that the server gave up on an answer. */
const FAILED_FINISHES: unknown[] = ["error", "insufficient_system_resource", "abort"];

const stopOf = (reason: unknown) =>
  reason === "model_length"
    ? "length"
    : (Object.keys(FINISH_REASONS) as Stop[]).find((key) => FINISH_REASONS[key] === reason);

const isLocal = (tool: Json) => tool.type === "function" || tool.type === "custom";

function readCall(call: Json): ToolCall {
  const { name, arguments: input } = object(call.function);
  return { type: "call", id: string(call.id), name: string(name), input: string(input) };
}

const readWords = (message: Json): ReplyPart[] =>
  [
    { type: "reasoning" as const, text: string(message.reasoning_content ?? message.reasoning) },
    text(textOf(readContent(message.content ?? message.refusal))),
  ].filter((part) => part.text);

const numbers = (values: unknown) => array(values).filter((value) => typeof value === "number");

/** vLLM's fields, which it sends when asked with `return_token_ids`. */
function readRollout(event: Json, choice: Json, reply: Reply) {
  const promptTokenIds = event.prompt_token_ids ?? choice.prompt_token_ids;
  if (!promptTokenIds && !choice.token_ids && !choice.logprobs) return;
  reply.rollout ??= { completionTokenIds: [], logprobs: [] };
  if (promptTokenIds) reply.rollout.promptTokenIds = numbers(promptTokenIds);
  for (const id of numbers(choice.token_ids)) reply.rollout.completionTokenIds.push(id);
  for (const { logprob } of objects(object(choice.logprobs).content)) {
    if (typeof logprob === "number") reply.rollout.logprobs.push(logprob);
  }
}

const writeCall = ({ id, name, input }: ToolCall) => ({ id, type: "function", function: { name, arguments: input } });

export const chat: Wire = {
  protocol: "openai_chat_completions",
  path: () => "/chat/completions",

  writeQuestion: ({ system, messages, maxOutputTokens, reasoningEffort }) => ({
    messages: [
      ...(system ? [{ role: "system", content: system }] : []),
      ...messages.map(({ role, text }) => ({ role, content: text })),
    ],
    max_tokens: maxOutputTokens,
    reasoning_effort: reasoningEffort,
    stream: true,
  }),

  readPrompt(body) {
    const system: string[] = [];
    const messages: Message[] = [];
    for (const message of objects(body.messages)) {
      const { role } = message;
      const content = readContent(message.content);
      if ((role === "system" || role === "developer") && messages.length === 0) system.push(textOf(content));
      else if (role === "tool")
        addMessage(messages, "user", [{ type: "result", id: string(message.tool_call_id), content }]);
      else if (role !== "assistant") addMessage(messages, "user", content);
      else addMessage(messages, role, [...readWords(message), ...objects(message.tool_calls).map(readCall)]);
    }
    return {
      system: system.join("\n\n"),
      messages,
      tools: objects(body.tools)
        .filter((tool) => tool.type === "function")
        .map((tool) => object(tool.function))
        .map((tool) => ({
          name: string(tool.name),
          description: string(tool.description),
          schema: object(tool.parameters),
        })),
      toolChoice: readToolChoice(body.tool_choice),
      maxOutputTokens: number(body.max_completion_tokens ?? body.max_tokens),
      temperature: number(body.temperature),
      topP: number(body.top_p),
      stop: strings(body.stop),
      effort: string(body.reasoning_effort ?? object(body.reasoning).effort) || undefined,
      answerSchema: readAnswerSchema(object(body.response_format)),
    };
  },

  impose({ max_tokens, max_completion_tokens, ...body }, rules) {
    const { temperature, top_p, top_k, seed } = rules.sampling;
    const limitName = max_completion_tokens || rules.strictOpenAi ? "max_completion_tokens" : "max_tokens";
    const request: Json = {
      ...body,
      ...defined({ temperature, top_p, top_k, seed }),
      model: rules.model,
      [limitName]: outputLimitOf(max_completion_tokens ?? max_tokens, rules),
    };
    if (body.stream) request.stream_options = { ...object(body.stream_options), include_usage: true };
    if (rules.collectRollout) request.logprobs = true;
    if (rules.collectRollout && !rules.strictOpenAi) request.return_token_ids = true;
    if (!rules.networkRestricted) return request;
    const tools = objects(body.tools).filter(isLocal);
    // The web switches of OpenAI, OpenRouter, xAI and Alibaba.
    for (const name of ["web_search_options", "plugins", "search_parameters", "enable_search"]) delete request[name];
    return { ...request, tools: tools.length > 0 ? tools : undefined };
  },

  isUnasked: (body, line) =>
    !object(body.stream_options).include_usage && /"choices":\s?\[\].*"usage":\s?\{/.test(line),

  replyReader(reply) {
    const calls = new Map<unknown, ToolCall>();
    return (event) => {
      const choice = objects(event.choices).find(({ index }) => !index) ?? {};
      const error = event.error ?? choice.error;
      if (error) reply.error = isObject(error) ? error : { message: error };
      // Moonshot puts a stream's figures in its last choice.
      reply.usage = readUsage(event) ?? readUsage(choice) ?? reply.usage;
      const message = object(choice.delta ?? choice.message);
      for (const part of readWords(message)) append(reply.parts, part);
      for (const piece of objects(message.tool_calls)) {
        const call = readCall(piece);
        const begun = calls.get(piece.index);
        if (begun && (!call.id || call.id === begun.id)) begun.input += call.input;
        else {
          calls.set(piece.index, call);
          reply.parts.push(call);
        }
      }
      readRollout(event, choice, reply);
      const reason = choice.finish_reason ?? (choice.message && "stop");
      if (FAILED_FINISHES.includes(reason))
        reply.error ??= { type: reason, message: `The answer ended with ${reason}.` };
      else if (reason) reply.stop = stopOf(reason) ?? "end";
    };
  },

  streamWriter(model) {
    const head = { id: newId("chatcmpl"), object: "chat.completion.chunk", created: nowInSeconds(), model };
    let role: string | undefined = "assistant";
    let index = 0;
    const chunk = (delta: Json, finish_reason: string | null = null) => {
      const choice = { index: 0, delta: { role, ...delta }, finish_reason };
      role = undefined;
      return dataEvent({ ...head, choices: [choice] });
    };
    return (event) => {
      if (event.type === "wait") return chunk({});
      if (event.type === "text") return chunk({ content: event.text });
      if (event.type === "reasoning") return chunk({ reasoning_content: event.text });
      if (event.type === "call") return chunk({ tool_calls: [{ index: index++, ...writeCall(event) }] });
      const usage = dataEvent({ ...head, choices: [], usage: writeUsage(event.usage, "prompt", "completion") });
      return `${chunk({}, FINISH_REASONS[event.stop])}${usage}data: [DONE]\n\n`;
    };
  },

  writeWhole(parts, { stop, usage }, model) {
    const calls = partsOf("call", parts).map(writeCall);
    const message = {
      role: "assistant",
      content: textOf(parts) || null,
      reasoning_content: textOf(parts, "reasoning") || undefined,
      tool_calls: calls.length > 0 ? calls : undefined,
    };
    return {
      id: newId("chatcmpl"),
      object: "chat.completion",
      created: nowInSeconds(),
      model,
      choices: [{ index: 0, message, finish_reason: FINISH_REASONS[stop] }],
      usage: writeUsage(usage, "prompt", "completion"),
    };
  },

  writeError,
  writeStreamError: (report) => dataEvent(writeError(report)),
};
