import { describe, expect, test } from "vitest";
import { checkTrajectory } from "../../../plugin-sdk/src/index.ts";
import { agentProject } from "../../../test/support/agent-project.ts";
import { dockerHost, exhaustive } from "../../../test/support/needs.ts";
import { DOCKER, rewardIf } from "../../../test/support/project.ts";

const SOLVED = { exception_info: null, verifier_result: { rewards: { reward: 1 } } };

async function run(name, kwargs, { task = {}, files = {}, flags = [] } = {}) {
  const user = agentProject("agent-acp");
  user.task("hello", { test: rewardIf("grep -qx hello /app/out"), ...task });
  const agents = [{ name, model_name: "scripted/model.json", kwargs }];
  user.write({
    ...files,
    "model.json": [{ shell: "echo hello >/app/out" }, { text: "Done." }],
    "harbor.config.json": { ...user.json("harbor.config.json"), agents },
  });
  return Object.assign(user, await user.run([...DOCKER, "-r", "0", ...flags]));
}

const GEMINI = {
  id: "mine",
  version: "0.72.0",
  distribution: { npx: { package: "@google/gemini-cli@0.72.0", args: ["--acp"] } },
};

/** Its argument says how it behaves. It never exits when its input ends. */
const UNRULY = `
import json, os, sys, time
mode = sys.argv[1]
send = lambda **fields: print(json.dumps({"jsonrpc": "2.0", **fields}), flush=True)
for line in sys.stdin:
    call = json.loads(line)
    if call["method"] == "initialize": send(id=call["id"], result={"protocolVersion": 1})
    elif mode == "locked": send(id=call["id"], error={"code": -32000, "message": "Authentication required"})
    elif call["method"] == "session/new":
        open("/logs/agent/session.json", "w").write(json.dumps(call["params"]))
        send(id=call["id"], result={"sessionId": "s"})
    elif mode == "crashes": sys.exit(3)
    elif mode == "hangs": time.sleep(600)
    else:
        options = [{"optionId": kind, "name": kind, "kind": kind} for kind in ["reject_once", "allow_once"]]
        send(id="ask", method="session/request_permission", params={"sessionId": "s", "toolCall": {"toolCallId": "t"}, "options": options})
        if "allow_once" in sys.stdin.readline(): open("/app/out", "w").write(os.environ["GREETING"])
        send(id=call["id"], result={"stopReason": "end_turn"})
time.sleep(600)
`;
const unruly = (mode, more = {}) => ({ command: ["python3", "-c", UNRULY, mode], env: { GREETING: "hello" }, ...more });

describe.skipIf(!dockerHost)("acp", { timeout: 300_000 }, () => {
  test.for([
    ["gemini", "0.72.0"],
    ["opencode", "1.19.5"],
  ])("runs the real %s by its id", async ([id, version]) => {
    using ran = await run(`acp:${id}@${version}`, {});
    expect(ran.trial, ran.stderr).toMatchObject({ ...SOLVED, agent_info: { version } });
    expect(ran.trial.read("agent/acp-events.jsonl")).toMatch(/tool_call.*end_turn/s);
    const { trajectory } = checkTrajectory(JSON.parse(ran.trial.read("agent/trajectory.json")));
    expect(JSON.stringify(trajectory.steps.flatMap((step) => step.tool_calls ?? []))).toContain("echo hello");
  });

  // It downloads Gemini CLI a second time.
  if (exhaustive)
    test("installs an agent from a registry's entry, and gives it the user's settings", async () => {
      using ran = await run("acp", {
        registry_entry: GEMINI,
        protocol: "google_generate_content",
        args: ["--model={{model}}"],
        env: { GEMINI_CLI_TRUST_WORKSPACE: "true" },
        files: { "~/.gemini/settings.json": { security: { auth: { selectedType: "gemini-api-key" } } } },
      });
      expect(ran.trial, ran.stderr).toMatchObject(SOLVED);
    });

  test("looks an id up in a registry, and refuses an entry that is not a plain package", async () => {
    const odd = { ...GEMINI, id: "odd", distribution: { npx: { package: "github:someone/something" } } };
    const place = { files: { "registry.json": { agents: [GEMINI, odd] } }, flags: ["--dry-run"] };
    for (const [id, status, words] of [
      ["mine", 0, "acp:mine"],
      ["mien", 1, "It has: mine, odd"],
      ["odd", 1, "distribution.npx.package"],
    ]) {
      using ran = await run(`acp:${id}`, { registry: "registry.json" }, place);
      expect(ran.stdout + ran.stderr).toContain(words);
      expect(ran.exitCode).toBe(status);
    }
  });

  test("hands on the MCP servers whose transport the agent has, and voids the trial for another", async () => {
    const server = (fields) => ({ task: { environment: `[[environment.mcp_servers]]\nname = "demo"\n${fields}` } });
    using local = await run("acp", unruly("works"), server('transport = "stdio"\ncommand = "serve"'));
    const mcpServers = [{ name: "demo", command: "serve", args: [], env: [] }];
    expect(JSON.parse(local.trial.read("agent/session.json"))).toEqual({ cwd: "/app", mcpServers });
    expect(local.trial).toMatchObject(SOLVED);
    using remote = await run("acp", unruly("works"), server('url = "http://127.0.0.1:9/sse"'));
    expect(remote.trial).toMatchObject({
      outcome: "void",
      exception_info: { exception_message: expect.stringContaining("demo") },
    });
  });

  const failed = (outcome, exception_type) => ({ outcome, exception_info: { exception_type } });
  test.for([
    [
      "is denied",
      unruly("works", { permission_mode: "deny" }),
      { ...SOLVED, verifier_result: { rewards: { reward: 0 } } },
    ],
    ["opens no session", unruly("locked"), failed("void", "AgentSetupError")],
    ["crashes in its turn", unruly("crashes"), failed("graded", "NonZeroAgentExitCodeError")],
    ["runs out of time", unruly("hangs"), failed("graded", "AgentTimeoutError"), "[agent]\ntimeout_sec = 6"],
  ])("an agent that %s", async ([, kwargs, expected, toml]) => {
    using ran = await run("acp", kwargs, { task: { toml } });
    expect(ran.trial, ran.stderr).toMatchObject(expected);
  });
});
