// Each phase has a clock of its own, and no call to a sandbox is waited for without end.
import { expect, test } from "vitest";
import { project, SIMULATED_PLUGIN } from "../support/project.ts";
import { simulate } from "../support/simulated-job.ts";

/** The simulated sandbox, in which a task's `silent` call never answers and its `slow` ones are late. */
const TARDY = `import { setTimeout as sleep } from "node:timers/promises";
import simulated from ${JSON.stringify(SIMULATED_PLUGIN)};
// As a connection would, it keeps the process alive.
const never = () => new Promise(() => setInterval(() => {}, 1000));
async function dawdle(task, call) {
  const { silent, slow = [] } = task.definition.metadata;
  if (silent === call) await never();
  if (slow.includes(call)) await sleep(300);
}
export default {
  environments: { tardy: { create(options, context) {
    const inner = simulated.environments.simulated.create(options, context);
    return {
      ...inner,
      capabilities: { ...inner.capabilities, snapshots: true, changesNetwork: true },
      ...(context.env.SILENT && { [Symbol[context.env.SILENT] ?? context.env.SILENT]: never }),
      async prepare(request) {
        const { task } = request.spec;
        await dawdle(task, "prepare");
        return { ...(await inner.prepare(request)), digest: "sha256:" + task.name, task };
      },
      async start(request) {
        const { task } = request.spec;
        await dawdle(task, "start");
        const sandbox = await inner.start(request);
        const late = (call) => [call, (...args) => dawdle(task, call).then(() => sandbox[call]?.(...args))];
        return { ...sandbox, ...Object.fromEntries(["upload", "diagnose", "snapshot", "setNetwork"].map(late)) };
      },
    };
  } } },
  agents: { tardy: { create: () => ({
    version: "1",
    packs: ({ task }) => dawdle(task, "packs").then(() => []),
    setup: ({ task }) => dawdle(task, "setup"),
    async run({ task, logs, timeoutMs }) {
      logs.write("limit", String(timeoutMs));
      await dawdle(task, "run");
    },
  }) } },
};`;

function tardyJob(p, scripts, { agent = {}, ...config } = {}) {
  p.write({ "tardy.ts": TARDY });
  const tardy = { import_path: "./tardy.ts" };
  const own = { environment: tardy, agents: [{ ...tardy, ...agent }], n_concurrent_trials: 10 };
  simulate(p, scripts, { ...own, retry: { max_retries: 0 }, ...config });
  return p.run([], { timeout: 60_000, killSignal: "SIGKILL" });
}

const endingsOf = (trials) =>
  Object.fromEntries(
    trials.map(({ task_name, outcome, exception_info: failure }) => [
      task_name,
      `${outcome} ${failure?.exception_type}: ${failure?.exception_message}`,
    ]),
  );

test("the agent is told its limit, of which building, installing and starting use nothing", async () => {
  using p = project();
  const script = { toml: "[agent]\ntimeout_sec = 0.1", slow: ["prepare", "packs", "start", "setup"] };
  const { trial, stderr } = await tardyJob(p, { t: script }, { timeout_multiplier: 2 });
  expect(trial, stderr).toMatchObject({ outcome: "graded", exception_info: null });
  expect(trial.read("agent/limit")).toBe("200");
});

test("a timeout names its phase, and voids the trial only if the agent had not started", async () => {
  using p = project({ HARBOR_GRACE_SEC: "0.6" });
  const toml = "[agent]\ntimeout_sec = 1\n[environment]\nbuild_timeout_sec = 2";
  const calls = ["prepare", "packs", "start", "upload", "setup", "run"];
  p.write({ "tasks/upload/environment/file": "" });
  const scripts = Object.fromEntries(calls.map((silent) => [silent, { silent, toml: `${toml}\ndocker_image = "a"` }]));
  const { trials, stderr } = await tardyJob(p, scripts, { agent: { override_setup_timeout_sec: 1.5 } });
  expect(endingsOf(trials), stderr).toEqual({
    prepare: "void EnvironmentStartTimeoutError: The image was not ready within 2 s.",
    packs: "void AgentSetupTimeoutError: The agent was not installed within 1.5 s.",
    start: "void EnvironmentStartTimeoutError: The sandbox's start timed out after 2 s.",
    upload: "void EnvironmentStartTimeoutError: The sandbox's start timed out after 2 s.",
    setup: "void AgentSetupTimeoutError: The agent's set-up timed out after 1.5 s.",
    run: "graded AgentTimeoutError: The agent timed out after 1 s.",
  });
});

test("a call that belongs to no phase has a deadline too", async () => {
  using p = project({ HARBOR_GRACE_SEC: "0.6" });
  const { trials, stderr } = await tardyJob(p, {
    diagnose: { silent: "diagnose", reward: "none" },
    setNetwork: { silent: "setNetwork", toml: '[agent]\nnetwork_mode = "no-network"' },
    snapshot: { silent: "snapshot", toml: '[verifier]\nenvironment_mode = "snapshot"' },
  });
  expect(endingsOf(trials), stderr).toEqual({
    diagnose: expect.stringContaining("The environment did not answer."),
    setNetwork: expect.stringContaining("The network policy could not be changed. It did not answer."),
    snapshot: expect.stringContaining("No snapshot could be taken. It did not answer."),
  });
});

test.each([
  ["leftovers", "Could not remove the sandboxes that were left"],
  ["asyncDispose", ".ts failed to close"],
])("a job ends though its environment never answers %s", async (SILENT, warning) => {
  using p = project({ HARBOR_GRACE_SEC: "0.6", SILENT });
  const { exitCode, stdout, stderr } = await tardyJob(p, { a: {}, b: { image: "missing" } });
  expect([exitCode, stdout, stderr]).toEqual([0, expect.stringContaining("1.000"), expect.stringContaining(warning)]);
});
