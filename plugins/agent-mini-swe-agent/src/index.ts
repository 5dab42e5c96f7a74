import { definePlugin, z } from "@harbor/plugin-sdk";
import { defineCliAgent, flags, LITELLM_PROTOCOLS, litellm, pypiScript } from "@harbor/plugin-sdk/cli-agent";

const miniSweAgent = defineCliAgent({
  name: "mini-swe-agent",
  bin: "mini-swe-agent",
  install: pypiScript({ package: "mini-swe-agent", bin: "mini-swe-agent" }),
  defaultVersion: "2.4.6",
  protocols: LITELLM_PROTOCOLS,
  options: {
    cost_limit: z.coerce.number().nonnegative().default(0).describe("Stop at this cost, by its own count. 0 is none."),
    max_tokens: z.int().positive().optional().describe("The most tokens in one reply."),
    config: z.looseObject({}).default({}).describe("Settings to lay over its mini.yaml."),
  },
  reasoningEfforts: ["none", "minimal", "low", "medium", "high", "xhigh"],
  launch({ options, model, configDir, instruction, reasoningEffort }) {
    const { model: name, env } = litellm(model);
    // LiteLLM would drop the effort for a model that it does not know.
    const allowed = reasoningEffort && model.protocol === "openai_chat_completions" ? ["reasoning_effort"] : undefined;
    const model_kwargs = {
      reasoning_effort: reasoningEffort,
      allowed_openai_params: allowed,
      max_tokens: options.max_tokens,
    };
    return {
      args: flags({
        model: name,
        task: instruction,
        yolo: true,
        "exit-immediately": true,
        "cost-limit": options.cost_limit,
        output: "/logs/agent/mini-swe-agent.trajectory.json",
        config: ["mini.yaml", `${configDir}/user.yaml`, `${configDir}/run.yaml`],
      }),
      env: {
        ...env,
        MSWEA_CONFIGURED: "true",
        MSWEA_GLOBAL_CONFIG_DIR: configDir,
        // It would otherwise stop at a model whose price it does not know.
        MSWEA_COST_TRACKING: "ignore_errors",
      },
      files: { "user.yaml": options.config, "run.yaml": { model: { model_kwargs } } },
    };
  },
});

export default definePlugin({ agents: { "mini-swe-agent": miniSweAgent } });
