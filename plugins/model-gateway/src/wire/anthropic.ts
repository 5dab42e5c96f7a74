import {
  addMessage,
  effortOfBudget,
  type Media,
  type Message,
  newId,
  type Part,
  type Prompt,
  type ReplyPart,
  type Stop,
  type Text,
  text,
  textOf,
  type Usage,
} from "../conversation.ts";
import { defined, isObject, type Json, number, object, objects, parseJson, string, strings, tokens } from "../json.ts";
import { type ErrorReport, namedEvent, outputLimitOf, type Wire } from "./wire.ts";

const STOP_REASONS: Record<Stop, string> = {
  end: "end_turn",
  tools: "tool_use",
  length: "max_tokens",
  refusal: "refusal",
};
const stopOf = (reason: unknown) =>
  reason === "model_context_window_exceeded"
    ? "length"
    : (Object.keys(STOP_REASONS) as Stop[]).find((key) => STOP_REASONS[key] === reason);

const ERROR_TYPES: Record<number, string> = {
  401: "authentication_error",
  403: "permission_error",
  404: "not_found_error",
  413: "request_too_large",
  429: "rate_limit_error",
  529: "overloaded_error",
};

/** Tools that the agent runs itself, or that only look among its own tools. The provider runs any other. */
const isLocal = (tool: Json) =>
  /^(custom$|$|bash_|text_editor_|computer_|memory_|tool_search_)/.test(string(tool.type));

// Clients drop a thinking block that has no signature. The provider's own is kept on the host.
const SIGNATURE = "harbor";

const blocksOf = (content: unknown) =>
  typeof content === "string" ? [{ type: "text", text: content }] : objects(content);

function readContent(block: Json): (Text | Media)[] {
  if (block.type === "text") return [text(string(block.text))];
  if (block.type === "tool_reference") return [text(`The tool ${string(block.tool_name)} can now be called.`)];
  if (block.type !== "image" && block.type !== "document") return [];
  const source = object(block.source);
  if (source.type === "text") return [text(string(source.data))];
  if (source.type === "content") return blocksOf(source.content).flatMap(readContent);
  const mediaType = string(source.media_type) || (block.type === "image" ? "image/*" : "application/pdf");
  const remote = source.type !== "base64";
  return [{ type: "media", mediaType, data: string(remote ? source.url : source.data), remote }];
}

function readReplyBlock(block: Json): ReplyPart | undefined {
  if (block.type === "text") return text(string(block.text));
  if (block.type === "thinking") return { type: "reasoning", text: string(block.thinking) };
  if (block.type !== "tool_use") return undefined;
  return { type: "call", id: string(block.id), name: string(block.name), input: JSON.stringify(block.input ?? {}) };
}

function readBlock(block: Json): Part[] {
  if (block.type === "tool_result") {
    const content = blocksOf(block.content).flatMap(readContent);
    return [{ type: "result", id: string(block.tool_use_id), content, isError: block.is_error === true }];
  }
  const part = readReplyBlock(block);
  return part ? [part] : readContent(block);
}

function readEffort(body: Json) {
  const thinking = object(body.thinking);
  if (thinking.type !== "enabled" && thinking.type !== "adaptive") return undefined;
  const budget = number(thinking.budget_tokens);
  return string(object(body.output_config).effort) || (budget === undefined ? "high" : effortOfBudget(budget));
}

function readToolChoice({ type, name }: Json): Prompt["toolChoice"] {
  if (type === "tool") return { name: string(name) };
  if (type === "any") return "required";
  return type === "none" ? "none" : undefined;
}

