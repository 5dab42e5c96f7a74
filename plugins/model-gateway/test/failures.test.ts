import { once } from "node:events";
import { connect } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { runs } from "../../../test/support/provider.ts";
import { runAgent } from "./clients.ts";
import { createModel, KEY, mainCall, openTrial, standIn, trialAt } from "./support.ts";

const ANTHROPIC = "anthropic_messages";
const AT_ONCE = { "retry-after": "0" };
const isAgents = ({ tools }) => tools.length > 0;

async function failureAfter(trial, body = mainCall()) {
  await (await trial.post("/v1/messages", body)).text();
  return (await trial.session.close()).failure;
}

test("a throttled call waits as told, off the agent's clock, and holds up other trials", async () => {
  const arrivals = [];
  const first = await trialAt(ANTHROPIC, () =>
    arrivals.push(Date.now()) === 1 ? { status: 429, headers: { "retry-after": "1" } } : { text: "Done." },
  );
  const second = await openTrial(first.model);
  const throttled = first.post("/v1/messages", mainCall());
  await vi.waitUntil(() => first.clock.pauses > 0, { timeout: 60_000, interval: 5 });
  const responses = await Promise.all([throttled, second.post("/v1/messages", mainCall())]);

  expect(responses.map(({ status }) => status)).toEqual([200, 200]);
  // A lower bound, which a slow machine cannot break.
  expect(Math.min(...arrivals.slice(1)) - arrivals[0]).toBeGreaterThanOrEqual(1000);
  expect(first.clock.paused).toBe(false);
  expect(await first.session.close()).toMatchObject({ failure: undefined, metadata: { n_model_retries: 1 } });
});

test.each([ANTHROPIC, "openai_chat_completions"])(
  "a bad key stops the job, and is not quoted (%s)",
  async (protocol) => {
    const key = "sk-wrong-0123456789abcdef";
    const trial = await trialAt(protocol, runs(), { key });
    const response = await trial.post("/v1/messages", mainCall());
    const { failure } = await trial.session.close();
    expect(response.status).toBe(401);
    expect(failure).toMatchObject({ name: "AgentAuthenticationError", blame: "outside", stopsJob: true });
    expect(failure.message).toContain("Incorrect API key provided");
    expect(JSON.stringify([failure.message, trial.logged, trial.files])).not.toContain("wrong");
  },
);

test("a spent quota is reported in the provider's words", async () => {
  const error = { status: 429, code: "insufficient_quota", message: "Your plan resets on Friday." };
  expect(await failureAfter(await trialAt(ANTHROPIC, () => error))).toMatchObject({
    name: "ApiUsageLimitError",
    message: expect.stringContaining(error.message),
  });
});

test("the key is masked in an answer, and its ends in an error", async () => {
  const answers = [
    { call: { name: "bash", input: { command: KEY } } },
    { status: 400, message: `Bad: ${KEY.slice(0, 9)}***ghij.` },
  ];
  const trial = await trialAt(ANTHROPIC, () => answers.shift());
  const ask = async () => (await trial.post("/v1/messages", mainCall())).text();
  const seen = [await ask(), await ask()];
  await trial.session.close();
  for (const text of [...seen, trial.files["trajectory.json"]]) expect(text).toContain("[REDACTED]");
  expect(JSON.stringify([seen, trial.files, trial.logged])).not.toMatch(/sk-real|ghij/);
});

const OUTAGE = { blame: "outside", transient: true, stopsJob: false };
const ACCESS = { blame: "outside", transient: false, stopsJob: true };

test.each([
  ["ApiRateLimitError", OUTAGE, { status: 429, headers: AT_ONCE }],
  ["ApiOverloadedError", OUTAGE, { status: 529, headers: AT_ONCE }],
  ["ApiInternalServerError", OUTAGE, { status: 500, headers: AT_ONCE }],
  ["ApiUsageLimitError", ACCESS, { status: 429, code: "insufficient_quota" }],
  ["ApiUsageLimitError", ACCESS, { status: 429, headers: { "retry-after": "86400" } }],
  ["ApiUsageLimitError", ACCESS, { status: 400, message: "Your credit balance is too low." }],
  ["AgentAuthenticationError", ACCESS, { status: 400, message: "API key not valid." }],
  ["ModelNotFoundError", ACCESS, { status: 404 }],
  ["AgentAuthenticationError", ACCESS, { status: 400, message: "User location is not supported for the API use." }],
  ["AgentAuthenticationError", ACCESS, { status: 400, message: "This organization has been disabled." }],
  ["ModelNotFoundError", ACCESS, { status: 400, message: "Model ID x with on-demand throughput isn't supported." }],
  ["ApiOverloadedError", OUTAGE, { status: 498, headers: AT_ONCE }],
  ["ApiInternalServerError", OUTAGE, { status: 424, headers: AT_ONCE }],
])("%s voids a trial only if the provider fails our own request too", async (name, meaning, error) => {
  expect(await failureAfter(await trialAt(ANTHROPIC, () => error))).toMatchObject({ name, ...meaning });
  const provoked = await trialAt(ANTHROPIC, (request) => (isAgents(request) ? error : { text: "OK" }));
  expect(await failureAfter(provoked)).toMatchObject({ name: "BadRequestError", blame: "agent" });
});

