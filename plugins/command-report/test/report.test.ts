import { readFileSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { runCommand } from "../../../plugin-sdk/src/testing/index.ts";
import { hasShared } from "../../../test/support/needs.ts";
import { project } from "../../../test/support/project.ts";
import { answered, called, said, trajectoryOf, writeJob } from "../../../test/support/saved-job.mjs";
import { simulate } from "../../../test/support/simulated-job.ts";
import { upstreamJob } from "../../../test/support/upstream-job.ts";
import plugin from "../src/index.ts";

async function run(p, name, path, flags = {}) {
  const command = plugin.commands[name];
  return (await runCommand({ command, args: [path], flags, harbor: await p.library() })).reports[0];
}

test("a job that was really run is summed up, and reported with how each score came about", async () => {
  using p = project();
  const scripts = {
    solved: { usage: "priced" },
    flaky: { reward: [1, 0] },
    hung: { reward: "none" },
    down: { agent: "outage" },
  };
  const config = simulate(p, scripts, { n_attempts: 2, retry: { max_retries: 1 } });
  const { scores } = await (await p.library()).run(config).result;

  const { value, text } = await run(p, "job summary", "jobs/job");
  expect(value.scores).toEqual(scores);
  expect(value.failures).toMatchObject([
    { exception_type: "ApiOverloadedError", outcome: "void", n_trials: 2 },
    { exception_type: "RewardFileNotFoundError", outcome: "forfeit", n_trials: 2 },
  ]);
  expect(text).toContain("8 of 8 trials finished: 4 graded, 2 forfeit, 2 void.");
  expect(text).toMatch(/simulated__tasks +1 +1 +1 /);
  expect(text).toContain("Never solved: hung\n");

  const shown = await run(p, "trial show", text.split("trial show ")[1].replaceAll("'", ""));
  expect(shown.text).toMatch(/Result +void \(ApiOverloadedError\).*left out of the score/);
  expect(shown.text).toMatch(/Earlier tries +void \(ApiOverloadedError\)/);

  const written = await p.harbor(["report", "jobs/job"]);
  expect(written.stdout, written.stderr).toBe("Wrote jobs/job/report.html");
  const html = readFileSync(p.path("jobs/job/report.html"), "utf8");
  const markdown = (await run(p, "report", "jobs/job", { output: "-", format: "md" })).text;
  for (const page of [html, markdown]) {
    expect(page).toMatch(/mean.*0\.500.*0\.375/);
    expect(page).toMatch(/Verifier mode.*shared/);
    expect(page).toMatch(
      /Retry policy.*up to 1 time after a transient fault outside the sandbox\. Tries replaced: 2\./,
    );
    expect(page).toMatch(/Dimensions.*reward/);
    expect(page).toMatch(/Failures.*Void trials are left out/);
  }
});

test("a shard is summed up from its own trials, and its job says that they are not yet merged", async () => {
  using p = project();
  writeJob(p.path("job"), [{ task: "merged" }]);
  const spent = (cost_usd) => ({ task: "own", agent_result: { n_input_tokens: 5, cost_usd } });
  writeJob(p.path("job/shards/2-of-2"), [spent(1), spent(null)], { shard: "2/2" });
  expect((await run(p, "job summary", "job/shards/2-of-2")).value).toMatchObject({
    job: "job, shard 2/2",
    groups: [{ tasks: [{ task: "own", n_trials: 2 }], mean_cost_usd: null }],
  });
  expect((await run(p, "job summary", "job")).text).toContain("harbor job merge");

  p.write({ "mine.txt": "Mine." });
  symlinkSync(p.path("mine.txt"), p.path("job/report.html"));
  await run(p, "report", "job");
  expect(readFileSync(p.path("mine.txt"), "utf8")).toBe("Mine.");
});

test("what came from a task or a sandbox stays text, and the page loads nothing", async () => {
  using p = project();
  const markup = '<img src=x onerror="alert(1)">[a](b)|\n# \u001b[2J';
  const exception_info = {
    exception_type: markup,
    exception_message: markup,
    exception_traceback: "",
    occurred_at: "",
  };
  const kwargs = { note: markup, api_key: "sk-0123456789" };
  const tamper_flags = [{ kind: markup, detail: markup }];
  const files = { "verifier/test-stdout.txt": markup };
  writeJob(p.path("job"), [
    { name: "t", task: markup, agent: markup, reward: { [markup]: 1 }, kwargs, exception_info, tamper_flags, files },
  ]);
  const html = (await run(p, "report", "job", { output: "-" })).text;
  expect(html).toContain("&#60;img src=x");
  const tags = new Set(html.match(/(?<=<)[a-z]\w*/g));
  expect([...tags].filter((tag) => /^(img|script|link|a|iframe)$/.test(tag))).toEqual([]);
  expect(html).not.toMatch(/url\(|https?:/);
  await run(p, "report", "job", { output: "out/job.md" });
  const markdown = readFileSync(p.path("out/job.md"), "utf8");
  expect(markdown).toContain("\\<img");
  expect(markdown).not.toMatch(/(?<!\\)[<[]/);

  const texts = [await run(p, "job summary", "job"), await run(p, "trial show", "job/t")].map(({ text }) => text);
  for (const output of [html, markdown, ...texts]) {
    expect(output).not.toContain("sk-0123456789");
    expect(output).not.toContain("\u001b");
  }
});

test("a trial is shown with its work and the end of its tests' output, but nothing from outside its folder", async () => {
  using p = project();
  const steps = [
    said("Go."),
    called("bash", { command: "ls" }, "a.txt", { metrics: { prompt_tokens: 900 } }),
    answered("All done."),
  ];
  const output = `${"noise\n".repeat(50_000)}FAILED test_last\n`;
  writeJob(p.path("job"), [
    { name: "t", reward: 0, trajectory: trajectoryOf(steps), files: { "verifier/test-stdout.txt": output } },
    {
      name: "linked",
      trajectory: trajectoryOf(steps, { continued_trajectory_ref: "../../t/agent/trajectory.json" }),
      files: { "verifier/x": "" },
    },
  ]);
  const { text, value } = await run(p, "trial show", "job/t");
  expect(value.activity).toMatchObject({ n_steps: 2, tools: { bash: 1 }, peak_context_tokens: 900 });
  expect(text).toMatch(/last message:\n {4}All done\..*FAILED test_last$/s);
  expect(text.length).toBeLessThan(1000);
  expect((await run(p, "trial show", "job/t", { trajectory: true })).text).toContain('→ bash {"command":"ls"}');

  symlinkSync(p.path("job/t/verifier/test-stdout.txt"), p.path("job/linked/verifier/test-stdout.txt"));
  expect((await run(p, "trial show", "job/linked")).value).toMatchObject({
    activity: { n_steps: 2 },
    steps: [{ verifier_output: null }],
    warnings: [expect.stringContaining("not a file in the trial's folder")],
  });
  await expect(run(p, "trial show", "job")).rejects.toMatchObject({ hint: expect.stringContaining("job summary") });
  await expect(run(p, "job summarize", "job")).rejects.toMatchObject({
    hint: expect.stringContaining("harbor analyze"),
  });
});

test.skipIf(!hasShared)("upstream's jobs and trials are described (shared corpus)", async () => {
  using p = project();
  const trial = upstreamJob(p.path("job"), "kaggle-mini-swe-agent");
  const cancelled = upstreamJob(p.path("job"), "kaggle-mini-swe-agent", { trial: "openthoughts-cancelled" });
  expect((await run(p, "job summary", "job")).value.n_outcomes).toMatchObject({ graded: 1, void: 1 });
  expect((await run(p, "report", "job", { output: "-" })).text).toMatch(/No trial is retried.*no score/s);
  expect((await run(p, "trial show", trial)).text).toMatch(/Tools +bash ×2/);
  expect((await run(p, "trial show", cancelled)).text).toMatch(/Cause +cancelled/);
});