function readUsage(usage: Json): Usage {
  // A compaction on the server is billed, but is not in the totals.
  const billed = [usage, ...objects(usage.iterations).filter(({ type }) => type === "compaction")];
  const total = (name: string) => billed.reduce((sum, counts) => sum + tokens(counts[name]), 0);
  const [cacheRead, cacheWrite] = [total("cache_read_input_tokens"), total("cache_creation_input_tokens")];
  return {
    input: total("input_tokens") + cacheRead + cacheWrite,
    output: total("output_tokens"),
    cacheRead,
    cacheWrite,
    cacheWriteHour: tokens(object(usage.cache_creation).ephemeral_1h_input_tokens),
    webSearches: tokens(object(usage.server_tool_use).web_search_requests),
    chargedUsd: number(usage.cost),
  };
}

const writeUsage = ({ input, output, cacheRead = 0, cacheWrite = 0 }: Usage) => ({
  input_tokens: input - cacheRead - cacheWrite,
  cache_read_input_tokens: cacheRead,
  cache_creation_input_tokens: cacheWrite,
  output_tokens: output,
});

function writeBlock(part: ReplyPart): Json {
  if (part.type === "text") return { type: "text", text: part.text };
  if (part.type === "reasoning") return { type: "thinking", thinking: part.text, signature: SIGNATURE };
  return { type: "tool_use", id: part.id, name: part.name, input: object(parseJson(part.input)) };
}

function writeDelta(part: ReplyPart): Json {
  if (part.type === "text") return { type: "text_delta", text: part.text };
  if (part.type === "reasoning") return { type: "thinking_delta", thinking: part.text };
  return { type: "input_json_delta", partial_json: part.input };
}

const emptyMessage = (model: string) => ({
  id: newId("msg"),
  type: "message",
  role: "assistant",
  model,
  content: [],
  stop_reason: null,
  stop_sequence: null,
  usage: writeUsage({ input: 0, output: 0 }),
});

const writeError = ({ status, message, overflow }: ErrorReport) => ({
  type: "error",
  error: {
    type: ERROR_TYPES[status] ?? (status < 500 ? "invalid_request_error" : "api_error"),
    message: overflow && !message.includes("prompt is too long") ? `prompt is too long: ${message}` : message,
  },
});

