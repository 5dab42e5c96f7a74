import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { project, rewardIf, SANDBOXES } from "../support/project.ts";
import { simulate } from "../support/simulated-job.ts";

async function sweep(user, ...args) {
  const ran = await user.harbor(["sweeps", "run", "--json", "-r", "0", ...args]);
  const summary = JSON.parse(ran.stdout || "{}");
  const tasks = Object.fromEntries((summary.tasks ?? []).map((task) => [task.task_name, task]));
  return { ...ran, summary, tasks };
}

test("sweeps drop solved tasks, take no void for a failure, and resume", async () => {
  using user = project();
  simulate(user, {
    easy: { reward: [0, 1] },
    partial: { reward: 0.5 },
    hung: { reward: "none" },
    late: { image: "missing" },
  });
  const first = await sweep(user, "--max-sweeps", "2");
  expect(first.exitCode, first.stderr).toBe(3);
  expect(first.summary).toMatchObject({ n_solved: 1, n_unsolved: 2, n_unknown: 1, stopped: null });
  expect(first.summary.sweeps).toMatchObject([
    { n_tasks: 4, n_solved: 1, job_dirs: [user.path("jobs/job.sweep-1")] },
    { n_tasks: 3, n_solved: 0 },
  ]);
  expect(first.tasks.late).toMatchObject({ status: "unknown", n_trials: 0, n_void: 4 });
  expect(user.json("jobs/job.sweep-2/result.json").scores[0]).toMatchObject({ dataset: "tasks", n_void: 2 });

  user.write({ mended: "" });
  const before = user.trials("jobs/job.sweep-1").map(({ id }) => id);
  const second = await sweep(user);
  expect(second.exitCode, second.stderr).toBe(0);
  expect(second.summary.sweeps.map(({ n_tasks }) => n_tasks)).toEqual([4, 3, 2]);
  expect(second.tasks).toMatchObject({
    easy: { solved_in: 1, n_trials: 2 },
    late: { solved_in: 2, n_trials: 2, n_void: 2 },
    partial: { status: "unsolved", n_trials: 6 },
  });
  expect(user.trials("jobs/job.sweep-1").map(({ id }) => id)).toEqual(before);
});

test("sweeps stop when their job does, and once all is solved", async () => {
  using user = project();
  simulate(user, { locked: { start: "refused" }, partial: { reward: 0.5 } });
  const stopped = await sweep(user, "--trials-per-task", "9", "-i", "locked", "-n", "1");
  expect([stopped.exitCode, stopped.summary.stopped]).toEqual([3, expect.stringContaining("Bad key")]);
  const solved = await sweep(user, "--job-name", "lax", "-i", "partial", "--min-reward", "0.5");
  expect([solved.exitCode, solved.summary.n_solved]).toEqual([0, 1]);
  const misspelt = await sweep(user, "--job-name", "lax", "-i", "partial", "--dimension", "rewrd");
  expect([misspelt.exitCode, misspelt.stderr]).toEqual([1, expect.stringContaining('Did you mean "reward"?')]);
  expect(readdirSync(user.path("jobs")).sort()).toEqual(["job.sweep-1", "lax.sweep-1"]);
  expect(await sweep(user, "--max-sweeps", "0")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("--max-sweeps"),
  });
});

test.skipIf(!SANDBOXES[0].available)("each task's instruction gets its own hint, or else the general one", async () => {
  using user = project();
  user.write({
    "hints.json": { own: "Try red.", onw: "A slip." },
    "echo.mjs": `export default { agents: { echo: { create: () => ({ version: "1", run: async ({ sandbox, instruction }) =>
      void (await sandbox.exec({ argv: ["sh", "-c", 'echo "$0" >told', instruction] })) }) } } };`,
  });
  user.task("own", { test: rewardIf("grep -q red told && ! grep -q blue told") });
  user.task("plain", { test: rewardIf("grep -q blue told && ! grep -q red told") });
  const hints = ["--hint", "Try blue.", "--hints-file", "hints.json", "--trials-per-task", "1"];
  const { summary, stderr } = await sweep(user, "-p", "tasks", "-a", "echo.mjs", ...SANDBOXES[0].flags, ...hints);
  expect(summary.sweeps, stderr).toMatchObject([{ n_tasks: 2, n_solved: 2 }]);
  expect(stderr).toContain('no task is named "onw"');
});
