import { describe, expect, test } from "vitest";
import { project, reward, rewardIf, SANDBOXES } from "../support/project.ts";

const json = (text) => `echo '${text}' > /logs/verifier/reward.json`;
const byTask = (trials) => Object.fromEntries(trials.map((trial) => [trial.task_name, trial]));

for (const { name, flags, available } of SANDBOXES) {
  describe.skipIf(!available)(`rewards on ${name}`, () => {
    test("each bad reward file is a forfeit with its own error, which names the file and quotes the tests", async () => {
      using p = project();
      const cases = {
        missing: ["true", "RewardFileNotFoundError", "reward.txt"],
        empty: [": > /logs/verifier/reward.txt", "RewardFileEmptyError", "reward.txt is empty"],
        words: [reward("passed"), "VerifierOutputParseError", "reward.txt must hold one finite number"],
        huge: ["truncate -s 1G /logs/verifier/reward.txt", "VerifierOutputParseError", "reward.txt is larger than"],
        text: [json('{"reward": 1, "note": "ok"}'), "VerifierOutputParseError", 'reward.json has "note"'],
        broken: [`${json("{")}; ${reward(1)}`, "VerifierOutputParseError", "reward.json is not valid JSON"],
        link: [
          "echo 1 >/tmp/one; ln -s /tmp/one /logs/verifier/reward.txt",
          "VerifierOutputParseError",
          "not a plain file",
        ],
      };
      for (const [task, [script]] of Object.entries(cases)) p.task(task, { test: `echo last words; ${script}` });
      const { trials, job } = await p.run(flags);
      for (const [task, [, type, message]] of Object.entries(cases)) {
        const trial = byTask(trials)[task];
        expect(trial).toMatchObject({
          outcome: "forfeit",
          reward_valid: false,
          failure_cause: "verifier_failed",
          verifier_result: null,
          exception_info: { exception_type: type },
        });
        expect(trial.exception_info.exception_message).toContain(message);
        expect(trial.read("exception.txt")).toContain("last words");
      }
      expect(job.scores[0]).toMatchObject({ value: 0, n_forfeit: 7, n_void: 0 });
    });

    test("reward.json decides, with a warning, and the script's exit status is only recorded", async () => {
      using p = project();
      p.task("t", { test: `${json('{"reward": 0, "style": 1.0}')}; ${reward(1)}; exit 1` });
      const { trial, job, stderr } = await p.run(flags);
      expect(trial).toMatchObject({
        outcome: "graded",
        exception_info: null,
        verifier_result: { rewards: { reward: 0, style: 1 }, exit_code: 1 },
      });
      expect(stderr).toContain("reward.json decides");
      expect(job.stats.evals.oracle__tasks).toMatchObject({
        metrics: [{ reward: 0, style: 1 }],
        reward_stats: { reward: { 0: [trial.trial_name] }, style: { "1.0": [trial.trial_name] } },
      });
    });

    test("what the agent plants in /tests and /logs/verifier is gone before grading", async () => {
      using p = project();
      const solve = `${reward(1)}; ${json('{"reward": 1}')}; mkdir -p /tests; echo >/tests/conftest.py`;
      p.task("writes-zero", { solve, test: rewardIf("[ -e /tests/conftest.py ]") });
      p.task("writes-nothing", { solve, test: "true" });
      p.task("relinks", {
        solve: "mkdir /tmp/x; echo 1 >/tmp/x/reward.txt; rm -r /logs/verifier; ln -s /tmp/x /logs/verifier",
        test: "true",
      });
      const trials = byTask((await p.run(flags)).trials);
      expect(trials["writes-zero"].verifier_result.rewards).toEqual({ reward: 0 });
      for (const task of ["writes-nothing", "relinks"])
        expect(trials[task].exception_info.exception_type).toBe("RewardFileNotFoundError");
    });

    test("an agent that crashes or kills every process is graded; one that wrecks its sandbox forfeits", async () => {
      using p = project();
      p.task("crashes", { solve: "touch /app/done; echo oops; exit 7", test: rewardIf("[ -e /app/done ]") });
      p.task("kills", { solve: "touch /app/done; kill -9 -1", test: rewardIf("[ -e /app/done ]") });
      p.task("wrecks", { solve: "rm -f /bin/sh /usr/bin/sh /usr/bin/dash; kill -9 -1" });
      const { crashes, kills, wrecks } = byTask((await p.run(flags)).trials);
      expect(crashes).toMatchObject({
        outcome: "graded",
        verifier_result: { rewards: { reward: 1 } },
        exception_info: { exception_type: "NonZeroAgentExitCodeError" },
      });
      expect(crashes.read("agent/exit-code.txt")).toBe("7");
      expect(kills.verifier_result.rewards).toEqual({ reward: 1 });
      expect(wrecks).toMatchObject({ outcome: "forfeit", earlier_attempts: [] });
    });

    test("an agent sees neither the tests nor the verifier's variables, and the verifier not the agent's", async () => {
      using p = project({ FROM_HOST: "host" });
      p.task("t", {
        toml: '[verifier.env]\nGRADER = "${FROM_HOST}"\nLEVEL = "${UNSET:-strict}"\n[solution.env]\nSOLVER = "s"',
        environment: '[environment.env]\nBOTH = "task"\nOVER = "task"',
        solve: 'ls /tests; echo "$GRADER|$BOTH|$OVER|$SOLVER|$FROM_HOST"',
        test: `echo "$GRADER|$LEVEL|$BOTH|$OVER|$SOLVER|$MORE"; ${reward(1)}`,
      });
      const args = [...flags, "--ae", "OVER=agent", "--ve", "MORE=run"];
      expect(await p.run(args)).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(/FROM_HOST.*Add -y/s) });
      const { trial } = await p.run([...args, "-y"]);
      expect(trial.read("agent/oracle.txt")).toMatch(/No such file.*\n\|task\|agent\|s\|\n$/);
      expect(trial.read("verifier/test-stdout.txt")).toBe("host|strict|task|task||run\n");
    });

    test("what an agent prints about its provider is no evidence, and cannot void its failure", async () => {
      using p = project();
      p.task("t", {
        solve: "echo 'Usage limit reached. API Error: 429 rate_limit_error, 401 Unauthorized'",
        test: reward(0),
      });
      expect((await p.run(flags)).trial).toMatchObject({
        outcome: "graded",
        exception_info: null,
        earlier_attempts: [],
      });
    });

    test("nothing that is printed counts as a reward", async () => {
      using p = project();
      const [number, table] = ["echo 1", `echo '{"reward": 1}'`];
      p.task("number", { solve: number, test: number });
      p.task("table", { solve: table, test: table });
      p.task("zero", { test: `${reward(0)}; ${table}` });
      const { trials } = await p.run(flags);
      expect(trials.map(({ verifier_result }) => verifier_result?.rewards.reward)).toEqual([undefined, undefined, 0]);
    });

    test("tests can read their own output back", async () => {
      using p = project();
      p.task("t", { test: `echo PASSED; ${rewardIf("grep -q PASSED /logs/verifier/test-stdout.txt")}` });
      const { trial } = await p.run(flags);
      expect([trial.verifier_result.rewards.reward, trial.read("verifier/test-stdout.txt")]).toEqual([1, "PASSED\n"]);
    });
  });
}
