import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { dockerHost, IMAGES } from "../support/needs.ts";
import { project, until } from "../support/project.ts";
import { many, simulate } from "../support/simulated-job.ts";

async function runOne(p, script, config) {
  const job = await (await p.library()).run(simulate(p, { t: script }, config)).result;
  return { job, trial: p.trials()[0] };
}

test.each([
  // The script, then the outcome, exception, cause and number of retries.
  [{ agent: "crash" }, "graded", "NonZeroAgentExitCodeError", "unclassified", 0],
  [{ reward: 0 }, "graded", undefined, null, 0],
  [{ agent: "crash", reward: "none" }, "forfeit", "RewardFileNotFoundError", "verifier_failed", 0],
  [{ agent: "crash", state: "exited" }, "forfeit", "SandboxExitedError", "sandbox_failed", 0],
  [{ agent: "crash", state: "lost" }, "void", "SandboxLostError", "sandbox_failed", 2],
  [{ reward: "none", state: "lost" }, "void", "SandboxLostError", "sandbox_failed", 2],
  [{ agent: "outage" }, "void", "ApiOverloadedError", "model_provider_failed", 2],
  [{ agent: "bug" }, "void", "HarborInternalError", "harbor_failed", 0],
  [{ save_error: "EIO" }, "void", "HostFileError", "harbor_failed", 2],
  [{ save_error: "ENAMETOOLONG" }, "graded", undefined, null, 0],
  [{ start: ["flaky", "flaky", "ok"] }, "graded", undefined, null, 2],
  [{ image: ["throttled", "ok"] }, "graded", undefined, null, 0],
])("%j is %s", async (script, outcome, type, cause, retries) => {
  using p = project();
  const { trial, job } = await runOne(p, script);
  expect([trial.outcome, trial.exception_info?.exception_type, trial.failure_cause, job.stats.n_retries]).toEqual([
    outcome,
    type,
    cause,
    retries,
  ]);
  expect(trial.reward_valid).toBe(outcome === "graded");
  for (let n = 1; n <= retries; n++) expect(JSON.parse(trial.read(`attempts/${n}/result.json`)).outcome).toBe("void");
});

test.skipIf(!dockerHost)("an image that is cleaned away in mid-job is made again", async () => {
  using p = project();
  const files = { "environment/Dockerfile": `FROM ${IMAGES.busybox}\nLABEL unique="${p.dir}"\n` };
  p.task("t", { image: null, files });
  const config = { tasks: [{ path: "tasks/t" }], n_attempts: 2, n_concurrent_trials: 1, retry: { min_wait_sec: 0 } };
  async function onTrialEnd({ outcome }, { trialDir }) {
    const { image } = JSON.parse(readFileSync(join(trialDir, "lock.json"), "utf8"));
    if (outcome === "graded") await execa("docker", ["rmi", image.digest], { env: p.env });
  }
  const harbor = await p.library();
  const job = await harbor.run({ ...config, environment: { type: "docker" } }, { hooks: { onTrialEnd } }).result;
  expect([job.n_outcomes.graded, job.stats.n_retries]).toEqual([2, 1]);
});

test("a secret in a reward's name is masked", async () => {
  using p = project();
  const agents = [{ name: "simulated", env: { API_TOKEN: "hunter2hunter2" } }];
  const { job, trial } = await runOne(p, { reward: { "got hunter2hunter2": 1 } }, { agents });
  expect(trial.verifier_result.rewards).toEqual({ "got **************": 1 });
  expect(JSON.stringify(job)).not.toContain("hunter2");
});

test("when only the grader failed, only grading is tried again", async () => {
  using p = project();
  const { trial } = await runOne(p, { agent: ["crash", "bug"], reward: ["outage", 1] });
  expect(trial).toMatchObject({
    outcome: "graded",
    exception_info: { exception_type: "NonZeroAgentExitCodeError" },
    earlier_exceptions: [{ exception_type: "ApiConnectionError" }],
    earlier_attempts: [],
  });
  using q = project();
  expect((await runOne(q, { reward: "outage" })).trial).toMatchObject({
    outcome: "void",
    earlier_attempts: [],
    earlier_exceptions: { length: 2 },
  });
});

