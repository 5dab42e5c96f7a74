import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import { expect, test } from "vitest";
import { hasShared, sharedDir } from "../support/needs.ts";
import { project } from "../support/project.ts";
import { many, simulate } from "../support/simulated-job.ts";

async function printed(files, args = [], env = {}) {
  using p = project(env);
  p.write(files);
  const { stdout, stderr, exitCode } = await p.harbor(["run", "--print-config", ...args]);
  return exitCode === 0 ? { ...JSON.parse(stdout), stderr } : { exitCode, stderr };
}

test.each([
  [
    "ts",
    'import { defineConfig } from "@harbor/harbor";\nconst n: number = 3;\nexport default defineConfig({ n_attempts: n });',
  ],
  ["js", "export default { n_attempts: 3 };"],
  ["json", '\uFEFF{"n_attempts": 3}\r\n'],
  ["yaml", "\uFEFF# comment\r\n\r\nn_attempts: 3\r\nenvironment:\r\n"],
  ["toml", "n_attempts = 3"],
])("harbor.config.%s is found", async (extension, text) => {
  expect(await printed({ [`harbor.config.${extension}`]: text })).toMatchObject({ n_attempts: 3, stderr: "" });
});

test("files merge in order, and flags go over them", async () => {
  const files = {
    "harbor.config.yaml": "n_attempts: 9",
    "a.yaml":
      "agents: [{name: a, kwargs: {x: 1}}]\nmetrics: [{type: sum}]\nartifacts: [/a]\nenvironment: {import_path: ./e.ts, delete: no, kwargs: {k: 1}}",
    "b.json": {
      agents: [{ name: "b" }],
      metrics: [],
      artifacts: ["/b"],
      environment: { type: "docker" },
      orchestrator: { n_concurrent_trials: 7 },
    },
  };
  const flags = [
    "--ak",
    "y=[1]",
    "--ak=z=None",
    "--ak",
    "version=1.10",
    "--ae",
    "N=1",
    "--ek",
    "j=True",
    "--force-build",
    "-r",
    "0",
  ];
  expect(await printed(files, ["-c", "a.yaml", "-c", "b.json", ...flags])).toMatchObject({
    n_attempts: 1,
    n_concurrent_trials: 7,
    retry: { max_retries: 0 },
    agents: [{ name: "a", kwargs: { x: 1, y: [1], z: null, version: "1.10" }, env: { N: "1" } }, { name: "b" }],
    metrics: [],
    artifacts: [{ source: "/b" }],
    environment: { type: "docker", import_path: null, delete: false, force_build: true, kwargs: { k: 1, j: true } },
  });
  expect((await printed(files, ["-c", "a.yaml", "-a", "c", "-m", "p/1", "-m", "p/2"])).agents).toMatchObject([
    { name: "c", model_name: "p/1", kwargs: {} },
    { name: "c", model_name: "p/2" },
  ]);
});

test("a config can come from a URL", async () => {
  const server = createServer((_, response) => response.end("n_attempts: 4")).listen(0, "127.0.0.1");
  await once(server, "listening");
  expect((await printed({}, ["-c", `http://127.0.0.1:${server.address().port}/job.yaml`])).n_attempts).toBe(4);
  server.close();
});

test.each([
  [
    "job.yaml",
    "agents:\n  - name: a\n    override_timeout_sec: soon",
    /job\.yaml is not valid:\n {2}agents\[0\]\.override_timeout_sec/,
  ],
  ["job.yaml", "a: [1\nb: 2", /job\.yaml cannot be parsed.*line 2/],
  ["job.yaml", "```yaml\nn_attempts: 2\n```", /has a Markdown code fence/],
  ["job.yaml", "- 1", /must hold a table/],
  ["job.yaml", "job_name: ../up", /job_name: must be a folder's name/],
  ["job.json", '{"env": {"API_KEY": sk-secret-value}}', /job\.json cannot be parsed(?!.*secret)/s],
  ["job.ts", "throw new Error('boom')", /job\.ts cannot be parsed: boom/],
])("a bad %s is refused with its name and the cause: %#", async (name, text, message) => {
  expect(await printed({ [name]: text }, ["-c", name])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(message),
  });
});

test("a misspelt key is an error, and another unknown one only for --dry-run, which otherwise runs nothing", async () => {
  using p = project();
  simulate(p, many(3, "t", {}));
  const dry = await p.harbor(["run", "--dry-run", "--json", "-k", "2", "-i", "t*", "-x", "t000", "-l", "1"]);
  expect(JSON.parse(dry.stdout)).toMatchObject({ n_trials: 2, n_tasks: 1, environment: "simulated" });
  expect(readdirSync(p.dir)).not.toContain("jobs");
  simulate(p, {}, { n_atempts: 2 });
  expect(await p.harbor(["run"])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('Did you mean "n_attempts"'),
  });
  simulate(p, {}, { colour: "red" });
  expect((await p.harbor(["run", "--dry-run"])).exitCode).toBe(1);
  expect(await p.harbor(["run"])).toMatchObject({
    exitCode: 0,
    stderr: expect.stringContaining('unknown key "colour"'),
  });
});

test("secrets are printed only as references, under a name that cannot pick up another value", async () => {
  const flags = [
    "--ae",
    "A_KEY=first-secret",
    "--ae",
    "B_KEY=second-secret",
    "--ak",
    "api_key=third-secret",
    "--ae",
    "DB=postgres://u:fourth-secret@db/x",
  ];
  const { agents } = await printed({}, flags, { B_KEY: "the host's own" });
  expect(agents[0]).toMatchObject({
    env: { A_KEY: "${A_KEY}", B_KEY: "${B_KEY_2}", DB: "${DB}" },
    kwargs: { api_key: "${API_KEY}" },
  });
});

test("an env file goes over the shell, and .env.local under it", async () => {
  using p = project({ A: "shell", B: "shell" });
  const agent =
    'export default { agents: { a: { create(_, { env, log }) { log.warn(env.A + env.B + env.C); return { version: "1", run() {} }; } } } };';
  simulate(p, { t: {} }, { agents: [{ import_path: "./a.js" }] });
  p.write({ "a.js": agent, ".env.local": "A=local\nC=local", ".env": '\uFEFFexport B="file"\r\n\r\n# comment\r\n' });
  expect((await p.run(["--env-file", ".env"])).stderr).toContain("shellfilelocal");
});

test.skipIf(!hasShared)("every real job and trial config loads (shared corpus)", async () => {
  using p = project();
  const harbor = await p.library();
  const unknown = new Set();
  for (const [kind, load] of [
    ["job-config", harbor.loadJobConfig],
    ["trial-config", harbor.loadTrialConfig],
  ]) {
    for (const file of readdirSync(`${sharedDir}/corpus/${kind}`)) {
      const { config, unknownKeys } = await load([`${sharedDir}/corpus/${kind}/${file}`]);
      expect((config.agents?.[0] ?? config.agent).name ?? config.agents[0].import_path).toBeTruthy();
      for (const message of unknownKeys) unknown.add(/"(.*?)"/.exec(message)[1]);
    }
  }
  expect([...unknown].filter((key) => !key.startsWith("orchestrator."))).toEqual([]);
});
