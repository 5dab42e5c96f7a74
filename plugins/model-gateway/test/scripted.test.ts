import { describe, expect, test } from "vitest";
import { runAgent } from "./clients.ts";
import { createModel, mainCall, openTrial, scriptedModel, WIRES } from "./support.ts";

const SCRIPT = [{ shell: "echo 'a' > a" }, { status: 429 }, { shell: "echo b" }, { text: "Done." }];

describe.each(WIRES)("in %s", (protocol) => {
  test.each([true, false])("a script is played from the top in each trial (streaming: %s)", async (stream) => {
    const model = await scriptedModel(SCRIPT, { protocols: [protocol] });
    for (const trial of [await openTrial(model), await openTrial(model)]) {
      expect(trial.session.protocol).toBe(protocol);
      const turns = await runAgent(protocol, trial, { stream });
      expect(turns).toEqual([{ command: "echo 'a' > a" }, { command: "echo b" }, { text: "Done." }]);
      const { usage, failure, metadata } = await trial.session.close();
      expect(failure).toBeUndefined();
      expect(metadata).toMatchObject({ n_model_calls: 3, n_model_retries: 1 });
      expect(usage["scripted/script.json"]).toMatchObject({
        inputTokens: trial.trajectory().final_metrics.total_prompt_tokens,
        costUsd: null,
      });
    }
  });
});

const contentOf = async (trial, body) => (await (await trial.post("/v1/messages", body)).json()).content;

test("side calls use no entry, and the last entry repeats", async () => {
  const trial = await openTrial(await scriptedModel([{ shell: "one" }, { text: "two" }]));
  const schema = { type: "object", properties: { tier: { enum: ["small", "large"] } }, required: ["tier"] };
  expect(await contentOf(trial, mainCall({ tools: [] }))).toMatchObject([{ type: "text" }]);
  expect(await contentOf(trial, mainCall({ tools: [], output_config: { format: { schema } } }))).toMatchObject([
    { text: '{"tier":"small"}' },
  ]);
  const messages = [{ role: "user", content: "CRITICAL: Respond with TEXT ONLY. Summarise." }];
  expect(await contentOf(trial, mainCall({ messages }))).toMatchObject([{ type: "text" }]);
  expect(await contentOf(trial, mainCall())).toMatchObject([{ input: { command: "one" } }]);
  expect(await contentOf(trial, mainCall())).toMatchObject([{ text: "two" }]);
  expect(await contentOf(trial, mainCall())).toMatchObject([{ text: "two" }]);
});

test("Gemini CLI's question whether it is in a loop is answered with no", async () => {
  const trial = await openTrial(await scriptedModel([{ shell: "ls" }]));
  const properties = { analysis: { type: "string" }, confidence: { type: "number" } };
  const responseJsonSchema = { type: "object", properties, required: Object.keys(properties) };
  const response = await trial.post("/v1beta/models/scripted:generateContent", {
    contents: [{ role: "user", parts: [{ text: "Is this a loop?" }] }],
    generationConfig: { responseMimeType: "application/json", responseJsonSchema },
  });
  const [{ text }] = (await response.json()).candidates[0].content.parts;
  expect(JSON.parse(text)).toEqual({ analysis: "OK", confidence: 0 });
});

const tool = (name, properties) => ({
  name,
  input_schema: { type: "object", properties, required: Object.keys(properties) },
});
const text = { type: "string" };

test.each([
  [tool("exec_command", { cmd: text }), { cmd: "ls" }],
  [tool("run_commands", { commands: { type: "array" } }), { commands: ["ls"] }],
  [tool("shell", { command: { type: "array" } }), { command: ["bash", "-lc", "ls"] }],
  [tool("Bash", { command: text, description: text }), { command: "ls", description: expect.any(String) }],
])("a command goes to the agent's own shell tool: $name", async (shell, input) => {
  const trial = await openTrial(await scriptedModel([{ shell: "ls" }]));
  const [call] = await contentOf(trial, mainCall({ tools: [tool("BashOutput", { id: text }), shell] }));
  expect(call).toEqual({ type: "tool_use", id: expect.any(String), name: shell.name, input });
});

test("Codex's free-form tool gets JavaScript", async () => {
  const trial = await openTrial(await scriptedModel([{ shell: 'echo "a"' }]));
  const tools = [{ type: "namespace", name: "functions", tools: [{ type: "custom", name: "exec" }] }];
  const input = [
    { type: "additional_tools", role: "developer", tools },
    { role: "user", content: "Go." },
  ];
  const { output } = await (await trial.post("/v1/responses", { input })).json();
  expect(output).toMatchObject([{ type: "custom_tool_call", name: "exec", namespace: "functions" }]);
  expect(output[0].input).toContain('tools.exec_command({"cmd":"echo \\"a\\""})');
});

test("an agent that stops only on its submit tool has it called", async () => {
  const trial = await openTrial(await scriptedModel([{ text: "Done." }]));
  const tools = [tool("submit_and_exit", { summary: text, verified: { type: "boolean" } })];
  expect(await contentOf(trial, mainCall({ tools }))).toMatchObject([
    { text: "Done." },
    { name: "submit_and_exit", input: { summary: expect.stringMatching(/^Done\..{5}/), verified: false } },
  ]);
});

test("an agent that takes keystrokes in text is answered in kind", async () => {
  const { session } = await openTrial(await scriptedModel([{ shell: "ls" }, { text: "Done." }]));
  const messages = [{ role: "user", text: 'Answer in JSON with "keystrokes" and "task_complete".' }];
  const next = async () => JSON.parse((await session.ask({ messages })).text);
  expect(await next()).toMatchObject({ commands: [{ keystrokes: "ls\n" }], task_complete: false });
  expect(await next()).toMatchObject({ commands: [], task_complete: true });
});

test("an agent that never stops is stopped, and still graded", async () => {
  const trial = await openTrial(await scriptedModel([{ shell: "ls" }]));
  let answered = 0;
  while (await contentOf(trial, mainCall())) answered++;
  expect(answered).toBe(201);
  expect((await trial.session.close()).failure).toMatchObject({ blame: "agent" });
});

test.each([
  [401, { name: "AgentAuthenticationError", blame: "outside", stopsJob: true }],
  [529, { name: "ApiOverloadedError", blame: "outside", transient: true }],
  [400, { name: "BadRequestError", blame: "agent" }],
])("a status of %i that repeats fails the trial as a provider's would", async (status, failure) => {
  const trial = await openTrial(await scriptedModel([{ status, retry_after_sec: 0 }]));
  expect((await trial.post("/v1/messages", mainCall())).status).toBe(status);
  expect((await trial.session.close()).failure).toMatchObject(failure);
});

test.each([
  ["{", /cannot be read/],
  [[], /at least one entry/],
  [[{ text: "a" }, { shel: "b" }], /entry 2: .*shel/],
  [[{ text: "a", shell: "b" }], /entry 1: must have exactly one/],
  [[{ status: 200 }], /entry 1, status/],
])("a bad script is refused before any trial: %j", async (script, message) => {
  await expect(scriptedModel(script)).rejects.toThrow(message);
});

test("a missing script is named, and a script's digest follows its content", async () => {
  await expect(createModel("scripted/none.json")).rejects.toThrow(/\/none\.json cannot be read/);
  const [a, again, b] = await Promise.all(["a", "a", "b"].map((text) => scriptedModel([{ text }])));
  expect(a.digest).toBe(again.digest);
  expect(a.digest).not.toBe(b.digest);
});
