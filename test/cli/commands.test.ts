import { readdirSync, readFileSync } from "node:fs";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { hasNamespaces, hasProgram, root } from "../support/needs.ts";
import { bin, NATIVE, project, SANDBOXES } from "../support/project.ts";
import { many, simulate } from "../support/simulated-job.ts";

const NO_ENGINE = { DOCKER_HOST: "unix:///nonexistent/docker.sock" };

test.each([
  [["--version"], 0, /^\d+\.\d+\.\d+$/],
  [["--help"], 0, /run +Run agents/],
  [["task", "update", "absent", "--scan", "--org", "acme"], 1, /absent is not a folder/],
  [["jobs", "resume", "--help"], 0, /--job-path/],
  [["run", "--help"], 0, /^ {2}--agent-timeout-multiplier <factor>\n {32}Use this one for the agent\.$/m],
  [["rnu"], 2, /Did you mean run/],
  [["job"], 2, /Usage: harbor job <command>.*resume/s],
  [["job", "-h"], 0, /Usage: harbor job <command>.*resume/s],
  [["job", "resum"], 2, /Did you mean resume/],
  [["run", "--n-concurent", "2"], 2, /Did you mean --n-concurrent/],
  [["run", "-n", "many"], 2, /-n is not valid.*Give a number/s],
  [["run", "--ae", "sk-secret"], 2, /^(?!.*secret).*NAME=VALUE/s],
  [["run"], 1, /no tasks.*-p/s],
  [["run", "-p", "nowhere"], 1, /nowhere does not exist/],
  [["job", "resume", "-p", "."], 1, /not a job's folder/],
])("harbor %j exits %i", async (args, exitCode, output) => {
  using p = project();
  expect(await p.harbor(args, { all: true })).toMatchObject({ exitCode, all: expect.stringMatching(output) });
});

test("a command runs under Node's --no-deprecation", async () => {
  using p = project({ NODE_OPTIONS: "--no-deprecation" });
  expect(await p.harbor(["job", "schema"])).toMatchObject({ exitCode: 0, stderr: "" });
});

test.each([
  [["-a", "orcale"], 'Did you mean "oracle"'],
  [["-a", "my.module:Agent"], "is a Python class"],
  [["--ek", "nonsense=1"], "nonsense"],
  [["-i", "t00"], 'No task matches "t00". Did you mean "t000"'],
  [["--cpus", "request", "--override-cpus", "1"], 'cannot apply the CPU policy "request"'],
])("run %j is refused before anything starts", async (args, message) => {
  using p = project();
  simulate(p, many(1, "t", {}));
  expect(await p.run(args)).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(message) });
  expect(readdirSync(p.dir)).not.toContain("jobs");
});

test.each(["job", "trial", "task"])("%s schema prints a JSON Schema", async (kind) => {
  using p = project();
  const schema = JSON.parse((await p.harbor([kind, "schema"])).stdout);
  expect(schema).toMatchObject({
    type: "object",
    properties: { environment: { properties: { env: expect.anything() } } },
  });
  expect(schema.required ?? []).toEqual(kind === "trial" ? ["task"] : []);
});

test("--json prints the job's result and nothing else, and -q no progress", async () => {
  using p = project();
  simulate(p, many(2, "t", {}));
  const { stdout, stderr, job } = await p.run(["--json", "-q"]);
  expect([JSON.parse(stdout), stderr]).toEqual([job, ""]);
});

test.skipIf(!hasProgram("script"))("a terminal gets phases, a running score and the time left", async () => {
  using p = project();
  simulate(p, many(8, "t", { work_ms: 600 }), { n_concurrent_trials: 2 });
  const command = `stty cols 120 rows 40; ${process.execPath} ${bin} run`;
  const { stdout } = await execa("script", ["-qec", command, "/dev/null"], {
    cwd: p.dir,
    env: { ...p.env, TERM: "xterm" },
    extendEnv: false,
    stdin: "ignore",
  });
  for (const shown of [/█+░+ \d\/8 .*left/, /agent +[\d.]+ s +t00\d__/, /mean: 1\.000/, /95% interval/])
    expect(stdout).toMatch(shown);
});

