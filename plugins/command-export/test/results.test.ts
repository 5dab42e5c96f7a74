import { readdirSync, readFileSync, rmSync } from "node:fs";
import { execa } from "execa";
import { expect, test } from "vitest";
import { hasShared, pathWithTools } from "../../../test/support/needs.ts";
import { project } from "../../../test/support/project.ts";
import { writeJob } from "../../../test/support/saved-job.mjs";
import { upstreamJob } from "../../../test/support/upstream-job.ts";
import { exported, jsonLinesOf } from "./support.ts";

const duckdb = (args, options) => execa("duckdb", args, { env: { PATH: pathWithTools }, ...options });
const hasDuckdb = !(await duckdb(["--version"], { reject: false })).failed;

const failedWith = (exception_message) => ({
  exception_type: "E",
  exception_message,
  exception_traceback: "",
  occurred_at: "",
});

test("a forfeit has the task's minimum in the dimensions of its task, and a void has no reward", async () => {
  using p = project();
  writeJob(p.path("job"), [
    { task: "a", reward: { tests: 1, speed: 0.5 } },
    { task: "a", reward: "forfeit", forfeit_reward: { speed: -1 } },
    { task: "b", reward: { tests: 0 } },
    { task: "b", reward: "forfeit" },
    { task: "c", reward: "forfeit" },
    { task: "d", reward: "void", verifier_result: { rewards: { tests: 1 } } },
  ]);
  const { rows } = await exported(p, "export");
  expect(rows.map((row) => [row.reward, row.reward_tests, row.reward_speed])).toEqual([
    [null, 1, 0.5],
    [null, 0, -1],
    [null, 0, null],
    [null, 0, null],
    [null, 0, 0],
    [null, null, null],
  ]);
  expect(rows[0]).toMatchObject({ job: "job", cost_usd: null, agent_execution_sec: 45 });
});

test("no cell of a CSV file is a formula, while a negative number stays a number", async () => {
  using p = project();
  const formulas = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1"];
  writeJob(
    p.path("job"),
    formulas.map((text, index) => ({ name: `t${index}`, task: text, reward: -2, exception_info: failedWith(text) })),
  );
  const { text } = await exported(p, "export", { output: "out.csv" });
  for (const formula of formulas) expect(text.split(`,"'${formula}",`)).toHaveLength(3);
  expect(text).toContain('"graded",-2,');
});

test.skipIf(!hasDuckdb)("DuckDB reads the same table from all three formats", async () => {
  using p = project();
  const awkward = 'a "quoted", two-line\nmessage: naïve 🙂 and half of one, \ud83d';
  const kwargs = { api_key: "sk-0123456789" };
  // Enough for two row groups, in the first of which some columns are all null.
  const plain = Array.from({ length: 1000 }, (_, n) => ({ name: `a${n}`, reward: n % 2 }));
  const agent_result = { n_input_tokens: 2 ** 33, cost_usd: 0.25 };
  writeJob(p.path("job"), [
    ...plain,
    { name: "z", reward: "void", exception_info: failedWith(awkward), agent_result, kwargs },
  ]);
  await exported(p, "export", { output: "out.csv" });
  await exported(p, "export");
  expect((await p.harbor(["export", "job", "-o", "out.parquet"])).stdout).toBe("Wrote 1001 trials to out.parquet");
  const figures = `count(*) n, avg(reward) mean, max(n_input_tokens) tokens, sum(cost_usd) AS cost, max(exception_message) message,
    max(epoch(started_at::timestamp)) AS started, bool_or(agent_options LIKE '%sk-0%') leaks`;
  for (const file of ["out.csv", "out.jsonl", "out.parquet"]) {
    const { stdout } = await duckdb(["-json", "-c", `SELECT ${figures} FROM '${file}'`], { cwd: p.dir });
    const [row] = JSON.parse(stdout);
    expect({ ...row, leaks: String(row.leaks) }, file).toEqual({
      n: 1001,
      mean: 0.5,
      tokens: 2 ** 33,
      cost: 0.25,
      message: awkward.replace(/\ud83d$/, "\ufffd"),
      started: Date.UTC(2027, 0, 1, 12) / 1000,
      leaks: "false",
    });
  }
});