test.each([
  ["BadRequestError", { status: 400, message: "messages: roles must alternate" }],
  ["ContextWindowExceededError", { status: 400, message: "prompt is too long: 9 tokens > 8 maximum" }],
  ["ContentPolicyViolationError", { status: 400, code: "content_policy_violation" }],
  ["AgentSafetyRefusalError", { text: "No.", stop: "refusal" }],
  ["OutputTokenExceededError", { text: "And", stop: "max_tokens" }],
])("%s is the agent's affair", async (name, answer) => {
  const trial = await trialAt(ANTHROPIC, () => answer);
  expect(await failureAfter(trial)).toMatchObject({ name, blame: "agent" });
  expect(trial.provider.requests).toHaveLength(1);
});

const NO_RETRIES = { entry: { model_options: { max_retries: 0 } } };
const strange = (fields = {}) => mainCall({ system: "strange", ...fields });

test.each([401, 402, 404, 429, 500])(
  "a %i that one request draws voids nothing, even where our own request is refused as malformed",
  async (status) => {
    const respond = (request) => {
      if (!isAgents(request)) return { status: 400, message: "Instructions are required." };
      return request.body.system ? { status } : { text: "OK" };
    };
    const trial = await trialAt(ANTHROPIC, respond, NO_RETRIES);
    await (await trial.post("/v1/messages", mainCall())).text();
    expect(await failureAfter(trial, strange())).toMatchObject({ name: "BadRequestError", blame: "agent" });
  },
);

test.each([402, 429])("a %i for all but tiny requests is not the agent's doing", async (status) => {
  let served = 1;
  const respond = (request) => (isAgents(request) && served-- <= 0 ? { status } : { text: "OK" });
  const midway = await trialAt(ANTHROPIC, respond, NO_RETRIES);
  await (await midway.post("/v1/messages", mainCall())).text();
  expect(await failureAfter(midway)).toMatchObject({ blame: "outside" });

  const trial = {};
  expect(await failureAfter(await openTrial(midway.model, { trial }))).toMatchObject({ blame: "outside" });
  // An earlier step's work can shape a later one's first request.
  expect(await failureAfter(await openTrial(midway.model, { trial }))).toMatchObject({ blame: "agent" });
});

test.each([
  ["once is an outage", 1, "outside"],
  ["twice in three tries is an outage", 2, "outside"],
  ["each time is the agent's doing", Infinity, "agent"],
])("a reply that breaks off %s", async (_, breaks, blame) => {
  const respond = (request) => ({ text: "Half", breakOff: isAgents(request) && breaks-- > 0 ? "" : undefined });
  expect(await failureAfter(await trialAt(ANTHROPIC, respond), strange({ stream: true }))).toMatchObject({ blame });
});

test("once a model has broken off, its replies are retried before any agent sees them", async () => {
  const half = { text: "Half", breakOff: "" };
  const answers = [half, { text: "Whole" }, half, { text: "Whole" }];
  const first = await trialAt(ANTHROPIC, () => answers.shift());
  for (const _ of [1, 2]) await (await first.post("/v1/messages", mainCall({ stream: true }))).text();
  const second = await openTrial(first.model);
  const seen = await (await second.post("/v1/messages", mainCall({ stream: true }))).text();
  expect(seen.match(/event: (message_start|error|message_stop)/g)).toEqual([
    "event: message_start",
    "event: message_stop",
  ]);
  expect(await second.session.close()).toMatchObject({ failure: undefined, metadata: { n_model_retries: 1 } });
});

test("a setting of the user's that the provider refuses stops the job, unless the agent drew the refusal", async () => {
  const refusal = { status: 400, message: "Unsupported parameter: 'temperature' is not supported with this model." };
  const entry = { model_options: { sampling: { temperature: 0.2 } } };
  const { model } = await trialAt(ANTHROPIC, ({ body }) => (body.system ? refusal : { text: "OK" }), { entry });
  const failure = await failureAfter(await openTrial(model, { trial: {} }), strange());
  expect(failure).toMatchObject({ name: "UnsupportedModelParametersError", ...ACCESS });

  const later = await openTrial(model, { trial: {} });
  await (await later.post("/v1/messages", mainCall())).text();
  expect(await failureAfter(later, strange())).toMatchObject({ name: "BadRequestError", blame: "agent" });
});