describe.skipIf(!hasNamespaces)("with no engine", () => {
  test("the first example scores the oracle 1 and nop 0, and shows how to run a real agent", async () => {
    using p = project(NO_ENGINE);
    const { stdout, exitCode } = await p.harbor(
      ["run", "-c", "examples/first-run.yaml", "-o", p.path("jobs"), "--job-name", "job"],
      { cwd: root },
    );
    const { scores, notes } = p.json("jobs/job/result.json");
    expect(scores).toMatchObject([
      { agent: "oracle", value: 1, n_forfeit: 0, n_void: 0 },
      { agent: "nop", value: 0, n_forfeit: 0, n_void: 0 },
    ]);
    expect(scores[0].n_tasks).toBeGreaterThanOrEqual(8);
    expect(notes.join()).toContain("host's programs");
    expect([exitCode, stdout]).toEqual([0, expect.stringContaining("-p tasks -a claude-code -m anthropic/")]);
  });

  test("init writes a task that the oracle passes and nop fails", async () => {
    using p = project(NO_ENGINE);
    await p.harbor([
      "init",
      "acme/hello",
      "-o",
      "tasks",
      "--include-canary-strings",
      "--description",
      'A "quoted"\nline',
    ]);
    const shown = JSON.parse((await p.harbor(["tasks", "show", "tasks/hello", "--json"])).stdout);
    expect(shown).toMatchObject({
      name: "acme/hello",
      warnings: [],
      config: { task: { description: 'A "quoted"\nline' } },
    });
    expect((await p.harbor(["task", "show", "tasks/hello"])).stdout).toMatch(/^Verifier +separate\n.*\n\nCreate/m);
    for (const [agent, reward] of [
      ["oracle", 1],
      ["nop", 0],
    ]) {
      const { stdout } = await p.harbor([
        "trial",
        "start",
        "-p",
        "tasks/hello",
        "-a",
        agent,
        "--trial-name",
        agent,
        "--json",
      ]);
      expect(JSON.parse(stdout)).toMatchObject({ task_digest: shown.digest, verifier_result: { rewards: { reward } } });
    }
    expect(readdirSync(p.path("trials"))).toEqual(["nop", "oracle"]);
    expect(await p.harbor(["init", "hello", "-o", "tasks"])).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining("not empty"),
    });
  });

  test("a task that is edited while the job runs is not graded against the edit", async () => {
    using p = project(NO_ENGINE);
    p.task("t");
    const hooks = { onAgentEnd: () => p.write({ "tasks/t/tests/test.sh": "edited" }) };
    const config = {
      job_name: "job",
      datasets: [{ path: "tasks" }],
      environment: { type: NATIVE[1], kwargs: { rootfs: "host" } },
    };
    await (await p.library()).run(config, { hooks }).result;
    expect(p.trials()[0]).toMatchObject({ outcome: "void", exception_info: { exception_type: "TaskChangedError" } });
  });
});

for (const { name, flags, available } of SANDBOXES) {
  test.skipIf(!available)(`task start-env opens a shell on ${name}`, async () => {
    using p = project();
    p.task("t");
    const shell = (...more) =>
      p.harbor(["task", "start-env", "-p", "tasks/t", ...flags, ...more], {
        stdin: "pipe",
        input: "pwd; ls /tests; exit 5",
      });
    expect(await shell("--all")).toMatchObject({ exitCode: 5, stdout: "/app\ntest.sh" });
    expect((await shell()).stdout).toBe("/app");
  });
}

test("job init and trial init write only what was set, with secrets as references", async () => {
  using p = project();
  p.task("t");
  const flags = ["-a", "nop", "--no-delete", "--ak", "fast=false", "--ae", "MY_KEY=very-secret"];
  await p.harbor(["job", "init", "-p", "tasks", "-k", "2", ...flags, "--output", "job.json"]);
  const agent = { name: "nop", kwargs: { fast: false }, env: { MY_KEY: "${MY_KEY}" } };
  expect(p.json("job.json")).toEqual({
    n_attempts: 2,
    environment: { delete: false },
    agents: [agent],
    datasets: [{ path: "tasks" }],
  });
  await p.harbor(["trial", "init", "-p", "tasks/t", ...flags]);
  expect((await (await p.library()).loadTrialConfig(["trial.yaml"])).config).toEqual({
    task: { path: "tasks/t" },
    agent,
    environment: { delete: false },
  });
});

test("task update names the tasks that have no name", async () => {
  using p = project();
  p.task("a");
  p.task("b", { toml: '[task]\nname = "other/b"' });
  expect(JSON.parse((await p.harbor(["task", "update", "tasks", "--scan", "--org", "acme", "--json"])).stdout)).toEqual(
    { updated: ["acme/a"] },
  );
  expect((await (await p.library()).loadTask("tasks/a")).name).toBe("acme/a");
});

test.skipIf(!hasNamespaces)("init writes a multi-step task that works", async () => {
  using p = project(NO_ENGINE);
  await p.harbor(["task", "init", "t", "-p", "tasks", "--steps", "2"]);
  expect(p.filesIn("tasks").filter((file) => readFileSync(file).includes("\r"))).toEqual([]);
  expect((await p.run()).trial).toMatchObject({
    verifier_result: { rewards: { reward: 1 } },
    step_results: { length: 2 },
  });
});
