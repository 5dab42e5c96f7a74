import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { checkTrajectory } from "../../../plugin-sdk/src/index.ts";
import { agentProject } from "../../../test/support/agent-project.ts";
import { dockerHost, root } from "../../../test/support/needs.ts";
import { DOCKER, rewardIf, until } from "../../../test/support/project.ts";

const EXAMPLE = `${root}examples/python-agent`;
const SOLVED = { exception_info: null, verifier_result: { rewards: { reward: 1 } } };

async function run(kwargs, { model_name, files = {}, task = {} } = {}) {
  const user = agentProject("agent-command", { PATH: `/usr/bin:${process.env.PATH}` });
  user.task("hello", { test: rewardIf("grep -qx hello /app/out"), ...task });
  user.write({
    ...files,
    "model.json": [{ shell: "echo hello >/app/out" }, { text: "Done." }],
    "harbor.config.json": { ...user.json("harbor.config.json"), agents: [{ name: "command", model_name, kwargs }] },
  });
  return Object.assign(user, await user.run([...DOCKER, "-r", "0"]));
}

const USES_CHANNEL = `
import os, sys, urllib.error, urllib.request
sys.path.insert(0, sys.argv[1])
from harbor_agent import Environment
sandbox, data = Environment(), bytes(range(256)) * 20_000
open("sent", "wb").write(data)
sandbox.upload_file("sent", "/tmp/a b/ü&c")
sandbox.download_file("/tmp/a b/ü&c", "received")
assert open("received", "rb").read() == data
assert sandbox.exec("stat -c %u /tmp/a*/*; id -u")["stdout"] == "4321\\n4321\\n"
assert sandbox.exec(["sh", "-c", "pwd; echo $A >&2; exit 3"], cwd="/tmp", env={"A": "b"}) == {
    "exit_code": 3, "timed_out": False, "stdout": "/tmp\\n", "stderr": "b\\n", "dropped_bytes": {"stdout": 0, "stderr": 0}}
assert sandbox.exec("head -c 1048580 /dev/zero")["dropped_bytes"] == {"stdout": 4, "stderr": 0}
assert sandbox.exec("sleep 600", timeout_sec=0.2)["timed_out"]
def refused(status, call):
    try: call()
    except RuntimeError as error: return f": {status} " in str(error)
assert refused(404, lambda: sandbox.download_file("/tmp", "folder"))
assert refused(409, lambda: sandbox.upload_file("agent.py", "/etc/mine"))
assert refused(400, lambda: sandbox.exec(5))
sandbox.exec("echo hello >/app/out", user="root")
os.environ["HARBOR_SANDBOX_TOKEN"] = "another"
assert refused(401, lambda: sandbox.exec("rm /app/out", user="root"))
`;

test.for([
  ["my_agent:MyAgent", "examples/python-agent"],
  ["computer-1", "Not supported yet: computer-use agents"],
])("%s is refused by name", async ([name, words]) => {
  using user = agentProject("agent-command");
  user.task("hello");
  const { exitCode, stderr } = await user.run(["-a", name, "--dry-run"]);
  expect(stderr).toContain(words);
  expect(exitCode).toBe(1);
});

describe.skipIf(!dockerHost)("command", () => {
  test("runs the example Python agent from its config", async () => {
    using user = agentProject("agent-command", { PATH: `/usr/bin:${process.env.PATH}` });
    user.task("hello", { test: rewardIf("grep -qx hello /app/out") });
    user.write({
      "model.json": [{ shell: "echo hello >/app/out" }, { text: "Done." }],
      "job.yaml": readFileSync(`${EXAMPLE}/job.yaml`, "utf8")
        .replace("examples/python-agent", EXAMPLE)
        .replace(/anthropic.*/, "scripted/model.json"),
    });
    const { trial, stderr } = await user.run([...DOCKER, "-c", "harbor.config.json", "-c", "job.yaml", "-p", "tasks"]);
    expect(trial, stderr).toMatchObject(SOLVED);
    const { trajectory } = checkTrajectory(JSON.parse(trial.read("agent/trajectory.json")));
    expect(trajectory.steps[1].observation.results[0].content).toContain("Exit status 0");
  });

  test("gives a program on the host a channel that only its token opens", async () => {
    const kwargs = { run_on: "host", command: ["python3", "-B", "agent.py", EXAMPLE] };
    using ran = await run(kwargs, { files: { "agent.py": USES_CHANNEL }, task: { toml: '[agent]\nuser = "4321"' } });
    expect(ran.trial, ran.stderr).toMatchObject(SOLVED);
  });

  test("ends a program on the host, with its children, when time runs out", async () => {
    using ran = await run(
      { run_on: "host", command: "echo $HARBOR_AGENT_TIMEOUT_SEC; sleep 600 & echo $! >pid; wait" },
      { task: { toml: "[agent]\ntimeout_sec = 2" } },
    );
    expect(ran.trial).toMatchObject({ outcome: "graded", exception_info: { exception_type: "AgentTimeoutError" } });
    expect(ran.trial.read("agent/command.txt")).toBe("2\n");
    const pid = readFileSync(ran.path("pid"), "utf8").trim();
    await until(() => !/^\d+ \(sleep\) [^Z]/.test(statusOf(pid)));
  });

  test("runs its own files in the sandbox, with the gateway and without the user's env file", async () => {
    const script = `ls -A "$HARBOR_AGENT_DIR"; cat; curl -sS "$ANTHROPIC_BASE_URL/v1/messages" -H "x-api-key: $ANTHROPIC_API_KEY" \\
      -d '{"max_tokens": 9, "messages": [{"role": "user", "content": "Hi"}]}' | grep -q Done && echo hello >/app/out`;
    const kwargs = { command: 'sh "$HARBOR_AGENT_DIR/run.sh"', dir: "mine", protocol: "anthropic_messages" };
    using ran = await run(kwargs, {
      model_name: "scripted/model.json",
      files: { "mine/run.sh": script, "mine/.env": "A=b" },
    });
    expect(ran.trial, ran.stderr).toMatchObject({
      ...SOLVED,
      agent_info: { version: expect.stringMatching(/^0\+\w{12}$/) },
    });
    expect(ran.trial.read("agent/command.txt")).toMatch(/^run.sh\nDo it.\s*$/);
  });

  test.for([
    ["host", "exit 3", "graded"],
    ["host", ["no-such-program"], "void"],
    ["sandbox", "exit 3", "graded"],
    ["sandbox", ["no-such-program"], "void"],
  ])("on the %s, %s is %s", async ([run_on, command, outcome]) => {
    using ran = await run({ run_on, command });
    expect(ran.trial, ran.stderr).toMatchObject({ outcome, exception_info: expect.any(Object) });
  });
});

function statusOf(pid) {
  try {
    return readFileSync(`/proc/${pid}/stat`, "utf8");
  } catch {
    return "";
  }
}
