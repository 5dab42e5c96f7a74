// A stand-in model provider on loopback. It speaks the four protocols, shares no code with the gateway, and counts its
// own tokens, so that a trial's totals can be checked against it.
import { once } from "node:events";
import { createServer } from "node:http";

const SHELL_TOOL = /^(bash|exec_command|run_shell_command|shell)$/i;

const sse = (data, named = true) => `${named ? `event: ${data.type}\n` : ""}data: ${JSON.stringify(data)}\n\n`;
const halves = (text) => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)];

function anthropic({ id, text, reasoning, call, stop }, { input, cached, output }) {
  const blocks = [
    reasoning && { type: "thinking", thinking: reasoning, signature: `signed-${id}` },
    text && { type: "text", text },
    call && { type: "tool_use", id: `toolu_${id}`, name: call.name, input: call.input },
  ].filter(Boolean);
  const usage = { input_tokens: input - cached, cache_read_input_tokens: cached, output_tokens: output };
  const stop_reason = stop ?? (call ? "tool_use" : "end_turn");
  const whole = {
    id: `msg_${id}`,
    type: "message",
    role: "assistant",
    model: "m",
    content: blocks,
    stop_reason,
    usage,
  };
  const pieces = {
    thinking: () => [
      { type: "thinking", thinking: "" },
      ...halves(reasoning).map((thinking) => ({ type: "thinking_delta", thinking })),
      { type: "signature_delta", signature: `signed-${id}` },
    ],
    text: () => [{ type: "text", text: "" }, ...halves(text).map((text) => ({ type: "text_delta", text }))],
    tool_use: (block) => [
      { ...block, input: {} },
      ...halves(JSON.stringify(block.input)).map((partial_json) => ({ type: "input_json_delta", partial_json })),
    ],
  };
  const events = [
    {
      type: "message_start",
      message: { ...whole, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } },
    },
    ...blocks.flatMap((block, index) => {
      const [content_block, ...deltas] = pieces[block.type](block);
      return [
        { type: "content_block_start", index, content_block },
        ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
        { type: "content_block_stop", index },
      ];
    }),
    { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: output } },
    { type: "message_stop" },
  ];
  return { whole, events: events.map((event) => sse(event)) };
}

function chat({ id, text, reasoning, call, stop, lostTokens = 0 }, { input, cached, output }, body) {
  const head = { id: `chatcmpl-${id}`, created: 1, model: "m" };
  const usage = {
    prompt_tokens: input,
    completion_tokens: output,
    total_tokens: input + output,
    prompt_tokens_details: { cached_tokens: cached },
  };
  const finish_reason = stop ?? (call ? "tool_calls" : "stop");
  const toolCall = (args) => ({ id: `call_${id}`, type: "function", function: { name: call.name, arguments: args } });
  const ids = Array.from({ length: output - lostTokens }, (_, index) => id * 1000 + index);
  const rollout = {
    token_ids: body.return_token_ids ? ids : undefined,
    logprobs: body.logprobs ? { content: ids.map((token) => ({ token: "t", logprob: -1 / token })) } : undefined,
  };
  const prompt_token_ids = body.return_token_ids ? [id, input] : undefined;
  const tool_calls = call && [toolCall(JSON.stringify(call.input))];
  const message = { role: "assistant", content: text ?? null, reasoning_content: reasoning, tool_calls };
  const deltas = [
    ...(reasoning ? halves(reasoning).map((reasoning_content) => ({ reasoning_content })) : []),
    ...(text ? halves(text).map((content) => ({ content })) : []),
    ...(call ? [{ tool_calls: [{ index: 0, ...toolCall("") }] }] : []),
    ...(call ? halves(JSON.stringify(call.input)) : []).map((piece) => ({
      tool_calls: [{ index: 0, function: { arguments: piece } }],
    })),
  ];
  const chunks = [
    { prompt_token_ids, choices: [{ index: 0, delta: { role: "assistant" } }] },
    ...deltas.map((delta) => ({ choices: [{ index: 0, delta }] })),
    { choices: [{ index: 0, delta: {}, finish_reason, ...rollout }] },
    ...(body.stream_options?.include_usage ? [{ choices: [], usage }] : []),
  ];
  const choices = [{ index: 0, message, finish_reason, ...rollout }];
  return {
    whole: { ...head, object: "chat.completion", prompt_token_ids, choices, usage },
    events: [
      ...chunks.map((chunk) => sse({ ...head, object: "chat.completion.chunk", ...chunk }, false)),
      "data: [DONE]\n\n",
    ],
  };
}

