import { existsSync, readdirSync } from "node:fs";
import { currentRunner } from "@harbor/plugin-sdk";
import { environmentHarness, sampleTask } from "@harbor/plugin-sdk/testing";
import { describe, expect, test } from "vitest";
import { root, toolsDir } from "../../../test/support/needs.ts";
import { project, rewardIf, until } from "../../../test/support/project.ts";
import { CPUS } from "../../../test/support/slurm.ts";
import { srunFlags } from "../src/request.ts";
import { diagnosisOf } from "../src/shells.ts";
import { cluster, fixture, rootfs } from "./support.ts";

const open = (options, env) => environmentHarness(fixture(options, env));
const request = (amount) => ({ amount, enforcement: "request" });
const isEmpty = async () => (await cluster.queue()).length === 0;
const inState = (state) => cluster.queue("%i", `--states=${state}`);

function slurmProject(sandbox = "native") {
  const user = project(cluster.env);
  const environment = { type: "slurm", kwargs: { sandbox, sandbox_options: { rootfs } } };
  user.write({ "harbor.config.json": { plugins: [`${root}dist/catalogue/env-slurm`], environment } });
  return user;
}

test("the account and the quality of service go to new allocations only, and the user's flags come last", () => {
  const options = fixture().provider.options.parse({ account: 1234, qos: "low", srun_flags: "--time=9 -C avx" });
  const asked = { spec: { task: sampleTask(), resources: {}, gpus: 0 }, owner: { jobId: "j", runner: "r" } };
  expect(srunFlags(asked, options).slice(-5)).toEqual(["--account=1234", "--qos=low", "--time=9", "-C", "avx"]);
  expect(srunFlags(asked, options, "7").join(" ")).not.toMatch(/account|qos/);
});

test("a pre-empted step is lost, though it had survived a memory kill", () => {
  const killed = "slurmstepd: error: Detected 1 oom-kill event(s) in StepId=7.0.";
  const preempted = "slurmstepd: error: *** STEP 7.0 ON n1 CANCELLED AT 2027-01-01T00:00:00 DUE TO PREEMPTION ***";
  expect([killed, `${preempted}\n${killed}`].map((text) => diagnosisOf(text).state)).toEqual(["exited", "lost"]);
});

