import { rootCertificates } from "node:tls";
import { definePlugin, z } from "@harbor/plugin-sdk";
import {
  ALL_TRANSPORTS,
  defineCliAgent,
  flags,
  mcpServersJson,
  npmBinary,
  SLASH_COMMAND,
  sessionIdOf,
} from "@harbor/plugin-sdk/cli-agent";

const copilotCli = defineCliAgent({
  name: "copilot-cli",
  bin: "copilot",
  install: npmBinary({
    package: "@github/copilot",
    platformPackage: ({ cpu, libc, version }) =>
      `@github/copilot-linux${libc === "musl" ? "musl" : ""}-${cpu}@${version}`,
    bin: "copilot",
    builds: { glibc: { since: 28, libstdcxx: true }, musl: { libstdcxx: true } },
  }),
  requires: ["bash"],
  commandStart: SLASH_COMMAND,
  protocols: ["openai_chat_completions", "anthropic_messages", "openai_responses"],
  options: { disabled_mcp_servers: z.array(z.string()).optional().describe("MCP servers to leave out, by name.") },
  reasoningEfforts: ["none", "minimal", "low", "medium", "high", "xhigh", "max"],
  capabilities: { mcp: ALL_TRANSPORTS, resume: true, loadTrajectory: ["native"] },
  webTools: true,
  skillsDir: "skills",
  sessionLogs: { "session-state": "sessions" },
  launch({ options, model, configDir, trajectory, ...run }) {
    const anthropic = model.protocol === "anthropic_messages";
    const loadedId = trajectory && sessionIdOf(trajectory, "sessionId");
    return {
      args: flags({
        yolo: true,
        "no-ask-user": true,
        "output-format": "json",
        "reasoning-effort": run.reasoningEffort,
        "excluded-tools": run.noWeb && ["web_fetch", "web_search"],
        "disable-mcp-server": options.disabled_mcp_servers,
        continue: run.resume,
        resume: loadedId,
      }),
      stdin: run.instruction,
      env: {
        COPILOT_PROVIDER_TYPE: anthropic ? "anthropic" : "openai",
        COPILOT_PROVIDER_WIRE_API: model.protocol === "openai_responses" ? "responses" : undefined,
        COPILOT_PROVIDER_BASE_URL: anthropic ? model.baseUrl : `${model.baseUrl}/v1`,
        COPILOT_PROVIDER_API_KEY: model.token,
        COPILOT_PROVIDER_MAX_PROMPT_TOKENS: model.maxInputTokens,
        COPILOT_PROVIDER_MAX_OUTPUT_TOKENS: model.maxOutputTokens,
        COPILOT_MODEL: model.name,
        COPILOT_HOME: configDir,
        COPILOT_OFFLINE: run.networkRestricted ? "true" : undefined,
        COPILOT_AUTO_UPDATE: "false",
        // With no root certificates in the image it makes no call, not even over plain HTTP.
        NODE_EXTRA_CA_CERTS: `${configDir}/roots.pem`,
      },
      files: {
        "roots.pem": rootCertificates.join("\n"),
        "mcp-config.json": { mcpServers: mcpServersJson(run.mcpServers, { tools: ["*"] }) },
        [`session-state/${loadedId}/events.jsonl`]: trajectory?.content,
      },
    };
  },
});

export default definePlugin({ agents: { "copilot-cli": copilotCli } });
