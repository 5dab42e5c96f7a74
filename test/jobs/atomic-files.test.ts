// A kill seldom lands within a write, so this checks the way of writing: a second name for a file keeps its old content.
import { linkSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project } from "../support/project.ts";
import { simulate } from "../support/simulated-job.ts";

test("results and locks are replaced whole, and never written in place", async () => {
  using p = project();
  p.write({ old: "old" });
  function onAgentStart({ trialDir }) {
    for (const path of [join(trialDir, "result.json"), p.path("jobs/job/result.json"), p.path("jobs/job/lock.json")]) {
      rmSync(path, { force: true });
      linkSync(p.path("old"), path);
    }
  }
  const { id } = await (await p.library()).run(simulate(p, { t: {} }), { hooks: { onAgentStart } }).result;
  expect(readFileSync(p.path("old"), "utf8")).toBe("old");
  expect([p.trials()[0].outcome, p.json("jobs/job/result.json").id, p.json("jobs/job/lock.json").job_id]).toEqual([
    "graded",
    id,
    id,
  ]);
});