function responses({ id, text, reasoning, call }, { input, cached, output }) {
  const part = { type: "output_text", text, annotations: [] };
  const summary = { type: "summary_text", text: reasoning };
  const args = JSON.stringify(call?.input);
  const items = [
    reasoning && {
      item: { type: "reasoning", id: `rs_${id}`, summary: [summary], encrypted_content: `signed-${id}` },
      empty: { summary: [] },
      events: [
        { type: "reasoning_summary_part.added", summary_index: 0, part: { ...summary, text: "" } },
        { type: "reasoning_summary_text.delta", summary_index: 0, delta: reasoning },
        { type: "reasoning_summary_part.done", summary_index: 0, part: summary },
      ],
    },
    text && {
      item: { type: "message", id: `msg_${id}`, role: "assistant", status: "completed", content: [part] },
      empty: { content: [] },
      events: [
        { type: "content_part.added", content_index: 0, part: { ...part, text: "" } },
        ...halves(text).map((delta) => ({ type: "output_text.delta", content_index: 0, delta })),
      ],
    },
    call && {
      item: {
        type: "function_call",
        id: `fc_${id}`,
        call_id: `call_${id}`,
        name: call.name,
        arguments: args,
        status: "completed",
      },
      empty: { arguments: "" },
      events: halves(args).map((delta) => ({ type: "function_call_arguments.delta", delta })),
    },
  ].filter(Boolean);
  const head = { id: `resp_${id}`, object: "response", created_at: 1, model: "m" };
  const usage = {
    input_tokens: input,
    input_tokens_details: { cached_tokens: cached },
    output_tokens: output,
    output_tokens_details: { reasoning_tokens: 0 },
    total_tokens: input + output,
  };
  const whole = { ...head, status: "completed", output: items.map(({ item }) => item), usage };
  const events = [
    { type: "created", response: { ...head, status: "in_progress", output: [] } },
    ...items.flatMap(({ item, empty, events }, output_index) => [
      { type: "output_item.added", output_index, item: { ...item, ...empty } },
      ...events.map((event) => ({ ...event, output_index, item_id: item.id })),
      { type: "output_item.done", output_index, item },
    ]),
    { type: "completed", response: whole },
  ];
  return { whole, events: events.map((event) => sse({ ...event, type: `response.${event.type}` })) };
}

function gemini({ id, text, reasoning, call, stop }, { input, cached, output }) {
  const parts = [
    ...(reasoning ? [{ text: reasoning, thought: true }] : []),
    ...(text ? halves(text).map((text) => ({ text })) : []),
    ...(call ? [{ functionCall: { name: call.name, args: call.input }, thoughtSignature: `signed-${id}` }] : []),
  ];
  const usageMetadata = {
    promptTokenCount: input,
    cachedContentTokenCount: cached,
    candidatesTokenCount: output,
    totalTokenCount: input + output,
  };
  const chunk = (parts, last) => ({
    candidates: [{ index: 0, content: { role: "model", parts }, finishReason: last ? (stop ?? "STOP") : undefined }],
    usageMetadata: last ? usageMetadata : undefined,
  });
  return {
    whole: chunk(parts, true),
    events: parts.map((part, index) => sse(chunk([part], index === parts.length - 1), false)),
  };
}

const PROTOCOLS = [
  { name: "anthropic_messages", path: /\/messages$/, write: anthropic },
  { name: "openai_chat_completions", path: /\/chat\/completions$/, write: chat },
  { name: "openai_responses", path: /\/responses$/, write: responses },
  { name: "google_generate_content", path: /:(streamG|g)enerateContent$/, write: gemini },
];

