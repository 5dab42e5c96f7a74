import { describe, expect, test } from "vitest";
import { checkTrajectory } from "../../../plugin-sdk/src/index.ts";
import { agentProject } from "../../../test/support/agent-project.ts";
import { dockerHost, hasProgram, hasShared, IMAGES, root, sharedDir } from "../../../test/support/needs.ts";
import { DOCKER, project, rewardIf } from "../../../test/support/project.ts";
import { startProvider } from "../../../test/support/provider.ts";

const SOLVED = rewardIf("grep -qx hello /tmp/out");
const SCRIPT = [{ shell: "echo hello >/tmp/out; echo $((6 * 7))" }, { text: "Done." }];
const reply = (fields) => ({ text: JSON.stringify({ analysis: "a", plan: "p", commands: [], ...fields }) });
const types = (...all) => reply({ commands: all.map((keystrokes) => ({ keystrokes, duration: 0 })) });
const DONE = reply({ task_complete: true });
const lastText = ({ body }) => JSON.stringify(body.messages.at(-1).content);

function trajectoryOf(trial, name = "trajectory.json") {
  const { trajectory, problems } = checkTrajectory(JSON.parse(trial.read(`agent/${name}`)));
  expect(problems).toEqual([]);
  return trajectory;
}

async function run({ respond, kwargs = {}, model = "hosted_vllm/m", task = {}, env = {} }) {
  await using provider = await startProvider({ respond });
  const user = agentProject("agent-terminus-2", env);
  user.task("hello", { test: SOLVED, ...task });
  const agents = [{ name: "terminus-2", model_name: model, base_url: provider.url, kwargs }];
  user.write({ "model.json": SCRIPT, "harbor.config.json": { ...user.json("harbor.config.json"), agents } });
  const ran = await user.run([...DOCKER, "-r", "0"]);
  expect(ran.trial, ran.stderr).toBeDefined();
  return Object.assign(user, ran, { requests: provider.requests, totals: provider.totals });
}

/** Gives each reply in turn. One made by `after` waits for the terminal to show that text first. */
function inTurn(...replies) {
  return (request) => {
    const [next = DONE] = replies;
    if (next.waitFor && !lastText(request).includes(next.waitFor))
      return reply({ commands: [{ keystrokes: "", duration: 0.1 }] });
    replies.shift();
    return next;
  };
}
const after = (waitFor, answer) => ({ ...answer, waitFor });

