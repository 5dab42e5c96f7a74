import { expect, test } from "vitest";
import { project } from "../support/project.ts";
import { many, simulate } from "../support/simulated-job.ts";

const scoreOf = (job, metric = "mean", dimension = "reward") =>
  job.scores.find((score) => score.metric === metric && score.dimension === dimension);
const runJob = async (p, scripts, config) => (await p.library()).run(simulate(p, scripts, config)).result;

test("trials that never got an image are left out, and the score with them as 0 stands beside it", async () => {
  using p = project();
  simulate(p, {
    ...many(4, "pass", { reward: 1 }),
    ...many(3, "fail", { reward: 0 }),
    ...many(3, "void", { image: "missing" }),
  });
  const { job, trials, stdout, exitCode } = await p.run();
  expect(scoreOf(job)).toMatchObject({
    value: 4 / 7,
    value_with_voids_as_zero: 0.4,
    n_tasks: 7,
    n_graded: 7,
    n_forfeit: 0,
    n_void: 3,
  });
  expect(job.stats.evals.simulated__tasks).toMatchObject({ n_trials: 7, n_errors: 3, metrics: [{ mean: 4 / 7 }] });
  expect(trials.at(-1)).toMatchObject({
    outcome: "void",
    failure_cause: "sandbox_failed",
    reward_valid: false,
    verifier_result: null,
    earlier_attempts: [],
  });
  expect(stdout).toMatch(/0\.571.*0\.400.*7 of 10 trials.*Void trials are left out/s);
  expect([exitCode, (await p.run(["--strict"])).exitCode]).toEqual([0, 3]);
});

test("a group with nothing to count has no score, and says so", async () => {
  using p = project();
  simulate(p, many(2, "void", { image: "missing" }));
  const { job, stdout, exitCode } = await p.run();
  expect(job.scores).toMatchObject([{ value: null, ci95: null, n_tasks: 0, n_void: 2 }]);
  expect([exitCode, stdout]).toEqual([3, expect.stringContaining("has no score")]);
});

test.each([
  ["fair", 1 / 2],
  ["zero", 1 / 3],
  ["exclude", 1],
])("--unscored %s counts a pass, a forfeit and a void as %f", async (unscored, value) => {
  using p = project();
  const job = await runJob(p, { a: { reward: 1 }, b: { reward: "none" }, c: { image: "missing" } }, { unscored });
  expect(job).toMatchObject({ unscored, scores: [{ value, n_graded: 1, n_forfeit: 1, n_void: 1 }] });
});

test("tasks weigh the same whatever their number of counted attempts, and pass@k says how many had k", async () => {
  using p = project();
  const scripts = { five: { reward: [1, 0, 0, 0, 0] }, one: { reward: 1, agent: ["ok", "bug"] } };
  const job = await runJob(p, scripts, {
    n_attempts: 5,
    metrics: [{ type: "mean" }, { type: "sum" }, { type: "min" }, { type: "max" }],
  });
  expect(scoreOf(job)).toMatchObject({ value: 0.6, n_tasks: 2, n_graded: 6, n_void: 4 });
  expect(scoreOf(job).stderr).toBeCloseTo(0.4);
  expect(scoreOf(job, "pass@5")).toMatchObject({ value: 1, n_tasks: 1 });
  expect(job.stats.evals.simulated__tasks.metrics).toEqual([{ mean: 0.6 }, { sum: 2 }, { min: 0 }, { max: 1 }]);
  expect(job.stats.evals.simulated__tasks.pass_at_k).toEqual({});
});

test("a dimension that a task lacks is not 0, and a forfeit counts in each that its task has", async () => {
  using p = project();
  const job = await runJob(
    p,
    {
      both: { reward: [{ tests: 1, style: 0.5 }, "none"] },
      plain: { reward: [{ tests: 1 }, "none"] },
      unknown: { reward: "none", toml: "[verifier]\nforfeit_reward = { style = -1 }" },
    },
    { n_attempts: 2 },
  );
  expect(scoreOf(job, "mean", "tests")).toMatchObject({ value: 1 / 3, n_tasks: 3, n_graded: 2, n_forfeit: 4 });
  expect(scoreOf(job, "mean", "style")).toMatchObject({ value: (0.25 - 1) / 2, n_tasks: 2, n_graded: 1, n_forfeit: 3 });
  expect(scoreOf(job, "mean", "reward")).toBeUndefined();
});

