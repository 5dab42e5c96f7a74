import { describe, expect, test } from "vitest";
import { runs } from "../../../test/support/provider.ts";
import { PIXEL, runAgent, SYSTEM, TASK } from "./clients.ts";
import { createModel, KEY, MODELS, mainCall, openTrial, standIn, trialAt, WIRES } from "./support.ts";

const pairs = WIRES.flatMap((agent) => WIRES.map((provider) => [agent, provider]));

describe.each(pairs)("an agent of %s on a provider of %s", (agent, protocol) => {
  test.each([true, false])("runs tools, with totals equal to the provider's (streaming: %s)", async (stream) => {
    const trial = await trialAt(protocol, runs("touch é", "ls"));
    const reasoning = "A command will do it.";
    expect(await runAgent(agent, trial, { stream })).toEqual([
      { reasoning, command: "touch é" },
      { reasoning, command: "ls" },
      { text: "Done." },
    ]);

    const { usage, failure } = await trial.session.close();
    const { requests, totals } = trial.provider;
    expect(failure).toBeUndefined();
    expect(usage).toEqual({ [MODELS[protocol]]: expect.objectContaining(totals) });
    const last = JSON.stringify(requests[2]);
    for (const part of [SYSTEM, TASK, PIXEL, "ran touch é", "ran ls", trial.session.modelName])
      expect(last).toContain(part);
    expect(last).not.toContain('"other"');
    expect(last).not.toContain(trial.session.token);
    // Providers refuse a tool's result unless the signed reasoning before it comes back.
    if (protocol !== "openai_chat_completions") expect(JSON.stringify(requests[2].body)).toMatch(/signed-1.*signed-2/);

    const { steps, final_metrics, subagent_trajectories } = trial.trajectory();
    const ran = (command) => ({
      source: "agent",
      reasoning_content: reasoning,
      tool_calls: [{ function_name: "bash", arguments: { command } }],
      observation: { results: [{ content: `ran ${command}` }] },
    });
    expect(steps).toMatchObject([
      { source: "system", message: SYSTEM },
      { source: "user", message: `${TASK}\n[image/png]` },
      ran("touch é"),
      ran("ls"),
      { source: "agent", message: "Done." },
    ]);
    expect(subagent_trajectories).toBeUndefined();
    expect(final_metrics).toMatchObject({
      total_prompt_tokens: totals.inputTokens,
      total_cached_tokens: totals.cachedTokens,
      total_completion_tokens: totals.outputTokens,
    });
  });

  test("has the job's sampling settings applied", async () => {
    const model_options = { sampling: { max_output_tokens: 3333 }, extra_body: { marker: 7 } };
    const trial = await trialAt(protocol, runs(), { entry: { model_options } });
    await runAgent(agent, trial);
    const { body } = trial.provider.requests[0];
    expect(body.max_tokens ?? body.max_output_tokens ?? body.generationConfig.maxOutputTokens).toBe(3333);
    expect(body.marker).toBe(7);
  });

  test("is told of an overflow, and is to blame for it", async () => {
    const trial = await trialAt(protocol, () => ({ status: 400, message: "The input token count is too high." }));
    await expect(runAgent(agent, trial)).rejects.toThrow(/input token count is too high/);
    expect((await trial.session.close()).failure).toMatchObject({ name: "ContextWindowExceededError", blame: "agent" });
  });

  test("is not to blame for a stream that breaks off", async () => {
    const entry = { model_options: { max_retries: 0 } };
    const trial = await trialAt(protocol, () => ({ text: "Half of it", reasoning: "Hm.", breakOff: "" }), { entry });
    await runAgent(agent, trial).catch(() => {});
    expect((await trial.session.close()).failure).toMatchObject({ blame: "outside", transient: true });
  });
});

