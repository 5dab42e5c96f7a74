// Where providers' replies depart from the plain form of their protocol.
import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { exchange } from "../src/exchange.ts";
import { anthropic, chat, gemini, responses } from "../src/wire/index.ts";
import { createModel, KEY, openTrial } from "./support.ts";

const sse = (event) => `data: ${JSON.stringify(event)}\n\n`;

async function read(wire, ...events) {
  const reply = { parts: [] };
  const backend = async () => ({ chunks: events.map(sse) });
  await exchange(backend, { wire, stream: true, body: {} }, [], reply, () => {});
  return reply;
}

const finished = (finish_reason, more = {}) => ({ choices: [{ delta: { content: "Hi" }, finish_reason, ...more }] });
const failed = (code) => ({ type: "response.failed", response: { error: { code, message: "No." } } });
const stopped = (stop_reason, usage) => ({ type: "message_delta", delta: { stop_reason }, usage });
const counts = { prompt_tokens: 10, completion_tokens: 2 };

test.each([
  ["ApiUsageLimitError", 429, responses, { type: "error", error: { type: "insufficient_quota" } }],
  ["ApiOverloadedError", 529, responses, failed("slow_down")],
  ["ContextWindowExceededError", 400, responses, failed("context_length_exceeded")],
  ["ApiUsageLimitError", 402, anthropic, { type: "error", error: { type: "billing_error" } }],
  ["ApiOverloadedError", 529, chat, finished("insufficient_system_resource")],
  ["ApiInternalServerError", 500, chat, finished("error")],
  ["ApiRateLimitError", 429, chat, finished("error", { error: { code: 429 } })],
])("an error within a stream is %s with status %i (%#)", async (name, status, wire, event) => {
  await expect(read(wire, event)).rejects.toMatchObject({ name, status });
});

test("a context that fills in mid-answer is the output limit", async () => {
  expect((await read(anthropic, stopped("model_context_window_exceeded"))).stop).toBe("length");
  expect((await read(chat, finished("model_length"))).stop).toBe("length");
});

test.each([
  ["reasoning that is only in the total", { total_tokens: 42 }, { input: 10, output: 32 }],
  ["xAI's charge", { cost_in_usd_ticks: 5e9 }, { chargedUsd: 0.5 }],
  ["a router's fee", { cost: 1, is_byok: true, cost_details: { upstream_inference_cost: 20 } }, { chargedUsd: 21 }],
  ["a router's whole charge", { cost: 21, cost_details: { upstream_inference_cost: 20 } }, { chargedUsd: 21 }],
  ["cached tokens beside the totals", { cached_tokens: 8 }, { cacheRead: 8 }],
])("figures include %s", async (_, more, expected) => {
  const usage = { ...counts, ...more };
  expect((await read(chat, { ...finished("stop"), usage })).usage).toMatchObject(expected);
  expect((await read(chat, finished("stop", { usage }))).usage).toMatchObject(expected);
});

test.each([
  [
    "Anthropic",
    anthropic,
    (n) => stopped("end_turn", { input_tokens: 2, cache_read_input_tokens: 8, output_tokens: n }),
  ],
  [
    "Chat",
    chat,
    (n) => ({ ...finished("stop"), usage: { prompt_tokens: 10, cached_tokens: 8, completion_tokens: n } }),
  ],
  [
    "Gemini",
    gemini,
    (n) => ({
      candidates: [{ finishReason: "STOP" }],
      usageMetadata: { promptTokenCount: 10, cachedContentTokenCount: 8, candidatesTokenCount: n },
    }),
  ],
])("figures that a stream repeats count once, as they last stood (%s)", async (_, wire, event) => {
  expect((await read(wire, ...[1, 5, 5].map(event))).usage).toMatchObject({ input: 10, cacheRead: 8, output: 5 });
});

test("figures include a compaction on Anthropic's server", async () => {
  const own = { input_tokens: 10, output_tokens: 2 };
  const iterations = [
    { type: "compaction", input_tokens: 900, output_tokens: 50 },
    { type: "message", ...own },
  ];
  const { usage } = await read(anthropic, stopped("end_turn", { ...own, iterations }));
  expect(usage).toMatchObject({ input: 910, output: 52 });
});

test("a rate limit that follows a stream's opening is waited out unseen", async () => {
  const endings = [failed("rate_limit_exceeded"), { type: "response.completed", response: {} }];
  // The write's callback comes once the opening is on its way, so the two arrive apart.
  const server = createServer((_, response) =>
    response.write(sse({ type: "response.created" }), () => setImmediate(() => response.end(sse(endings.shift())))),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const env = { OPENAI_API_KEY: KEY, OPENAI_BASE_URL: `http://127.0.0.1:${server.address().port}` };
  const trial = await openTrial(await createModel("openai/gpt-5", { env }));
  const seen = await (await trial.post("/v1/responses", { input: "Hi.", stream: true })).text();
  expect(seen.match(/response\.\w+/g)).toEqual(["response.created", "response.completed"]);
  expect((await trial.session.close()).failure).toBeUndefined();
});
