import { definePlugin, z } from "@harbor/plugin-sdk";
import { defineCliAgent, flags, LITELLM_PROTOCOLS, litellm, pypiScript } from "@harbor/plugin-sdk/cli-agent";

const DEFAULT_VERSION = "0.62.0";
/** That version needs these. Before 0.12, uv takes a pre-release only if it is asked for it by name. */
const PRE_RELEASES = ["sdk", "agent-server", "tools"].map((name) => `openhands-${name}==1.0.0a6`);

const openhands = defineCliAgent({
  name: "openhands",
  bin: "python3",
  install: ({ version }) =>
    pypiScript({
      package: "openhands-ai",
      with: version === DEFAULT_VERSION ? PRE_RELEASES : [],
      fromSource: ["func-timeout", "grpclib", "pylatexenc"],
    }),
  defaultVersion: DEFAULT_VERSION,
  requires: ["bash"],
  protocols: LITELLM_PROTOCOLS,
  options: {
    max_iterations: z.int().positive().optional().describe("Stop after this many steps."),
    disable_tool_calls: z.boolean().default(false).describe("Have the model write its calls as text."),
  },
  reasoningEfforts: ["none", "low", "medium", "high"],
  launch({ options, model, configDir, instructionFile, workdir, reasoningEffort }) {
    const { model: name, apiBase, env } = litellm(model);
    const given = {
      "config-file": `${configDir}/config.toml`,
      file: instructionFile,
      "max-iterations": options.max_iterations,
    };
    return {
      args: ["-I", "-m", "openhands.core.main", ...flags(given)],
      // With a task's DEBUG=1 it would log into its pack, which is read-only.
      env: { ...env, LOG_TO_FILE: "false" },
      files: {
        "config.toml": {
          core: {
            // Commands run in place, with no server or container of its own.
            runtime: "cli",
            workspace_base: workdir,
            enable_browser: false,
            file_store_path: "/logs/agent/openhands",
            save_trajectory_path: "/logs/agent/openhands.trajectory.json",
          },
          // With MCP on, it downloads a server that fetches web pages.
          agent: { enable_browsing: false, enable_jupyter: false, enable_mcp: false },
          llm: {
            model: name,
            base_url: apiBase,
            api_key: model.token,
            native_tool_calling: !options.disable_tool_calls,
            reasoning_effort: reasoningEffort,
          },
        },
      },
    };
  },
});

export default definePlugin({ agents: { openhands } });
