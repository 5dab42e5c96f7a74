// How each CLI of the catalogue is handed its instruction, read from its description, so that none need be installed.
import { readdirSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { root } from "../support/needs.ts";

const described = vi.hoisted(() => []);
vi.mock("../../plugin-sdk/src/kits/cli-agent/define.ts", async (original) => {
  const { defineCliAgent } = await original<typeof import("../../plugin-sdk/src/kits/cli-agent/define.ts")>();
  return {
    defineCliAgent(description) {
      const provider = defineCliAgent(description);
      described.push({ description, provider });
      return provider;
    },
  };
});
for (const folder of readdirSync(`${root}plugins`).filter((name) => name.startsWith("agent-")))
  await import(`${root}plugins/${folder}/src/index.ts`);

const INSTRUCTION = `- First, ${"é 'quoted' \"twice\" $HOME $& `id` \\n\t\n".repeat(9000)}last.`;
const FILE = "/run/instruction.md";

const textsOf = (value) => (typeof value === "string" ? [value] : Object.values(value ?? {}).flatMap(textsOf));

test.each(described.map((each) => [each.description.name, each]))(
  "%s gets a long instruction that starts with a dash, whole",
  (name, { description, provider }) => {
    const { args, env, prepare, stdin, files } = description.launch({
      options: provider.options.parse({}),
      model: { name: "m", protocol: "openai_chat_completions", baseUrl: "http://127.0.0.1:1", token: "t" },
      ...{ program: [name], configDir: "/run/config", workdir: "/app", mcpServers: [] },
      ...{ instruction: INSTRUCTION, instructionFile: FILE },
    });
    const words = textsOf([args, env, prepare]);
    const long = words.filter((word) => word.length > 100_000);
    if (long.length > 0) {
      // Joined to its flag, where it cannot pass for an option.
      expect(long.map((word) => word.replace(/^--[\w-]+=/, "\0") === `\0${INSTRUCTION}`)).toEqual([true]);
      expect(description.install.launcher).toBeDefined();
    } else {
      const isGiven = textsOf([stdin, files]).includes(INSTRUCTION) || words.some((word) => word.endsWith(FILE));
      expect(isGiven).toBe(true);
    }
  },
);
