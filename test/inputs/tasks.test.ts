import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { hasShared, sharedDir } from "../support/needs.ts";
import { project } from "../support/project.ts";
import { simulate } from "../support/simulated-job.ts";

async function load(toml, files = {}) {
  using p = project();
  p.write({ "task.toml": toml, "instruction.md": "Go.\n", ...files });
  return await (await p.library()).loadTask(".");
}

describe("the content hash", () => {
  const files = {
    "README.md": "# demo\n",
    "environment/Dockerfile": "FROM alpine\n",
    "instruction.md": "Say hi.\n",
    "solution/solve.sh": "true\n",
    "tests/test.sh": "echo 1\n",
    "tests/__pycache__/a.pyc": "x",
    "notes.txt": "x",
  };
  const toml = 'schema_version = "1.4"\n';

  test("equals upstream's", async () => {
    expect(await load(toml, files)).toMatchObject({
      digest: "sha256:a048e7db6104e6064b760b0ce1bccec844a571e3b15596455a548d903b03c317",
      checksum: "904099f257a42d142f775c47134a3cc1934f6e9d2fa78fc722804c34f91d7a27",
    });
    expect((await load(toml, { ...files, ".gitignore": "README.md\n" })).digest).toBe(
      "sha256:f8495a2185e79cd3514590aeb7883d38d3c730323a7e7745ee6d2dfb9d927275",
    );
  });

  test("leaves out what .harborignore excludes, as uploads do, but only under tests and solution", async () => {
    const plain = await load(toml, { ...files, "tests/deep/keep.log": "k" });
    const ignoring = {
      "tests/.harborignore": "*.log\r\nscratch/\r\n",
      "tests/a.log": "a",
      "tests/scratch/b": "b",
      "tests/deep/.harborignore": "!keep.log",
      "tests/deep/keep.log": "k",
    };
    const filtered = await load(toml, { ...files, ...ignoring });
    expect([filtered.digest, filtered.files.map(({ path }) => path)]).toEqual([
      plain.digest,
      plain.files.map(({ path }) => path),
    ]);
    expect(
      (await load(toml, { "environment/.harborignore": "a", "environment/a": "" })).files.map(({ path }) => path),
    ).toContain("environment/a");
  });
});

test.each([
  [
    'version = "1.0"\n[environment]\nmemory = "2G"\nstorage = " 1.5g "\nallow_internet = false',
    { schema_version: "1.0", environment: { memory_mb: 2048, storage_mb: 1536, network_mode: "no-network" } },
  ],
  ['version = "1.0"\nschema_version = "1.3"', { schema_version: "1.3" }],
  [
    '[agent]\ntimeout_sec = "120"\nuser = 1000\n[environment]\nmemory_mb = 2048.0\nos = "Linux"',
    { agent: { timeout_sec: 120, user: "1000" }, environment: { memory_mb: 2048, os: "linux" } },
  ],
  ["", { schema_version: "1.4", agent: { timeout_sec: null }, verifier: { timeout_sec: 600 } }],
])("old and lax spellings load: %j", async (toml, definition) => {
  expect(await load(toml)).toMatchObject({ definition, warnings: [] });
});

test.each([
  ["[agent]\ntimeout_secs = 5", 'unknown key "agent.timeout_secs" has no effect. Did you mean "timeout_sec"?'],
  ["[other]\na = 1", 'unknown key "other"'],
  ['[environment]\nnetwork_mode = "public"\nallow_internet = false', "contradicts network_mode, which wins"],
])("what has no effect is a warning: %j", async (toml, warning) => {
  expect((await load(toml)).warnings).toEqual([expect.stringContaining(warning)]);
});

test.each([
  ["public", false],
  ["no-network", true],
])("network_mode = %j wins over allow_internet = %j", async (mode, allowed) => {
  const { definition } = await load(`[environment]\nnetwork_mode = "${mode}"\nallow_internet = ${allowed}`);
  expect(definition.environment.network_mode).toBe(mode);
});

test("a task's warnings are shown before any trial, and so by --dry-run", async () => {
  using p = project();
  simulate(p, { t: { toml: "[agent]\ntimeout_secs = 5" } });
  expect((await p.run(["--dry-run"])).stderr).toContain('Did you mean "timeout_sec"?');
  expect((await p.run()).stderr).toMatch(/Did you mean "timeout_sec".*Running 1 trial/s);
});

