import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { library, until } from "../support/project.ts";
import { startProvider } from "../support/provider.ts";
import { collect, trainingProject, turnSent } from "../support/rollouts.ts";
import { many } from "../support/simulated-job.ts";

async function open(user, options = {}) {
  const harbor = await user.library();
  const series = { opened: 0, open: 0 };
  async function openSeries(config) {
    const opened = await harbor.openSeries(config);
    series.opened++;
    series.open++;
    return { ...opened, [Symbol.asyncDispose]: () => opened[Symbol.asyncDispose]().then(() => series.open--) };
  }
  const settings = { config: user.config, retry: { max_retries: 0 }, ...options };
  return Object.assign((await library()).openRollouts({ ...harbor, openSeries }, settings), { series });
}

describe("a group of rollouts", () => {
  test("has rewards and the server's tokens, counts a forfeit, and is short by its void trial", async () => {
    await using user = await trainingProject({ mixed: { reward: [1, 0.5, "none", "outage"] } });
    await using rollouts = await open(user, { concurrency: 1, keep: "missing" });
    const group = rollouts.group({ task: "tasks/mixed", n: 4 });
    const all = await collect(group);
    expect(all.map(({ outcome, reward }) => `${outcome} ${reward}`)).toEqual(["graded 1", "graded 0.5", "forfeit 0"]);
    expect(all[0]).toMatchObject({
      tokens_complete: true,
      conversations: [{ turns: [turnSent(user.provider.requests[0])] }],
    });
    const { missing, ...counts } = await group.summary;
    expect(counts).toEqual({ requested: 4, delivered: 3 });
    expect(missing).toMatchObject([{ reason: "void", exception_type: "ApiConnectionError" }]);
    expect(user.kept()).toEqual([missing[0].trial_name]);
  });

  test("fails if its task lacks the dimension to train on", async () => {
    await using user = await trainingProject({ one: {} });
    await using rollouts = await open(user, { dimension: "rewrd" });
    await expect(collect(rollouts.group({ task: "tasks/one" }))).rejects.toThrow('Did you mean "reward"?');
  });

  test("shares one bound with the others, and can be cancelled running or queued", async () => {
    await using user = await trainingProject({ stuck: {}, quick: {} });
    await using rollouts = await open(user, { concurrency: 2 });
    const controller = new AbortController();
    const running = rollouts.group({ task: "tasks/stuck", n: 3 });
    const queued = rollouts.group({ task: "tasks/quick", n: 2, signal: controller.signal });
    const spared = rollouts.group({ task: "tasks/quick" });
    await until(() => user.provider.requests.length === 2);
    expect(rollouts.status()).toEqual({ groups: 3, running: 2, queued: 4 });

    controller.abort();
    expect((await queued.summary).missing).toMatchObject(Array(2).fill({ reason: "cancelled", trial_name: null }));
    expect(rollouts.status()).toEqual({ groups: 2, running: 2, queued: 2 });
    running.cancel();
    expect(await collect(running)).toEqual([]);
    expect((await running.summary).missing.map(({ reason }) => reason)).toEqual(Array(3).fill("cancelled"));
    expect(await collect(spared)).toHaveLength(1);

    const later = [1, 2].map(() => rollouts.group({ task: "tasks/stuck", n: 2 }));
    rollouts.cancelAll();
    for (const { summary } of later) expect(await summary).toMatchObject({ delivered: 0 });
    await rollouts.close();
    expect(() => rollouts.group({ task: "tasks/quick" })).toThrow("closed");
  });

  test("gives a rollout while another still runs, and leaving the loop cancels that one", async () => {
    const answers = [{ text: "Done." }];
    await using user = await trainingProject({ one: {} }, { respond: () => answers.pop() ?? new Promise(() => {}) });
    await using rollouts = await open(user);
    const group = rollouts.group({ task: "tasks/one", n: 2 });
    for await (const _ of group) break;
    expect(await group.summary).toMatchObject({ delivered: 1, missing: [{ reason: "cancelled" }] });
  });

  test("goes to the checkpoint that was current when it was asked for", async () => {
    await using user = await trainingProject({ one: {} });
    await using second = await startProvider({ respond: () => ({ text: "Done." }) });
    await using rollouts = await open(user, { concurrency: 1 });
    const groups = [rollouts.group({ task: "tasks/one", n: 2 })];
    rollouts.useModel({ model_name: "hosted_vllm/step-1" });
    groups.push(rollouts.group({ task: "tasks/one", config: { agent: { kwargs: { api_base: second.url } } } }));
    groups.push(rollouts.group({ task: "tasks/one" }));
    rollouts.useModel({ base_url: second.url });
    groups.push(rollouts.group({ task: "tasks/one" }));
    const models = (await Promise.all(groups.map(collect))).flat().map(({ model }) => model.slice(-1));
    expect(models.join("")).toBe("00111");
    const asked = ({ requests }) => requests.map(({ body }) => body.model);
    expect([asked(user.provider), asked(second)]).toEqual([
      ["step-0", "step-0", "step-1"],
      ["step-1", "step-1"],
    ]);
  });

  test("is refused if it is malformed, or if its task reads a variable without consent", async () => {
    const scripts = { nosy: { toml: `[environment.env]\nX = "\${HOST_SECRET}"` } };
    await using user = await trainingProject(scripts, { env: { HOST_SECRET: "hunter2-hunter2" } });
    await using wary = await open(user, { allowVariables: ["ANOTHER"] });
    expect(() => wary.group({ task: "tasks/nosy", n: 0 })).toThrow("n: ");
    await expect(collect(wary.group({ task: "tasks/absent" }))).rejects.toThrow("absent");
    await expect(collect(wary.group({ task: "tasks/nosy" }))).rejects.toMatchObject({ code: "VARIABLES_REFUSED" });
    expect(user.kept()).toEqual([]);
    await using trusting = await open(user, { allowVariables: ["HOST_SECRET"] });
    expect(await collect(trusting.group({ task: "tasks/nosy" }))).toHaveLength(1);
  });
});

