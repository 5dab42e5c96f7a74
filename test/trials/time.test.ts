import { describe, expect, test } from "vitest";
import { IMAGES, root } from "../support/needs.ts";
import { project, reward, rewardIf, SANDBOXES } from "../support/project.ts";

const stoppedGrowing = 'a=$(wc -c </app/beats); sleep 0.5; [ "$a" -gt 0 ] && [ "$a" = "$(wc -c </app/beats)" ]';
const STUBBORN = "trap '' TERM; (while :; do echo >>/app/beats; sleep 0.1; done) & while :; do sleep 1; done";
const SERVER = `perl -MIO::Socket::INET -e '$|=1; $s=IO::Socket::INET->new(LocalAddr=>"127.0.0.1:8000",Listen=>5); open F,">/app/up"; while($c=$s->accept){print "served\\n"; print $c "pong"; close $c}'`;
const CALL = `[ "$(perl -MIO::Socket::INET -e '$c=IO::Socket::INET->new("127.0.0.1:8000") or die; print <$c>')" = pong ]`;
const WAIT = "until [ -e /app/up ]; do sleep 0.05; done";

/** The usual verifier, noting what still runs once it has been cut short. The sandbox's removal would hide that. */
const WATCHFUL = `import plugin from ${JSON.stringify(`${root}plugins/verifier-test-script/src/index.ts`)};
const inner = plugin.verifiers["test-script"].create();
export default { verifiers: { watchful: { create: () => ({ ...inner, verify: (context) => inner.verify(context).finally(async () => {
  context.logs.write("running.json", JSON.stringify(await context.inspection.processes(new AbortController().signal)));
}) }) } } };`;

for (const { name, flags, available } of SANDBOXES) {
  describe.skipIf(!available)(`time limits on ${name}`, () => {
    test("an agent that ignores SIGTERM is dead, child and all, before its work is graded", async () => {
      using p = project();
      p.task("t", {
        image: IMAGES.busybox,
        toml: "[agent]\ntimeout_sec = 2",
        solve: `rm -f $(command -v timeout); ${STUBBORN}`,
        test: rewardIf(stoppedGrowing),
      });
      const { trial, exitCode } = await p.run(flags);
      expect(trial).toMatchObject({
        outcome: "graded",
        reward_valid: true,
        failure_cause: "agent_exhausted_budget",
        verifier_result: { rewards: { reward: 1 } },
        exception_info: { exception_type: "AgentTimeoutError", exception_message: "The agent timed out after 2 s." },
      });
      expect(exitCode).toBe(0);
    });

    test("tests that hang are killed, run once, and forfeit even a reward that they wrote", async () => {
      using p = project();
      p.task("t", {
        toml: "[verifier]\ntimeout_sec = 2",
        test: `${reward(1)}; echo once; echo >/logs/verifier/beats; ${STUBBORN}`,
      });
      p.write({ "watchful.ts": WATCHFUL, "harbor.config.json": { verifier: { import_path: "./watchful.ts" } } });
      const { trial, job } = await p.run(flags);
      expect(trial).toMatchObject({
        outcome: "forfeit",
        verifier_result: null,
        earlier_attempts: [],
        exception_info: {
          exception_type: "VerifierTimeoutError",
          exception_message: "The verifier timed out after 2 s.",
        },
      });
      expect(JSON.parse(trial.read("verifier/running.json"))).toEqual([]);
      expect(trial.read("verifier/test-stdout.txt").match(/once/g)).toHaveLength(1);
      expect(job.scores[0]).toMatchObject({ value: 0, n_forfeit: 1 });
    });

    test("a server that the agent leaves holding its output still answers the tests, after a timeout too", async () => {
      using p = project();
      p.task("exits", { solve: `${SERVER} & ${WAIT}`, test: rewardIf(`${CALL} && ${CALL}`) });
      p.task("hangs", {
        toml: "[agent]\ntimeout_sec = 3",
        solve: `setsid ${SERVER} & ${WAIT}; sleep 600`,
        test: rewardIf(`${CALL} && ${CALL}`),
      });
      const { trials } = await p.run(flags);
      expect(
        trials.map((trial) => [trial.verifier_result?.rewards.reward, trial.exception_info?.exception_type]),
      ).toEqual([
        [1, undefined],
        [1, "AgentTimeoutError"],
      ]);
      expect(trials[0].read("verifier/test-stdout.txt")).not.toContain("served");
    });

    test("a health check gates the agent, and one that never passes voids the trial", async () => {
      using p = project();
      const check = (command) => `[environment.healthcheck]\ncommand = "${command}"\ninterval_sec = 0.05\nretries = 3`;
      p.task("late", {
        environment: check("echo >>/app/n; [ $(wc -l </app/n) = 3 ]"),
        test: rewardIf("[ $(wc -l </app/n) = 3 ]"),
      });
      p.task("never", { environment: check("echo still down; false") });
      const { trials } = await p.run([...flags, "-r", "0"]);
      expect(trials[0].verifier_result.rewards).toEqual({ reward: 1 });
      expect(trials[1]).toMatchObject({
        outcome: "void",
        agent_execution: null,
        exception_info: { exception_type: "HealthcheckError" },
      });
      expect(trials[1].exception_info.exception_message).toContain("still down");
    });
  });
}
