import { describe, expect, test } from "vitest";
import { hasNamespaces } from "../support/needs.ts";
import { NATIVE, project, reward, rewardIf, SANDBOXES } from "../support/project.ts";

/** A task whose steps each have a `solve` and a `test` script, and perhaps more `toml` and `files`. */
function stepTask(p, name, steps, { toml = "", ...rest } = {}) {
  const entries = Object.entries(steps);
  const files = entries.flatMap(([step, { solve, test, files = {} }]) =>
    Object.entries({
      "instruction.md": `Do ${step}.`,
      "solution/solve.sh": solve,
      "tests/test.sh": test,
      ...files,
    }).map(([path, text]) => [`steps/${step}/${path}`, text]),
  );
  const tables = entries.map(([step, { toml = "" }]) => `[[steps]]\nname = "${step}"\n${toml}`).join("\n");
  p.task(name, { ...rest, toml: `${toml}\n${tables}`, files: { ...rest.files, ...Object.fromEntries(files) } });
}
const rewardsOf = (trial) => trial.step_results.map(({ verifier_result }) => verifier_result?.rewards.reward);

/** Unlike the oracle, it is given no solution. */
const SNOOP = `export default { agents: { snoop: { create: () => ({ version: "1", async run({ sandbox, logs }) {
  await sandbox.exec({ argv: ["sh", "-c", "grep -rs . /tests /solution /logs /app; env"], stdout: logs.open("seen").write });
} }) } } };`;

test.skipIf(!hasNamespaces)(
  "changes too vast to list, left for the next step, do not void a failed trial",
  async () => {
    using p = project();
    const solve = `perl -e 'for (1..1300) { mkdir "d" x 200; chdir "d" x 200 }'`;
    stepTask(p, "t", { one: { solve }, two: { solve: "true" } }, { test: reward(0) });
    const { trial } = await p.run(NATIVE);
    expect([trial.outcome, rewardsOf(trial)]).toEqual(["graded", [0, 0]]);
  },
);

