// What earlier releases stored, opened by today's commands. Each folder beside this file is one release's.
import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { startHub } from "../support/hub.ts";
import { hasNamespaces, root } from "../support/needs.ts";
import { project, reward } from "../support/project.ts";
import { writeFixtures } from "./write.ts";

const folder = `${root}test/formats`;
if (process.env.HARBOR_WRITE_FORMATS) {
  await using hub = await startHub();
  await writeFixtures(`${folder}/${process.env.HARBOR_WRITE_FORMATS}`, hub);
}

const REWARDS = { "acme/failed": 0, "acme/retried": 1, "acme/stepped": 1 };
const rewardsOf = (trials) =>
  Object.fromEntries(trials.map(({ task_name, verifier_result }) => [task_name, verifier_result?.rewards.reward]));
const meanOf = ({ scores }) => scores.find(({ metric }) => metric === "mean").value;

describe.concurrent.each(readdirSync(folder).filter((name) => !name.endsWith(".ts")))("the files of %s", (release) => {
  function open() {
    const p = project();
    cpSync(`${folder}/${release}`, p.dir, { recursive: true });
    async function ask(line) {
      const { exitCode, stdout, stderr } = await p.harbor([...line.split(" "), "--json"]);
      expect(exitCode, stderr).toBe(0);
      return JSON.parse(stdout);
    }
    return { ...p, ask };
  }

  test("a job is read whole, with its attempts, steps and trajectories", async () => {
    using p = open();
    const harbor = await p.library();
    const job = await harbor.readJob("jobs/job");
    expect(meanOf(job.result)).toBeCloseTo(2 / 3);
    expect(meanOf(await harbor.rescoreJob("jobs/job"))).toBeCloseTo(2 / 3);
    const [summary, shown] = await Promise.all([
      p.ask("job summary jobs/job"),
      p.harbor(["trial", "show", p.trials()[2].dir, "--trajectory"]),
      p.ask("traces export jobs/job -o traces.jsonl"),
    ]);
    expect(summary).toMatchObject({ n_outcomes: { graded: 3 }, stats: { n_retries: 1, n_output_tokens: 16 } });
    expect(shown.stdout).toMatch(/Begin\..*Go on\..*echo 1 >\/app\/out/s);
    expect(readFileSync(p.path("traces.jsonl"), "utf8").trim().split("\n")).toHaveLength(4);
  });

  test("its shards merge again", async () => {
    using p = open();
    for (const { dir } of p.trials()) rmSync(dir, { recursive: true });
    expect(await p.ask("job merge jobs/job")).toMatchObject({ stats: { n_completed_trials: 3, n_retries: 1 } });
    expect(rewardsOf(p.trials())).toEqual(REWARDS);
  });

  test.skipIf(!hasNamespaces)("it resumes under its lock, running only what is missing", async () => {
    using p = open();
    const [missing, ...kept] = p.trials();
    for (const dir of [missing.dir, p.path("jobs/job/shards")]) rmSync(dir, { recursive: true });
    expect(meanOf(await p.ask("job resume jobs/job"))).toBeCloseTo(2 / 3);
    expect(p.trials().map(({ id }) => id)).toEqual([
      expect.not.stringMatching(missing.id),
      ...kept.map(({ id }) => id),
    ]);
  });

  test.skipIf(!hasNamespaces)("a diff reuses its trials, and regrades their artifacts", async () => {
    using p = open();
    const toml = readFileSync(p.path("tasks/failed/task.toml"), "utf8").replace("1.0.0", "1.1.0");
    p.write({ "tasks/failed/task.toml": toml, "tasks/failed/tests/test.sh": reward("$(cat /app/out)") });
    await p.ask("run --diff jobs/job -p tasks --job-name next -y");
    const trials = p.trials("jobs/next");
    expect(trials.map(({ lineage }) => lineage.action)).toEqual(["regrade", "reuse", "reuse"]);
    expect(rewardsOf(trials)).toEqual({ ...REWARDS, "acme/failed": 1 });
  });

  test("a leaderboard is shown, and takes the job again", async () => {
    using p = open();
    const board = await p.ask("leaderboard show board.json");
    expect(board).toMatchObject({ dataset: { name: "acme/bench", n_tasks: 3 }, rows: [{ score: 2 / 3 }] });
    expect((await p.ask("leaderboard submit board.json jobs/job --replace")).rows).toMatchObject([{ score: 2 / 3 }]);
  });

  test("a published dataset and its tasks are downloaded as they were", async () => {
    using p = open();
    await using hub = await startHub();
    await hub.logIn(p);
    const [{ token }] = p.json("home/.harbor/hub-logins.json").logins;
    for (const file of p.filesIn("packages")) {
      const body = readFileSync(file, "utf8").replaceAll("http://hub.example/", hub.url);
      const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
      const response = await fetch(new URL(JSON.parse(body).name.replace("/", "%2f"), hub.url), {
        method: "PUT",
        headers,
        body,
      });
      expect(response.status).toBe(201);
    }
    expect((await p.ask("download acme/bench@1.0.0")).tasks).toEqual(Object.keys(REWARDS));
    const harbor = await p.library();
    for (const { task_name, task_digest } of p.trials())
      expect((await harbor.loadTask(task_name.replace("acme", "bench"))).digest).toBe(task_digest);
  });
});