test("the order in which trials finish changes no figure, and the folder gives the same summary", async () => {
  const rewards = [0.1, 0.7, 1e-9, 0.3, 0.123456789, 0.9, 0.2];
  const scores = [];
  for (const delay of [(n) => n * 15, (n) => (7 - n) * 15]) {
    using p = project();
    const scripts = Object.fromEntries(
      rewards.map((reward, n) => [`t${n}`, { reward: [reward, 1 - reward / 3], work_ms: delay(n) }]),
    );
    const job = await runJob(p, scripts, { n_attempts: 2, n_concurrent_trials: 14 });
    const read = await (await p.library()).readJob("jobs/job");
    expect([read.result.scores, read.result.stats]).toEqual([job.scores, job.stats]);
    scores.push(job.scores);
  }
  expect(scores[0]).toEqual(scores[1]);
});

test("agent entries that differ in any option are different groups", async () => {
  using p = project();
  const agent = (kwargs) => ({ name: "simulated", model_name: "acme/big/one", kwargs });
  const job = await runJob(
    p,
    { a: {} },
    { agents: [agent({ effort: "low" }), agent({ effort: "high" }), agent({ effort: "low" })] },
  );
  expect(job.scores.filter(({ metric }) => metric === "mean")).toMatchObject([
    { group: "simulated__big/one__tasks", model: "acme/big/one", options: { effort: "low" }, n_graded: 2 },
    { group: "simulated#2__big/one__tasks", options: { effort: "high" }, n_graded: 1 },
  ]);
  expect(p.trials()[0].agent_info.model_info).toEqual({ name: "big/one", provider: "acme" });
});

test("with verification off, trials are finished but have no score", async () => {
  using p = project();
  simulate(p, { a: {} });
  const { job, trial, exitCode } = await p.run(["--disable-verification"]);
  expect([exitCode, job.scores, trial.outcome, trial.verifier]).toEqual([0, [], "ungraded", null]);
});

test("spend includes replaced attempts, and says when a price is unknown", async () => {
  using p = project();
  const { stats } = await runJob(p, { a: { usage: "priced", agent: ["outage", "ok"] }, b: { usage: "unpriced" } });
  expect(stats).toMatchObject({
    n_input_tokens: 300,
    n_cache_tokens: 120,
    cost_usd: 1,
    cost_is_partial: true,
    n_retries: 1,
  });
  expect(p.trials()[1].agent_result.cost_usd).toBeNull();
});

test.each([
  [["priced", "priced"], 1, false, "$1.0000."],
  [["priced", "unpriced"], 0.5, true, "$0.5000 and some unpriced calls."],
  [["unpriced", "unpriced"], null, true, "an unknown cost."],
])(
  "a job whose trials are %j costs %j, and prints how sure that is",
  async ([a, b], cost_usd, cost_is_partial, words) => {
    using p = project();
    simulate(p, { a: { usage: a }, b: { usage: b } });
    const { job, stdout } = await p.run();
    expect(job.stats).toMatchObject({ cost_usd, cost_is_partial });
    expect(stdout).toContain(`200 in (80 cached) and 20 out, for ${words}`);
  },
);

test("a hook that changes one trial's result changes no score", async () => {
  using p = project();
  const onTrialEnd = ({ task_name, verifier_result }) => {
    if (task_name === "t000") verifier_result.rewards.reward = 0;
  };
  const config = simulate(p, many(4, "t", { reward: 1 }), { n_concurrent_trials: 1 });
  expect(scoreOf(await (await p.library()).run(config, { hooks: { onTrialEnd } }).result).value).toBe(1);
});

test("a metric that works in place is given each trial's rewards apart", async () => {
  using p = project();
  p.write({
    "percent.mjs": `const computeGroup = async (trials) => {
      for (const trial of trials) trial.reward *= 100;
      return [{ metric: "percent", value: trials[0].reward }];
    };
    export default { metrics: { percent: { create: () => ({ computeGroup }) } } };`,
  });
  const job = await runJob(p, many(3, "t", { reward: 1 }), { metrics: [{ type: "./percent.mjs" }] });
  expect(scoreOf(job, "percent", "*").value).toBe(100);
});