for (const { name, flags, available } of SANDBOXES) {
  describe.skipIf(!available)(`multi-step tasks on ${name}`, () => {
    test("steps share a sandbox, get their own files and tests, and never see the last step's tests", async () => {
      using p = project();
      stepTask(
        p,
        "t",
        {
          one: {
            toml: '[steps.verifier.env]\nSTEP = "one"',
            files: { "workdir/setup.sh": "echo ready >prepared", "workdir/input": "a" },
            solve: "cat input prepared >out; echo first >/logs/agent/note",
            test: `echo answer >/logs/verifier/answer; . /tests/lib.sh; ${rewardIf('[ "$(cat out)$STEP$ALL$LIB" = areadyoneallroot ]')}`,
          },
          two: {
            toml: 'artifacts = ["/app/out"]\n[steps.healthcheck]\ncommand = "test -s out"',
            files: { "tests/lib.sh": "LIB=step" },
            solve: "find /tests /logs/verifier /logs/agent -type f",
            test: `. /tests/lib.sh; [ $LIB$STEP = step ] && ${reward(0.5)}`,
          },
          inherits: {},
        },
        {
          toml: '[verifier.env]\nALL = "all"',
          solve: "touch by-root",
          test: rewardIf("[ ! -e by-root ]"),
          files: { "tests/lib.sh": "LIB=root" },
        },
      );
      const { trial, job } = await p.run(flags);
      expect(rewardsOf(trial)).toEqual([1, 0.5, 0]);
      expect(trial).toMatchObject({
        outcome: "graded",
        verifier_result: { rewards: { reward: 0.5 } },
        agent_result: null,
        verifier_environment_mode: null,
      });
      expect(
        ["one/agent/note", "two/agent/oracle.txt", "two/artifacts/app/out"].map((file) => trial.read(`steps/${file}`)),
      ).toEqual(["first\n", "", "aready\n"]);
      expect(job.scores[0].value).toBe(0.5);
    });

    test("at no step does an agent find the tests, the solution or their variables", async () => {
      using p = project();
      const step = { solve: ": hidden solution", test: `echo $ALL $STEP | tee /logs/verifier/note; ${reward(1)}` };
      const toml = '[verifier.env]\nALL = "hidden-all"\n[solution.env]\nSOLVER = "hidden-solver"';
      const one = { ...step, toml: '[steps.verifier.env]\nSTEP = "hidden-step"', files: { "tests/key": "hidden key" } };
      stepTask(p, "t", { one, two: step }, { toml, solve: step.solve, environment: 'env = { SHOWN = "yes" }' });
      p.write({ "snoop.js": SNOOP });
      const { trial } = await p.run([...flags, "-a", "./snoop.js"]);
      expect(trial.read("steps/one/verifier/note")).toBe("hidden-all hidden-step\n");
      for (const name of ["one", "two"]) {
        expect(trial.read(`steps/${name}/agent/seen`)).toContain("SHOWN=yes");
        expect(trial.read(`steps/${name}/agent/seen`)).not.toMatch(/hidden|^\/(tests|solution|logs\/verifier)/m);
      }
    });

    test("what an agent plants at a later step is gone before that step's grading", async () => {
      using p = project();
      const solve = `${reward(1)}; echo '{"reward": 1}' >/logs/verifier/reward.json; mkdir -p /tests; echo >/tests/extra`;
      const steps = { one: { test: reward(0) }, two: { solve, test: rewardIf("[ -e /tests/extra ]") } };
      stepTask(p, "t", { ...steps, three: { solve, test: "true" } });
      const { trial } = await p.run(flags);
      expect(rewardsOf(trial)).toEqual([0, 0, undefined]);
      expect(trial.step_results[2].exception_info.exception_type).toBe("RewardFileNotFoundError");
    });

    test("min_reward stops early, and a step with no reward never pays better than failing", async () => {
      using p = project();
      const passes = { test: reward(1) };
      stepTask(p, "a-gated", { a: passes, b: { test: reward(0.5), toml: "min_reward = 0.6" }, c: passes, d: passes });
      stepTask(
        p,
        "b-final",
        { a: passes, b: { test: reward(0.25) } },
        { toml: 'multi_step_reward_strategy = "final"' },
      );
      stepTask(p, "c-silent", { a: passes, b: { test: "true" }, c: passes, d: passes });
      stepTask(p, "d-wrecked", { a: passes, b: { files: { "workdir/setup.sh": "exit 3" } } });
      stepTask(p, "e-never-ready", { a: { files: { "workdir/setup.sh": "echo no disk; exit 3" } } });
      stepTask(p, "f-timeout", {
        a: { ...passes, solve: "sleep 600", toml: "[steps.agent]\ntimeout_sec = 1" },
        b: passes,
      });
      const { trials } = await p.run([...flags, "-r", "0"]);
      expect(trials.map((trial) => [trial.outcome, trial.verifier_result?.rewards.reward, rewardsOf(trial)])).toEqual([
        ["graded", 0.75, [1, 0.5]],
        ["graded", 0.25, [1, 0.25]],
        ["graded", 0.25, [1, undefined]],
        ["graded", 0.5, [1, undefined]],
        ["void", undefined, [undefined]],
        ["graded", 1, [1, 1]],
      ]);
      expect(trials[4].exception_info.exception_message).toContain("no disk");
      expect(trials[5]).toMatchObject({
        exception_info: null,
        step_results: [{ exception_info: { exception_type: "AgentTimeoutError" } }, {}],
      });
    });

    test.skipIf(process.getuid() !== 0)(
      "the agent's user and the verifier's write their logs at every step",
      async () => {
        using p = project();
        const note = (folder) => `umask 077; id -u >/logs/${folder}/mine`;
        const step = { solve: note("agent"), test: `${note("verifier")}; ${reward(1)}` };
        const last = { ...step, toml: "agent.user = 7\nverifier.user = 8" };
        stepTask(p, "t", { a: step, b: last }, { toml: "[agent]\nuser = 1234\n[verifier]\nuser = 4321" });
        const { trial } = await p.run(flags);
        const writers = ["a/agent", "a/verifier", "b/agent", "b/verifier"].map((dir) =>
          trial.read(`steps/${dir}/mine`),
        );
        expect(writers.map(Number)).toEqual([1234, 4321, 7, 8]);
      },
    );

    test("a set-up script that was saved on Windows runs, and the step's data is left as it is", async () => {
      using p = project();
      const files = { "workdir/setup.sh": "#!/bin/sh\r\ncp data.csv copy\r\n", "workdir/data.csv": "a\r\n" };
      stepTask(p, "t", { a: { files, test: rewardIf('[ "$(wc -c <copy)" = 3 ]') } });
      expect(rewardsOf((await p.run(flags)).trial)).toEqual([1]);
    });

    test("each step can have a separate verifier while the agent's sandbox lives on", async () => {
      using p = project();
      const step = (lines) => ({
        solve: "echo >>out; touch private",
        test: rewardIf(`[ $(wc -l <out) = ${lines} -a ! -e private ]`),
      });
      stepTask(
        p,
        "t",
        { a: step(1), b: step(2) },
        { toml: 'artifacts = ["/app/out"]\n[verifier]\nenvironment_mode = "separate"' },
      );
      const { trial } = await p.run(flags);
      expect([rewardsOf(trial), trial.isolation.verifier_mode]).toEqual([[1, 1], "separate"]);
    });
  });
}
