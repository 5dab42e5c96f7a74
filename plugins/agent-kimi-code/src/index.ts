import { definePlugin } from "@harbor/plugin-sdk";
import {
  ALL_TRANSPORTS,
  defineCliAgent,
  flags,
  mcpTable,
  npmScript,
  SLASH_COMMAND,
} from "@harbor/plugin-sdk/cli-agent";

const isKimi = ({ name }: { name: string }) => /kimi|moonshot/i.test(name);

const kimiCode = defineCliAgent({
  name: "kimi-code",
  bin: "kimi",
  install: npmScript({ package: "@moonshot-ai/kimi-code", bin: "dist/main.mjs" }),
  commandStart: SLASH_COMMAND,
  protocols: ["openai_chat_completions"],
  reasoningEfforts: ["low", "medium", "high", "xhigh", "max"],
  capabilities: { mcp: ALL_TRANSPORTS, resume: true },
  webTools: true,
  ripgrepPath: "bin/rg",
  skillsDir: "skills",
  sessionLogs: { sessions: "sessions" },
  launch: ({ model, configDir, ...run }) => ({
    // It reads no prompt from stdin or a file.
    args: flags({ "output-format": "stream-json", continue: run.resume, prompt: run.instruction }),
    env: {
      // Its default dialect has fields that only Moonshot's service knows.
      KIMI_MODEL_PROVIDER_TYPE: isKimi(model) ? "kimi" : "openai",
      KIMI_MODEL_NAME: model.name,
      KIMI_MODEL_API_KEY: model.token,
      KIMI_MODEL_BASE_URL: `${model.baseUrl}/v1`,
      KIMI_MODEL_MAX_CONTEXT_SIZE: model.maxInputTokens,
      // It would ask for 131,072, which most other models refuse.
      KIMI_MODEL_MAX_COMPLETION_TOKENS: model.maxOutputTokens ?? (isKimi(model) ? undefined : 32_000),
      KIMI_CODE_HOME: configDir,
      KIMI_DISABLE_TELEMETRY: "true",
      KIMI_CODE_NO_AUTO_UPDATE: "true",
    },
    files: {
      "config.toml": {
        thinking: { effort: run.reasoningEffort },
        tools: { disabled: run.noWeb ? ["WebSearch", "FetchURL"] : [] },
      },
      "mcp.json": {
        mcpServers: mcpTable(run.mcpServers, ({ transport, command, args, url, headers }) =>
          transport === "stdio" ? { command, args } : { transport: transport === "sse" ? "sse" : "http", url, headers },
        ),
      },
    },
  }),
});

export default definePlugin({ agents: { "kimi-code": kimiCode } });