export const anthropic: Wire = {
  protocol: "anthropic_messages",
  path: () => "/messages",

  writeQuestion: ({ system, messages, maxOutputTokens = 8192 }) => ({
    system,
    // A conversation will be sent again, and Anthropic caches only what it is asked to.
    messages: messages.map(({ role, text }, index) => ({
      role,
      content:
        index > 0 && index === messages.length - 1
          ? [{ type: "text", text, cache_control: { type: "ephemeral" } }]
          : text,
    })),
    max_tokens: maxOutputTokens,
    stream: true,
  }),

  readPrompt(body) {
    const messages: Message[] = [];
    for (const { role, content } of objects(body.messages)) {
      addMessage(messages, role === "assistant" ? role : "user", blocksOf(content).flatMap(readBlock));
    }
    const { schema } = object(object(body.output_config).format ?? body.output_format);
    return {
      system: textOf(blocksOf(body.system).flatMap(readContent)),
      messages,
      tools: objects(body.tools)
        .filter(isLocal)
        .map((tool) => ({
          name: string(tool.name),
          description: string(tool.description),
          schema: object(tool.input_schema),
        })),
      toolChoice: readToolChoice(object(body.tool_choice)),
      maxOutputTokens: number(body.max_tokens),
      temperature: number(body.temperature),
      topP: number(body.top_p),
      stop: strings(body.stop_sequences),
      effort: readEffort(body),
      answerSchema: isObject(schema) ? schema : undefined,
    };
  },

  impose(body, rules) {
    const { temperature, top_p, top_k } = rules.sampling;
    const max_tokens = outputLimitOf(body.max_tokens, rules);
    const request: Json = { ...body, ...defined({ temperature, top_p, top_k, max_tokens }), model: rules.model };
    // Claude refuses the two together, and a top_p of 1 changes nothing.
    if (request.top_p === 1 && request.temperature != null) request.top_p = undefined;
    const budget = number(object(body.thinking).budget_tokens);
    if (budget !== undefined && typeof max_tokens === "number" && max_tokens !== body.max_tokens) {
      // The budget must be below the output limit, and at least 1024.
      const budget_tokens = Math.min(budget, max_tokens - 1);
      request.thinking = budget_tokens < 1024 ? undefined : { ...object(body.thinking), budget_tokens };
    }
    if (Array.isArray(body.tools)) {
      // A hosted tool that names a model would open a second one.
      request.tools = objects(body.tools).filter((tool) => isLocal(tool) || !(rules.networkRestricted || tool.model));
    }
    return rules.networkRestricted ? { ...request, mcp_servers: undefined, container: undefined } : request;
  },

  replyReader(reply) {
    const blocks = new Map<unknown, ReplyPart>();
    const streamedInputs = new Set<ReplyPart>();
    const usage: Json = {};
    const readEnding = (reason: unknown, counts: unknown) => {
      if (reason) reply.stop = stopOf(reason) ?? "end";
      if (!isObject(counts)) return;
      // Later figures replace earlier ones: they are totals, not increments.
      for (const [name, value] of Object.entries(counts)) usage[name] = value ?? usage[name];
      reply.usage = readUsage(usage);
    };
    const begin = (block: Json, index: unknown) => {
      const part = readReplyBlock(block);
      if (!part) return;
      blocks.set(index, part);
      reply.parts.push(part);
    };
    return (event) => {
      const delta = object(event.delta);
      if (event.type === "error") reply.error = object(event.error);
      else if (event.type === "message_start") readEnding(undefined, object(event.message).usage);
      else if (event.type === "message_delta") readEnding(delta.stop_reason, event.usage);
      else if (event.type === "message_stop") reply.stop ??= "end";
      else if (event.type === "content_block_start") begin(object(event.content_block), event.index);
      else if (event.type === "content_block_delta") {
        const part = blocks.get(event.index);
        if (part && part.type !== "call") part.text += string(delta.text ?? delta.thinking);
        else if (part && delta.partial_json) {
          part.input = (streamedInputs.has(part) ? part.input : "") + string(delta.partial_json);
          streamedInputs.add(part);
        }
      } else if (Array.isArray(event.content)) {
        objects(event.content).forEach(begin);
        readEnding(event.stop_reason ?? "end_turn", event.usage);
      }
    };
  },

  streamWriter(model) {
    let opening = namedEvent("message_start", { message: emptyMessage(model) });
    let index = -1;
    let open: ReplyPart["type"] | undefined;
    const delta = (fields: Json) => namedEvent("content_block_delta", { index, delta: fields });
    const closeBlock = () => {
      const signature = open === "reasoning" ? delta({ type: "signature_delta", signature: SIGNATURE }) : "";
      return open ? signature + namedEvent("content_block_stop", { index }) : "";
    };
    return (event) => {
      let out = opening;
      opening = "";
      if (event.type === "wait") return out + namedEvent("ping");
      if (event.type === "end") {
        const stop = { stop_reason: STOP_REASONS[event.stop], stop_sequence: null };
        out += closeBlock() + namedEvent("message_delta", { delta: stop, usage: writeUsage(event.usage) });
        return out + namedEvent("message_stop");
      }
      if (event.type !== open || event.type === "call") {
        out += closeBlock();
        open = event.type;
        const content_block = writeBlock(event.type === "call" ? { ...event, input: "{}" } : { ...event, text: "" });
        out += namedEvent("content_block_start", { index: ++index, content_block });
      }
      return out + delta(writeDelta(event));
    };
  },

  writeWhole: (parts, { stop, usage }, model) => ({
    ...emptyMessage(model),
    content: parts.map(writeBlock),
    stop_reason: STOP_REASONS[stop],
    usage: writeUsage(usage),
  }),

  writeError,
  writeStreamError: (report) => namedEvent("error", writeError(report)),
};
