import { definePlugin, z } from "@harbor/plugin-sdk";
import {
  ALL_TRANSPORTS,
  defineCliAgent,
  flags,
  geminiMcpServers,
  npmScript,
  SLASH_COMMAND,
} from "@harbor/plugin-sdk/cli-agent";

const thinking = (model: string, effort: string) => ({
  match: { model },
  modelConfig: { generateContentConfig: { thinkingConfig: { thinkingLevel: effort.toUpperCase() } } },
});

const geminiCli = defineCliAgent({
  name: "gemini-cli",
  bin: "gemini",
  install: npmScript({ package: "@google/gemini-cli", bin: "bundle/gemini.js" }),
  requires: ["bash"],
  commandStart: SLASH_COMMAND,
  protocols: ["google_generate_content"],
  options: { sandbox: z.boolean().default(false).describe("Use the CLI's own sandbox, if the image has an engine.") },
  reasoningEfforts: ["minimal", "low", "medium", "high"],
  capabilities: { mcp: ALL_TRANSPORTS, resume: true, loadTrajectory: ["native"] },
  webTools: true,
  skillsDir: ".gemini/skills",
  sessionLogs: { ".gemini/tmp": "sessions" },
  launch: ({ options, model, configDir, trajectory, reasoningEffort, ...run }) => ({
    args: flags({
      yolo: true,
      "output-format": "stream-json",
      model: model.name,
      sandbox: options.sandbox,
      resume: run.resume && "latest",
      "session-file": trajectory && `${configDir}/loaded.jsonl`,
    }),
    stdin: run.instruction,
    env: {
      GEMINI_API_KEY: model.token,
      GOOGLE_GEMINI_BASE_URL: model.baseUrl,
      GEMINI_CLI_HOME: configDir,
      GEMINI_CLI_TRUST_WORKSPACE: "true",
      // It would start again by its own path, which fails under a glibc that Harbor brought.
      GEMINI_CLI_NO_RELAUNCH: "true",
    },
    files: {
      ".gemini/settings.json": {
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
        // Retention would delete an old session as it is loaded.
        general: { enableAutoUpdate: false, sessionRetention: { enabled: false } },
        tools: { exclude: run.noWeb ? ["google_web_search", "web_fetch"] : [] },
        modelConfigs: reasoningEffort && { customOverrides: [thinking(model.name, reasoningEffort)] },
        mcpServers: geminiMcpServers(run.mcpServers),
      },
      "loaded.jsonl": trajectory?.content,
    },
  }),
});

export default definePlugin({ agents: { "gemini-cli": geminiCli } });