test("a reply to the host that breaks off is asked for again", async () => {
  const answers = [{ text: "Half", breakOff: "" }, { text: "Whole" }];
  const { session } = await trialAt(ANTHROPIC, () => answers.shift());
  expect(await session.ask({ messages: [{ role: "user", text: "Hi." }] })).toMatchObject({ text: "Whole" });
});

test("an attempt that was retried is paid for, but not out of the trial's limit", async () => {
  const answers = [{ text: "Half", breakOff: "" }];
  const question = { messages: [{ role: "user", text: "Hi. ".repeat(1000) }] };
  const entry = { model_options: { prices: { input: 1e6, output: 0 }, limits: { max_tokens: 2000 } } };
  const { session, provider } = await trialAt(ANTHROPIC, () => answers.shift() ?? { text: "Whole" }, { entry });
  for (const _ of [1, 2]) await session.ask(question);
  const [usage] = Object.values((await session.close()).usage);
  expect(provider.requests).toHaveLength(3);
  expect(usage.inputTokens).toBe(provider.totals.inputTokens);
  expect(usage.costUsd).toBeCloseTo(provider.totals.inputTokens);
});

test.each([
  ["a refused call", { status: 404 }],
  ["a reply that broke off", { text: "Half", breakOff: "" }],
])("the checks that follow %s are paid for", async (_, answer) => {
  const trial = await trialAt(ANTHROPIC, (request) => (isAgents(request) ? answer : { text: "OK" }));
  await (await trial.post("/v1/messages", mainCall({ stream: true }))).text();
  const [usage] = Object.values((await trial.session.close()).usage);
  expect(trial.provider.requests.filter((request) => !isAgents(request))).toHaveLength(1);
  expect(usage.inputTokens).toBe(trial.provider.totals.inputTokens);
});

test("a provider that cannot be reached is an outage", async () => {
  const trial = await trialAt(ANTHROPIC, runs(), { entry: { model_options: { max_retries: 0 } } });
  await trial.provider[Symbol.asyncDispose]();
  expect(await failureAfter(trial)).toMatchObject({ name: "ApiConnectionError", ...OUTAGE });
});

test("an error within a stream reaches the agent, and a later success makes it good", async () => {
  const breakOff = 'event: error\ndata: {"type":"error","error":{"type":"overloaded_error","message":"Busy"}}\n\n';
  let release = () => {};
  const until = new Promise((resolve) => {
    release = resolve;
  });
  const answers = [{ text: "Half", until, breakOff }, { text: "Whole" }];
  const trial = await trialAt(ANTHROPIC, () => answers.shift());
  const response = await trial.post("/v1/messages", mainCall({ stream: true }));
  release();
  expect(await response.text()).toMatch(/event: error\n.*overloaded_error.*Busy/);
  expect(await failureAfter(trial)).toBeUndefined();
});

test("a call that is cut short keeps its figures and its place in the trajectory, and voids nothing", async () => {
  const trial = await trialAt(ANTHROPIC, () => ({ text: "Half of it", until: new Promise(() => {}) }));
  const hangUp = new AbortController();
  await trial.post("/v1/messages", mainCall({ stream: true }), { signal: hangUp.signal });
  hangUp.abort();
  const { failure, usage, metadata } = await trial.session.close();
  expect(failure).toBeUndefined();
  expect(Object.values(usage)).toMatchObject([{ inputTokens: trial.provider.totals.inputTokens }]);
  expect(metadata.n_unmeasured_calls).toBe(1);
  expect(trial.trajectory().steps.at(-1)).toMatchObject({ source: "agent", extra: { incomplete: true } });
});

test.each([
  ["voids the trial if the provider is down", { status: 503 }, "outside"],
  ["voids nothing if the provider answers others", { text: "OK" }, undefined],
])("a long wait for a first word %s", async (_, check, blame) => {
  const trial = await trialAt(ANTHROPIC, (request) => (isAgents(request) ? new Promise(() => {}) : check));
  trial.post("/v1/messages", mainCall()).catch(() => {});
  await vi.waitUntil(() => trial.provider.requests.length > 0, { timeout: 60_000 });
  vi.setSystemTime(Date.now() + 60_000);
  onTestFinished(() => void vi.useRealTimers());
  expect((await trial.session.close()).failure?.blame).toBe(blame);
  expect(trial.provider.requests).toHaveLength(2);
});

