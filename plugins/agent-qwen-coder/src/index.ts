import { definePlugin } from "@harbor/plugin-sdk";
import {
  ALL_TRANSPORTS,
  defineCliAgent,
  flags,
  geminiMcpServers,
  npmScript,
  projectSlug,
  SLASH_COMMAND,
  sessionIdOf,
} from "@harbor/plugin-sdk/cli-agent";

/** What the CLI would expand in a custom command. */
const COMMAND_SYNTAX = /[@!]\{|\{\{args\}\}/;

const qwenCoder = defineCliAgent({
  name: "qwen-coder",
  bin: "qwen",
  // Not its `cli-entry.js`, which starts a second Node by a path that fails under a glibc that Harbor brought.
  install: npmScript({ package: "@qwen-code/qwen-code", bin: "cli.js" }),
  requires: ["bash"],
  commandStart: SLASH_COMMAND,
  protocols: ["openai_chat_completions"],
  reasoningEfforts: ["low", "medium", "high", "xhigh", "max"],
  capabilities: { mcp: ALL_TRANSPORTS, resume: true, loadTrajectory: ["native"] },
  webTools: true,
  skillsDir: "skills",
  sessionLogs: { projects: "sessions" },
  launch({ model, configDir, workdir, trajectory, ...run }) {
    const loadedId = trajectory && sessionIdOf(trajectory, "sessionId");
    // In a prompt the CLI turns `a@b` into `a @b`. The text of a custom command it leaves alone.
    const asCommand = run.instruction.includes("@") && !COMMAND_SYNTAX.test(run.instruction);
    return {
      args: flags({
        yolo: true,
        "auth-type": "openai",
        "output-format": "stream-json",
        model: model.name,
        "exclude-tools": run.noWeb && "web_search,web_fetch",
        continue: run.resume,
        resume: loadedId,
      }),
      stdin: asCommand ? "/harbor-task" : run.instruction,
      env: {
        OPENAI_API_KEY: model.token,
        OPENAI_BASE_URL: `${model.baseUrl}/v1`,
        QWEN_HOME: configDir,
        QWEN_CODE_NO_RELAUNCH: "true",
      },
      files: {
        "settings.json": {
          privacy: { usageStatisticsEnabled: false },
          general: { enableAutoUpdate: false },
          model: {
            reasoningEffort: run.reasoningEffort,
            generationConfig: { contextWindowSize: model.maxInputTokens },
          },
          mcpServers: geminiMcpServers(run.mcpServers),
        },
        "commands/harbor-task.md": asCommand
          ? `---\ndisable-model-invocation: true\n---\n${run.instruction}`
          : undefined,
        [`projects/${projectSlug(workdir)}/chats/${loadedId}.jsonl`]: trajectory?.content,
      },
    };
  },
});

export default definePlugin({ agents: { "qwen-coder": qwenCoder } });
