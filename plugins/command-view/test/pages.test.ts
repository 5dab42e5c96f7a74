import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { hasNamespaces, hasShared, sharedDir } from "../../../test/support/needs.ts";
import { NATIVE, project } from "../../../test/support/project.ts";
import { simulate } from "../../../test/support/simulated-job.ts";
import { startViewer } from "../../../test/support/viewer.mjs";
import { hasChromium, useBrowser } from "./browser.ts";
import { callStep, MARKUP, mixedJob, trajectoryOf } from "./fixtures.ts";

/** Takes a step each time that the test makes a file, so that what is on the page never depends on timing. */
const WAITING_AGENT = `import { existsSync } from "node:fs";
import { defineAgent, definePlugin } from "@harbor/plugin-sdk";
const create = (_, { cwd }) => ({ version: "1", async run({ logs }) {
  const steps = [];
  for (const gate of ["more", "finish"]) {
    for (let n = 0; n < 30; n++) steps.push({ step_id: steps.length + 1, source: "agent", message: "Thought " + (steps.length + 1) + "." });
    logs.write("trajectory.json", JSON.stringify({ agent: { name: "waiting", version: "1" }, steps }));
    while (!existsSync(cwd + "/" + gate)) await new Promise((resolve) => setTimeout(resolve, 20));
  }
} });
export default definePlugin({ agents: { waiting: defineAgent({ create }) } });`;

