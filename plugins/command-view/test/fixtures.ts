import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect } from "vitest";
import { project } from "../../../test/support/project.ts";
import { simulate } from "../../../test/support/simulated-job.ts";

export const SECRET = "outside-the-folder-4711";
export const MARKUP = '<img src=x onerror="window.ran=1"><script>window.ran=1</script>';
const SVG = '<svg xmlns="http://www.w3.org/2000/svg" onload="window.ran=1"><script>window.ran=1</script></svg>';
/** A GIF that is 48 pixels wide. */
const PICTURE = Buffer.from("R0lGODlhMAAYAIAAACVjyQAAACwAAAAAAQABAAACAkQBADs=", "base64");

export const trajectoryOf = (steps, more = {}) => ({
  agent: { name: "simulated", version: "1" },
  steps: steps.map((step, index) => ({ step_id: index + 1, source: "agent", message: "", ...step })),
  ...more,
});

export const callStep = (name, input, result, more = {}) => ({
  tool_calls: [{ tool_call_id: "c", function_name: name, arguments: input }],
  observation: { results: [{ source_call_id: "c", ...result }] },
  ...more,
});

const image = (path) => ({ type: "image", source: { media_type: "image/gif", path } });

/** All that a trajectory can hold, and what a sandbox could leave to be run or followed. */
function writeRichTrial(p, dir) {
  const at = (path) => relative(p.dir, join(dir, path));
  const helper = trajectoryOf([{ message: "The helper found three files." }], { trajectory_id: "helper" });
  const first = [
    { source: "user", message: `${MARKUP} [a link](javascript:window.ran=1) ![a pixel](/api/pixel)` },
    callStep(
      "screenshot",
      { window: "main", scale: 2 },
      { content: [image("images/a.gif"), image("../../../../outside.gif")] },
      { reasoning_content: "A picture will tell.", metrics: { prompt_tokens: 1200 } },
    ),
    callStep("task", { prompt: "Count." }, { subagent_trajectory_ref: [{ trajectory_id: "helper" }] }),
    callStep("bash", { command: "cat log" }, { content: `${"line\n".repeat(2000)}the very end` }),
  ];
  const compaction = { context_management: { type: "compaction", boundary: "replace" } };
  const second = [
    { source: "system", message: "A summary.", extra: compaction },
    { message: "Finished in the **second** file.", metrics: { prompt_tokens: 300 } },
  ];
  p.write({
    [at("agent/trajectory.json")]: trajectoryOf(first, {
      subagent_trajectories: [helper],
      continued_trajectory_ref: "next.json",
    }),
    [at("agent/next.json")]: trajectoryOf(second),
    [at("agent/images/a.gif")]: PICTURE,
    [at("artifacts/page.html")]: MARKUP,
    [at("artifacts/drawing.svg")]: SVG,
    [at("artifacts/disguised.png")]: SVG,
    [at("verifier/test-stdout.txt")]: `\x1b[31m${MARKUP}\x1b[0m`,
    "outside.gif": PICTURE,
    "private/key.txt": SECRET,
    "jobs/notes.txt": SECRET,
  });
  symlinkSync(p.path("private/key.txt"), join(dir, "artifacts/link.txt"));
  symlinkSync(p.path("private"), join(dir, "artifacts/linked"));
  const result = JSON.parse(readFileSync(join(dir, "result.json"), "utf8"));
  writeFileSync(
    join(dir, "result.json"),
    JSON.stringify({
      ...result,
      tamper_flags: [{ kind: "test_hook", detail: "conftest.py was added." }],
      network_refusals: { "files.example.com:443": 3 },
    }),
  );
}

/** A job with a trial of each outcome, two at each task. */
export async function mixedJob() {
  const p = project();
  const scripts = {
    solved: { difficulty: "easy", usage: "priced" },
    half: { difficulty: "easy", reward: [0.5, 0.999] },
    failed: { difficulty: "hard", reward: 0, agent: "crash" },
    "no-reward": { difficulty: "hard", reward: "none" },
    "no-image": { difficulty: "hard", image: "missing" },
    flaky: { difficulty: "easy", agent: ["outage", "works"] },
    rich: { difficulty: "easy" },
  };
  simulate(p, scripts, { n_attempts: 2, n_concurrent_trials: 1 });
  const ran = await p.harbor(["run"]);
  const trials = p.trials();
  expect(trials, ran.stderr).toHaveLength(14);
  const trialOf = (task) =>
    trials.find((trial) => trial.task_name === task && (task !== "flaky" || trial.earlier_attempts.length > 0));
  mkdirSync(join(trialOf("rich").dir, "artifacts"), { recursive: true });
  writeRichTrial(p, trialOf("rich").dir);
  return { ...p, trialOf, idOf: (task) => `jobs/job/${trialOf(task).trial_name}` };
}
