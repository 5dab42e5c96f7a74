// The agents that cannot be installed in a test. Each is packed, started and given the gateway, but is a stand-in.
import { createHash } from "node:crypto";
import { chmodSync, readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { checkTrajectory } from "../../plugin-sdk/src/index.ts";
import { agentProject } from "../support/agent-project.ts";
import { dockerHost, root } from "../support/needs.ts";
import { DOCKER, rewardIf } from "../support/project.ts";
import { runs, startProvider } from "../support/provider.ts";

const STAND_IN = readFileSync(new URL("stand_in.py", import.meta.url), "utf8");
/** Keeps these packs apart from real ones, and from those of an earlier stand-in. */
const version = `0.0.0-${createHash("sha256").update(STAND_IN).digest("hex").slice(0, 8)}`;
const INSTRUCTION = "- Write 'hello' to $OUT,\n\tnot [/usr/bin], é 🦆.";
const LONG_PREAMBLE = "'quoted' \"twice\" $HOME \\n \\N é 🦆 \u2028 \x7f \x1b\t\r\n".repeat(7000);
const BY_ARGUMENT = ["code-puppy", "hermes", "mini-swe-agent", "vibe"];
const REAL_KEY = "key_0123456789abcdef0123456789";

/** Each with the options that become flags. */
const AGENTS = {
  "mini-swe-agent": { cost_limit: 2, max_tokens: 100, reasoning_effort: "low" },
  "swe-agent": { per_instance_call_limit: 9, max_input_tokens: 1000 },
  openhands: { max_iterations: 9, reasoning_effort: "low" },
  "openhands-sdk": { max_iterations: 9, reasoning_effort: "low" },
  aider: { map_tokens: 0, thinking_tokens: 9, test_cmd: "make test", auto_test: true, reasoning_effort: "low" },
  goose: { max_turns: 9 },
  "kimi-cli": { max_steps: 9 },
  vibe: { max_turns: 9 },
  "trae-agent": { max_steps: 9 },
  hermes: { max_turns: 9, toolsets: "terminal" },
  "code-puppy": {},
};

function standInProject(names, env = {}) {
  const user = agentProject(`agent-${names[0]}`, env);
  user.write({ "bin/uv": STAND_IN, "bin/curl": STAND_IN });
  for (const name of ["uv", "curl"]) chmodSync(user.path("bin", name), 0o755);
  // A version manager's python3 may need the user's own HOME.
  user.env.PATH = `${user.path("bin")}:/usr/bin:${user.env.PATH}`;
  return { user, plugins: names.map((name) => `${root}dist/catalogue/agent-${name}`) };
}

describe.skipIf(!dockerHost)("through its pack and the gateway", () => {
  let ran = { trials: [], stderr: "", requests: [] };
  beforeAll(async () => {
    await using provider = await startProvider({ respond: runs("echo hello >/app/out"), key: REAL_KEY });
    const made = standInProject(Object.keys(AGENTS), {
      HOSTED_VLLM_API_BASE: provider.url,
      HOSTED_VLLM_API_KEY: REAL_KEY,
    });
    using user = made.user;
    user.task("hello", {
      environment: 'env = { OPENAI_BASE_URL = "http://127.0.0.1:1/for-the-task" }',
      test: rewardIf("grep -qx hello /app/out"),
      files: { "instruction.md": INSTRUCTION },
    });
    const agents = Object.entries(AGENTS).map(([name, kwargs]) => ({
      name,
      model_name: `hosted_vllm/team/${name}`,
      kwargs: { version, ...kwargs },
    }));
    const broken = {
      name: "vibe",
      model_name: "hosted_vllm/broken",
      kwargs: { version },
      env: { VIBE_HOME: "/nowhere" },
    };
    const long = BY_ARGUMENT.map((name) => ({
      name,
      model_name: `hosted_vllm/long/${name}`,
      kwargs: { version, prompt_template_path: "long.md" },
    }));
    user.write({
      "long.md": `${LONG_PREAMBLE}{{ instruction }}`,
      "harbor.config.json": { plugins: made.plugins, agents: [...agents, broken, ...long] },
    });
    const { trials, stderr } = await user.run([...DOCKER, "-r", "0"]);
    const withTrajectory = (trial) => ({
      ...trial,
      written: trial.exception_info ? "" : trial.read("agent/trajectory.json"),
    });
    ran = { trials: trials.map(withTrajectory), stderr, requests: provider.requests };
  });

  test.for(Object.keys(AGENTS))("%s solves a task with no network", (name) => {
    const trial = ran.trials.find(({ agent_info }) => agent_info.model_info.name === `team/${name}`);
    expect(trial, ran.stderr).toMatchObject({ exception_info: null, verifier_result: { rewards: { reward: 1 } } });
    const { trajectory } = checkTrajectory(JSON.parse(trial.written));
    expect(trajectory.steps[0].message).toBe(INSTRUCTION);
    expect(ran.requests.filter(({ body }) => body.model === `team/${name}`)).toHaveLength(2);
  });

  test.for(BY_ARGUMENT)("%s gets an instruction that no argument can hold, whole", (name) => {
    const sent = ran.requests.find(({ body }) => body.model === `long/${name}`)?.body.messages[0].content;
    expect(sent === LONG_PREAMBLE + INSTRUCTION, ran.stderr).toBe(true);
  });

  test("one that fails before it calls its model gives no score, rather than a low one", () => {
    const trial = ran.trials.find(({ agent_info }) => agent_info.model_info.name === "broken");
    expect(trial).toMatchObject({ outcome: "void", exception_info: { exception_type: "AgentSetupError" } });
  });
});

test.skipIf(!dockerHost).for([
  ["/status returns 500.", ["aider", "code-puppy", "goose", "hermes", "kimi-cli"]],
  ["![A plan](plan.png) Follow it.", ["aider", "code-puppy"]],
])("%j is not taken for a command by %j", async ([instruction, names]) => {
  await using provider = await startProvider({ respond: runs("true") });
  const made = standInProject(names, { HOSTED_VLLM_API_BASE: provider.url });
  using user = made.user;
  const agents = names.map((name) => ({ name, model_name: `hosted_vllm/${name}`, kwargs: { version } }));
  user.task("command-like", { test: rewardIf("true"), files: { "instruction.md": instruction } });
  user.write({ "harbor.config.json": { plugins: made.plugins, agents } });

  const { stderr } = await user.run([...DOCKER, "-r", "0"]);

  const told = provider.requests.filter(({ body }) => body.messages[0].content.endsWith(instruction));
  expect(new Set(told.map(({ body }) => body.model)), stderr).toEqual(new Set(names));
});

test.skipIf(!dockerHost)("swe-agent starts again in a task's second step", async () => {
  await using provider = await startProvider({ respond: runs("true") });
  using user = standInProject(["swe-agent"], { HOSTED_VLLM_API_BASE: provider.url }).user;
  user.task("steps", {
    toml: '[[steps]]\nname = "one"\n[[steps]]\nname = "two"',
    test: rewardIf("true"),
    files: { "instruction.md": undefined, "steps/one/instruction.md": "One.", "steps/two/instruction.md": "Two." },
  });

  const { stderr } = await user.run([
    ...DOCKER,
    "-a",
    "swe-agent",
    "-m",
    "hosted_vllm/m",
    "--ak",
    `version=${version}`,
  ]);

  expect(provider.requests.at(-1)?.body.messages[0].content, stderr).toBe("Two.");
});

describe.skipIf(!dockerHost)("cursor-cli, which speaks only to its vendor", () => {
  async function run(env, command, ...args) {
    const { user } = standInProject(["cursor-cli"], env);
    user.task("hello", { test: rewardIf("grep -qx hello /app/out"), files: { "instruction.md": command } });
    const ran = await user.run([
      ...DOCKER,
      "-r",
      "0",
      "-a",
      "cursor-cli",
      "-m",
      "cursor/composer",
      "--ak",
      `version=${version}`,
      ...args,
    ]);
    return Object.assign(user, ran);
  }

  test("gets the real key, which no file keeps, and has its output converted", async () => {
    using ran = await run({ CURSOR_API_KEY: REAL_KEY }, 'echo "$CURSOR_API_KEY"; echo hello >/app/out');
    expect(ran.trial, ran.stderr).toMatchObject({
      exception_info: null,
      verifier_result: { rewards: { reward: 1 } },
      agent_result: { n_input_tokens: 3210, n_cache_tokens: 200, n_output_tokens: 7, cost_usd: null },
    });
    const { trajectory } = checkTrajectory(JSON.parse(ran.trial.read("agent/trajectory.json")));
    expect(trajectory.steps[1]).toMatchObject({
      message: "I am composer.",
      tool_calls: [{ function_name: "shell" }],
      observation: { results: [{ content: expect.stringContaining("*".repeat(REAL_KEY.length)) }] },
    });
    expect(ran.filesIn("jobs").filter((file) => readFileSync(file).includes(REAL_KEY))).toEqual([]);
  });

  test.for([
    ["no argument can hold", "# Filler.\n".repeat(30_000)],
    ["looks like an option", "--mode=plan\n"],
  ])("gets an instruction that %s", async ([, start]) => {
    using ran = await run({ CURSOR_API_KEY: REAL_KEY }, `${start}echo hello >/app/out`);
    expect(ran.trial, ran.stderr).toMatchObject({ verifier_result: { rewards: { reward: 1 } } });
  });

  test("is refused with no key, void with a bad one, and graded if it fails once it has begun", async () => {
    using none = await run({}, "true");
    expect(none.stderr).toContain("Set CURSOR_API_KEY");
    using bad = await run({}, "true", "--ae", "CURSOR_API_KEY=wrong-0123456789");
    expect(bad.trial, bad.stderr).toMatchObject({ outcome: "void" });
    using late = await run({ CURSOR_API_KEY: REAL_KEY }, "false");
    expect(late.trial).toMatchObject({
      outcome: "graded",
      exception_info: { exception_type: "NonZeroAgentExitCodeError" },
    });
  });
});