describe.skipIf(!dockerHost)("terminus-2", () => {
  test.for(["json", "xml"])("solves a task with a scripted model that replies in %s", async (parser_name) => {
    using ran = await run({
      model: "scripted/model.json",
      kwargs: { parser_name },
      task: { toml: '[agent]\nuser = "4321"' },
    });
    expect(ran.trial).toMatchObject({
      exception_info: null,
      verifier_result: { rewards: { reward: 1 } },
      tamper_flags: [],
    });
    const { steps } = trajectoryOf(ran.trial);
    expect(steps.map(({ tool_calls }) => tool_calls?.[0].function_name)).toEqual([
      ...[undefined, "bash_command"],
      ...["mark_task_complete", "mark_task_complete"],
    ]);
    expect(steps[1].tool_calls[0].arguments).toEqual({ keystrokes: `${SCRIPT[0].shell}\n`, duration: 1 });
    expect(ran.trial.read("agent/terminus_2.pane")).toContain("42");
    expect(ran.trial.read("agent/recording.cast")).toContain("42");
  });

  test("gives the model a long instruction as it is", async () => {
    const instruction = `- First, ${"é 'quoted' $& $HOME\n".repeat(15_000)}last.`;
    using ran = await run({ respond: () => DONE, task: { files: { "instruction.md": instruction } } });
    expect(lastText(ran.requests[0]).includes(JSON.stringify(instruction).slice(1, -1))).toBe(true);
  });

  test("types exactly what it is told to, and survives bad replies", async () => {
    const long = Array.from({ length: 400 }, (_, line) => `${line} é ${"-".repeat(40)};`).join("\n");
    const respond = inTurn(
      { text: "I would rather chat." },
      { text: '{"analysis": "a', stop: "length" },
      types("echo sleeping $((1 + 1)); sleep 600\n"),
      after("sleeping 2", types("C-c")),
      after(
        "^C",
        types("cat >/app/long <<'END'\n", long, "\nEND\n", "echo hello >/tmp/out; seq 9000; echo end $((2 + 2))\n"),
      ),
      after("end 4", DONE),
      types(),
    );
    const files = { "tests/long": `${long}\n` };
    using ran = await run({ respond, task: { files, test: rewardIf("cmp /app/long /tests/long") } });

    expect(ran.trial).toMatchObject({ exception_info: null, verifier_result: { rewards: { reward: 1 } } });
    const told = ran.requests.map(lastText);
    expect(told[1]).toContain("could not be read");
    expect(told[2]).toContain("cut off");
    expect(told.join()).toContain("bytes left out");
    // A reply without the flag withdraws it, so the question is asked again.
    expect(told.slice(-3).map((text) => text.includes("really done"))).toEqual([true, false, true]);
    expect(trajectoryOf(ran.trial).final_metrics.total_prompt_tokens).toBe(ran.totals.inputTokens);
  });

  test("keeps its terminal for a process that was left writing to it", async () => {
    const ticks = `setsid sh -c 'while echo tick; do : >/tmp/alive; sleep 0.05; done' &\n`;
    const test = `rm /tmp/alive\n${rewardIf("timeout 60 sh -c 'until [ -e /tmp/alive ]; do sleep 0.05; done'")}`;
    const respond = inTurn(types(ticks), after("tick\\ntick", DONE));
    using ran = await run({ respond, task: { test } });
    expect(ran.trial.verifier_result.rewards).toEqual({ reward: 1 });
    expect(ran.trial.tamper_flags).toContainEqual(expect.objectContaining({ detail: "bash --login" }));
  });

  const summarising = (isFull) => {
    let turns = 0;
    return (request) => {
      const text = lastText(request);
      if (text.includes("Summarise in plain")) return { text: "The heron was fed." };
      if (text.includes("Ask your predecessor")) return { text: "What did it eat?" };
      if (text.includes("Answer your successor")) return { text: "Eels." };
      if (isFull(request)) return { status: 400, message: "This model's maximum context length is 9 tokens." };
      return ++turns < 3 ? types("true\n") : DONE;
    };
  };
  const overflows = ({ body }) => body.messages.length > 4;

  test.for([
    ["an overflow", overflows, {}],
    [
      "a nearly full context",
      () => false,
      { model_info: { max_input_tokens: 8100 }, trajectory_config: { linear_history: true } },
    ],
  ])("summarises at %s", async ([, isFull, kwargs]) => {
    using ran = await run({ respond: summarising(isFull), kwargs });
    expect(ran.trial).toMatchObject({ exception_info: null, agent_result: { metadata: { summarization_count: 1 } } });
    expect(ran.requests.at(-1).body.messages[0].content).toMatch(/Do it\..*heron.*Eels/s);
    const trajectory = trajectoryOf(ran.trial);
    expect(trajectory.subagent_trajectories).toHaveLength(3);
    expect(trajectory.final_metrics.total_completion_tokens).toBe(ran.totals.outputTokens);
    const last = kwargs.trajectory_config ? trajectoryOf(ran.trial, trajectory.continued_trajectory_ref) : trajectory;
    expect(last.steps.at(-1).tool_calls[0].function_name).toBe("mark_task_complete");
  });

  test("is graded after an overflow with summaries off, a shell that exits, or a timeout", async () => {
    using full = await run({ respond: summarising(overflows), kwargs: { enable_summarize: false } });
    expect(full.trial).toMatchObject({
      outcome: "graded",
      exception_info: { exception_type: "ContextWindowExceededError" },
    });
    using gone = await run({ respond: () => types("echo hello >/tmp/out; exit\n") });
    expect(gone.trial).toMatchObject({ exception_info: null, verifier_result: { rewards: { reward: 1 } } });
    const waits = reply({ commands: [{ keystrokes: "", duration: 60 }] });
    using late = await run({ respond: () => waits, task: { toml: "[agent]\ntimeout_sec = 4" } });
    expect(late.trial).toMatchObject({ outcome: "graded", exception_info: { exception_type: "AgentTimeoutError" } });
    expect(late.trial.tamper_flags).toEqual([]);
    expect(trajectoryOf(late.trial).steps[0].message).toContain("Do it.");
  });

  test("passes its settings on to the model, and stops at its limit of turns", async () => {
    const llm_kwargs = { timeout: 900, max_retries: 0, top_p: 0.9, top_k: -1, min_p: 0.1 };
    const kwargs = {
      max_episodes: 2,
      temperature: 0.7,
      reasoning_effort: "low",
      collect_rollout_details: true,
      llm_kwargs,
    };
    using ran = await run({ respond: () => types(), kwargs: { ...kwargs, trajectory_config: { raw_content: true } } });
    expect(ran.requests).toHaveLength(2);
    expect(ran.requests[1].body).toMatchObject({
      temperature: 0.7,
      top_p: 0.9,
      top_k: -1,
      min_p: 0.1,
      reasoning_effort: "low",
    });
    expect(ran.trial.agent_result.rollout_details[0].completion_token_ids).toHaveLength(2);
    expect(trajectoryOf(ran.trial).steps[1]).toMatchObject({
      message: types().text,
      metrics: { logprobs: expect.any(Array) },
    });
  });

  test("tells the model of the task's skills and MCP servers", async () => {
    const environment =
      'skills_dir = "/app/skills"\n[[environment.mcp_servers]]\nname = "demo"\nurl = "http://127.0.0.1:9/sse"';
    const files = {
      "environment/skills/juggle/SKILL.md": "---\nname: juggle\ndescription: Three balls.\n---\nThrow.\n",
    };
    using ran = await run({
      respond: () => DONE,
      kwargs: { confirm_task_complete: false },
      task: { environment, files },
    });
    expect(ran.requests).toHaveLength(1);
    expect(lastText(ran.requests[0])).toMatch(/skills\/juggle\/SKILL.md.*Three balls.*demo \(sse\): http/);
    expect(lastText(ran.requests[0])).not.toContain("Throw.");
  });

  test.skipIf(!hasProgram("micromamba"))("brings tmux to an image that has none", async () => {
    using ran = await run({ model: "scripted/model.json", task: { image: IMAGES.busybox } });
    expect(ran.trial).toMatchObject({ exception_info: null, verifier_result: { rewards: { reward: 1 } } });
  });

  test("says what to do where tmux is neither there nor to be had", async () => {
    using user = project();
    user.task("hello", { image: IMAGES.busybox });
    user.write({ "model.json": SCRIPT, "harbor.config.json": { plugins: [`${root}dist/catalogue/agent-terminus-2`] } });
    const { trial } = await user.run([...DOCKER, "-a", "terminus-2", "-m", "scripted/model.json"], {
      env: { PATH: user.dir },
    });
    expect(trial).toMatchObject({
      outcome: "void",
      exception_info: { exception_message: expect.stringContaining("Add tmux") },
    });
  });

  test.skipIf(!hasShared)("takes the options of public configs (shared corpus)", async () => {
    using user = agentProject("agent-terminus-2");
    const harbor = await user.library();
    const jobs = ["adaptive-ctx32k", "api-ctx512k-retry"].map(
      (name) => `${sharedDir}/corpus/job-config/openthoughts-${name}.yaml`,
    );
    const entries = [
      ...(await Promise.all(jobs.map((file) => harbor.loadJobConfig([file])))).flatMap(({ config }) => config.agents),
      (await harbor.loadTrialConfig([`${sharedDir}/corpus/trial-config/skyrl-default.yaml`])).config.agent,
    ];
    const agents = entries.map((entry) => ({ ...entry, model_name: "hosted_vllm/m", base_url: "http://127.0.0.1:9" }));
    user.task("hello");
    user.write({ "harbor.config.json": { ...user.json("harbor.config.json"), agents } });
    const { exitCode, stdout, stderr } = await user.run([...DOCKER, "--dry-run"]);
    expect(exitCode, stderr).toBe(0);
    expect(stdout).toContain("3 trials");
  });
});
