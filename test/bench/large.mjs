// How the commands grow with one large thing: a task, a trajectory, a suite of criteria, a leaderboard.
import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { growth, ON_HOST, taskFiles } from "../support/bench.mjs";
import { called, said, trajectoryOf, writeJob } from "../support/saved-job.mjs";
import { startViewer } from "../support/viewer.mjs";

const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));

async function manyFiles({ write, command }, count) {
  const folders = ["environment", "tests", "solution"];
  const files = times(count, (n) => [`${folders[n % 3]}/data/${n % 100}/${n}.txt`, `Line ${n} of the data.\n`]);
  const Dockerfile = "FROM debian:12\nCOPY data /app/data\n";
  write(taskFiles("tasks", "t", { ...Object.fromEntries(files), "environment/Dockerfile": Dockerfile }));
  const data = ({ files }) => files.filter((path) => path.endsWith(".txt")).length;
  await command("task show, which hashes", ["task", "show", "tasks/t"], data);
  await command("lint", ["lint", "tasks"], ({ n_tasks }) => n_tasks * count);
}

async function largeFile({ write, command }, count) {
  write(taskFiles("tasks", "t", { "environment/data": Buffer.alloc(count << 20, randomBytes(4099)) }));
  const covered = ({ files }) => files.includes("environment/data") && count;
  await command("task show, which hashes", ["task", "show", "tasks/t"], covered, { flat: true });
  await command("lint", ["lint", "tasks"], ({ n_tasks }) => n_tasks * count, { flat: true });
}

async function longTrajectory(scratch, count) {
  const { dir, command, timed, json } = scratch;
  const step = (n) => called("bash", { command: `cat file-${n}` }, "a line of some program's output\n".repeat(n % 60));
  writeJob(join(dir, "jobs/job"), [
    { name: "trial", trajectory: trajectoryOf([said("Read them all."), ...times(count - 1, step)]) },
  ]);
  const id = "jobs/job/trial";
  const file = `${id}/agent/trajectory.json`;
  await command("trajectory validate", ["trajectory", "validate", file], ([{ valid }]) => valid && count);
  await command(
    "trial show",
    ["trial", "show", id, "--trajectory"],
    (shown) => shown.trajectories[0].trajectory.steps.length,
  );
  const calls = () => JSON.stringify(json("out.jsonl")).match(/cat file-\d+/g).length + 1;
  await command("traces export", ["traces", "export", "-p", id, "-o", "out.jsonl"], calls);
  const viewer = await startViewer(scratch, ["jobs"]);
  await timed("the viewer's steps", async () => (await viewer.settled("steps", { id })).total).finally(viewer.stop);
}

async function manyCriteria({ write, command }, count) {
  const criterion = (n) =>
    n % 5 === 0
      ? `[[criterion]]\ntype = "command_output_matches"\ncmd = "cat out-${n}"\nexpected = "${n}"\n`
      : `[[criterion]]\ntype = "file_matches"\npath = "out-${n}"\nexpected = "${n}"\n`;
  write({
    "t/task.toml": '[verifier]\ntype = "rewardkit"\n[environment]\nnetwork_mode = "no-network"\n',
    "t/instruction.md": "Write the files.\n",
    "t/environment/Dockerfile": "FROM debian:12\n",
    "t/solution/solve.sh": `#!/bin/sh\nmkdir -p /app; for n in $(seq 0 ${count}); do echo $n >/app/out-$n; done\n`,
    "t/tests/checks.toml": `[scoring]\naggregation = "weighted-sum"\n${times(count, criterion).join("")}`,
  });
  const passed = ({ verifier_result }) => verifier_result.rewards.reward;
  await command("a trial graded by RewardKit", ["trial", "start", "-p", "t", "-a", "oracle", ...ON_HOST], passed);
}

/** The work is in the pairs of rows, so they stay the same while the tasks grow. */
async function fullBoard({ write, harbor, command, json }, count) {
  write(taskFiles("tasks", "t"));
  await harbor(["leaderboard", "create", "board.json", "tasks"]);
  const { dataset, ...rules } = json("board.json");
  const rows = times(100, (row) => ({
    ...{ id: row.toString(16).padStart(8, "0"), agent: `agent-${row}`, agent_version: "1", model: null, options: {} },
    ...{ job: null, pending_reason: null },
    result: {
      task_scores: times(count, (n) => Number((n * 37 + row * 11) % 101 < row)),
      ...{ n_trials: count, n_forfeit: 0, cost_usd: null, cost_is_partial: false, notes: [] },
    },
  }));
  const tasks = times(count, (n) => ({ ...dataset.tasks[0], name: `bench/t${n}` }));
  write({ "board.json": JSON.stringify({ ...rules, dataset: { ...dataset, tasks }, rows }) });
  await command("a leaderboard of 100 rows", ["leaderboard", "show", "board.json"], (board) => board.dataset.n_tasks);
}

export default async () => [
  ...(await growth(30_000, "files in a task", manyFiles)),
  ...(await growth(500, "MiB in a task's file", largeFile)),
  ...(await growth(50_000, "steps", longTrajectory)),
  ...(await growth(1000, "criteria", manyCriteria)),
  ...(await growth(10_000, "tasks", fullBoard)),
];
