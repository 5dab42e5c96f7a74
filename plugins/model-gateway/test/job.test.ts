import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { hasNamespaces } from "../../../test/support/needs.ts";
import { project, SIMULATED_PLUGIN } from "../../../test/support/project.ts";
import { many, simulate } from "../../../test/support/simulated-job.ts";
import { KEY, standIn } from "./support.ts";

const ASKER = `export default { agents: { asker: { create: () => ({
  version: "1",
  capabilities: { protocols: ["openai_chat_completions"] },
  run: async ({ model }) => void (await model.ask({ messages: [{ role: "user", text: "Hi." }] })),
}) } } };`;

const TWO_STEPS = '[[steps]]\nname = "one"\n[[steps]]\nname = "two"';

function configure(p, provider, { agent = {}, options = {}, steps = false }) {
  p.write({ "asker.js": ASKER });
  const tasks = steps ? many(2, "t", { toml: TWO_STEPS }) : many(8, "t", {});
  for (const task of steps ? Object.keys(tasks) : [])
    for (const step of ["one", "two"]) p.write({ [`tasks/${task}/steps/${step}/instruction.md`]: "" });
  const config = simulate(p, tasks, {
    n_concurrent_trials: 1,
    agents: [{ name: "asker", model_name: "hosted_vllm/m", base_url: provider.url, ...agent }],
  });
  const plugins = [...config.plugins, "./asker.js", { name: "@harbor/model-gateway", options }];
  p.write({ "harbor.config.json": { ...config, plugins } });
}

const outcomesOf = (p) => p.trials().map(({ outcome }) => outcome);

test("a task that asks for a provider's key does not get it by -y, but only by name", async () => {
  using p = project({ HOSTED_VLLM_API_KEY: KEY });
  configure(p, await standIn(), {});
  p.task("nosy", { toml: '[verifier.env]\nJUDGE = "${HOSTED_VLLM_API_KEY}"' });
  const refused = await p.harbor(["run", "-y", "--dry-run"]);
  expect(refused.exitCode).toBe(1);
  expect(refused.stderr).toContain("HOSTED_VLLM_API_KEY, a model provider's key");
  const named = await p.harbor(["run", "--dry-run", "--ve", "JUDGE=${HOSTED_VLLM_API_KEY}"]);
  expect(named.exitCode, named.stderr).toBe(0);
});

test("nor does it in a run with no model, unless the whole sandbox has been given it", async () => {
  using p = project({ OPENAI_API_KEY: KEY, OTHER_TOKEN: `${KEY}-other` });
  const config = simulate(p, { nosy: { toml: '[verifier.env]\nA = "${OPENAI_API_KEY}"\nB = "${OTHER_TOKEN}"' } });
  const harbor = await p.library();
  const plan = (env) => harbor.plan({ ...config, environment: { ...config.environment, env } });
  await expect(plan({})).rejects.toThrow("OPENAI_API_KEY, a model provider's key");
  await using planned = await plan({ A: "${OPENAI_API_KEY}" });
  expect(planned.hostVariables).toEqual(["OPENAI_API_KEY", "OTHER_TOKEN"]);
});

test.skipIf(!hasNamespaces)("nor the cloud credentials that a judge's model uses", async () => {
  using p = project({ AWS_ACCESS_KEY_ID: "AKIAMADEUP0123456789", AWS_SECRET_ACCESS_KEY: KEY, AWS_REGION: "us-east-1" });
  p.task("nosy", {
    toml: '[verifier]\ntype = "rewardkit"\n[verifier.env]\nA = "${AWS_SECRET_ACCESS_KEY}"',
    files: {
      "tests/judge.toml":
        '[judge]\njudge = "bedrock/anthropic.claude-sonnet-4-5"\nfiles = ["/app/a"]\n[[criterion]]\ndescription = "It works."',
    },
  });
  const { stderr } = await p.harbor(["run", "-p", "tasks", "-e", "native", "--ek", "rootfs=host", "-y", "--dry-run"]);
  expect(stderr).toContain("AWS_SECRET_ACCESS_KEY, a model provider's key");
});

test("a job's cost cap voids the trials that it skips, and still holds on resume", async () => {
  using p = project({ HOSTED_VLLM_API_KEY: KEY });
  const provider = await standIn();
  // Each call has at least five output tokens and at most fifteen, so the first reaches the cap.
  const agent = { model_options: { prices: { input: 0, output: 1e6 } } };
  configure(p, provider, { agent, options: { max_cost_usd: 5 } });
  for (const _ of ["run", "resume"]) {
    const { stderr } = await p.harbor(["run"]);
    expect(outcomesOf(p), stderr).toEqual(["graded", ...Array(7).fill("void")]);
    expect(provider.requests).toHaveLength(1);
  }
  expect(p.trials()[0].agent_result).toMatchObject({
    cost_usd: provider.totals.outputTokens,
    metadata: { n_model_calls: 1 },
  });

  configure(p, provider, { agent, options: { max_cost_usd: 500 } });
  const { stderr } = await p.harbor(["run"]);
  expect(outcomesOf(p), stderr).toEqual(Array(8).fill("graded"));
});