test("a reply passes through byte for byte, and a request with its features", async () => {
  const trial = await trialAt("anthropic_messages", () => ({ text: "Größe ✓" }));
  const body = mainCall({ model: "claude-sonnet-4-5", stream: true, future_field: { a: [1] } });
  const headers = { "anthropic-beta": "some-feature", "openai-organization": "another" };
  const response = await trial.post("/prefix/v1/messages?beta=true", body, { headers });
  const text = await response.text();
  const [request] = trial.provider.requests;
  expect(text).toBe(request.answer);
  expect(request).toMatchObject({ path: "/v1/messages?beta=true", headers: { "anthropic-beta": "some-feature" } });
  expect(request.body).toEqual(body);
  expect(request.headers).not.toHaveProperty("openai-organization");
});

test("a free-form tool in a namespace is a function elsewhere, and comes back as itself", async () => {
  const trial = await trialAt("anthropic_messages", ({ tools }) => ({
    call: { name: tools[0].name, input: { input: "1 + 1" } },
  }));
  const tools = [{ type: "namespace", name: "code", tools: [{ type: "custom", name: "exec" }] }];
  const { output } = await (await trial.post("/v1/responses", { input: "Go.", tools })).json();
  expect(trial.provider.requests[0].tools).toMatchObject([{ name: "code__exec", schema: { required: ["input"] } }]);
  expect(output).toMatchObject([{ type: "custom_tool_call", name: "exec", namespace: "code", input: "1 + 1" }]);
});

test("a model with no reasoning setting is asked again without one", async () => {
  const refusal = { status: 400, message: "Unsupported parameter: reasoning_effort" };
  const trial = await trialAt("openai_chat_completions", ({ body }) =>
    body.reasoning_effort ? refusal : { text: "Hi." },
  );
  expect(await runAgent("anthropic_messages", trial)).toEqual([{ text: "Hi." }]);
});

test.each(["anthropic_messages", "openai_chat_completions"])(
  "token ids and log-probabilities are kept (%s)",
  async (agent) => {
    const entry = {
      kwargs: { collect_rollout_details: true },
      model_options: { sampling: { temperature: 0.7, top_k: 20 } },
    };
    const trial = await trialAt("openai_chat_completions", runs("ls"), { entry });
    await runAgent(agent, trial);
    const [details] = (await trial.session.close()).rolloutDetails;
    expect(trial.provider.requests[0].body).toMatchObject({ temperature: 0.7, top_k: 20 });
    expect(details.prompt_token_ids.map(([first]) => first)).toEqual([1, 2]);
    expect(details.completion_token_ids.flat()).toHaveLength(trial.provider.totals.outputTokens);
    expect(details.logprobs).toEqual(details.completion_token_ids.map((ids) => ids.map((id) => -1 / id)));
  },
);

test.each([
  [{ temperature: 0, top_p: 1 }, undefined],
  [{ top_p: 1 }, 1],
  [{ top_p: 0.9 }, 0.9],
])("for an agent's %j, Claude gets a top_p of %s", async (sampling, top_p) => {
  const trial = await trialAt("anthropic_messages", () => ({ text: "Hi." }));
  await (await trial.post("/v1/messages", mainCall(sampling))).text();
  const { body } = trial.provider.requests.at(-1);
  expect([body.temperature, body.top_p]).toEqual([sampling.temperature, top_p]);
});

test.each(WIRES)("code on the host can ask a model of %s", async (protocol) => {
  const trial = await trialAt(protocol, () => ({ text: "Yes.", reasoning: "Hm." }));
  const answer = await trial.session.ask({ system: "Judge.", messages: [{ role: "user", text: "Right?" }] });
  expect(answer).toMatchObject({ text: "Yes.", reasoning: "Hm.", truncated: false, usage: trial.provider.totals });
});

test("Gemini on Vertex is reached with its key", async () => {
  const provider = await standIn({ respond: runs("ls") });
  const env = { GOOGLE_VERTEX_API_KEY: KEY, GOOGLE_VERTEX_BASE_URL: provider.url };
  const trial = await openTrial(await createModel("vertex_ai/gemini-2.5-pro", { env }));
  expect(await runAgent("anthropic_messages", trial)).toMatchObject([{ command: "ls" }, { text: "Done." }]);
  expect((await trial.session.close()).usage["vertex_ai/gemini-2.5-pro"]).toMatchObject(provider.totals);
});
