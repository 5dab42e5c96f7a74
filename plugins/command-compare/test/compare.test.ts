import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import { runCommand } from "../../../plugin-sdk/src/testing/index.ts";
import { hasShared } from "../../../test/support/needs.ts";
import { project } from "../../../test/support/project.ts";
import { answered, called, said, trajectoryOf, writeJob } from "../../../test/support/saved-job.mjs";
import { many, simulate } from "../../../test/support/simulated-job.ts";
import { upstreamJob } from "../../../test/support/upstream-job.ts";
import plugin from "../src/index.ts";

/** Each reward is a task's, or a list is its attempts'. */
const tasks = (rewards, more = {}) =>
  rewards.flatMap((each, index) => [each].flat().map((reward) => ({ task: `t${index}`, reward, ...more })));

async function compare(p, args, flags = {}) {
  const { status, reports } = await runCommand({
    command: plugin.commands.compare,
    args,
    flags,
    harbor: await p.library(),
  });
  return { status, ...reports[0].value, ...reports[0].value.pairs[0], text: reports[0].text };
}

function twoJobs(a, b) {
  const p = project();
  writeJob(p.path("a"), a);
  writeJob(p.path("b"), b);
  return p;
}

test("jobs that were really run are paired by task, without those that changed", async () => {
  using p = project();
  const config = simulate(p, { ...many(3, "same", {}), edited: {}, retitled: {}, dropped: {} });
  const harbor = await p.library();
  await harbor.run({ ...config, job_name: "a" }).result;
  p.write({ "tasks/edited/instruction.md": "Now do this.", "tasks/retitled/README.md": "Notes." });
  const datasets = [{ path: "tasks", exclude_task_names: ["dropped"] }];
  await harbor.run({
    ...config,
    job_name: "b",
    datasets,
    timeout_multiplier: 2,
    retry: { ...config.retry, max_retries: 0 },
  }).result;

  const { stdout, stderr, exitCode } = await p.harbor(["compare", "jobs/a", "jobs/b", "--json"]);
  expect(exitCode, stderr).toBe(0);
  const [pair] = JSON.parse(stdout).pairs;
  expect(pair).toMatchObject({ a: "a", b: "b", difference: 0, n_tasks: 3, verdict: "cannot_tell" });
  expect(pair.ci95[0]).toBeLessThan(-0.5);
  expect(pair.set_aside).toEqual([
    { task: "dropped", reason: "only_in_a" },
    { task: "edited", reason: "content_differs", detail: "what the agent sees changed" },
    { task: "retitled", reason: "content_differs", detail: "neither agent nor verifier is affected" },
  ]);
  expect(pair.lock_differences).toEqual([
    { field: "timeout_multiplier", a: "1", b: "2" },
    { field: "retry.max_retries", a: "2", b: "0" },
  ]);
  expect((await compare(p, ["jobs/a", "jobs/b"], { allowPatches: true })).n_tasks).toBe(4);
});

test("the difference is B minus A, with attempts averaged within each task first", async () => {
  using p = twoJobs(tasks([[0, 0, 0, 1], 1, 0.5, 1]), tasks([1, [0, 1], 0.5, 1]));
  expect(await compare(p, ["a", "b"])).toMatchObject({
    difference: (0.75 - 0.5) / 4,
    won: [{ task: "t0", a: 0.25, b: 1 }],
    lost: [{ task: "t1", a: 1, b: 0.5 }],
    n_tied: 2,
  });
});

test("a forfeit counts as the task's minimum, and a void is left out and stated", async () => {
  using p = twoJobs(tasks([1, 1, 1, [1, "void"]]), [
    ...tasks(["forfeit", "void", [1, "void"], 1], { forfeit_reward: 0.25 }),
  ]);
  const fair = await compare(p, ["a", "b"]);
  expect(fair).toMatchObject({
    n_tasks: 3,
    difference: -0.75 / 3,
    difference_with_voids_as_zero: (-0.75 - 1 - 0.5 + 0.5) / 4,
    set_aside: [{ task: "t1", reason: "not_counted_in_b" }],
    outcomes_b: { n_graded: 2, n_forfeit: 1, n_void: 2 },
  });
  expect(await compare(p, ["a", "b"], { unscored: "zero" })).toMatchObject({ n_tasks: 4, difference: -0.5 });
  expect(await compare(p, ["a", "b"], { unscored: "exclude" })).toMatchObject({ n_tasks: 2, difference: 0 });
});

