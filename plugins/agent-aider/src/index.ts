import { definePlugin, z } from "@harbor/plugin-sdk";
import { defineCliAgent, flags, LITELLM_PROTOCOLS, litellm, pypiScript } from "@harbor/plugin-sdk/cli-agent";

const OFF = ["check-update", "show-release-notes", "show-model-warnings", "analytics", "gitignore", "pretty"];

const aider = defineCliAgent({
  name: "aider",
  bin: "aider",
  install: pypiScript({ package: "aider-chat", bin: "aider" }),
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