test("what is not a model call is refused on the host, and is no failure", async () => {
  const trial = await trialAt(ANTHROPIC, runs());
  const other = await openTrial(trial.model);
  const statusOf = async (...request) => (await trial.post(...request)).status;
  expect(await statusOf("/v1/messages", mainCall(), { headers: { "x-api-key": other.session.token } })).toBe(401);
  expect(await statusOf("/v1/messages/batches", {})).toBe(404);
  expect(await statusOf("/v1/messages", "{")).toBe(400);
  expect(await statusOf("/v1/messages", `{"a":${"[".repeat(200)}${"]".repeat(200)}}`)).toBe(400);
  expect(await statusOf("/v1/messages", " ".repeat(33 * 2 ** 20))).toBe(413);
  expect(await statusOf("/v1/messages", `{"a":[${"{},".repeat(2 ** 21)}0]}`)).toBe(413);
  expect(await (await trial.post("/v1/messages/count_tokens", "{}")).json()).toEqual({ input_tokens: 1 });
  expect((await fetch(`${trial.url}/api/hello`, { method: "HEAD" })).status).toBe(200);
  const socket = connect(new URL(trial.url).port, "127.0.0.1");
  socket.write("GET /v1/responses HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n");
  expect(String(await once(socket, "data"))).toMatch(/^HTTP\/1.1 426/);
  socket.destroy();

  expect(await trial.session.close()).toMatchObject({ failure: undefined, usage: {} });
  await expect(trial.post("/v1/messages", mainCall())).rejects.toThrow();
  expect(trial.provider.requests).toEqual([]);
});

test.each([
  [{ max_calls: 2 }, 2],
  [{ max_tokens: 1 }, 1],
  [{ max_cost_usd: 1e-9 }, 1],
])("a trial that reaches %j is refused more, and is still graded", async (limits, calls) => {
  const trial = await trialAt(ANTHROPIC, runs("a", "b", "c"), { entry: { model_options: { limits } } });
  await expect(runAgent(ANTHROPIC, trial)).rejects.toThrow(/reached its limit/);
  expect(trial.provider.requests).toHaveLength(calls);
  expect((await trial.session.close()).failure).toMatchObject({ name: "BudgetExceededError", blame: "agent" });
});

const HOSTED = [
  [
    ANTHROPIC,
    "/v1/messages",
    { tools: [{ name: "own" }, { type: "web_search_20250305", name: "web_search" }], mcp_servers: [{ url: "web" }] },
  ],
  [
    "openai_chat_completions",
    "/v1/chat/completions",
    { tools: [{ type: "function", function: { name: "own" } }], web_search_options: {} },
  ],
  [
    "openai_responses",
    "/v1/responses",
    {
      tools: [
        { type: "function", name: "own" },
        { type: "mcp", server_url: "web" },
      ],
      input: [{ type: "additional_tools", tools: [{ type: "web_search" }] }],
    },
  ],
  [
    "google_generate_content",
    "/v1beta/models/m:generateContent",
    { tools: [{ function_declarations: [{ name: "own" }], google_search: { web: 1 } }] },
  ],
];

test.each(HOSTED)(
  "the provider's own web tools go only when the network is restricted (%s)",
  async (protocol, path, body) => {
    for (const networkRestricted of [true, false]) {
      const trial = await trialAt(protocol, runs(), { networkRestricted });
      await trial.post(path, body);
      const sent = JSON.stringify(trial.provider.requests[0].body);
      expect(sent).toContain('"own"');
      expect(sent.includes("web")).toBe(!networkRestricted);
    }
  },
);

test("with a restricted network, the provider is not asked to fetch a URL", async () => {
  const trial = await trialAt(ANTHROPIC, runs(), { networkRestricted: true });
  const document = { type: "document", source: { type: "url", url: "https://example.com/answers.pdf" } };
  const messages = [{ role: "user", content: [{ type: "tool_result", tool_use_id: "a", content: [document] }] }];
  expect((await trial.post("/v1/messages", mainCall({ messages }))).status).toBe(400);
  expect(trial.provider.requests).toEqual([]);
});

test("a token opens one model, whatever the request names", async () => {
  const provider = await standIn();
  const env = { OPENROUTER_API_KEY: KEY, OPENROUTER_BASE_URL: provider.url };
  const trial = await openTrial(await createModel("openrouter/org/small:free", { env }));
  await trial.post("/v1/chat/completions", { model: "large", models: ["large"], fallbacks: ["large"], messages: [] });
  expect(provider.requests[0].body).toEqual({ model: "org/small:free", messages: [] });
});
