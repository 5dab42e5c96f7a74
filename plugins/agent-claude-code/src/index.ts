import { definePlugin, z } from "@harbor/plugin-sdk";
import {
  defineCliAgent,
  flags,
  mcpServersJson,
  npmBinary,
  projectSlug,
  SLASH_COMMAND,
} from "@harbor/plugin-sdk/cli-agent";

const tools = z.union([z.string(), z.array(z.string())]).optional();
const MODEL_VARIABLES = [
  ...["ANTHROPIC_MODEL", "CLAUDE_CODE_SUBAGENT_MODEL"],
  ...["SONNET", "OPUS", "HAIKU"].map((tier) => `ANTHROPIC_DEFAULT_${tier}_MODEL`),
];

const claudeCode = defineCliAgent({
  name: "claude-code",
  bin: "claude",
  install: npmBinary({
    package: "@anthropic-ai/claude-code",
    platformPackage: ({ cpu, libc, version }) =>
      `@anthropic-ai/claude-code-linux-${cpu}${libc === "musl" ? "-musl" : ""}@${version}`,
    bin: "claude",
    builds: { glibc: { since: 26 }, musl: {} },
  }),
  requires: ["bash"],
  commandStart: SLASH_COMMAND,
  protocols: ["anthropic_messages"],
  options: {
    max_turns: z.int().positive().optional().describe("Stop after this many turns."),
    max_thinking_tokens: z.int().nonnegative().optional().describe("The most tokens to think with in one turn."),
    max_budget_usd: z.coerce.number().positive().optional().describe("Stop at this cost, by the CLI's own count."),
    fallback_model: z.string().optional().describe("The model to ask for when the first is overloaded."),
    append_system_prompt: z.string().optional().describe("Text to add to the system prompt."),
    allowed_tools: tools.describe("Tools that need no permission."),
    disallowed_tools: tools.describe("Tools to take away."),
    memory_dir: z.string().startsWith("/").optional().describe("A folder in the sandbox with memories to start from."),
  },
  reasoningEfforts: ["low", "medium", "high", "xhigh", "max"],
  capabilities: { mcp: ["stdio", "sse", "streamable-http"], resume: true, loadTrajectory: ["native"] },
  webTools: true,
  skillsDir: "skills",
  sessionLogs: { projects: "sessions/projects" },
  launch({ options, model, configDir, workdir, trajectory, ...run }) {
    const project = `${configDir}/projects/${projectSlug(workdir)}`;
    const loaded = `${project}/loaded.jsonl`;
    return {
      args: flags({
        print: true,
        verbose: true,
        "output-format": "stream-json",
        "permission-mode": "bypassPermissions",
        "max-turns": options.max_turns,
        "max-budget-usd": options.max_budget_usd,
        "fallback-model": options.fallback_model,
        "append-system-prompt": options.append_system_prompt,
        effort: run.reasoningEffort,
        allowedTools: options.allowed_tools,
        disallowedTools: [options.disallowed_tools, run.noWeb && "WebSearch,WebFetch"].flat(),
        "mcp-config": run.mcpServers.length > 0 && `${configDir}/mcp.json`,
        continue: run.resume,
        resume: trajectory && loaded,
      }),
      stdin: run.instruction,
      env: {
        ANTHROPIC_BASE_URL: model.baseUrl,
        ANTHROPIC_API_KEY: model.token,
        // Side calls and sub-agents would otherwise ask for models that the run did not name.
        ...Object.fromEntries(MODEL_VARIABLES.map((name) => [name, model.name])),
        MAX_THINKING_TOKENS: options.max_thinking_tokens,
        CLAUDE_CONFIG_DIR: configDir,
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: 1,
        // Without it, the CLI refuses to skip permissions as root.
        IS_SANDBOX: 1,
      },
      files: { "mcp.json": { mcpServers: mcpServersJson(run.mcpServers) }, [loaded]: trajectory?.content },
      prepare:
        options.memory_dir && !run.resume
          ? [["sh", "-c", 'mkdir -p "$1" && cp -R "$0/." "$1"', options.memory_dir, `${project}/memory`]]
          : [],
    };
  },
});

export default definePlugin({ agents: { "claude-code": claudeCode } });
