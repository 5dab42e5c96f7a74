import { appendFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BRIEFS_FILE, keepBrief, TRIALS_WORTH_BRIEFS, trialBriefs } from "../../plugin-sdk/src/kits/jobs/index.ts";
import { project } from "../support/project.ts";
import { many, simulate } from "../support/simulated-job.ts";

test("a large job's cache of briefs is used, and gives way to the trials' own files", async () => {
  using p = project();
  const harbor = await p.library();
  const config = simulate(p, many(1, "t", {}), { n_attempts: TRIALS_WORTH_BRIEFS, job_name: "job" });
  const { scores } = await harbor.run(config).result;
  const dir = p.path("jobs/job");
  expect((await harbor.readJob(dir)).result.scores).toEqual(scores);

  const [[edited], [removed], [cached]] = trialBriefs(dir);
  const rewrite = (path, from, to) => writeFileSync(path, readFileSync(path, "utf8").replace(from, to));
  rewrite(join(dir, edited, "result.json"), '"reward": 1.0', '"reward": 0.0');
  rmSync(join(dir, removed, "result.json"));
  rewrite(join(dir, BRIEFS_FILE), new RegExp(`(?<=\\["${cached}".*"warnings":)\\[\\]`), '["From the cache."]');
  appendFileSync(join(dir, BRIEFS_FILE), '\n["cut sh');

  const briefs = new Map(trialBriefs(dir));
  expect(briefs.size).toBe(TRIALS_WORTH_BRIEFS);
  expect(briefs.get(cached).warnings).toEqual(["From the cache."]);
  expect(briefs.get(edited).verifier_result.rewards).toEqual({ reward: 0 });
  expect(briefs.get(removed)).toBeUndefined();
  const resumed = await (await harbor.planResume(dir)).run().result;
  expect([resumed.n_outcomes.graded, resumed.scores[0].value]).toEqual([TRIALS_WORTH_BRIEFS, 0.999]);
});

/** A job with too few trials to keep a cache by itself. */
async function smallJob(p) {
  await (await p.library()).run(simulate(p, many(2, "t", { usage: "priced" }))).result;
  return { dir: p.path("jobs/job"), trials: p.trials() };
}

test("a cache that cannot be read is passed over", async () => {
  using p = project();
  const { dir } = await smallJob(p);
  mkdirSync(join(dir, BRIEFS_FILE));
  expect((await (await p.library()).readJob(dir)).result.n_outcomes.graded).toBe(2);
});

test("a stale cache is read no further ahead than a fresh one, so that a server can pause in it", async () => {
  using p = project();
  const { dir, trials } = await smallJob(p);
  // Only a reader that answers each line as it comes keeps this order.
  const names = trials.map(({ trial_name }) => trial_name).reverse();
  appendFileSync(join(dir, BRIEFS_FILE), names.map((name) => JSON.stringify([name, "another copy", {}])).join("\n"));
  expect([...trialBriefs(dir)].map(([, brief]) => brief.trial_name)).toEqual(names);
});

test("the cache holds what was spent, but no tokens and no text of an exception", async () => {
  using p = project();
  const {
    dir,
    trials: [trial],
  } = await smallJob(p);
  const agent_result = { ...trial.agent_result, rollout_details: ["bulky"], metadata: { note: "bulky" } };
  const exception_info = {
    exception_type: "Late",
    exception_message: "bulky",
    exception_traceback: "bulky",
    occurred_at: "",
  };
  const step_results = [{ step_name: "a", agent_result, exception_info }];
  keepBrief(dir, trial.trial_name, {
    ...trial,
    agent_result,
    verifier_usage: agent_result,
    exception_info,
    step_results,
  });
  expect(readFileSync(join(dir, BRIEFS_FILE), "utf8")).not.toContain("bulky");
  const spent = { agent_result: { cost_usd: trial.agent_result.cost_usd } };
  const [[, brief]] = trialBriefs(dir);
  expect(brief).toMatchObject({ ...spent, step_results: [spent], exception_info: { exception_type: "Late" } });
});
