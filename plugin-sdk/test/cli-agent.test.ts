import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { fixture } from "../../plugins/env-docker/test/support.ts";
import { startAgent, TOKEN } from "../../test/support/agent-harness.ts";
import { dockerHost, IMAGES } from "../../test/support/needs.ts";
import { z } from "../src/index.ts";
import { defineCliAgent, flags, npmScript } from "../src/kits/cli-agent/index.ts";
import { loadPromptTemplate } from "../src/kits/cli-agent/prompt-template.ts";
import { testContext } from "../src/testing/index.ts";

const described = {
  name: "acme",
  bin: "sh",
  install: npmScript({ package: "cross-env", bin: "src/bin/cross-env.js" }),
  protocols: ["openai_chat_completions"],
};

/** An agent whose CLI is the image's own shell. */
const shellAgent = (script, { launch = {}, description = {}, image = IMAGES.debian, options = {}, ...place } = {}) =>
  startAgent({
    provider: defineCliAgent({
      ...described,
      worksWithoutModel: true,
      ...description,
      launch: ({ model, instruction, instructionFile, configDir }) => ({
        args: ["-c", script],
        stdin: instruction,
        env: { URL: model.baseUrl, KEY: model.token, FILE: instructionFile, CONFIG: configDir, UNSET: undefined },
        ...launch,
      }),
    }),
    options: { skip_install: true, ...options },
    environment: fixture(image),
    answer: ({ headers }, response) => response.end(`answer for ${headers.key}\n`),
    ...place,
  });
const ASK = 'curl -sS -H "key: $KEY" "$URL"';

test("flags join their values, repeat for lists and leave out what is unset", () => {
  const values = { a: "-x", b: true, c: false, d: undefined, e: [0, undefined, "y"] };
  expect(flags(values)).toEqual(["--a=-x", "--b", "--e=0", "--e=y"]);
});

test("an agent has only the options and capabilities that its description gives it", async () => {
  using context = testContext();
  const plain = defineCliAgent({ ...described, options: { max_turns: z.int().optional() } });
  const able = defineCliAgent({ ...described, reasoningEfforts: ["low"], skillsDir: "skills" });
  const accepts = ({ options }, kwargs) => options.safeParse(kwargs).success;
  expect(
    [{ max_turns: 1 }, { max_turn: 1 }, { reasoning_effort: "low" }].map((kwargs) => accepts(plain, kwargs)),
  ).toEqual([true, false, false]);
  expect(["low", "high"].map((effort) => accepts(able, { reasoning_effort: effort }))).toEqual([true, false]);

  const create = ({ create, options }) => create(options.parse({}), { ...context, env: {}, pinnedVersion: "1.0.0" });
  expect(await create(plain)).toMatchObject({ version: "1.0.0", capabilities: { skills: false } });
  expect(await create(able)).toMatchObject({ capabilities: { skills: true } });
});

test("a prompt template takes the instruction as it is, and refuses what it cannot do", async () => {
  using context = testContext();
  const path = join(context.cacheDir, "prompt.j2");
  const load = (text) => {
    writeFileSync(path, text);
    return loadPromptTemplate(path);
  };
  expect((await load("Do {{ instruction }}!\n")).fill("$& {{ x }}")).toBe("Do $& {{ x }}!");
  await expect(load("Nothing.")).rejects.toThrow("no place for the instruction");
  await expect(load("{% if x %}{{instruction}}")).rejects.toThrow("not supported");
  await expect(loadPromptTemplate(`${path}.missing`)).rejects.toMatchObject({ code: "PROMPT_TEMPLATE_INVALID" });
});

test("a prompt template's contents are part of the version, and the CLI's version stays pinned", async () => {
  using context = testContext();
  const path = join(context.cacheDir, "prompt.j2");
  const { create, options } = defineCliAgent(described);
  async function versionWith(text, pinnedVersion) {
    writeFileSync(path, text);
    return (await create(options.parse({ prompt_template_path: path }), { ...context, pinnedVersion })).version;
  }
  const first = await versionWith("A {{ instruction }}", "1.0.0");
  expect(first).toMatch(/^1\.0\.0\+template\.\w{12}$/);
  expect(await versionWith("A {{ instruction }}", first)).toBe(first);
  expect(await versionWith("B {{ instruction }}", first)).not.toBe(first);
});