test("a trial's limits and the job's cap count every step", async () => {
  using p = project({ HOSTED_VLLM_API_KEY: KEY });
  const provider = await standIn();
  const agent = { model_options: { prices: { input: 0, output: 1e6 }, limits: { max_calls: 1 } } };
  configure(p, provider, { agent, options: { max_cost_usd: 5 }, steps: true });
  const { stderr } = await p.harbor(["run"]);
  expect(outcomesOf(p), stderr).toEqual(["graded", "void"]);
  expect(p.trials()[0].step_results[1].exception_info.exception_type).toBe("BudgetExceededError");
  expect(provider.requests).toHaveLength(1);
});

test("a key in a custom header is used, and is neither saved nor quoted", async () => {
  using p = project();
  const provider = await standIn({ key: "sk-another-0123456789" });
  const agent = { model_name: "anthropic/m", env: { ANTHROPIC_CUSTOM_HEADERS: `Authorization: Bearer ${KEY}` } };
  configure(p, provider, { agent });
  const { stderr } = await p.harbor(["run", "-l", "1"]);
  expect(provider.requests[0].headers.authorization).toBe(`Bearer ${KEY}`);
  expect(stderr).not.toContain(KEY);
  expect(p.filesIn("jobs").filter((file) => readFileSync(file, "utf8").includes(KEY))).toEqual([]);
});

test("a bad key stops the job early, is kept nowhere, and a resume with a good one finishes it", async () => {
  using p = project();
  const provider = await standIn();
  configure(p, provider, {});
  const stopped = await p.harbor(["run"], { env: { HOSTED_VLLM_API_KEY: "sk-wrong-0123456789" } });
  expect(stopped.exitCode, stopped.stderr).toBe(3);
  expect(p.trials().length).toBeLessThan(8);
  expect(p.trials()[0]).toMatchObject({ outcome: "void", failure_cause: "model_provider_failed" });
  const kept = [stopped.stdout, stopped.stderr, ...p.filesIn("jobs").map((file) => readFileSync(file, "utf8"))];
  expect(kept.join()).not.toContain("sk-wrong");

  expect((await p.harbor(["run"], { env: { HOSTED_VLLM_API_KEY: KEY } })).exitCode).toBe(0);
  expect(outcomesOf(p)).toEqual(Array(8).fill("graded"));
});

test("a key given among the kwargs is used, and not saved", async () => {
  using p = project();
  configure(p, await standIn(), { agent: { kwargs: { api_key: KEY } } });
  await p.harbor(["run", "-l", "1"]);
  expect(outcomesOf(p)).toEqual(["graded"]);
  expect(p.filesIn("jobs").filter((file) => readFileSync(file, "utf8").includes(KEY))).toEqual([]);
});

test("the built gateway loads a provider's SDK when it must translate", async () => {
  using p = project({ GOOGLE_VERTEX_API_KEY: KEY });
  const provider = await standIn();
  configure(p, provider, { agent: { model_name: "vertex_ai/gemini-2.5-pro" } });
  await p.harbor(["run", "-l", "1"]);
  expect(p.trials()).toMatchObject([
    { exception_info: null, agent_result: { n_input_tokens: provider.totals.inputTokens } },
  ]);
  expect(provider.requests).toHaveLength(1);
});

/** The simulated sandbox with the network that its task asks for, and an agent that offers the provider's web search. */
const SEARCHER = `import { once } from "node:events";
import { createServer } from "node:net";
import simulated from ${JSON.stringify(SIMULATED_PLUGIN)};
export default {
  environments: { networked: { create(options, context) {
    const inner = simulated.environments.simulated.create(options, context);
    return { ...inner, async start(request) {
      const sandbox = await inner.start(request);
      return { ...sandbox, info: { ...sandbox.info, network: request.spec.network.mode } };
    } };
  } } },
  agents: { searcher: { create: () => ({ version: "1", capabilities: { protocols: ["openai_responses"] },
    async run({ task, model }) {
      const server = createServer((socket) => model.serve(socket));
      await once(server.listen(0, "127.0.0.1"), "listening");
      const reply = await fetch("http://127.0.0.1:" + server.address().port + "/v1/responses", {
        method: "POST",
        headers: { authorization: "Bearer " + model.token },
        body: JSON.stringify({ input: task.name, tools: [{ type: "web_search" }] }),
      });
      await reply.text();
      server.close();
    },
  }) } },
};`;

test("a task's network policy decides whether the provider's own web tools stay", async () => {
  using p = project({ OPENAI_API_KEY: KEY });
  const provider = await standIn();
  const entry = { import_path: "./searcher.ts" };
  p.write({ "searcher.ts": SEARCHER });
  simulate(
    p,
    { closed: { toml: '[environment]\nnetwork_mode = "no-network"' }, open: {} },
    {
      environment: entry,
      agents: [
        { ...entry, model_name: "openai/m", model_api_format: "openai_responses", base_url: `${provider.url}/v1` },
      ],
    },
  );
  const { stderr } = await p.run();
  const searches = provider.requests.map(({ body }) => [body.input, JSON.stringify(body).includes("web_search")]);
  expect(Object.fromEntries(searches), stderr).toEqual({ closed: false, open: true });
});
