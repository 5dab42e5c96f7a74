import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { hasShared, sharedDir } from "../../../test/support/needs.ts";
import { project } from "../../../test/support/project.ts";
import { startProvider } from "../../../test/support/provider.ts";
import { answered, called, said, trajectoryOf, writeJob } from "../../../test/support/saved-job.mjs";
import { simulate } from "../../../test/support/simulated-job.ts";
import { asShareGpt, conversationsOf } from "../src/conversations.ts";
import { exported, jsonLinesOf } from "./support.ts";

const traces = (p, flags) => exported(p, "traces export", flags);
const spoken = ({ messages }) => messages.map(({ role, content }) => `${role}: ${content}`);

const system = (message, more) => ({ source: "system", message, ...more });
const summary = (content) =>
  system("Summarised.", {
    observation: { results: [{ content }] },
    extra: { context_management: { boundary: "replace" } },
  });
const copied = { is_copied_context: true };
const TOOLS = [{ type: "function", function: { name: "bash", parameters: {} } }];
const WORK = trajectoryOf(
  [
    system("Be brief."),
    said("Count."),
    called("bash", { command: "wc" }, "3", { reasoning_content: "Hm." }),
    answered("Three."),
  ],
  { agent: { name: "agent", version: "1", tool_definitions: TOOLS } },
);

function jobOf(trials) {
  const p = project();
  writeJob(p.path("job"), trials);
  return p;
}

test("a trajectory becomes OpenAI messages, ShareGPT turns, a row for each answer, or spans", async () => {
  using p = jobOf([{ trajectory: WORK, files: { "verifier/test-stdout.txt": "1 passed" } }]);
  const [row] = (await traces(p, { instructionMetadata: true, verifierMetadata: true })).rows;
  expect(row).toMatchObject({
    tools: TOOLS,
    reward: 1,
    task: "task",
    instruction: "Count.",
    verifier_output: "1 passed",
  });
  expect(row.messages).toEqual([
    { role: "system", content: "Be brief." },
    { role: "user", content: "Count." },
    {
      role: "assistant",
      content: "",
      reasoning_content: "Hm.",
      tool_calls: [{ id: "c", type: "function", function: { name: "bash", arguments: '{"command":"wc"}' } }],
    },
    { role: "tool", tool_call_id: "c", content: "3" },
    { role: "assistant", content: "Three." },
  ]);
  expect((await traces(p, { sharegpt: true })).rows[0].conversations.slice(1)).toEqual([
    { from: "human", value: "Count." },
    {
      from: "gpt",
      value: '<think>\nHm.\n</think>\n<tool_call>\n{"name":"bash","arguments":{"command":"wc"}}\n</tool_call>',
    },
    { from: "human", value: "<tool_response>\n3\n</tool_response>" },
    { from: "gpt", value: "Three." },
  ]);
  const weights = ({ messages }) => messages.filter(({ role }) => role === "assistant").map(({ weight = 1 }) => weight);
  expect((await traces(p, { episodes: "all" })).rows.map(weights)).toEqual([[1], [0, 1]]);

  const { spans } = (await traces(p, { format: "otel" })).rows[0].resourceSpans[0].scopeSpans[0];
  const parentOf = (name) =>
    spans.find(({ spanId }) => spanId === spans.find((span) => span.name === name).parentSpanId).name;
  expect(["execute_tool bash", "chat", "invoke_agent agent"].map(parentOf)).toEqual([
    "chat",
    "invoke_agent agent",
    "task__0",
  ]);
  await expect(traces(p, { push: true, repo: "a/b" })).rejects.toMatchObject({
    hint: expect.stringContaining("hf upload a/b"),
  });
});

test("trials are filtered by reward, and a void one is in no export, whatever it holds", async () => {
  const agent_result = {
    rollout_details: [{ prompt_token_ids: [[1]], completion_token_ids: [[2]], logprobs: [[-1]] }],
  };
  const trials = [0, 0.5, 1, "forfeit", "ungraded", "void"].map((reward) => ({
    name: `${reward}`,
    reward,
    trajectory: WORK,
    agent_result,
  }));
  trials[5].verifier_result = { rewards: { reward: 1 } };
  using p = jobOf(trials);
  const kept = async (flags) => (await traces(p, flags)).rows.map(({ trial_name }) => trial_name).join(" ");
  expect(await kept({})).toBe("0 0.5 1 forfeit ungraded");
  expect(await kept({ filter: "success" })).toBe("1");
  expect(await kept({ filter: "failure", sharegpt: true })).toBe("0 0.5 forfeit");
  expect(await kept({ minReward: 0.1, maxReward: 0.9 })).toBe("0.5");
  const { rows, left_out } = await traces(p, { format: "rollouts" });
  expect([rows.map(({ reward }) => reward), left_out]).toEqual([[0, 0.5, 1, 0], { void: 1, no_reward: 1 }]);
});

