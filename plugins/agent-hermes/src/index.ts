import { definePlugin, z } from "@harbor/plugin-sdk";
import { defineCliAgent, flags, pypiScript } from "@harbor/plugin-sdk/cli-agent";

const hermes = defineCliAgent({
  name: "hermes",
  bin: "hermes",
  install: pypiScript({ package: "hermes-agent", bin: "hermes" }),
  requires: ["bash"],
  // It would cut a leading path to an image out of the prompt, and attach the image.
  commandStart: /^["']?([/~]|\.\.?\/|file:)/,
  protocols: ["openai_chat_completions"],
  options: {
    max_turns: z.int().positive().optional().describe("Stop after this many turns."),
    toolsets: z.string().optional().describe("The toolsets to give it, separated by commas."),
  },
  skillsDir: "~/.hermes/skills",
  sessionLogs: { "~/.hermes/logs": "hermes" },
  launch: ({ options, model, instruction }) => ({
    args: [
      "chat",
      ...flags({
        query: instruction,
        quiet: true,
        yolo: true,
        "max-turns": options.max_turns,
        toolsets: options.toolsets,
      }),
    ],
    files: {
      "~/.hermes/config.yaml": {
        model: {
          default: model.name,
          provider: "custom",
          base_url: `${model.baseUrl}/v1`,
          api_key: model.token,
          context_length: model.maxInputTokens,
        },
      },
    },
  }),
});

export default definePlugin({ agents: { hermes } });
