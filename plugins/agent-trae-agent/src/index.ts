import { definePlugin, z } from "@harbor/plugin-sdk";
import { defineCliAgent, flags } from "@harbor/plugin-sdk/cli-agent";
import { githubPython } from "@harbor/plugin-sdk/packs";

/** It prints the instruction and each tool's output as Rich markup, and so would end at text such as `[/usr/bin]`. */
const PRINT_PLAINLY = `from functools import partialmethod
from rich.console import Console

Console.__init__ = partialmethod(Console.__init__, markup=False)`;

const traeAgent = defineCliAgent({
  name: "trae-agent",
  bin: "trae-cli",
  // It imports these two, though it lists them only as extras.
  install: githubPython({
    repository: "bytedance/trae-agent",
    package: "trae-agent",
    bin: "trae-cli",
    patch: PRINT_PLAINLY,
    with: ["docker", "pexpect"],
  }),
  defaultVersion: "e839e55",
  requires: ["bash"],
  protocols: ["openai_chat_completions"],
  options: {
    max_steps: z.int().positive().default(200).describe("Stop after this many steps."),
    max_tokens: z.int().positive().default(4096).describe("The most tokens in one reply."),
  },
  launch: ({ options, model, configDir, instructionFile, workdir }) => ({
    args: [
      "run",
      ...flags({
        file: instructionFile,
        "config-file": `${configDir}/trae.yaml`,
        "working-dir": workdir,
        "trajectory-file": "/logs/agent/trae-trajectory.json",
      }),
    ],
    files: {
      "trae.yaml": {
        agents: {
          trae_agent: {
            model: "main",
            enable_lakeview: false,
            max_steps: options.max_steps,
            tools: ["bash", "str_replace_based_edit_tool", "sequentialthinking", "task_done"],
          },
        },
        // Its plain Chat client goes by this provider's name.
        model_providers: {
          openrouter: { provider: "openrouter", api_key: model.token, base_url: `${model.baseUrl}/v1` },
        },
        models: {
          main: {
            model_provider: "openrouter",
            model: model.name,
            max_tokens: options.max_tokens,
            // It has no defaults for these, so they are those of its example.
            ...{ temperature: 0.5, top_p: 1, top_k: 0, max_retries: 10, parallel_tool_calls: true },
          },
        },
      },
    },
  }),
});

export default definePlugin({ agents: { "trae-agent": traeAgent } });
