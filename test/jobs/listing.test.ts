// Trajectories are most of a job's bytes, so whatever lists its trials must leave them shut.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { project } from "../support/project.ts";
import { said, trajectoryOf } from "../support/saved-job.mjs";
import { simulate } from "../support/simulated-job.ts";
import { startViewer } from "../support/viewer.mjs";

/** Notes in `opened` each file that the process reads. */
const SPY = `const fs = require("node:fs");
const notes = fs.openSync("opened", "a");
const ways = [[fs, "open openSync readFile readFileSync createReadStream"], [fs.promises, "open readFile"]];
for (const [owner, names] of ways) for (const name of names.split(" ")) {
  const real = owner[name];
  owner[name] = (path, ...rest) => (fs.writeSync(notes, path + "\\n"), real(path, ...rest));
}
require("node:module").syncBuiltinESMExports();`;

test("neither a job's summary nor the viewer's lists open a trajectory", async () => {
  using p = project();
  simulate(p, { t: {} });
  const id = `jobs/job/${(await p.run()).trial.trial_name}`;
  p.write({ "spy.cjs": SPY, [`${id}/agent/trajectory.json`]: trajectoryOf([said("Do it.")]) });
  p.env.NODE_OPTIONS = `--require=${p.path("spy.cjs")}`;
  const opened = () => readFileSync(p.path("opened"), "utf8");

  expect((await p.harbor(["job", "summary", "jobs/job"])).exitCode).toBe(0);
  await using viewer = await startViewer(p, ["jobs"]);
  for (const list of ["jobs", "job", "grid"]) await viewer.settled(list, { id: "jobs/job" });
  expect((await viewer.settled("trials", { id: "jobs/job" })).items).toHaveLength(1);
  expect(opened()).not.toContain("trajectory.json");

  // The spy would have seen it.
  await viewer.settled("steps", { id });
  expect(opened()).toContain("trajectory.json");
});