test("only include_exceptions retries a forfeit, and the score says so", async () => {
  using p = project();
  const { job } = await runOne(
    p,
    { reward: ["none", 1] },
    { retry: { include_exceptions: ["RewardFileNotFoundError"] } },
  );
  expect(job.scores).toMatchObject([{ value: 1, n_second_tries: 1 }]);
  using q = project();
  // A list that replaces upstream's default exclusions must not open the way.
  expect(
    (
      await runOne(
        q,
        { reward: ["none", 1] },
        { retry: { max_retries: 100, exclude_exceptions: ["AgentTimeoutError"] } },
      )
    ).trial.outcome,
  ).toBe("forfeit");
});

test("a limit is the override, capped, then multiplied, and waiting for a turn does not use it up", async () => {
  using p = project();
  const agents = [{ name: "simulated", override_timeout_sec: 30, max_timeout_sec: 20 }];
  const { trial, job } = await runOne(
    p,
    { toml: "[agent]\ntimeout_sec = 10" },
    { agents, timeout_multiplier: 2, verifier_timeout_multiplier: 3 },
  );
  expect(trial.timeouts_sec).toEqual({
    environment_setup: 1200,
    agent_setup: 720,
    agent_execution: 40,
    verifier: 1800,
  });
  expect(job.notes.join()).toContain("timeout_multiplier=2");

  using q = project();
  const queued = simulate(q, many(8, "t", { toml: "[agent]\ntimeout_sec = 2", work_ms: 350 }), {
    n_concurrent_trials: 8,
    agents: [{ name: "simulated", n_concurrent: 1 }],
  });
  await (await q.library()).run(queued).result;
  const phases = q
    .trials()
    .map(({ agent_execution }) => agent_execution)
    .sort((a, b) => a.started_at.localeCompare(b.started_at));
  expect(q.trials().map(({ exception_info }) => exception_info)).toEqual(Array(8).fill(null));
  expect(phases.slice(1).every((phase, index) => phase.started_at >= phases[index].finished_at)).toBe(true);
});

test("a sandbox that never answers holds up only its own trial, and keeps its reward", async () => {
  using p = project({ HARBOR_GRACE_SEC: "0.6" });
  simulate(p, {
    a: {},
    b: {},
    copy: { hang: "copy" },
    exec: { hang: "exec", toml: "[agent]\ntimeout_sec = 0.1" },
    stop: { hang: "stop" },
  });
  const { trials, stdout, exitCode } = await p.run();
  expect(trials.map(({ outcome }) => outcome)).toEqual(["graded", "graded", "graded", "forfeit", "graded"]);
  expect(trials[2].warnings.join()).toContain("Could not copy /logs/agent");
  expect([exitCode, stdout]).toEqual([
    0,
    expect.stringContaining(`${trials[4].trial_name}: Its sandbox could not be removed`),
  ]);
});

test("a second Ctrl-C quits at once", async () => {
  using p = project({ HARBOR_GRACE_SEC: "600" });
  simulate(p, { t: { hang: "exec" } });
  const running = p.harbor(["run"]);
  await until(() => existsSync(p.path("jobs/job")) && p.filesIn("jobs").some((file) => file.endsWith("trial.log")));
  await until(() => running.kill("SIGINT") === false || running.exitCode !== null);
  expect((await running).exitCode).toBe(130);
});

test.each([
  ["full", 1, "DiskFullError"],
  ["refused", 3, "AuthenticationError"],
])("a fault that would meet every trial (%s) stops the job, resumably", async (start, lost, type) => {
  using p = project();
  simulate(p, many(10, "t", { start }), { n_concurrent_trials: 1 });
  const { job, exitCode, stdout } = await p.run();
  expect([exitCode, job.n_outcomes.void, job.stats.n_pending_trials, job.finished_at]).toEqual([
    3,
    lost,
    10 - lost,
    null,
  ]);
  expect(stdout).toMatch(new RegExp(`stopped early.*${type}.*harbor job resume`, "s"));
});

test("an outage that does not pass stops the job after twenty trials in a row", async () => {
  using p = project();
  const config = { n_attempts: 25, n_concurrent_trials: 1, retry: { max_retries: 0 } };
  const { job } = await runOne(p, { agent: "outage" }, config);
  expect([job.n_outcomes.void, job.stats.n_pending_trials]).toEqual([20, 5]);
  expect(job.stopped).toContain("ApiOverloadedError");
});

test("a trial that met a full disk is run again from the start, unless it held more than the default allowance", async () => {
  using p = project();
  simulate(p, {
    greedy: { held_on_full_disk_mb: 10_241, reward: "none" },
    honest: { held_on_full_disk_mb: [10_240, 0], reward: [0, 1] },
  });
  expect((await p.run()).trials).toMatchObject([
    { outcome: "forfeit", exception_info: { exception_type: "StorageLimitExceededError" }, earlier_attempts: [] },
    { verifier_result: { rewards: { reward: 1 } }, earlier_attempts: [{ exception_type: "DiskFullError" }] },
  ]);
});

