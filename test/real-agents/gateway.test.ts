// What the gateway promises, as real CLIs meet it.

import { describe, expect, test } from "vitest";
import { REAL_AGENTS, realAgent } from "../support/agent-catalogue.ts";
import { agentProject } from "../support/agent-project.ts";
import { agentSteps, expectSolved, plays, realRun, textsIn } from "../support/agent-run.ts";
import { dockerHost, exhaustive } from "../support/needs.ts";
import { DOCKER, rewardIf } from "../support/project.ts";

const SOLVE = "echo hello >/app/out";
const SOLVED = rewardIf("grep -qx hello /app/out");
const [claude, codex] = ["claude-code", "codex"].map(realAgent);

const PAIRINGS = [
  ["claude-code", "hosted_vllm"],
  ["codex", "anthropic"],
  ["gemini-cli", "openai"],
  ...(exhaustive
    ? [
        ["claude-code", "openai"],
        ["claude-code", "gemini"],
        ["codex", "hosted_vllm"],
        ["codex", "gemini"],
        ["gemini-cli", "anthropic"],
        ["gemini-cli", "hosted_vllm"],
        ["opencode", "gemini"],
        ...["opencode", "opencode-v2", "pi", "copilot-cli"].flatMap((name) => [
          [name, "anthropic"],
          [name, "openai"],
        ]),
      ]
    : []),
];

