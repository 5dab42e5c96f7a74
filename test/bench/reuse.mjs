// How all that makes one job out of others grows with their trials. The sandbox is simulated.
import { growth, root, TRIALS, taskFiles } from "../support/bench.mjs";

const ATTEMPTS = 10;

export default () =>
  growth(TRIALS / 2, "trials", async ({ write, harbor, command }, count) => {
    const simulated = { type: "simulated" };
    for (let n = 0; n < count / ATTEMPTS; n++) {
      const task = (version) =>
        `[task]\nname = "bench/t${n}"\nversion = "${version}"\n[verifier]\ntype = "simulated"\nenvironment_mode = "separate"\n`;
      write(taskFiles("tasks", `t${n}`, { "task.toml": task("1.0.0") }));
      write(taskFiles("later", `t${n}`, { "task.toml": task("1.1.0"), "tests/test.sh": "#!/bin/sh\n" }));
    }
    const config = {
      plugins: [`${root}test/support/simulated.ts`],
      environment: simulated,
      agents: [{ name: "simulated" }],
      n_attempts: ATTEMPTS,
    };
    write({ "harbor.config.json": JSON.stringify(config) });
    await harbor(["job", "plan", "-p", "tasks", "--job-name", "whole"]);
    await Promise.all(
      ["1/2", "2/2"].map((part) => harbor(["job", "resume", "-q", "-p", "jobs/whole", "--shard", part])),
    );

    const finished = ({ stats }) => stats.n_completed_trials - stats.n_errored_trials;
    await command("job merge", ["job", "merge", "jobs/whole"], finished);
    await command("job merge, with nothing new", ["job", "merge", "jobs/whole"], finished);
    await harbor(["leaderboard", "create", "board.json", "tasks"]);
    await command(
      "leaderboard submit",
      ["leaderboard", "submit", "board.json", "jobs/whole"],
      (b) => b.rows[0].n_trials,
    );
    await command("run --diff, reusing all", ["run", "-q", "-p", "tasks", "--diff", "jobs/whole", "-y"], finished);
    await command("job regrade", ["job", "regrade", "-qy", "jobs/whole", "-p", "later"], finished);
  });
