// How all that reads finished jobs grows with their trials, and with their number.
import { join } from "node:path";
import { growth, TRIALS } from "../support/bench.mjs";
import { answered, called, said, trajectoryOf, writeJob } from "../support/saved-job.mjs";
import { startViewer } from "../support/viewer.mjs";

const ATTEMPTS = 10;
const flat = { flat: true };
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** Two harnesses of one model, so that `compare` reads every trajectory too. */
function* trialsOf(count) {
  const ids = Array.from({ length: 50 }, (_, id) => id);
  const rollout_details = [
    { prompt_token_ids: [ids], completion_token_ids: [ids], logprobs: [ids.map((id) => -id / 64)] },
  ];
  const trajectory = trajectoryOf([
    said("Count the lines."),
    called("bash", { command: "wc -l" }, "3"),
    answered("Three."),
  ]);
  for (let n = 0; n < count; n++) {
    const task = `task-${Math.floor(n / 2 / ATTEMPTS)}`;
    yield {
      task,
      agent: "ab"[n % 2],
      reward: Number(n % 7 < 4),
      trajectory,
      agent_result: { n_input_tokens: n, rollout_details },
      agent_execution: { started_at: "2027-01-01T12:00:00Z", finished_at: new Date(18e11 + n).toISOString() },
    };
  }
}

async function oneJob(scratch, count) {
  const { dir, command, library, timed } = scratch;
  writeJob(join(dir, "jobs/job"), trialsOf(count));
  const rows = ({ n_rows }) => n_rows;
  for (const file of ["out.csv", "out.jsonl", "out.parquet"])
    await command(`export to ${file}`, ["export", "jobs/job", "-o", file], rows, flat);
  const traces = ["traces", "export", "-p", "jobs/job", "-o", "out.jsonl"];
  await command("export of conversations", traces, rows, flat);
  await command("export of rollouts", [...traces, "-f", "rollouts"], rows, flat);

  await command("compare", ["compare", "jobs/job"], ({ pairs }) => pairs[0].n_tasks * 2 * ATTEMPTS);
  await command("job summary", ["job", "summary", "jobs/job"], ({ n_outcomes }) => n_outcomes.graded);
  const tasksNamed = ({ text }) => new Set(text.match(/task-\d+/g)).size;
  await command("report", ["report", "jobs/job", "-o", "-"], (report) => tasksNamed(report) * 2 * ATTEMPTS);
  await command("dataset health", ["dataset", "health", "jobs/job"], ({ tasks }) => sum(tasks.map((t) => t.n_trials)));
  await library("readJob, and each trial", async (harbor) => {
    let read = 0;
    for (const _ of (await harbor.readJob("jobs/job")).trials()) read++;
    return read;
  });

  const viewer = await startViewer(scratch, ["jobs"]);
  const id = "jobs/job";
  try {
    await timed("the viewer's index", async () => (await viewer.settled("facets", { id })).indexed);
    await timed("the viewer's grid", async () => (await viewer.settled("grid", { id })).total * 2 * ATTEMPTS);
    await timed("the viewer's list", async () => (await viewer.settled("trials", { id })).total);
  } finally {
    await viewer.stop();
  }
}

async function manyJobs(scratch, count) {
  for (let n = 0; n < count; n++) writeJob(join(scratch.dir, `jobs/job-${n}`), trialsOf(4));
  await scratch.command("export", ["export", "jobs", "-o", "out.csv"], ({ n_rows }) => n_rows / 4, flat);
  const viewer = await startViewer(scratch, ["jobs"]);
  const summarised = async () => (await viewer.settled("jobs")).jobs.filter(({ summary }) => summary).length;
  await scratch.timed("the viewer's list, of jobs with no saved scores", summarised).finally(viewer.stop);
}

export default async () => [...(await growth(TRIALS, "trials", oneJob)), ...(await growth(1000, "jobs", manyJobs))];