test("resume runs exactly the void trials, and keeps their earlier attempts", async () => {
  using p = project();
  simulate(p, { ...many(7, "ok", {}), forfeit: { reward: "none" }, ...many(2, "void", { image: "missing" }) });
  const before = (await p.run()).trials;
  p.write({ mended: "" });
  expect((await p.harbor(["job", "resume", "jobs/job"])).stderr).toContain("Running 2 trials (8 already done)");
  const after = p.trials();
  expect(after.map(({ id }, n) => id === before[n].id)).toEqual([...Array(8).fill(true), false, false]);
  expect(after[9]).toMatchObject({
    outcome: "graded",
    earlier_attempts: [{ outcome: "void", exception_type: "SandboxBuildFailedError" }],
  });
  expect(p.json("jobs/job/result.json").scores).toMatchObject([{ value: 0.9, n_void: 0 }]);

  await p.harbor(["job", "resume", "-p", "jobs/job", "-f", "RewardFileNotFoundError"]);
  expect(p.json("jobs/job/result.json").scores).toMatchObject([{ n_second_tries: 1 }]);
});

test("resume refuses a changed input by naming it, and touches nothing", async () => {
  using p = project();
  simulate(p, { a: {}, b: {} }, { agents: [{ name: "simulated", model_name: "acme/one" }] });
  await p.run();
  const saved = p.json("jobs/job/config.json");
  const refusal = async (...args) => {
    const { exitCode, stderr } = await p.run(args);
    expect(exitCode).toBe(1);
    return stderr;
  };
  expect(await refusal("-m", "acme/two")).toContain('agent.model_name was "acme/one", and is now "acme/two"');
  expect(await refusal("-a", "nop")).toMatch(/"simulated".*"nop"/);
  expect(await refusal("--ak", "fast=false")).toContain("agent.kwargs.fast was not set, and is now false");
  expect(await refusal("-k", "2")).toContain("n_attempts");
  expect(await refusal("-x", "b")).toContain("the task tasks/b is gone");
  p.write({ "tasks/a/instruction.md": "Something else." });
  expect(await refusal()).toContain("the task tasks/a has been edited");
  expect(p.json("jobs/job/config.json")).toEqual(saved);
});

test("the lock pins images and versions, and a resumed job refuses an image that has moved", async () => {
  using p = project();
  simulate(p, { t: {} }, { n_attempts: 2 });
  const { trials } = await p.run();
  expect(p.json("jobs/job/lock.json")).toMatchObject({
    schema_version: 3,
    plugins: { "@harbor/metric-mean": expect.stringMatching(/^\d/) },
    trials: Array(2).fill({
      task: { name: "t", digest: trials[0].task_digest },
      agent_version: "1.0.0",
      image: { digest: "sha256:old" },
    }),
  });
  rmSync(trials[1].dir, { recursive: true });
  p.write({ retagged: "" });
  expect((await p.run()).stdout).toContain("was sha256:old and is now sha256:new");
});

test("a runner killed at any moment loses no finished trial, and counts none twice", async () => {
  using p = project();
  const scripts = Object.fromEntries(
    Object.keys(many(150, "t")).map((name, n) => [name, { reward: n % 3 === 0 ? 1 : 0, work_ms: 20 }]),
  );
  simulate(p, scripts);
  const reported = new Set();
  for (const after of [1, 7, 3, 12, 2]) {
    const running = p.harbor(["run"]);
    let lines = 0;
    for await (const line of running.iterable({ from: "stderr" })) {
      const name = /^\[\d+\/150\] (\S+)/.exec(line)?.[1];
      if (name) expect(reported.has(name) || !reported.add(name)).toBe(false);
      if (name && ++lines === after) running.kill("SIGKILL");
    }
    await running;
    for (const name of reported) expect(existsSync(join(p.path("jobs/job"), name, "result.json"))).toBe(true);
  }
  const { job, trials } = await p.run();
  expect(job.scores).toMatchObject([{ n_graded: 150, n_tasks: 150 }]);
  expect(job.scores[0].value).toBeCloseTo(1 / 3, 12);
  expect(trials).toHaveLength(150);
  expect(readdirSync(p.path("jobs/job"))).not.toContain(".runner");
});
