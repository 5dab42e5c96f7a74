import { definePlugin, z } from "@harbor/plugin-sdk";
import { defineCliAgent, flags, pypiScript } from "@harbor/plugin-sdk/cli-agent";

const vibe = defineCliAgent({
  name: "vibe",
  bin: "vibe",
  install: pypiScript({ package: "mistral-vibe", bin: "vibe" }),
  defaultVersion: "2.18.4",
  protocols: ["openai_chat_completions"],
  options: { max_turns: z.int().positive().optional().describe("Stop after this many turns.") },
  capabilities: { mcp: ["stdio", "streamable-http"], resume: true },
  webTools: true,
  skillsDir: "skills",
  sessionLogs: { "logs/session": "sessions" },
  launch: ({ options, model, configDir, instruction, mcpServers, resume, noWeb }) => ({
    args: flags({
      // With no terminal to go back to, it drops what it reads from stdin.
      prompt: instruction,
      "auto-approve": true,
      trust: true,
      output: "streaming",
      "max-turns": options.max_turns,
      continue: resume,
    }),
    env: { VIBE_HOME: configDir, HARBOR_MODEL_TOKEN: model.token },
    files: {
      "config.toml": {
        active_model: "main",
        enable_telemetry: false,
        enable_update_checks: false,
        disabled_tools: noWeb ? ["web*"] : [],
        providers: [{ name: "gateway", api_base: `${model.baseUrl}/v1`, api_key_env_var: "HARBOR_MODEL_TOKEN" }],
        models: [{ name: model.name, provider: "gateway", alias: "main" }],
        mcp_servers: mcpServers.map(({ name, transport, command, args, url, headers }) =>
          transport === "stdio" ? { name, transport, command, args } : { name, transport, url, headers },
        ),
      },
    },
  }),
});

export default definePlugin({ agents: { vibe } });
