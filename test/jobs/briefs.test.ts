import { appendFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BRIEFS_FILE, TRIALS_WORTH_BRIEFS, trialBriefs } from "../../plugin-sdk/src/kits/jobs/index.ts";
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