const toolsOf = (body) =>
  (body.tools ?? [])
    .flatMap((tool) => tool.functionDeclarations ?? tool.function ?? tool)
    .map((tool) => ({ name: tool.name, schema: tool.input_schema ?? tool.parametersJsonSchema ?? tool.parameters }));

/** Plays a model that runs these commands in turn with the agent's shell tool, and then says that it is done. */
export function runs(...commands) {
  return ({ tools, toolResults }) => {
    const shell = tools.find(({ name }) => SHELL_TOOL.test(name));
    const command = commands[toolResults];
    if (!shell || command === undefined) return { text: "Done." };
    // A strict schema requires its optional fields too, and takes null for them.
    const filler = (name) =>
      JSON.stringify(shell.schema.properties?.[name] ?? {}).includes('"null"') ? null : "A step";
    const required = (shell.schema.required ?? ["command"]).map((name) => [
      name,
      /^(command|cmd)$/.test(name) ? command : filler(name),
    ]);
    return { reasoning: "A command will do it.", call: { name: shell.name, input: Object.fromEntries(required) } };
  };
}

/**
 * `respond` gets each request as `{protocol, path, headers, body, tools, toolResults}`, and returns one of:
 * - an answer, `{text, reasoning, call: {name, input}, stop}`. With `until`, a promise, its stream waits halfway;
 *   with `breakOff`, it ends there with that text. `lostTokens` are counted, but missing from the token ids.
 * - a failure, `{status, message, headers}`.
 * With a `key`, a request without it gets a 401 that quotes what it offered. With `protocols`, any other gets a 404.
 */
export async function startProvider({ respond = runs(), key, protocols } = {}) {
  const requests = [];
  const totals = { inputTokens: 0, cachedTokens: 0, outputTokens: 0 };

  async function serve(incoming, response) {
    const raw = Buffer.concat(await incoming.toArray()).toString();
    const { headers, url: path } = incoming;
    const fail = ({ status, message = "It failed.", code, headers }) =>
      response
        .writeHead(status, { "content-type": "application/json", ...headers })
        .end(JSON.stringify({ error: { message, code } }));
    const protocol = PROTOCOLS.find(
      (each) => each.path.test(path.split("?")[0]) && (protocols?.includes(each.name) ?? true),
    );
    const body = JSON.parse(raw || "{}");
    const toolResults =
      raw.match(/"type":"(tool_result|function_call_output)"|"role":"tool"|"functionResponse":/g)?.length ?? 0;
    const request = { protocol: protocol?.name, path, headers, body, tools: toolsOf(body), toolResults };
    const id = requests.push(request);
    if (!protocol) return fail({ status: 404, message: `Nothing is at ${path}.` });
    const offered =
      headers["x-api-key"] ?? headers["x-goog-api-key"] ?? headers["api-key"] ?? headers.authorization?.slice(7);
    if (key && offered !== key) return fail({ status: 401, message: `Incorrect API key provided: ${offered}` });

    const answer = await respond(request);
    if (answer.status) return fail(answer);
    // Deliberately unlike any estimate that the gateway could make.
    const input = 7 + Math.floor(raw.length / 3);
    const usage = { input, cached: input >> 1, output: 5 + (JSON.stringify(answer).length % 11) };
    totals.inputTokens += usage.input;
    totals.cachedTokens += usage.cached;
    totals.outputTokens += usage.output;
    const { whole, events } = protocol.write({ id, ...answer }, usage, body);
    const streams = body.stream || path.includes(":stream");
    request.answer = streams ? events.join("") : JSON.stringify(whole);
    response.writeHead(200, { "content-type": streams ? "text/event-stream" : "application/json" });
    if (!streams) return response.end(request.answer);
    const middle = Math.ceil(events.length / 2);
    for (const event of events.slice(0, middle)) response.write(event);
    await answer.until;
    response.end(answer.breakOff ?? events.slice(middle).join(""));
  }

  const server = createServer((request, response) =>
    serve(request, response).catch((error) => response.destroy(error)),
  );
  await once(server.listen({ port: 0, host: "127.0.0.1", backlog: 1024 }), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    totals,
    async [Symbol.asyncDispose]() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