describe.skipIf(!dockerHost)("through the gateway", { timeout: 300_000 }, () => {
  test.for(PAIRINGS)("%s solves a task on a server of %s's protocol", async ([name, provider]) => {
    await using user = await realRun(realAgent(name), { provider, respond: plays("echo first", SOLVE) });
    user.task("hello", { test: SOLVED });
    // OpenAI itself also speaks Chat, which would need no translation.
    const ran = await user.run(provider === "openai" ? ["--api-format", "openai_responses"] : []);
    expectSolved(ran);
    expect(agentSteps(await user.checkedTrajectory(ran.trial))).toHaveLength(3);
  });

  test("Claude Code finds a deferred tool and calls it on a Chat server", async () => {
    const calls = [
      { name: "ToolSearch", input: { query: "select:NotebookEdit", max_results: 1 } },
      { name: "NotebookEdit", input: { notebook_path: "/app/none.ipynb", new_source: "" } },
    ];
    const respond = ({ tools, toolResults }) =>
      tools.some(({ name }) => name === calls[toolResults]?.name) ? { call: calls[toolResults] } : { text: "Done." };
    await using user = await realRun(claude, { provider: "hosted_vllm", respond });
    user.task("hello");
    const ran = await user.run(["--ae", "ENABLE_TOOL_SEARCH=true"]);
    expectSolved(ran);
    const steps = agentSteps(await user.checkedTrajectory(ran.trial));
    expect(steps.map((step) => step.tool_calls?.[0].function_name)).toEqual(["ToolSearch", "NotebookEdit", undefined]);
  });

  test.for(exhaustive ? REAL_AGENTS.slice(0, 5) : [claude])("$name has a session of 50 turns", async (agent) => {
    const commands = Array.from({ length: 49 }, (_, turn) => `echo ${turn} | tee -a /app/turns`);
    const play = plays(...commands);
    // From its thirtieth turn Gemini CLI asks whether it is in a loop, and keeps asking until the answer is JSON.
    const notLooping = {
      text: JSON.stringify({ unproductive_state_analysis: "Fine.", unproductive_state_confidence: 0 }),
    };
    const respond = (call) => (agent.name === "gemini-cli" && call.tools.length === 0 ? notLooping : play(call));
    await using user = await realRun(agent, { respond });
    user.task("long", { test: rewardIf('[ "$(cat /app/turns)" = "$(seq 0 48)" ]') });
    const ran = await user.run();
    expectSolved(ran);
    const steps = agentSteps(await user.checkedTrajectory(ran.trial));
    expect(steps).toHaveLength(50);
    expect(steps.filter((step) => step.observation?.results.length === 1)).toHaveLength(49);
    expect(ran.trial.agent_result.metadata.summarization_count).toBe(0);
  });

  test("Gemini CLI plays a script past its thirtieth turn, where it asks whether it is in a loop", async () => {
    const { name, plugin, version } = realAgent("gemini-cli");
    using user = agentProject(plugin);
    const turns = Array.from({ length: 32 }, (_, turn) => ({ shell: `echo ${turn} | tee -a /app/turns` }));
    user.write({ "script.json": [...turns, { text: "Done." }] });
    user.task("long", { test: rewardIf('[ "$(cat /app/turns)" = "$(seq 0 31)" ]') });
    expectSolved(await user.run([...DOCKER, "-a", name, "--ak", `version=${version}`, "-m", "scripted/script.json"]));
  });

  test("Codex compacts a full context, which the trajectory counts", async () => {
    const summary = "So far the lists were printed, and what remains is to write the greeting to its file.";
    const shell = (cmd) => ({ call: { name: "exec_command", input: { cmd } } });
    const respond = ({ tools, body, toolResults }) => {
      if (tools.length === 0) return { text: summary };
      if (!textsIn(body).some((text) => text.includes(summary))) return shell(`seq ${toolResults} 2500`);
      return toolResults === 0 ? shell(SOLVE) : { text: "Done." };
    };
    await using user = await realRun(codex, { respond });
    user.task("full", { test: SOLVED, toml: "[agent]\ntimeout_sec = 120" });

    const ran = await user.run(["--ak", 'model_info={"max_input_tokens":40000}']);

    expectSolved(ran);
    const { steps } = await user.checkedTrajectory(ran.trial);
    expect(steps.filter((step) => step.extra?.context_management)).toHaveLength(1);
    const contexts = agentSteps({ steps }).map((step) => step.metrics.prompt_tokens);
    const { summarization_count, peak_context_tokens } = ran.trial.agent_result.metadata;
    expect(summarization_count).toBe(1);
    expect(peak_context_tokens).toBeGreaterThanOrEqual(Math.max(...contexts));
    expect(peak_context_tokens).toBeGreaterThan(contexts.at(-1));
    expect(peak_context_tokens).toBeLessThan(45_000);
  });

  test("a timeout keeps the reward, the trajectory and the usage", async () => {
    const wait = { call: { name: "Bash", input: { command: "tail -f /dev/null" } } };
    const respond = (request) => (request.toolResults < 2 ? plays("echo first", SOLVE)(request) : wait);
    await using user = await realRun(claude, { respond });
    user.task("slow", { test: SOLVED, toml: "[agent]\ntimeout_sec = 15" });

    const { trial } = await user.run();

    expect(trial).toMatchObject({
      outcome: "graded",
      verifier_result: { rewards: { reward: 1 } },
      exception_info: { exception_type: "AgentTimeoutError" },
    });
    expect(agentSteps(await user.checkedTrajectory(trial))).toHaveLength(3);
    expect(user.sessionFiles(`${trial.dir}/agent`)).toHaveLength(1);
  });

  test("Codex, which gives up at a 429, is carried past one", async () => {
    const refusals = [{ status: 429, message: "Slow down.", headers: { "retry-after": "1" } }];
    await using user = await realRun(codex, { respond: (request) => refusals.shift() ?? plays(SOLVE)(request) });
    user.task("hello", { test: SOLVED });
    const ran = await user.run();
    expectSolved(ran);
    await user.checkedTrajectory(ran.trial);
    expect(ran.trial.agent_result.metadata).toMatchObject({ n_model_retries: 1 });
    expect(ran.trial.agent_result.metadata.provider_wait_sec).toBeGreaterThan(0);
  });

  test("a bad key stops the job, which resumes with a good one", async () => {
    await using user = await realRun(claude, { respond: plays(SOLVE), serverKey: "the-good-key" });
    user.task("hello", { test: SOLVED });

    const stopped = await user.run(["-k", "5", "-n", "1"]);

    expect(stopped.exitCode).toBe(3);
    expect(stopped.trials.length).toBeLessThan(5);
    expect(stopped.trial).toMatchObject({
      outcome: "void",
      exception_info: { exception_message: expect.stringContaining("Incorrect API key") },
    });

    const env = { [user.keyVariable]: "the-good-key" };
    const resumed = await user.harbor(["job", "resume", "-p", "jobs/job"], { env });
    expect(resumed.exitCode, resumed.stderr).toBe(0);
    expect(user.trials().map((trial) => trial.verifier_result?.rewards.reward)).toEqual([1, 1, 1, 1, 1]);
  });
});