test("a clear lead is named, and a thin one gets the size of a job that could tell", async () => {
  using p = twoJobs(tasks(Array(8).fill([0, 0])), tasks(Array(8).fill([1, 1])));
  expect(await compare(p, ["b", "a"])).toMatchObject({ verdict: "a_better", difference: -1, needed: null });
  writeJob(p.path("c"), tasks([[1, 1], [1, 1], ...Array(6).fill([0, 0])]));
  const { verdict, needed, text } = await compare(p, ["a", "c"]);
  expect([verdict, needed.difference]).toEqual(["cannot_tell", 0.25]);
  expect(needed.n_trials / needed.n_tasks).toBeCloseTo(4, 0);
  expect(text).toMatch(new RegExp(`cannot tell .* about ${needed.n_trials} trials`));
});

test("many attempts at few tasks do not make a verdict", async () => {
  using p = twoJobs(tasks([Array(30).fill(0), Array(30).fill(0)]), tasks([Array(30).fill(1), Array(30).fill(1)]));
  expect(await compare(p, ["a", "b"])).toMatchObject({ difference: 1, verdict: "cannot_tell" });
});

test("the agents within one job are compared, with a correction for the number of pairs", async () => {
  using p = project();
  const agent = (name, reward) => tasks(Array(6).fill(reward), { agent: name, model: "acme/m:7b" });
  writeJob(p.path("job"), [...agent("x", 0), ...agent("y", 1), ...agent("z", 0)]);
  const all = await compare(p, ["job"]);
  expect(all.pairs.map(({ a, b, verdict }) => `${a[0]}${b[0]} ${verdict}`)).toEqual([
    "xy cannot_tell",
    "xz cannot_tell",
    "yz cannot_tell",
  ]);
  expect([all.correction, all.p_adjusted / all.p_value]).toEqual(["holm", 3]);
  expect((await compare(p, ["job"], { baseline: true })).pairs).toHaveLength(2);
  expect(await compare(p, ["job:z", "job:y__m:7b"])).toMatchObject({ verdict: "b_better", correction: null });
  await expect(compare(p, ["job:x", "job:w"])).rejects.toMatchObject({ code: "GROUP_NOT_FOUND" });
  await expect(compare(p, ["job:x"])).rejects.toMatchObject({ code: "NOTHING_TO_COMPARE" });
  await expect(compare(p, ["job", "nowhere"])).rejects.toMatchObject({ code: "JOB_NOT_FOUND" });
});

test("a dimension is compared only on the tasks that have it", async () => {
  const [both, one] = [{ tests: 1, speed: 0.5 }, { tests: 1 }];
  using p = twoJobs(
    tasks([both, [one, "forfeit"]]),
    tasks(["forfeit", [one, "forfeit"]]).concat({ task: "t9", reward: both }),
  );
  await expect(compare(p, ["a", "b"])).rejects.toMatchObject({ hint: expect.stringContaining("speed, tests") });
  await expect(compare(p, ["a", "b"], { dimension: "sped" })).rejects.toThrow('Did you mean "speed"?');
  expect(await compare(p, ["a", "b"], { dimension: "speed" })).toMatchObject({ n_tasks: 1, difference: -0.5 });
});

test("a few rewards outside 0 to 1 get no interval until their range is given", async () => {
  using p = twoJobs(tasks([50, 60]), tasks([50.5, 60.5]));
  expect(await compare(p, ["a", "b"])).toMatchObject({ difference: 0.5, ci95: null, verdict: "cannot_tell" });
  expect((await compare(p, ["a", "b"], { range: [0, 100] })).ci95[0]).toBeLessThan(-50);
  await expect(compare(p, ["a", "b"], { range: [0, 10] })).rejects.toMatchObject({ code: "RANGE_TOO_NARROW" });
});