describe.skipIf(!dockerHost)("a CLI agent on Docker", () => {
  test.for(Object.values(IMAGES))("gets its instruction, files, skills and deadline as a user of %s", async (image) => {
    const odd = "it's $HOME `id` %s \\n\n".repeat(10_000);
    await using agent = await shellAgent(
      `cat >stdin; cp "$FILE" file; cp "$CONFIG/a/b.json" ~/.acme/odd ~/.acme/skills/one/SKILL.md .
       echo more >>~/.acme/odd; echo kept >~/.acme/sessions/log; echo "$HARBOR_AGENT_TIMEOUT_SEC \${UNSET-unset}"`,
      {
        image,
        user: "4321:4321",
        description: { skillsDir: "~/.acme/skills", sessionLogs: { "~/.acme/sessions": "native" } },
        launch: { files: { "a/b.json": { a: 1 }, "~/.acme/odd": odd }, prepare: [["echo", "it's prepared"]] },
      },
    );
    await agent.sandbox.upload([{ type: "file", path: "/skills/one/SKILL.md", mode: 0o644, content: "skill" }]);
    const instruction = `- First, ${"日本 \t\r\n\0".repeat(30_000)}`;

    await agent.run({ instruction, timeoutMs: 90_000, skillsDir: "/skills" });

    expect(agent.logs).toEqual({ "acme.txt": "it's prepared\n90 unset\n" });
    for (const [name, content] of Object.entries({ stdin: instruction, file: instruction, odd }))
      expect((await agent.read(name)) === content, name).toBe(true);
    expect(await agent.read("b.json SKILL.md /logs/agent/native/log")).toBe('{"a":1}skillkept\n');
  });

  test("reaches its model past the task's proxy and after killing processes, with its own HOME", async () => {
    const spec = { env: { http_proxy: "http://127.0.0.1:9" } };
    await using agent = await shellAgent(`pkill -9 node; pkill -9 -f "n[o]de/bin"; pkill harbor; ${ASK}; echo $HOME`, {
      spec,
    });
    await agent.run();
    expect(agent.logs["acme.txt"]).toBe(`answer for ${TOKEN}\n/root\n`);
    await expect.poll(async () => (await agent.sandbox.sh("pgrep harbor-relay")).exitCode, { timeout: 20_000 }).toBe(1);
  });

  test("reaches its model from an image with no C library, as a user who is not root", async () => {
    const script = 'wget -qO- --header "key: $KEY" "$URL"';
    await using agent = await shellAgent(script, { image: IMAGES.busybox, user: "4321:4321" });
    await agent.run();
    expect(agent.logs["acme.txt"]).toBe(`answer for ${TOKEN}\n`);
  });

  test("that leaves its output non-blocking costs later commands none of theirs", async () => {
    await using agent = await shellAgent("python3 -c 'import os; os.set_blocking(1, False)'");
    await agent.run();
    const { stdout, exitCode } = await agent.sandbox.sh("head -c 900000 /dev/zero");
    expect([exitCode, stdout.length]).toEqual([0, 900_000]);
  });

  test("is to blame for a non-zero exit, even one that follows the relay's death", async () => {
    await using agent = await shellAgent(`pkill -9 harbor-relay; ${ASK}; echo last words >&2; exit 3`);
    await expect(agent.run()).rejects.toMatchObject({
      name: "NonZeroAgentExitCodeError",
      blame: "agent",
      message: expect.stringMatching(/status 3.*last words/s),
    });
  });

  test.each([2, 0])("is not to blame for ending with %i before it has called its model", async (status) => {
    await using agent = await shellAgent(`echo bad flag; exit ${status}`, {
      description: { worksWithoutModel: false },
    });
    await expect(agent.run()).rejects.toMatchObject({ name: "AgentSetupError", blame: "outside" });
  });

  test("is to blame for a failed start only once it has run", async () => {
    await using agent = await shellAgent("true", { launch: { prepare: [["ls", "/missing"]] } });
    const fault = { name: "AgentSetupError", message: expect.stringContaining("/missing") };
    await expect(agent.run()).rejects.toMatchObject({ ...fault, blame: "outside" });
    await expect(agent.run({ step: agent.steps[1] })).rejects.toMatchObject({ ...fault, blame: "agent" });
  });

  test("that cannot run is no fault of a model that was never called", async () => {
    await using agent = await shellAgent(`grep -qx ask && ${ASK}; exit 127`);
    await expect(agent.run()).rejects.toMatchObject({ name: "AgentSetupError", blame: "outside" });
    await expect(agent.run({ instruction: "ask" })).rejects.toMatchObject({ blame: "agent" });
  });

  test("keeps its output and session log when its time runs out", async () => {
    const clock = new AbortController();
    await using agent = await shellAgent(`echo so far | tee "$CONFIG/sessions/log"; ${ASK}`, {
      description: { sessionLogs: { sessions: "sessions" } },
      answer: () => clock.abort(new Error("out of time")),
    });
    await expect(agent.run({ signal: clock.signal })).rejects.toThrow("out of time");
    expect(agent.logs["acme.txt"]).toContain("so far");
    expect(await agent.read("/logs/agent/sessions/log")).toBe("so far\n");
  });

  test("that the image already has is used as it is, with no pack of its own", async () => {
    await using agent = await shellAgent("readlink /proc/$$/exe");
    await agent.setup();
    await agent.run();
    expect([agent.agent.version, agent.logs["acme.txt"]]).toEqual(["preinstalled", "/usr/bin/dash\n"]);
    expect(agent.packs.map(({ name }) => name)).not.toContain("acme");
  });

  test("says when the image lacks the CLI, or an argument is too long", async () => {
    await using agent = await shellAgent("x".repeat(128 << 10), { description: { bin: "acme" } });
    await expect(agent.setup()).rejects.toThrow("no acme on its PATH");
    await expect(agent.run()).rejects.toThrow("128 KiB");
  });

  test.for(Object.values(IMAGES))("runs on a Node of its own, which %s never sees", async (image) => {
    await using agent = await shellAgent("", {
      image,
      user: "4321:4321",
      options: { skip_install: false, version: "7.0.3" },
      launch: { args: ["FROM=node", "sh"], stdin: "env | grep -E '^(FROM|LD_)'; command -v node || echo no node" },
    });
    await agent.run();
    expect(agent.logs["acme.txt"]).toBe("FROM=node\nno node\n");
  });
});
