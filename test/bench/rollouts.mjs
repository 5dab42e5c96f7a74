// A rollout from a process that stays warm, against a `harbor trial start` for each. The task is trivial, so that
// the figures are Harbor's own cost.
import { once } from "node:events";
import { join } from "node:path";
import { execa } from "execa";
import { inScratch, median, root, seconds } from "../support/bench.mjs";

const ROUNDS = 15;
const token = "a-token-for-the-benchmark";
const config = { environment: { type: "native", kwargs: { rootfs: "host" } } };

function expectSolved(rewards) {
  if (rewards.join() !== "1") throw new Error(`The trial gave [${rewards}], not a reward of 1.`);
}

export default () =>
  inScratch(async ({ dir, env, write, harbor }) => {
    write({
      "trial.json": JSON.stringify(config),
      "task/task.toml": '[environment]\ndocker_image = "unused"\nnetwork_mode = "no-network"\n',
      "task/instruction.md": "Do nothing.\n",
      "task/solution/solve.sh": "#!/bin/sh\n",
      "task/tests/test.sh": "#!/bin/sh\necho 1 >/logs/verifier/reward.txt\n",
    });
    const { createHarbor, openRollouts } = await import(join(root, "dist/library.js"));
    const rollouts = openRollouts(createHarbor({ cwd: dir, env: { ...process.env, ...env } }), { config });
    const serve = [join(root, "bin/harbor.js"), "serve", "-c", "trial.json", "--port", "0"];
    const server = execa(process.execPath, serve, {
      cwd: dir,
      env: { ...env, HARBOR_SERVE_TOKEN: token },
      reject: false,
    });
    try {
      const [url] = /http:\S+/.exec(await once(server.stdout, "data"));
      async function library(changes) {
        const rewards = [];
        for await (const { reward } of rollouts.group({ task: "task", config: changes })) rewards.push(reward);
        expectSolved(rewards);
      }
      const ways = {
        async cold() {
          const { stdout } = await harbor(["trial", "start", "-c", "trial.json", "-p", "task", "--json"]);
          expectSolved([JSON.parse(stdout).verifier_result?.rewards.reward]);
        },
        "a warm rollout from the library": () => library({}),
        async "a warm rollout over HTTP"() {
          const body = JSON.stringify({ config: { task: { path: "task" } } });
          const headers = { authorization: `Bearer ${token}` };
          const lines = (await (await fetch(`${url}/v1/groups`, { method: "POST", headers, body })).text()).trim();
          expectSolved(lines.split("\n").flatMap((line) => JSON.parse(line).rollout?.reward ?? []));
        },
        "the first rollout under a new config": (round) => library({ timeout_multiplier: 2 + round }),
      };
      // In turns, so that a change in the machine's load falls on all. The first round warms up.
      const rounds = [];
      for (let round = 0; round <= ROUNDS; round++) {
        const times = {};
        for (const [name, run] of Object.entries(ways)) times[name] = await seconds(() => run(round));
        if (round > 0) rounds.push(times);
      }
      return Object.keys(ways).map((name) =>
        name === "cold"
          ? { name: "a cold `harbor trial start`", value: median(rounds.map(({ cold }) => cold)), unit: "s" }
          : {
              name: `${name}, against that`,
              value: median(rounds.map((times) => times[name] / times.cold)),
              unit: "×",
            },
      );
    } finally {
      server.kill();
      await Promise.all([server, rollouts.close()]);
    }
  });