test("with no task in common there is no difference, rather than one of 0", async () => {
  using p = twoJobs(tasks([1]), tasks([0], { version: 2 }));
  expect(await compare(p, ["a", "b"])).toMatchObject({ status: 3, n_tasks: 0, difference: null, ci95: null });
});

test("for one model under two harnesses, the gap is traced to causes, tokens, steps, tools and context", async () => {
  const harness = (agent, n_input_tokens, steps) => ({
    agent,
    agent_result: { n_input_tokens },
    trajectory: trajectoryOf([said("Go."), answered("Before.", { is_copied_context: true }), ...steps]),
  });
  const x = harness("x", 100, [called("exec_command", {}, "", { metrics: { prompt_tokens: 70 } })]);
  const y = harness("y", 300, [called("Bash", {}, "", { metrics: { prompt_tokens: 90 } }), called("Edit", {}, "")]);
  using p = twoJobs(
    [...tasks([0, 0], { ...x, failure: "timeout" }), { ...x, task: "t2", reward: 0.5 }, { ...x, task: "t3" }],
    tasks([1, 1, 1, ["forfeit", 1]], y),
  );
  const { attribution, difference } = await compare(p, ["a", "b"]);
  expect(attribution.failure_causes.map(({ cause, contribution }) => [cause, contribution])).toEqual([
    ["agent_exhausted_budget: AgentTimeoutError", 0.5],
    ["graded_without_error", 0.125],
    ["verifier_failed: VerifierTimeoutError", -0.125],
  ]);
  expect(difference).toBe(0.5);
  expect(Object.fromEntries(attribution.measures.map(({ measure, a, b }) => [measure, [a, b]]))).toMatchObject({
    input_tokens: [100, 300],
    steps: [1, 2],
    peak_context_tokens: [70, 90],
  });
  expect(attribution.measures.map(({ measure }) => measure)).not.toContain("cost_usd");
  expect(attribution.tool_mix).toEqual([
    { kind: "shell", a: 1, b: 0.5 },
    { kind: "edit", a: 0, b: 0.5 },
  ]);
  writeJob(p.path("c"), tasks([1], { model: "acme/other" }));
  expect((await compare(p, ["a", "c"])).attribution).toBeNull();
});

test("a key that was saved among the options is not shown, nor can a name drive the terminal", async () => {
  using p = twoJobs([{ task: "\u001b[2J", name: "t", kwargs: { api_key: "sk-0123456789" } }], [{ task: "t" }]);
  const { text, pairs } = await compare(p, ["a", "b"]);
  expect(text).toContain("agent.kwargs.api_key");
  expect(text + JSON.stringify(pairs)).not.toContain("sk-0123456789");
  expect(text).not.toContain("\u001b");
});

test.skipIf(!hasShared)("upstream's jobs are compared (shared corpus)", async () => {
  using p = project();
  const trial = upstreamJob(p.path("a"), "kaggle-mini-swe-agent");
  upstreamJob(p.path("b"), "kaggle-antigravity");
  const { n_tasks, lock_differences, attribution } = await compare(p, ["a", "b"]);
  expect(n_tasks).toBe(1);
  expect(lock_differences).toContainEqual({ field: "agent_version", a: "2.4.5", b: "template" });
  expect(lock_differences.filter(({ field }) => field.startsWith("retry"))).toEqual([]);
  expect(attribution.measures[0]).toEqual({ measure: "input_tokens", a: 1734, b: 11005, n_tasks: 1 });

  // Upstream files these two under one group.
  cpSync(trial, p.path("a/other"), { recursive: true });
  const result = p.json("a/other/result.json");
  result.config.agent.kwargs = { reasoning_effort: "high" };
  p.write({ "a/other/result.json": result });
  expect((await compare(p, ["a"])).lock_differences).toMatchObject([{ field: "agent.kwargs.reasoning_effort" }]);
});
