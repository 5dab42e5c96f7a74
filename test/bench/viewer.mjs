// `harbor view` in Chromium: a job of 100,000 trials, and a trajectory of 5,000 steps.
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createHarbor } from "../../dist/library.js";
import { inScratch, median, root, seconds } from "../support/bench.mjs";
import { launchBrowser, startViewer } from "../support/viewer.mjs";

const TRIALS = Number(process.env.HARBOR_BENCH_TRIALS ?? 100_000);
const [AGENTS, ATTEMPTS, STEPS] = [4, 5, 5000];
const JOB = "jobs/large";

/** A real job of one task, whose results are copied for all the others and then scored by Harbor. */
async function makeJob({ dir, env, write, harbor, json }) {
  const simulated = { type: "simulated" };
  const config = {
    plugins: [`${root}test/support/simulated.ts`],
    environment: simulated,
    verifier: simulated,
    agents: Array.from({ length: AGENTS }, (_, variant) => ({ name: "simulated", kwargs: { variant } })),
    datasets: [{ path: "tasks" }],
  };
  write({
    "tasks/t/task.toml": '[metadata]\nusage = "priced"\n',
    "tasks/t/instruction.md": "",
    "harbor.config.json": JSON.stringify(config),
  });
  await harbor(["run", "-q", "--job-name", "large"]);
  const names = readdirSync(join(dir, JOB)).filter((name) => name.startsWith("t__"));
  const results = names.map((name) => json(`${JOB}/${name}/result.json`));
  for (const name of names) rmSync(join(dir, JOB, name), { recursive: true });
  for (let n = 0; n < TRIALS; n++) {
    const task_name = `task-${Math.floor(n / (AGENTS * ATTEMPTS))}`;
    const own = {
      task_name,
      trial_name: `${task_name}__${n}`,
      verifier_result: { rewards: { reward: n % 3 ? 1 : 0 } },
    };
    mkdirSync(join(dir, JOB, own.trial_name));
    writeFileSync(
      join(dir, JOB, own.trial_name, "result.json"),
      JSON.stringify({ ...results[n % AGENTS], ...own }, null, 4),
    );
  }
  await createHarbor({ cwd: dir, env }).rescoreJob(JOB);

  const steps = Array.from({ length: STEPS }, (_, n) => ({
    step_id: n + 1,
    source: "agent",
    message: `Next I will look at \`file-${n}\`, which **may** hold the fault.`,
    reasoning_content: "The last command showed nothing new. ".repeat(1 + (n % 5)),
    tool_calls: [{ tool_call_id: "c", function_name: "bash", arguments: { command: `cat file-${n}` } }],
    observation: { results: [{ source_call_id: "c", content: "a line of some program's output\n".repeat(n % 60) }] },
    metrics: { prompt_tokens: 2000 + 100 * (n % 1500), completion_tokens: 80 },
  }));
  write({ [`${JOB}/task-0__0/agent/trajectory.json`]: JSON.stringify({ agent: { name: "a", version: "1" }, steps }) });
}

/** Scrolls 6,000 pixels a second at 60 frames, from the middle of the list. Gives the 95th percentile of a frame's time. */
const frameMs = (page) =>
  page.evaluate(async () => {
    const list = document.querySelector(".list");
    const times = [];
    list.scrollTop = list.scrollHeight / 2;
    for (let last = await new Promise(requestAnimationFrame); times.length < 300; ) {
      list.scrollTop += 100;
      const now = await new Promise(requestAnimationFrame);
      times.push(now - last);
      last = now;
    }
    return times.sort((a, b) => a - b)[Math.floor(0.95 * times.length)];
  });

export default () =>
  inScratch(async (scratch) => {
    await makeJob(scratch);
    const browser = await launchBrowser();
    const page = await browser.newPage({ viewport: { width: 1360, height: 820 } });
    page.setDefaultTimeout(120_000);
    /** Each in a viewer that has just started, so that nothing is in its memory. */
    async function inViewer(work) {
      const viewer = await startViewer(scratch, ["jobs"]);
      const show = (path, selector) =>
        seconds(async () => {
          await page.goto(viewer.url + path, { waitUntil: "commit" });
          await page.waitForFunction((wanted) => document.querySelector(wanted) !== null, selector);
        });
      return work(show, viewer).finally(viewer.stop);
    }
    async function timeToShow(path, selector) {
      const times = [];
      while (times.length < 3) times.push(await inViewer((show) => show(path, selector)));
      return median(times);
    }
    const scrolling = (path, selector) => inViewer((show) => show(path, selector).then(() => frameMs(page)));
    const [grid, trajectory] = [
      [`/job/${JOB}`, ".row .chip"],
      [`/trial/${JOB}/task-0__0`, ".step"],
    ];
    try {
      const indexing = await inViewer((_, viewer) => seconds(() => viewer.settled("facets", { id: JOB })));
      return [
        { name: `indexing ${TRIALS} trials, once`, value: indexing, unit: "s" },
        { name: "the first page, once indexed", value: await timeToShow("/", ".row .score"), unit: "s", target: 1 },
        { name: "that job's grid", value: await timeToShow(...grid), unit: "s" },
        {
          name: "a frame in scrolling the grid, 95th percentile",
          value: await scrolling(...grid),
          unit: "ms",
          target: 34,
        },
        { name: `opening a trajectory of ${STEPS} steps`, value: await timeToShow(...trajectory), unit: "s" },
        {
          name: "a frame in scrolling it, 95th percentile",
          value: await scrolling(...trajectory),
          unit: "ms",
          target: 34,
        },
      ];
    } finally {
      await browser.close();
    }
  });