test("of several rewards, the one to train on must be named", async () => {
  using p = jobOf([{ reward: { tests: 1, speed: 0.2 }, trajectory: WORK }]);
  await expect(traces(p, { filter: "success" })).rejects.toMatchObject({ code: "DIMENSION_NEEDED" });
  expect((await traces(p, { filter: "failure", dimension: "speed" })).rows).toMatchObject([{ reward: 0.2 }]);
});

test("a forfeit is trained on only in a dimension that its task has, at that dimension's minimum", async () => {
  const forfeit = { reward: "forfeit", forfeit_reward: { speed: 0.5 }, trajectory: WORK };
  using p = jobOf([
    { task: "a", reward: { reward: 0.25, speed: 1 }, trajectory: WORK },
    { task: "a", ...forfeit },
    { task: "b", trajectory: WORK },
    { task: "b", ...forfeit },
  ]);
  const rewards = async (flags) => (await traces(p, flags)).rows.map(({ reward }) => reward);
  expect(await rewards({})).toEqual([0.25, 0, 1, 0]);
  expect(await rewards({ dimension: "speed" })).toEqual([1, 0.5]);
  await expect(rewards({ dimension: "sped" })).rejects.toThrow('Did you mean "speed"?');
});

test("copied context is left out, a summary starts a new conversation, and sub-agents have their own", async () => {
  const embedded = (trajectory_id, steps, extra) => trajectoryOf(steps, { trajectory_id, extra });
  const trajectory = trajectoryOf(
    [
      system("Rules."),
      said("Task."),
      answered("One."),
      summary("So far."),
      answered("Tw", { extra: { incomplete: true } }),
      answered("Two."),
      said("More."),
      summary("Later."),
    ],
    {
      continued_trajectory_ref: "next.json",
      subagent_trajectories: [
        embedded("helper", [said("Look."), answered("Found.")]),
        embedded("title", [said("Name it."), answered("A title")], { role: "side_call" }),
        embedded("summariser", [said("Task.", copied), said("Sum up."), answered("So far.")]),
      ],
    },
  );
  const next = trajectoryOf([said("Task.", copied), answered("One.", copied), answered("Three.")], {
    continued_trajectory_ref: "trajectory.json",
  });
  using p = jobOf([
    { trajectory, files: { "agent/next.json": next } },
    { name: "torn", trajectory: "{" },
  ]);
  const { rows, left_out, warnings } = await traces(p);
  expect(rows.map(spoken)).toEqual([
    ["system: Rules.", "user: Task.", "assistant: One."],
    ["system: Rules.", "user: So far.", "assistant: Two.", "user: More.", "assistant: Three."],
    ["user: Look.", "assistant: Found."],
  ]);
  expect([left_out, warnings.length]).toEqual([{ unreadable: 1 }, 1]);
  expect((await traces(p, { subagents: false })).rows).toHaveLength(2);
});

function expectWellFormed(messages) {
  expect(messages.at(-1).role).toBe("assistant");
  for (const [index, { tool_calls = [] }] of messages.slice(0, -1).entries())
    expect(messages.slice(index + 1, index + 1 + tool_calls.length).map((each) => each.tool_call_id)).toEqual(
      tool_calls.map(({ id }) => id),
    );
  const speakers = asShareGpt(messages).map(({ from }) => from);
  expect(speakers.join(" ")).toMatch(/^(system gpt|(system )?human gpt)( human gpt)*$/);
}

test("whatever the steps, every call is answered, turns alternate, and nothing copied comes out", () => {
  const unanswered = { ...called("f", {}), observation: { results: [{ content: "screen" }] } };
  const steps = [
    system("s"),
    said("u"),
    answered("a"),
    answered(""),
    called("f", {}, "r"),
    unanswered,
    summary("sum"),
    said("COPY", copied),
    answered("COPY", copied),
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...steps), { maxLength: 12 }), (chosen) => {
      const conversations = conversationsOf([{ role: "main", parent: null, trajectory: trajectoryOf(chosen) }], true);
      expect(JSON.stringify(conversations)).not.toContain("COPY");
      for (const { messages } of conversations) expectWellFormed(messages);
    }),
    { seed: 1, numRuns: 300 },
  );
});

const TWO_TURNS = `export default { agents: { talker: { create: () => ({
  version: "1",
  capabilities: { protocols: ["openai_chat_completions"] },
  async run({ model, task }) {
    const messages = [{ role: "user", text: task.name }];
    const { text } = await model.ask({ messages });
    await model.ask({ messages: [...messages, { role: "assistant", text }, { role: "user", text: "Go on." }] });
  },
}) } } };`;

