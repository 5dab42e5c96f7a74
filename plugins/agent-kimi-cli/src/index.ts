import { definePlugin, type Protocol, z } from "@harbor/plugin-sdk";
import { defineCliAgent, flags, mcpServersJson, pypiScript, SLASH_COMMAND } from "@harbor/plugin-sdk/cli-agent";

const TYPES: Partial<Record<Protocol, string>> = {
  openai_responses: "openai_responses",
  anthropic_messages: "anthropic",
};
/** The CLI needs a figure, to know when to compact. */
const DEFAULT_CONTEXT_TOKENS = 128_000;

/** A task's own `OPENAI_API_KEY` or `OPENAI_BASE_URL` would take the place of the gateway's. */
const IGNORE_PROVIDER_VARIABLES = `import kimi_cli.llm

kimi_cli.llm.augment_provider_with_env_vars = lambda *_: {}`;

const kimiCli = defineCliAgent({
  name: "kimi-cli",
  bin: "kimi",
  install: pypiScript({ package: "kimi-cli", bin: "kimi", fromSource: ["ripgrepy"], patch: IGNORE_PROVIDER_VARIABLES }),
  defaultVersion: "1.49.0",
  commandStart: SLASH_COMMAND,
  protocols: ["openai_chat_completions", "anthropic_messages", "openai_responses"],
  options: { max_steps: z.int().positive().optional().describe("Stop after this many steps.") },
  capabilities: { mcp: ["stdio", "streamable-http"], resume: true },
  ripgrepPath: "bin/rg",
  skillsDir: "~/.config/agents/skills",
  sessionLogs: { sessions: "sessions" },
  launch: ({ options, model, configDir, instruction, mcpServers, resume }) => ({
    args: flags({
      print: true,
      "output-format": "stream-json",
      "config-file": `${configDir}/harbor.json`,
      "mcp-config-file": mcpServers.length > 0 && `${configDir}/servers.json`,
      "max-steps-per-turn": options.max_steps,
      continue: resume,
    }),
    stdin: instruction,
    env: { KIMI_SHARE_DIR: configDir, KIMI_CLI_NO_AUTO_UPDATE: 1 },
    files: {
      "harbor.json": {
        default_model: "main",
        telemetry: false,
        providers: {
          gateway: {
            type: TYPES[model.protocol] ?? "openai_legacy",
            base_url: model.protocol === "anthropic_messages" ? model.baseUrl : `${model.baseUrl}/v1`,
            api_key: model.token,
          },
        },
        models: {
          main: {
            provider: "gateway",
            model: model.name,
            max_context_size: model.maxInputTokens ?? DEFAULT_CONTEXT_TOKENS,
          },
        },
      },
      "servers.json": { mcpServers: mcpServersJson(mcpServers) },
    },
  }),
});

export default definePlugin({ agents: { "kimi-cli": kimiCli } });
