// What many trials share is made once, and the job's own bookkeeping does not grow with each of them.
import { readFileSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { hasNamespaces, root } from "../support/needs.ts";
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

test("a registry that throttles for a while is waited for, with no retry of a trial", async () => {
  using p = project();
  // Timers fire in order, so this one is ahead of a longer wait however busy the machine is.
  const throttling = `import { TrialFailure } from "@harbor/plugin-sdk";
import simulated from ${JSON.stringify(SIMULATED_PLUGIN)};
let open = false;
export default { environments: { throttling: { create(options, context) {
  const inner = simulated.environments.simulated.create(options, context);
  return { ...inner, async prepare(request) {
    if (open) return inner.prepare(request);
    setTimeout(() => (open = true), 1000);
    throw new TrialFailure("RuntimeError", "429", { blame: "outside", transient: true });
  } };
} } } };`;
  p.write({ "throttling.ts": throttling });
  simulate(p, { t: {} }, { environment: { import_path: "./throttling.ts" }, retry: { max_retries: 0 } });
  expect((await p.run()).trial.outcome).toBe("graded");
});

test("an edit to any file of a build's context makes a new image", async () => {
  const withInput = (task, text) => ({ ...dockerfileOf(task, "COPY . ."), [`${task}/environment/deep/input`]: text });
  const files = { ...withInput("tasks/before", "one"), ...withInput("tasks/after", "two") };
  expect((await counted({ before: {}, after: {} }, {}, files)).images).toHaveLength(2);
});

test("packs are made for the image's platform, which the result records", async () => {
  using p = project();
  const foreign = `import simulated from ${JSON.stringify(SIMULATED_PLUGIN)};
export default {
  environments: { foreign: { create(options, context) {
    const inner = simulated.environments.simulated.create(options, context);
    return { ...inner, prepare: async (request) => ({ ...(await inner.prepare(request)), platform: "linux/s390x" }) };
  } } },
  agents: { foreign: { create: (_, { cwd }) => ({ version: "1", run() {},
    packs: async ({ platform }) => [{ name: "cli", digest: "for " + platform, hostDir: cwd, path: "/opt/cli" }],
  }) } },
};`;
  p.write({ "foreign.ts": foreign });
  const entry = { import_path: "./foreign.ts" };
  simulate(p, { t: {} }, { environment: entry, agents: [entry] });
  expect((await p.run()).trial.sandbox).toMatchObject({ platform: "linux/s390x", packs: { cli: "for linux/s390x" } });
});

test("an agent keeps its version for the whole job, though a newer one comes out before a resume", async () => {
  using p = project();
  simulate(
    p,
    { early: {}, late: { image: "missing" } },
    { agents: [{ import_path: `${root}test/versions/obedient-agent.ts` }] },
  );
  await p.run();
  p.write({ mended: "", "newest-agent-version": "2.0.0" });
  await p.harbor(["job", "resume", "jobs/job"]);
  expect(p.trials()).toMatchObject(Array(2).fill({ outcome: "graded", agent_info: { version: "1.0.0" } }));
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

test("the summary is not written after every trial", async () => {
  using p = project();
  const harbor = await p.library();
  await using plan = await harbor.plan(simulate(p, { t: {} }, { n_attempts: 40, n_concurrent_trials: 20 }));
  const writtenAt = [];
  const onTrialEnd = () =>
    void writtenAt.push(statSync(`${plan.jobDir}/result.json`, { throwIfNoEntry: false })?.mtimeMs);
  await plan.run({ hooks: { onTrialEnd } }).result;
  expect(new Set(writtenAt).size).toBeLessThan(writtenAt.length - 5);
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

test.skipIf(!hasNamespaces)("help is the same with no network", async () => {
  using p = project();
  const offline = await p.harbor(["--help"], { under: ["unshare", "--map-root-user", "--net"] });
  expect(offline).toMatchObject({ exitCode: 0, stderr: "", stdout: (await p.harbor(["--help"])).stdout });
});
