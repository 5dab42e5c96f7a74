import { existsSync, symlinkSync } from "node:fs";
import { execa } from "execa";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { layerConfigs } from "../../plugin-sdk/src/kits/rollouts/index.ts";
import { requestPolicy } from "../../plugins/command-run/src/serve/policy.ts";
import { root } from "../support/needs.ts";
import { until } from "../support/project.ts";
import { collect, serve, TOKEN, trainingProject } from "../support/rollouts.ts";

const on = (name, more = {}) => ({ task: { path: `tasks/${name}` }, ...more });
const withKwargs = (kwargs) => on("one", { agent: { kwargs } });

describe("harbor serve", () => {
  let user: Awaited<ReturnType<typeof trainingProject>>;
  let server: Awaited<ReturnType<typeof serve>>;
  const isIdle = async () => (await server.call("GET", "/v1/status")).last.groups === 0;
  beforeAll(async () => {
    const nosy = { toml: `[environment.env]\nX = "\${HOME}"` };
    user = await trainingProject({ one: {}, stuck: {}, nosy, shaky: { reward: [1, 0, "outage", 1] } });
    user.write({ "mine.mjs": 'import fs from "node:fs"; fs.writeFileSync("loaded", "");', "other/task.toml": "" });
    symlinkSync(user.path("other"), user.path("tasks/link"));
    server = await serve(user, ["-c", "trial.json", "-r", "0", "--tasks", "tasks", "--allow", "agent.exclude_logs"]);
  });
  afterAll(async () => {
    await server?.stop();
    await user?.[Symbol.asyncDispose]();
  });

  test("streams a group whose config repeats the server's, with settings of its own", async () => {
    const kwargs = { ...user.config.agent.kwargs, temperature: 0.25, session_id: "s-1" };
    const agent = { ...user.config.agent, model_name: "hosted_vllm/step-7", exclude_logs: ["*.cast"], kwargs };
    const { status, records } = await server.post({ id: "g", n: 2, config: on("one", { ...user.config, agent }) });
    const rollout = { type: "rollout", rollout: { reward: 1, tokens_complete: true, model: "hosted_vllm/step-7" } };
    expect(status).toBe(200);
    expect(records).toMatchObject([{ type: "accepted", id: "g" }, rollout, rollout, { type: "end", delivered: 2 }]);
    expect(user.provider.requests.at(-1).body).toMatchObject({ model: "step-7", temperature: 0.25, session_id: "s-1" });
  });

  test("cancels a group by request, and when its client hangs up", async () => {
    const start = (id) => server.send("POST", "/v1/groups", { id, n: 1, config: on("stuck") });
    const [first, second, third] = [await start("a"), await start("b"), await start("c")];
    expect((await server.post({ id: "a", config: on("one") })).status).toBe(409);
    expect((await server.call("DELETE", "/v1/groups/a")).last).toEqual({ cancelled: ["a"] });
    expect((await collect(first.records)).at(-1)).toMatchObject({ delivered: 0, missing: [{ reason: "cancelled" }] });
    second.hangUp();
    await until(async () => (await server.call("GET", "/v1/status")).last.groups === 1);
    expect((await server.call("DELETE", "/v1/groups")).last).toEqual({ cancelled: ["c"] });
    expect((await collect(third.records)).at(-1).type).toBe("end");
  });

  test.for([
    [401, { authorization: "" }],
    [401, { authorization: `Bearer ${TOKEN}x` }],
    [403, { host: "localhost.example.com" }],
    [403, { origin: "http://localhost:3000" }],
    [413, { "transfer-encoding": "chunked" }],
  ])("answers %i to %o", async ([status, headers]) => {
    expect(await server.post({ config: on("one") }, headers)).toMatchObject({ status, last: { type: "error" } });
  });

  test.for([
    [413, "1 MiB", JSON.stringify({ config: on("one", { extra_instructions: ["x".repeat(1 << 20)] }) })],
    [400, "cannot be parsed", "{"],
    [400, "nested", `{"config":${'{"a":'.repeat(100)}1${"}".repeat(101)}`],
    [400, "n: ", { n: 5000, config: on("one") }],
    [400, '"plugins"', { config: on("one", { plugins: ["./mine.mjs"] }) }],
  ])("answers %i with %s", async ([status, text, body]) => {
    expect(await server.post(body)).toMatchObject({ status, last: { message: expect.stringContaining(text) } });
  });

  test.for([
    ["agent.import_path", on("one", { agent: { import_path: "mine.mjs" } })],
    ["agent.name", on("one", { agent: { name: "mine.mjs" } })],
    ["environment.type", on("one", { environment: { type: "mine.mjs" } })],
    ["verifier.import_path", on("one", { verifier: { import_path: null } })],
    ["environment.mounts", on("one", { environment: { mounts: [{ type: "bind", source: "other", target: "/o" }] } })],
    ["extra_instruction_paths", on("one", { extra_instruction_paths: ["trial.json"] })],
    ["trials_dir", on("one", { trials_dir: "other" })],
    ["agent.kwargs.command", withKwargs({ command: "true" })],
    ["agent.model_name", on("one", { agent: { model_name: "scripted/trial.json" } })],
    ["agent.model_api_key_name", on("one", { agent: { model_api_key_name: "HOME" } })],
    ["agent.model_options.record", on("one", { agent: { model_options: { record: "other" } } })],
    ["agent.kwargs.api_key", withKwargs({ api_key: `\${HOME}` })],
    ["agent.kwargs.llm_kwargs.harbor_serve_token", withKwargs({ llm_kwargs: { harbor_serve_token: "****" } })],
    ["task.git_url", { task: { path: "one", git_url: "./other" } }],
    ["task.path", on("../other")],
    ["task.path", on("link")],
  ])("refuses a request's %s", async ([field, config]) => {
    const { status, last } = await server.post({ config });
    expect([status, last.message]).toEqual([403, expect.stringContaining(field)]);
    expect(last.message).not.toContain(last.hint);
    expect(existsSync(user.path("loaded"))).toBe(false);
  });

  test("ends with an error the stream of a task that reads a variable", async () => {
    expect((await server.post({ config: on("nosy") })).last).toMatchObject({ code: "VARIABLES_REFUSED" });
  });

  test("sends its own key to no other endpoint, makes a token, and ends its streams when stopped", async () => {
    await using keyed = await serve(user, ["-c", "trial.json"], { HOSTED_VLLM_API_KEY: "the-operators-key" });
    expect(keyed.token).toHaveLength(43);
    const api_base = `${user.provider.url}/elsewhere`;
    for (const kwargs of [{ api_base }, { llm_kwargs: { api_base } }])
      expect((await keyed.post({ config: withKwargs(kwargs) })).status).toBe(403);
    expect((await server.post({ config: withKwargs({ api_base }) })).last).toMatchObject({ delivered: 1 });

    const { records } = await keyed.send("POST", "/v1/groups", { config: on("stuck") });
    const [lines] = await Promise.all([collect(records), keyed.stop()]);
    expect(lines.at(-1)).toMatchObject({ type: "end", missing: [{ reason: "cancelled" }] });
  });

  test.for([
    { kwargs: { api_key: "the-operators-key" } },
    { kwargs: { llm_kwargs: { extra_headers: { Authorization: "Bearer the-operators-key" } } } },
    { model_options: { extra_body: { user: `\${ACCOUNT}` } } },
    { env: { HOSTED_VLLM_API_KEY: "the-operators-key" } },
  ])("keeps to its own endpoint if its agent has %j", (agent) => {
    const own = layerConfigs({ agent: { model_name: "hosted_vllm/m", ...agent } });
    const policy = requestPolicy({ cwd: user.dir, env: {} }, own, {});
    expect(() => policy(layerConfigs(own, { agent: { base_url: user.provider.url } }))).toThrow("agent.base_url");
  });

  test("does not start with a config that cannot run", async () => {
    await expect(serve(user, ["-c", "trial.json", "--ak", "temprature=1"])).rejects.toThrow("temprature");
  });

  const python = (...args) =>
    execa("python3", ["-B", ...args], {
      cwd: user.dir,
      env: { HARBOR_SERVE_TOKEN: TOKEN, PYTHONPATH: `${root}examples/rollouts` },
    });

  test("serves the Python example, which can also cancel", async () => {
    const { stdout } = await python(`${root}examples/rollouts/client.py`, server.url, "tasks/shaky");
    const { rewards, tokens, missing } = JSON.parse(stdout);
    expect([rewards.sort(), missing]).toEqual([[0, 1, 1], ["ApiConnectionError"]]);
    expect(tokens).toBeGreaterThan(0);

    const script = `
import client
harbor = client.Harbor("${server.url}", "${TOKEN}")
group = harbor.group({"task": {"path": "tasks/one"}}, n=1000)
for rollout in group: group.cancel()
print(group.summary["missing"][-1]["reason"])
for rollout in harbor.group({"task": {"path": "tasks/one"}}, n=1000): break`;
    expect((await python("-c", script)).stdout).toBe("cancelled");
    await until(isIdle);
    expect(user.kept().length).toBeLessThan(1000);
  });
});

test("the TypeScript example has the library's types, and under tsx gives advantages within each group", async () => {
  await using user = await trainingProject({ half: { reward: [1, 1, 0, 0, 1] } });
  const example = `${root}examples/rollouts/train.ts`;
  const flags = "--ignoreConfig --noEmit --strict --skipLibCheck --module nodenext --target esnext --types node";
  await execa(process.execPath, [`${root}node_modules/typescript/bin/tsc`, ...flags.split(" "), example], {
    cwd: root,
  });

  const options = { cwd: user.dir, env: user.env, extendEnv: false, lines: true };
  const { stdout } = await execa(
    process.execPath,
    [`${root}node_modules/tsx/dist/cli.mjs`, example, "trial.json", "tasks/half"],
    options,
  );
  const steps = stdout.map((line) => JSON.parse(line));
  expect(steps.map(({ advantages }) => advantages.sort())).toEqual([
    [-0.5, -0.5, 0.5, 0.5],
    [0, 0, 0, 0],
  ]);
  expect(steps[0].tokens + steps[1].tokens).toBe(user.provider.totals.outputTokens);
  expect(user.kept()).toEqual([]);
});