test("a folder of jobs is searched, but not a job's shards, a trial's earlier tries or what came out of its sandbox", async () => {
  using p = project();
  writeJob(p.path("jobs/one"), [{ name: "done" }]);
  writeJob(p.path("jobs/deeper/two"), [{ name: "done" }]);
  writeJob(p.path("jobs/one/shards/1-of-2"), [{ name: "done" }]);
  const result = p.json("jobs/one/done/result.json");
  p.write({
    "jobs/one/running/config.json": {},
    "jobs/one/running/attempts/1/result.json": result,
    "jobs/one/done/artifacts/result.json": result,
  });
  const { stdout, stderr } = await p.harbor(["export", "jobs", "--format", "jsonl"]);
  expect(
    jsonLinesOf(stdout).map(({ job }) => job),
    stderr,
  ).toEqual(["two", "one"]);
  expect(JSON.parse((await p.harbor(["export", "jobs", "--json"])).stdout)).toEqual(jsonLinesOf(stdout));
});

test("no trial is exported twice, though paths overlap or a merge copied it, and shards that wait are named", async () => {
  using p = project();
  writeJob(p.path("jobs/one"), [{ name: "a" }, { name: "b" }]);
  writeJob(p.path("jobs/one/shards/1-of-2"), [{ name: "a" }], { shard: "1/2" });
  writeJob(p.path("jobs/from-node2/2-of-2"), [{ name: "b" }], { shard: "2/2" });
  writeJob(p.path("jobs/planned"), []);
  rmSync(p.path("jobs/planned/result.json"));
  writeJob(p.path("jobs/planned/shards/1-of-1"), [{ name: "c" }], { shard: "1/1" });
  const names = async (path) => (await exported(p, "export", { path })).rows.map(({ trial_name }) => trial_name);
  expect(await names(["jobs/one/b", "jobs", "jobs/one", "jobs/one/a", "jobs/one/b"])).toEqual(["b", "a"]);
  expect(await names("jobs/planned/shards/1-of-1")).toEqual(["c"]);
  expect((await exported(p, "export", { path: "jobs" })).warnings).toEqual([
    expect.stringMatching(/job merge .*jobs.planned/),
  ]);
  await expect(names("jobs/planned")).rejects.toMatchObject({ hint: expect.stringContaining("job merge") });
});

test("an export that fails leaves the earlier file as it was", async () => {
  using p = project();
  writeJob(p.path("job"), [{ name: "a" }, { name: "b", outcome: "unheard of" }]);
  p.write({ "out/rows.jsonl": "earlier" });
  await expect(exported(p, "traces export", { output: "out/rows.jsonl" })).rejects.toThrow(
    /b.result\.json is not valid/,
  );
  expect([readdirSync(p.path("out")), readFileSync(p.path("out/rows.jsonl"), "utf8")]).toEqual([
    ["rows.jsonl"],
    "earlier",
  ]);
  await expect(exported(p, "export", { path: "out" })).rejects.toMatchObject({ code: "JOB_EMPTY" });
  await expect(exported(p, "export", { output: "out.xlsx" })).rejects.toMatchObject({ code: "USAGE" });
});

test.skipIf(!hasShared)("upstream's results are exported (shared corpus)", async () => {
  using p = project();
  for (const trial of [
    "kaggle-antigravity",
    "kaggle-mini-swe-agent",
    "kaggle-opencode-binary",
    "openthoughts-cancelled",
  ])
    upstreamJob(p.path("job"), "kaggle-antigravity", { trial });
  const { rows } = await exported(p, "export");
  expect(rows.map(({ reward, n_input_tokens }) => [reward, n_input_tokens])).toEqual([
    [1, 11005],
    [1, 1734],
    [1, 16075],
    [null, 0],
  ]);
});