describe.skipIf(!cluster)("with a Slurm cluster", () => {
  test("a sandbox asks for what its task needs, is given no keys, and is lost when it is pre-empted", async () => {
    await using harness = open({ partition: "main" }, { SOME_API_KEY: "secret" });
    const task = sampleTask({ agent: { timeout_sec: 300 } });
    await using sandbox = await harness.start({ task, resources: { cpus: request(1.5), memoryMb: request(500) } });
    expect(await cluster.queue("%P %C %m %l")).toEqual(["main 2 756M 1:00:00"]);
    expect(sandbox.info.enforcement).toEqual({ cpus: "request", memoryMb: "request" });
    const [, pid] = /^(\d+) /m.exec(await cluster.run("scontrol", "listpids"));
    const variables = await cluster.run("cat", `/proc/${pid}/environ`);
    expect([variables.includes("SLURM_JOB_ID="), variables.includes("SOME_API_KEY")]).toEqual([true, false]);

    const running = sandbox.sh("sleep 600").catch(() => {});
    await using _urgent = await cluster.occupy(CPUS, "--partition=urgent");
    await running;
    expect(await sandbox.diagnose(harness.signal)).toMatchObject({ state: "lost" });
  });

  test("what can never be had is refused at once", async () => {
    await using misnamed = open({ partition: "nowhere" });
    await expect(misnamed.environment()).rejects.toThrow(/invalid partition/i);
    await using harness = open();
    const environment = await harness.environment();
    const refusals = (changes) => environment.refusals(harness.specOf(changes));
    for (const changes of [
      { resources: { cpus: request(64) } },
      { resources: { memoryMb: request(1 << 20) } },
      { gpus: 2 },
    ])
      expect(await refusals(changes)).toEqual([expect.stringContaining("Slurm can never give it")]);
    expect(await refusals({ resources: { cpus: request(CPUS) }, gpus: 1 })).toEqual([]);
  });

  test("in an existing allocation sandboxes are steps, which wait for its CPUs off the clock", async () => {
    await until(isEmpty);
    await using job = await cluster.occupy(2);
    await using harness = open({}, { SLURM_JOB_ID: job.id });
    const [first, _second] = await Promise.all([harness.start(), harness.start()]);
    const steps = async () => (await harness.leftovers()).filter(({ description }) => description.includes("step"));
    const tooWide = harness.start({ resources: { cpus: request(3) } });
    await expect(tooWide).rejects.toMatchObject({ name: "SandboxStartFailedError", transient: false });
    let waiting = 0;
    const start = async (holdsAnother) =>
      (await harness.environment()).start({
        spec: harness.specOf(),
        image: first.image,
        packs: [],
        owner: { jobId: harness.jobId, runner: currentRunner() },
        whileQueued(wait) {
          waiting++;
          return wait().finally(() => waiting--);
        },
        holdsAnother,
        signal: harness.signal,
      });
    const third = start(false);
    const grader = await start(true);
    await grader.stop({ keep: false, signal: harness.signal });
    expect([(await steps()).length, waiting]).toEqual([2, 1]);
    await first[Symbol.asyncDispose]();
    expect([await (await third).exec({ argv: ["true"] }), waiting]).toEqual([0, 0]);
    expect(await cluster.queue()).toEqual([job.id]);
  });

  test("a sandbox that Slurm ends for its memory was ended by the agent", async () => {
    await using harness = open();
    await using sandbox = await harness.start({ resources: { memoryMb: request(10) } });
    await sandbox.sh("head -c 400000000 /dev/zero | tr '\\0' x | (x=$(cat); sleep 600)").catch(() => {});
    expect(await sandbox.diagnose(harness.signal)).toMatchObject({ state: "exited", outOfMemory: true });
  });

  test.skipIf(!existsSync(`${toolsDir}/apptainer`))(
    "with Apptainer, a trial waits in the queue, and an attempt that is cancelled from outside is retried",
    async () => {
      using user = slurmProject("apptainer");
      user.write({ "board/keep": "" });
      const solve = "[ -e /board/begun ] || { touch /board/begun; sleep 600; }; ls -d /.singularity.d >/app/done";
      user.task("slow", { solve, test: rewardIf("[ -s /app/done ]") });
      await until(isEmpty);
      const blocker = await cluster.occupy(CPUS);
      const mounts = JSON.stringify([{ type: "bind", source: user.path("board"), target: "/board" }]);
      const running = user.run(["-a", "oracle", "--mounts", mounts]);
      await until(async () => (await inState("PENDING")).length === 1);
      await blocker[Symbol.asyncDispose]();
      await until(() => existsSync(user.path("board/begun")));
      await cluster.run("scancel", ...(await inState("RUNNING")));

      const { exitCode, stderr, trial } = await running;
      expect(exitCode, stderr).toBe(0);
      expect(trial.verifier_result.rewards).toEqual({ reward: 1 });
      expect(JSON.parse(trial.read("attempts/1/result.json"))).toMatchObject({
        outcome: "void",
        exception_info: { exception_message: expect.stringContaining("CANCELLED") },
      });
    },
  );

  test("when the runner is killed, nothing stays queued, running or on disk", async () => {
    using user = slurmProject();
    user.task("wide", { solve: "sleep 600", environment: `cpus = ${CPUS}` });
    await until(isEmpty);
    const runner = user.harbor(["run", "-p", "tasks", "-a", "oracle", "-k", "2", "-n", "2"]);
    const records = () =>
      readdirSync(user.env.HARBOR_HOME, { recursive: true }).filter((path) => /sandboxes\/[^/]+\.json$/.test(path));
    await until(async () => (await inState("PENDING")).length === 1 && records().length === 1);
    runner.kill("SIGKILL");
    await until(isEmpty);
    expect(records()).toEqual([]);
  });
});