describe.skipIf(!hasChromium)("the viewer's pages", () => {
  const open = useBrowser();
  let [p, viewer] = [];
  beforeAll(async () => {
    p = await mixedJob();
    viewer = await startViewer(p, ["jobs"]);
  });
  afterAll(async () => {
    await viewer?.stop();
    p?.[Symbol.dispose]();
  });

  test("the grid is filtered by outcome, cause, reward and metadata, all kept in the address", async () => {
    const page = await open(viewer, "/job/jobs/job");
    const tasks = () => page.texts(".row a.main");
    await tasks().toHaveLength(7);
    await page.texts(".row:has-text('half') .chip").toSatisfy((chips) => chips.toSorted().join() === ".50,.99");
    const { value_with_voids_as_zero } = p.json("jobs/job/result.json").scores[0];
    await page.sees(`${value_with_voids_as_zero.toFixed(3)} with 2 voids as 0`);
    await page.picture("grid");
    await page.getByLabel("outcome").selectOption("void");
    await tasks().toEqual(["no-image"]);
    await page.getByRole("button", { name: "Clear" }).click();
    await page.getByLabel("cause").selectOption("verifier_failed");
    await tasks().toEqual(["no-reward"]);
    await page.getByRole("button", { name: "Clear" }).click();
    await page.getByLabel("Task metadata").selectOption("difficulty=hard");
    await page.getByLabel("Highest reward").pressSequentially("0.5");
    await tasks().toEqual(["failed", "no-reward"]);
    await page.reload();
    await tasks().toEqual(["failed", "no-reward"]);
    await page.follow("/job/jobs/job?tab=trials&sort=reward&order=desc");
    await page.texts(".row .badge").toSatisfy((all) => all[0] === "reward 1" && all.at(-1) === "void");
    await page.picture("trials");
    await page.tab("Scores");
    await page.sees(`2 forfeit, 2 void (${value_with_voids_as_zero.toFixed(3)} with them as 0)`);
  });

  test("the keyboard alone leads to a trial, a comparison and the other theme", async () => {
    const page = await open(viewer, viewer.link.slice(viewer.url.length));
    expect(page.url()).toBe(`${viewer.url}/`);
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    const openFirstRow = async () => {
      await press("j");
      await page.locator(".row a.main:focus").waitFor();
      await press("Enter");
    };
    await page.sees("2 void");
    await openFirstRow();
    await page.sees("no-image");
    await press("2");
    // The job's heading has that count too, whichever tab shows.
    await page.getByRole("region", { name: "Trials", exact: true }).locator("a.main").first().waitFor();
    await page.sees("14 trials");
    await press("/", ..."no-rew", "Enter");
    await page.sees("2 trials");
    await openFirstRow();
    await page.sees("RewardFileNotFoundError", "Cause: verifier failed.");
    await page.picture("forfeit");
    await press("c", "u");
    await page.sees("7 tasks");
    await page.visit(`/trial/${p.idOf("solved")}`);
    await page.sees("Compare with no-reward");
    await press("c");
    await page.texts(".pair .badge").toEqual(["forfeit", "reward 1"]);
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await press("t");
    await page.reload();
    await page.sees("Two trials");
    expect(await background()).not.toBe(light);
    await press("?");
    await page.sees("Next or previous row");
    await page.picture("shortcuts");
  });

  test("a retried trial leads to its earlier attempt", async () => {
    const page = await open(viewer, `/trial/${p.idOf("flaky")}`);
    await page.getByRole("link", { name: "1. ApiOverloadedError" }).click();
    await page.sees("A later attempt replaced this one", "Overloaded.");
    expect(page.url()).toMatch(/attempts\/1$/);
    await page.picture("attempt");
  });

  test("a trajectory shows reasoning, images, sub-agents, long output and its continuation", async () => {
    const page = await open(viewer, `/trial/${p.idOf("rich")}`);
    await page.sees(
      "A picture will tell.",
      "1.2K context",
      "was not fetched",
      "files.example.com:443",
      "Tamper flag: test hook.",
    );
    await expect.poll(() => page.locator("img.media").evaluate((image) => image.naturalWidth)).toBe(48);
    await page.picture("trajectory");
    await page.keyboard.press("G");
    await page.sees("The context changed here", "Finished in the second file.");
    await page.picture("continuation");
    await page.getByRole("button", { name: "Show all" }).click();
    await page.sees("the very end");
    await page.visit(`/trial/${p.idOf("rich")}?step=3`);
    await page.getByRole("link", { name: "Open the sub-agent" }).click();
    await page.texts(".step .message").toEqual(["The helper found three files."]);
  });

  test("a sandbox's HTML and SVG stay text", async () => {
    const id = p.idOf("rich");
    const page = await open(viewer, `/trial/${id}`);
    await page.sees(MARKUP, "a link", "[image: a pixel]");
    expect(await page.locator(".said :is(a, img, script)").count()).toBe(0);
    await page.tab("Verifier");
    await page.texts(".file pre").toEqual([MARKUP]);
    await page.tab("Artifacts");
    await page.sees("link.txt (a link, not followed)");
    for (const [name, text] of Object.entries({ "page.html": MARKUP, "drawing.svg": "<svg" })) {
      await page.getByRole("link", { name }).click();
      await page.sees(text);
    }
    await page.picture("artifacts");
    // Were markup ever let through, the page's policy would still refuse it.
    const refusal = await page.evaluate(() => {
      const policy = new Promise((resolve) =>
        addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective)),
      );
      try {
        document.body.innerHTML = "<b>";
      } catch {}
      return policy;
    });
    expect([refusal, await page.evaluate(() => window.ran)]).toEqual(["require-trusted-types-for", undefined]);
    expect(page.faults.splice(0).join()).toContain("TrustedHTML");
  });

  test("of 5,000 steps only a few are in the document, and any can be linked to or found", async () => {
    const steps = Array.from({ length: 5000 }, (_, n) =>
      callStep(
        "bash",
        { command: `echo ${n + 1}.` },
        { content: "out\n".repeat(n % 7) },
        { metrics: { prompt_tokens: 900 + 40 * (n % 1700) } },
      ),
    );
    p.write({ [`${p.idOf("solved")}/agent/trajectory.json`]: trajectoryOf(steps) });
    const page = await open(viewer, `/trial/${p.idOf("solved")}?step=3210`);
    const topStep = () =>
      page.evaluate(() => {
        const { left, top } = document.querySelector(".conversation").getBoundingClientRect();
        return document
          .elementFromPoint(left + 100, top + 20)
          .closest(".row")
          ?.querySelector(".request pre")?.textContent;
      });
    await page.sees("5,000 steps");
    await expect.poll(topStep, { timeout: 60_000 }).toBe("echo 3210.");
    expect(await page.locator(".step").count()).toBeLessThan(30);
    await page.picture("long");
    await page.getByLabel("Find in the steps").fill("echo 77.");
    await page.getByRole("button", { name: "1 step" }).click();
    await expect.poll(topStep, { timeout: 60_000 }).toBe("echo 77.");
  });

  test("a trial of several steps has a phase, a conversation and a verdict for each", async () => {
    using user = project();
    simulate(user, {
      two: {
        toml: '[[steps]]\nname = "plan"\n[[steps]]\nname = "build"',
        reward: [
          { a: 1, b: 0.25 },
          { a: 0.5, b: 0 },
        ],
      },
    });
    user.write({ "tasks/two/steps/plan/instruction.md": "Plan.", "tasks/two/steps/build/instruction.md": "Build." });
    await user.harbor(["run"]);
    const id = `jobs/job/${user.trials()[0].trial_name}`;
    for (const step of ["plan", "build"])
      user.write({ [`${id}/steps/${step}/agent/trajectory.json`]: trajectoryOf([{ message: `I ${step}.` }]) });
    await using steps = await startViewer(user, ["jobs"]);
    await using page = await open(steps, "/job/jobs/job");
    await page.texts(".row .chip").toEqual([".75"]);
    await page.getByLabel("Reward dimension").selectOption("b");
    await page.texts(".row .chip").toEqual([".12"]);
    await page.locator(".row .chip").click();
    await page.sees("Agent (plan)", "Verifier (build)", "I plan.");
    await page.getByLabel("Conversation").selectOption("1");
    await page.sees("I build.");
    await page.tab("Verifier");
    await page.texts("section .stats dd").toEqual(["1", "0.25", "0.5", "0"]);
    await page.picture("steps");
  });

  test("an address of nothing says so", async () => {
    const page = await open(viewer, "/job/jobs/gone");
    await page.sees("jobs/gone is not in the folders");
    await page.follow("/tasks");
    await page.sees("harbor view jobs tasks");
  });

  test.skipIf(!hasNamespaces)("a running job and its trial are followed without a reload", async () => {
    using user = project();
    user.task("wait");
    user.write({ "agent.mjs": WAITING_AGENT });
    const running = user.run([...NATIVE, "-a", "./agent.mjs"]);
    await using live = await startViewer(user);
    try {
      // Closed before the viewer stops, or its next poll would count as a fault.
      await using page = await open(live, "/");
      await page.sees("0 of 1", "running");
      await page.picture("running-job");
      await page.getByRole("link", { name: "job", exact: true }).click();
      await page.locator(".row .chip.live").click();
      await page.sees("Thought 30.");
      user.write({ more: "" });
      await page.sees("Thought 60.");
      await page.texts(".timeline .key").toSatisfy((keys) => /^Sandbox.*Agent\s+\d[^,]*$/s.test(keys.join()));
      await page.picture("running-trial");
      user.write({ finish: "" });
      await page.texts(".heading .badge").toEqual(["reward 1"]);
      await page.keyboard.press("u");
      await page.sees("finished", "1.000");
    } finally {
      user.write({ more: "", finish: "" });
      await running;
    }
  });

  test.skipIf(!hasShared)("upstream's jobs, trials, trajectories and tasks are shown (shared corpus)", async () => {
    using user = project();
    const corpus = (kind, name = "") => join(sharedDir, "corpus", kind, name);
    const copy = (kind, name, to) => existsSync(corpus(kind, name)) && cpSync(corpus(kind, name), user.path("all", to));
    const jobs = readdirSync(corpus("job-result"));
    for (const name of jobs) {
      for (const [kind, to] of Object.entries({
        "job-config": "config",
        "job-result": "result",
        lock: "lock",
        "trial-result": "t/result",
        trajectory: "t/agent/trajectory",
      }))
        copy(kind, name, `${name}/${to}.json`);
    }
    for (const name of readdirSync(corpus("trial-result"))) copy("trial-result", name, `lone/${name}/result.json`);
    const trajectories = readdirSync(corpus("trajectory"));
    for (const name of trajectories) {
      copy("trajectory", name, `runs/${name}/agent/trajectory.json`);
      writeFileSync(user.path("all/runs", name, "trial.log"), "");
    }
    copy(
      "trajectory",
      "terminus-2-summarized-cont-1.json",
      "runs/terminus-2-summarized.json/agent/trajectory.cont-1.json",
    );
    for (const name of readdirSync(corpus("task"))) {
      copy("task", name, `tasks/${name}/task.toml`);
      user.write({ [`all/tasks/${name}/instruction.md`]: "Do it." });
    }
    await using upstream = await startViewer(user, ["all"]);

    await using page = await open(upstream, "/");
    await page.texts(".score b").toEqual(jobs.map(() => "1.000"));
    await page.picture("corpus-jobs");
    await page.follow(`/job/all/${jobs[1]}`);
    await page.locator(".row .chip.good").click();
    await page.sees("mini-swe-agent", "Peak context");
    await page.picture("corpus-trial");
    await page.follow("/trial/all/lone/openthoughts-cancelled.json");
    await page.sees("CancelledError", "Cause: cancelled.");
    const lengthOf = (name) => JSON.parse(readFileSync(corpus("trajectory", name), "utf8")).steps.length;
    for (const name of trajectories) {
      const more = name === "terminus-2-summarized.json" ? lengthOf("terminus-2-summarized-cont-1.json") : 0;
      await page.follow(`/trial/all/runs/${name}`);
      await page.getByRole("heading", { name }).waitFor();
      await page.sees(new RegExp(`^${lengthOf(name) + more} steps?`));
      await page.locator(".step").first().waitFor();
    }
    await page.picture("corpus-trajectory");
    const { tasks } = await upstream.settled("tasks");
    expect(tasks).toHaveLength(64);
    for (const { id } of tasks)
      expect(await upstream.settled("task", { id })).toSatisfy((task) => task.loaded ?? task.problem);
    await page.follow("/tasks");
    await page.texts(".heading .tally").toEqual(["64"]);
    await page.picture("corpus-tasks");
  });
});
