// How each CLI of the catalogue is handed its instruction, read from its description, so that none need be installed.
import { readdirSync, readFileSync } from "node:fs";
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
/** Linux bounds an argument, so these are refused a longer instruction. */
const BY_ARGUMENT = ["code-puppy", "cursor-cli", "hermes", "kimi-code", "mini-swe-agent"];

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
    if (BY_ARGUMENT.includes(name)) {
      // Joined to its flag or after `--`, where it cannot pass for an option.
      const isJoined = long.length === 1 && long[0].replace(/^--[\w-]+=/, "\0") === `\0${INSTRUCTION}`;
      expect(isJoined || args.slice(-2).join(" ") === `-- ${INSTRUCTION}`).toBe(true);
      expect(readFileSync(`${root}plugins/agent-${name}/README.md`, "utf8")).toContain("128 KiB");
    } else {
      expect(long.length).toBe(0);
      const isGiven = textsOf([stdin, files]).includes(INSTRUCTION) || words.some((word) => word.endsWith(FILE));
      expect(isGiven).toBe(true);
    }
  },
);
