// What many trials share is made once, and the job's own bookkeeping does not grow with each of them.
import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { project, SIMULATED_PLUGIN } from "../support/project.ts";
import { many, simulate } from "../support/simulated-job.ts";

/** The simulated sandbox and agent, noting each image and pack that is asked of them. The first pack fails. */
const COUNTING = `import { appendFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { TrialFailure } from "@harbor/plugin-sdk";
import simulated from ${JSON.stringify(SIMULATED_PLUGIN)};
let [building, packs] = [0, 0];
export default {
  environments: { counting: { create(options, context) {
    const inner = simulated.environments.simulated.create(options, context);
    return { ...inner, imageKey: ({ image }) => image.key, async prepare(request) {
      await request.inBuildSlot(async () => {
        appendFileSync(context.cwd + "/images", ++building + "\\n");
        await sleep(20);
        building--;
      });
      return inner.prepare(request);
    } };
  } } },
  agents: { counting: { create: (_, { cwd }) => ({ version: "1", run() {}, async packs() {
    appendFileSync(cwd + "/packs", ++packs + "\\n");
    if (packs === 1) throw new TrialFailure("AgentSetupError", "The installer said ECONNRESET.", { blame: "outside", transient: true });
    return [];
  } }) } },
};`;

const dockerfileOf = (task, line) => ({ [`${task}/environment/Dockerfile`]: `FROM base\n${line}\n` });

async function counted(scripts, more, files = {}) {
  using p = project();
  p.write({ "counting.ts": COUNTING, ...files });
  const counting = { import_path: "./counting.ts" };
  const config = simulate(p, scripts, { environment: counting, agents: [counting], n_concurrent_trials: 20, ...more });
  const { n_outcomes } = await (await p.library()).run(config).result;
  const numbers = (file) => readFileSync(p.path(file), "utf8").trim().split("\n").map(Number);
  return { graded: n_outcomes.graded, images: numbers("images"), packs: numbers("packs") };
}

test("twenty attempts at once share one image and one pack, each asked for again after a passing fault", async () => {
  const { graded, images, packs } = await counted({ t: { image: ["throttled", "ok"] } }, { n_attempts: 20 });
  expect([graded, images.length, packs.length]).toEqual([20, 2, 2]);
});

test("an image goes by its contents: namesakes get their own, and twins share one", async () => {
  const files = {
    ...dockerfileOf("tasks/t", "RUN one"),
    ...dockerfileOf("tasks/twin", "RUN one"),
    ...dockerfileOf("more/t", "RUN two"),
    ...{ "more/t/task.toml": "", "more/t/instruction.md": "" },
  };
  const { graded, images } = await counted(
    { t: {}, twin: {} },
    { datasets: [{ path: "tasks" }, { path: "more" }] },
    files,
  );
  expect([graded, images.length]).toEqual([3, 2]);
});

test("builds have a limit of their own, below that of trials", async () => {
  const tasks = many(10, "t", {});
  const files = Object.assign({}, ...Object.keys(tasks).map((name) => dockerfileOf(`tasks/${name}`, `RUN ${name}`)));
  const { graded, images } = await counted(tasks, {}, files);
  expect([graded, images.length]).toEqual([10, 10]);
  expect(Math.max(...images)).toBeLessThanOrEqual(4);
});

test("the summary is not written after every trial, and reading a job opens no trajectory", async () => {
  using p = project();
  const harbor = await p.library();
  await using plan = await harbor.plan(simulate(p, { t: {} }, { n_attempts: 40, n_concurrent_trials: 20 }));
  const writtenAt = [];
  const onTrialEnd = () =>
    void writtenAt.push(statSync(`${plan.jobDir}/result.json`, { throwIfNoEntry: false })?.mtimeMs);
  await plan.run({ hooks: { onTrialEnd } }).result;
  expect(new Set(writtenAt).size).toBeLessThan(writtenAt.length - 5);

  // Whatever opened a pipe that nobody writes to would wait for ever.
  const [{ dir }] = p.trials();
  execFileSync("sh", ["-c", "mkdir -p agent && mkfifo agent/trajectory.json"], { cwd: dir });
  const { stdout } = await p.harbor(["job", "summary", "jobs/job", "--json"], {
    timeout: 60_000,
    killSignal: "SIGKILL",
  });
  expect(JSON.parse(stdout).n_outcomes.graded).toBe(40);
});

test("help imports no plugin", async () => {
  using p = project();
  const harbor = { api: 1, commands: { boom: "Throws on import." } };
  p.write({
    "home/.harbor/plugins/boom/plugin.json": { name: "boom", version: "1.0.0", harbor },
    "home/.harbor/plugins/boom/entry.mjs": 'console.log("imported"); throw new Error();',
  });
  const { stdout } = await p.harbor(["--help"]);
  expect([stdout.includes("Throws on import."), stdout.includes("imported")]).toEqual([true, false]);
  expect((await p.harbor(["boom"])).stdout).toBe("imported");
});