describe("rollouts", () => {
  test.for([
    ["a refused key", "AgentAuthenticationError", 1],
    ["a dead endpoint", "ApiConnectionError", 3],
  ])("stop at %s, and spare the groups of another endpoint", async ([, exception, lost]) => {
    await using user = await trainingProject({ one: {} }, { key: "the-right-key" });
    await using healthy = await startProvider({ respond: () => ({ text: "Done." }) });
    if (lost > 1) await user.provider[Symbol.asyncDispose]();
    await using rollouts = await open(user, { concurrency: 1 });
    const doomed = [1, 2].map(() => rollouts.group({ task: "tasks/one", n: 50 }));
    const spared = rollouts.group({ task: "tasks/one", config: { agent: { base_url: healthy.url } } });
    for (const group of doomed)
      await expect(collect(group)).rejects.toMatchObject({
        code: "ROLLOUTS_STOPPED",
        message: expect.stringContaining(exception),
      });
    expect(await collect(spared)).toHaveLength(1);
    expect(user.kept()).toHaveLength(lost + 1);
  });

  test("start up once for many tasks and sessions, and hold no more after many checkpoints", async () => {
    const scripts = many(10, "task", {});
    await using user = await trainingProject(scripts);
    await using rollouts = await open(user, { keep: "none", concurrency: 1 });
    const sample = (name) =>
      collect(rollouts.group({ task: `tasks/${name}`, config: { agent: { kwargs: { session_id: name } } } }));
    await Promise.all(Object.keys(scripts).map(sample));
    expect(user.provider.requests.map(({ body }) => body.session_id)).toEqual(Object.keys(scripts));
    expect(rollouts.series.opened).toBe(1);

    const descriptors = [];
    for (let step = 1; step <= 30; step++) {
      rollouts.useModel({ model_name: `hosted_vllm/step-${step}` });
      expect(await sample("task000")).toHaveLength(1);
      descriptors.push(readdirSync("/dev/fd").length);
    }
    expect(rollouts.series.open).toBe(4);
    // A connection may be on its way to closing.
    expect(descriptors[29]).toBeLessThan(descriptors[9] + 8);
    await rollouts.close();
    expect([rollouts.series.open, user.kept()]).toEqual([0, []]);
  });
});
