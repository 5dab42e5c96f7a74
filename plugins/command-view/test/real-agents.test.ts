import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { realAgent } from "../../../test/support/agent-catalogue.ts";
import { projectWithPacks } from "../../../test/support/agent-project.ts";
import { shellJudge } from "../../../test/support/judge.ts";
import { hasNamespaces, root } from "../../../test/support/needs.ts";
import { NATIVE, rewardIf } from "../../../test/support/project.ts";
import { startViewer } from "../../../test/support/viewer.mjs";
import { hasChromium, useBrowser } from "./browser.ts";

const CHECKS = `[[criterion]]\ntype = "file_contains"\npath = "out"\ntext = "hello"\n
[[criterion]]\nname = "has a licence"\ntype = "file_exists"\npath = "LICENSE"\n`;
const WORK = {
  "claude-code": "echo hello | tee /app/out /logs/artifacts/copy.txt",
  codex: "echo goodbye | tee /app/out",
};

describe.skipIf(!hasChromium || !hasNamespaces)("the viewer, on a job of the real Claude Code and Codex", () => {
  const open = useBrowser();
  let [p, viewer, trials] = [];
  const idOf = (task, agent) =>
    `jobs/job/${trials.find((each) => each.task_name === task && each.agent_info.name === agent).trial_name}`;

  beforeAll(async () => {
    p = projectWithPacks();
    p.task("greet", {
      test: `echo "found $(cat /app/out)"\n${rewardIf("grep -qx hello /app/out")}`,
      files: { "instruction.md": "Write **hello** to `/app/out`.\n" },
    });
    p.task("criteria", { toml: '[verifier]\ntype = "rewardkit"', files: { "tests/checks.toml": CHECKS } });
    const agents = Object.entries(WORK).map(([name, shell]) => {
      p.write({ [`${name}.json`]: [{ shell }, { text: "It is `written`." }] });
      const model_options = { prices: { input: 3, output: 15 } };
      return { name, model_name: `scripted/${name}.json`, kwargs: { version: realAgent(name).version }, model_options };
    });
    const plugins = Object.keys(WORK).map((name) => `${root}dist/catalogue/agent-${name}`);
    p.write({
      "job.json": { plugins, agents },
      "answer.json": [{ text: "It wrote *goodbye*." }],
    });
    const ran = await p.run([...NATIVE, "-c", "job.json", "-p", "tasks"]);
    expect(ran.job?.n_outcomes.graded, ran.stderr).toBe(4);
    trials = ran.trials;
    for (const args of [
      ["add-plugin", "agent-command"],
      [
        "analyze",
        "jobs/job",
        "--failing",
        "-o",
        "home/reviews",
        ...NATIVE,
        ...shellJudge({ judge: "failing=reward_hacking" }),
      ],
      ["leaderboard", "create", "jobs/board.json", "./tasks"],
      ["leaderboard", "submit", "jobs/board.json", "jobs/job"],
    ]) {
      const { exitCode, stderr } = await p.harbor(args);
      expect(exitCode, stderr).toBe(0);
    }
    viewer = await startViewer(p, ["jobs", "tasks", "-m", "scripted/answer.json"]);
  });
  afterAll(async () => {
    await viewer?.stop();
    p?.[Symbol.dispose]();
  });

  test("leads from the jobs to a grid, and shows Harbor's own scores", async () => {
    const { scores, stats } = p.json("jobs/job/result.json");
    const means = scores.filter(({ metric }) => metric === "mean");
    expect(means.map(({ value }) => value)).toEqual([0.75, 0]);
    const page = await open(viewer, "/");
    await page.sees(
      ...means.map(({ ci95 }) => ci95.map((end) => end.toFixed(3)).join(" to ")),
      `$${stats.cost_usd.toFixed(2)}`,
    );
    await page.texts(".score b").toEqual(["0.750", "0.000"]);
    await page.picture("jobs");

    await page.getByRole("link", { name: "job", exact: true }).click();
    await page.texts(".grid .row .chip").toEqual([".50", "0", "1", "0"]);
    await page.tab("Scores");
    await page.sees("Score against cost");
    expect((await page.locator(".plot .mark text").allTextContents()).sort()).toEqual(["claude-code", "codex"]);
    await page.picture("scores");
    await page.tab("Critiques");
    await page.sees("Because of reward_hacking.");
    await page.picture("critiques");
    await page.locator(".row a.main").first().click();
    await page.sees("Because of task_specification.");
    await page.picture("critique");
    await page.visit("/job/jobs/job?tab=files");
    await page.sees('"job_name": "job"');
  });

  test.each(Object.entries(WORK))("shows what %s did, and how it was graded", async (agent, command) => {
    const said = command.split(" ")[1];
    const page = await open(viewer, `/trial/${idOf("greet", agent)}`);
    await page.sees(`${agent} ${realAgent(agent).version}`, "Peak context");
    await page
      .texts(".timeline .key")
      .toEqual(["Sandbox", "Agent set-up", "Agent", "Verifier"].map((name) => expect.stringContaining(name)));
    await page.locator(".step").first().waitFor();
    await page.keyboard.press("G");
    await page.texts(".request").toEqual([expect.stringContaining(command)]);
    await page.texts(".result").toEqual([expect.stringContaining(said)]);
    await page.texts(".step.agent .message code").toEqual(["written"]);
    await page.picture(`trajectory-${agent}`);
    await page.tab("Verifier");
    await page.sees(`found ${said}`);
    await page.tab("Lock");
    await page.sees(`"agent_version": "${realAgent(agent).version}"`);
  });

  test("shows each criterion of a reward, and the artifacts", async () => {
    const page = await open(viewer, `/trial/${idOf("criteria", "claude-code")}?tab=verifier`);
    await page.sees("has a licence");
    await page.texts('[aria-label="Reward details"] .badge').toEqual(expect.arrayContaining(["0.5", "1", "0"]));
    await page.picture("verifier");
    await page.tab("Artifacts");
    await page.texts(".file pre").toEqual(["hello\n"]);
  });

  test("puts two trials side by side, and answers a question through the gateway", async () => {
    const page = await open(viewer, `/trial/${idOf("greet", "codex")}?tab=ask`);
    await page.getByLabel("Question").fill("Why did it fail?");
    await page.keyboard.press("Enter");
    await page.texts(".prose em").toEqual(["goodbye"]);
    await page.picture("ask");
    await page.getByRole("link", { name: "Compare" }).click();
    await page.texts(".pair .badge").toEqual(["reward 0", "reward 1"]);
    await page.getByLabel("Find in the steps").last().fill("tee /app/out");
    await page.getByRole("button", { name: "1 step" }).click();
    await page.sees(WORK["claude-code"]);
    await page.picture("compare");
    await page.tab("Locks");
    await page.texts("tr:has-text('agent.name') td").toEqual(["agent.name", "codex", "claude-code"]);
    await page.picture("locks");
  });

  test("shows a task's files and trials", async () => {
    const page = await open(viewer, "/tasks");
    await page.texts(".row a").toEqual(["criteria", "greet"]);
    await page.getByRole("link", { name: "greet" }).click();
    await page.texts(".prose strong").toEqual(["hello"]);
    await page.tab("Files");
    await page.getByRole("link", { name: "test.sh" }).click();
    await page.sees("grep -qx hello");
    await page.picture("task-files");
    await page.tab("Trials");
    await page.texts("td .chip").toSatisfy((chips) => chips.toSorted().join() === "0,1");
    await page.tab("Ask");
    await page.getByRole("button", { name: "What makes this task hard?" }).click();
    await page.texts(".prose em").toEqual(["goodbye"]);
  });

  test("ranks a leaderboard as `harbor leaderboard show` does", async () => {
    const { rows } = JSON.parse((await p.harbor(["leaderboard", "show", "jobs/board.json", "--json"])).stdout);
    const page = await open(viewer, "/leaderboards?board=jobs/board.json");
    await page
      .texts("td:first-child")
      .toEqual(rows.map(({ rank, tied_with }) => `${rank}${tied_with.length ? " (tied)" : ""}`));
    await page.texts(".score b").toEqual(rows.map(({ score }) => score.toFixed(3)));
    await page.getByLabel("Leaderboard", { exact: true }).selectOption("");
    await page.texts("figcaption b").toHaveLength(2);
    await page.picture("leaderboards");
  });
});
