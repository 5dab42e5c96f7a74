import { definePlugin, z } from "@harbor/plugin-sdk";
import { defineCliAgent, flags, LITELLM_PROTOCOLS, litellm, pypiScript } from "@harbor/plugin-sdk/cli-agent";

const OFF = ["check-update", "show-release-notes", "show-model-warnings", "analytics", "gitignore", "pretty"];

/** A task's own `.env` would take the place of the gateway's address and token. */
const IGNORE_ENV_FILES = `import aider.main

aider.main.load_dotenv_files = lambda *_, **__: []`;

const aider = defineCliAgent({
  name: "aider",
  bin: "aider",
  install: pypiScript({ package: "aider-chat", bin: "aider", patch: IGNORE_ENV_FILES }),
  defaultVersion: "0.86.2",
  protocols: LITELLM_PROTOCOLS,
  options: {
    map_tokens: z.int().nonnegative().optional().describe("The size of its map of the repository."),
    thinking_tokens: z.int().nonnegative().optional().describe("The most tokens to think with."),
    test_cmd: z.string().optional().describe("The command that runs the tests."),
    auto_test: z.boolean().default(false).describe("Run `test_cmd` after each edit."),
  },
  reasoningEfforts: ["low", "medium", "high"],
  launch({ options, model, configDir, instruction, reasoningEffort, networkRestricted }) {
    const { model: name, env } = litellm(model);
    return {
      args: flags({
        model: name,
        "weak-model": name,
        "message-file": `${configDir}/message.md`,
        "yes-always": true,
        ...Object.fromEntries(OFF.map((feature) => [`no-${feature}`, true])),
        "no-detect-urls": networkRestricted,
        // To fetch an address in the instruction, it would install a browser.
        "disable-playwright": true,
        "chat-history-file": "/logs/agent/aider.chat.history.md",
        "input-history-file": `${configDir}/input.history`,
        "reasoning-effort": reasoningEffort,
        // It drops the effort for a model that it does not know. Forced in Anthropic's protocol, it would be a stray field.
        "no-check-model-accepts-settings":
          reasoningEffort !== undefined && model.protocol === "openai_chat_completions",
        "thinking-tokens": options.thinking_tokens,
        "map-tokens": options.map_tokens,
        "test-cmd": options.test_cmd,
        "auto-test": options.auto_test,
      }),
      env,
      // It takes a message that begins with `/` or `!`, such as with a path, for one of its own commands.
      files: { "message.md": instruction.replace(/^[/!]/, "\n$&") },
    };
  },
});

export default definePlugin({ agents: { aider } });