test("the server's token ids and log-probabilities reach the rollouts, unless it lost some", async () => {
  const respond = ({ body: { messages } }) => ({
    text: `${messages[0].content} ${messages.length}`,
    lostTokens: messages[0].content === "lossy" ? 2 : 0,
  });
  await using provider = await startProvider({ respond });
  using p = project();
  const agents = [
    { name: "talker", model_name: "hosted_vllm/m", base_url: provider.url, kwargs: { collect_rollout_details: true } },
  ];
  const config = simulate(
    p,
    { good: { reward: 0.5 }, lossy: {}, outage: { reward: "outage" } },
    { agents, retry: { max_retries: 0 } },
  );
  p.write({ "talker.js": TWO_TURNS, "harbor.config.json": { ...config, plugins: [...config.plugins, "./talker.js"] } });
  const ran = await p.harbor(["run", "--json", "--export-traces", "--export-sharegpt"]);
  expect(JSON.parse(ran.stdout).n_outcomes, ran.stderr).toMatchObject({ graded: 2, void: 1 });
  expect(
    jsonLinesOf(readFileSync(p.path("jobs/job/traces.jsonl"), "utf8")).map((row) => row.conversations.length),
  ).toEqual([4, 4]);

  const { stdout, stderr } = await p.harbor(["traces", "export", "-p", "jobs/job", "--format", "rollouts"]);
  const sent = provider.requests
    .filter(({ body }) => body.messages[0].content === "good")
    .map(({ answer }) => jsonLinesOf(answer.replaceAll(/^data: (\[DONE\])?/gm, "")))
    .map((chunks) => {
      const { token_ids, logprobs } = chunks.flatMap(({ choices }) => choices).find((choice) => choice.token_ids);
      return {
        prompt_token_ids: chunks[0].prompt_token_ids,
        completion_token_ids: token_ids,
        logprobs: logprobs.content.map(({ logprob }) => logprob),
      };
    });
  expect(sent).toHaveLength(2);
  expect(jsonLinesOf(stdout)).toMatchObject([{ task_name: "good", reward: 0.5, conversations: [{ turns: sent }] }]);
  expect(stderr).toContain("Left out: 1 without complete token ids and log-probabilities, 1 void.");
});

test("a multi-step trial's rollout has each step's turns, and one with turns that do not line up is left out", async () => {
  const details = (ids, logprobs) => ({
    rollout_details: [{ prompt_token_ids: ids, completion_token_ids: ids, logprobs }],
  });
  const metrics = { prompt_token_ids: [7], completion_token_ids: [8], logprobs: [-1] };
  using p = jobOf([
    { name: "a", step_results: [1, 2].map((n) => ({ step_name: `s${n}`, agent_result: details([[n]], [[-n]]) })) },
    { name: "b", agent_result: details([[1], [2]], [[-2]]) },
    {
      name: "c",
      trajectory: trajectoryOf([answered("Old.", { metrics, ...copied }), answered("New.", { metrics })]),
      tamper_flags: Array(2).fill({ kind: "test_hook", detail: "" }),
    },
  ]);
  const { rows, left_out } = await traces(p, { format: "rollouts" });
  expect(rows[0].conversations.map(({ step, turns }) => [step, turns[0].logprobs])).toEqual([
    ["s1", [-1]],
    ["s2", [-2]],
  ]);
  expect(rows[1].tamper_flags).toEqual(["test_hook"]);
  expect([rows[1].conversations, left_out]).toEqual([[{ step: null, turns: [metrics] }], { no_tokens: 1 }]);
});

test.skipIf(!hasShared)("public trajectories give well-formed conversations (shared corpus)", async () => {
  const read = (name) => readFileSync(`${sharedDir}/corpus/trajectory/${name}`, "utf8");
  const files = { "agent/trajectory.cont-1.json": read("terminus-2-summarized-cont-1.json") };
  const names = readdirSync(`${sharedDir}/corpus/trajectory`).filter((name) => !name.includes("cont-1"));
  using p = jobOf(names.map((name) => ({ name, trajectory: read(name), files })));
  const { rows, n_trials } = await traces(p);
  expect(n_trials).toBe(names.length);
  for (const { messages } of rows) expectWellFormed(messages);
  const { messages } = rows.find(({ trial_name }) => trial_name === "terminus-2-summarized.json");
  expect(messages.filter(({ role }) => role === "assistant")).toHaveLength(7);
  expect(JSON.stringify(messages)).not.toContain("picking up work");
});