test.each([
  ["[agent\n", /task\.toml cannot be parsed.*line 1/],
  ["[agent]\ntimeout_sec = -1", /task\.toml is not valid:\n {2}agent\.timeout_sec/],
  ['[environment]\nmemory = "lots"', /environment\.memory is not a size/],
  ['[environment]\nmemory = "1G"\nmemory_mb = 2', /disagree/],
  ['[environment]\nallowed_hosts = ["example.com"]', /needs network_mode = "allowlist"/],
  [
    '[environment]\nnetwork_mode = "allowlist"\nallowed_hosts = ["https://example.com"]',
    /allowed_hosts\[0\]: must be a host name/,
  ],
  ["[verifier.env]\nA = 1", /verifier\.env\.A: must be text/],
  ['artifacts = ["/a/../b"]', /artifacts\[0\]\.source/],
  ['[task]\nname = "bare"', /task\.name: must be "org\/name"/],
  [`[metadata]\na = ${"[".repeat(100)}${"]".repeat(100)}`, /nested more than 64 deep/],
  [Buffer.from("\uFEFFa = 1", "utf16le"), /is not UTF-8 text/],
])("a mistake names the file and the field: %#", async (toml, message) => {
  await expect(load(toml)).rejects.toThrow(message);
});

test.each([
  ["<!-- CANARY 1 -->\r\n# canary 2\r\n\r\nDo it.\r\n\r\n", "Do it.\n\n"],
  ["\n# canary\nDo it.", "# canary\nDo it."],
  ["\uFEFF  Indented.", "  Indented."],
])("the instruction %j is given as %j", async (text, instruction) => {
  expect((await load("", { "instruction.md": text })).steps).toEqual(
    [{ name: null, instruction }].map((step) => expect.objectContaining(step)),
  );
});

test.each(["tests/data", "solution/data", "instruction.md"])("a link at %s may not leave the task", async (link) => {
  using p = project();
  p.write({
    private: "the host's own",
    "t/task.toml": "",
    "t/tests/test.sh": "",
    "t/solution/solve.sh": "",
    ...(link !== "instruction.md" && { "t/instruction.md": "" }),
  });
  symlinkSync(p.path("private"), p.path("t", link));
  await expect((await p.library()).loadTask("t")).rejects.toThrow("is a link that leaves the task");
});

test("a broken task in a dataset stops the run until it is left out", async () => {
  using p = project();
  simulate(p, { good: {}, bad: { toml: "[agent]\ntimeout_sec = 0" } });
  expect(await p.run()).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("add -x bad") });
  expect((await p.run(["-x", "bad"])).trials).toHaveLength(1);
});

test.each([
  ['[environment]\nos = "windows"', "Windows tasks"],
  ['[environment]\ntpu = { type = "v5", topology = "2x4" }', "TPUs"],
  ['[environment]\nnetwork_mode = "allowlist"', 'cannot enforce network_mode = "allowlist"'],
  ['[environment]\nskills_dir = "/skills"', "cannot use skills"],
  ['[agent]\nnetwork_mode = "no-network"', "changes between phases"],
  ['artifacts = [{ source = "/a", service = "db" }]', "sidecar"],
])("what cannot be honoured is refused by name before anything runs: %j", async (toml, name) => {
  using p = project();
  await expect((await p.library()).plan(simulate(p, { t: { toml } }))).rejects.toThrow(name);
});

test.skipIf(!hasShared)("every real task.toml loads, or is refused for its name (shared corpus)", async () => {
  const refused = {};
  for (const file of readdirSync(`${sharedDir}/corpus/task`)) {
    const steps = Object.fromEntries(
      ["scaffold", "implement", "document"].map((step) => [`steps/${step}/instruction.md`, ""]),
    );
    await load(readFileSync(`${sharedDir}/corpus/task/${file}`), steps).catch((error) => {
      refused[file] = error.message.split("\n")[1]?.trim();
    });
  }
  expect(Object.keys(refused).filter((file) => !/^(hud-|jacobian-task)/.test(file))).toEqual([]);
  for (const message of Object.values(refused)) expect(message).toMatch(/^task\.name: .*org\/name/);
});
