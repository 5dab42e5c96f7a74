import { definePlugin, z } from "@harbor/plugin-sdk";
import { defineCliAgent, flags, LITELLM_PROTOCOLS, litellm } from "@harbor/plugin-sdk/cli-agent";
import { githubPython, packPath } from "@harbor/plugin-sdk/packs";

const SOURCE = `${packPath("swe-agent")}/source`;
const amount = z.coerce.number().nonnegative();

/**
 * It types the instruction into its shell to set a variable, which its default tools do not use. There a tab completes a
 * file name and closes the quote, so that the rest runs as commands.
 */
const LEAVE_OUT_VARIABLE = `import sweagent.run.run
from sweagent.agent.problem_statement import FileProblemStatement

FileProblemStatement.get_problem_statement_for_env = lambda self: ""`;

/** Otherwise LiteLLM refuses its default `top_p` for a model such as GPT-5, before any call. */
const DROP_UNSUPPORTED_SETTINGS = `import litellm

litellm.drop_params = True`;

/**
 * It cannot start over the tools that it left in an earlier step. Outside a repository it writes no patch, and so could
 * never submit.
 */
const MAKE_READY = `[ ! -e "$0/has-run" ] || rm -rf /root/tools/registry /root/tools/edit_anthropic /root/tools/review_on_submit_m
: >"$0/has-run" >/root/model.patch`;

const sweAgent = defineCliAgent({
  name: "swe-agent",
  bin: "sweagent",
  install: githubPython({
    repository: "SWE-agent/SWE-agent",
    package: "sweagent",
    bin: "sweagent",
    keepSource: true,
    patch: `${LEAVE_OUT_VARIABLE}\n${DROP_UNSUPPORTED_SETTINGS}`,
  }),
  defaultVersion: "3ea751c0",
  // Its tools are scripts that run on the image's own Python.
  requires: ["bash", "git", "python3"],
  protocols: LITELLM_PROTOCOLS,
  options: {
    per_instance_cost_limit: amount.default(0).describe("Stop at this cost, by its own count. 0 is none."),
    per_instance_call_limit: z.int().nonnegative().optional().describe("Stop after this many model calls."),
    max_input_tokens: z.int().nonnegative().optional().describe("The size of the model's context."),
  },
  launch({ options, model, configDir, instructionFile, workdir }) {
    const { model: name, apiBase, env } = litellm(model);
    const packed = {
      SWE_AGENT_CONFIG_ROOT: SOURCE,
      SWE_AGENT_CONFIG_DIR: `${SOURCE}/config`,
      SWE_AGENT_TOOLS_DIR: `${SOURCE}/tools`,
    };
    return {
      args: [
        "run",
        ...flags({
          "agent.model.name": name,
          "agent.model.api_base": apiBase,
          "agent.model.per_instance_cost_limit": options.per_instance_cost_limit,
          "agent.model.per_instance_call_limit": options.per_instance_call_limit,
          "agent.model.max_input_tokens": options.max_input_tokens,
          "problem_statement.type": "text_file",
          "problem_statement.path": instructionFile,
          "env.deployment.type": "local",
          "env.repo.type": "preexisting",
          "env.repo.repo_name": `.${workdir}`,
          // A reset would throw away the task's uncommitted files.
          "env.repo.reset": "false",
          output_dir: "/logs/agent/swe-agent",
        }),
      ],
      env: { ...env, ...(!options.skip_install && packed), SWE_AGENT_TRAJECTORY_DIR: "/logs/agent" },
      prepare: [
        ["sh", "-c", '[ -w /root ] || { echo "SWE-agent keeps its tools in /root, so it needs root."; exit 1; }'],
        ["sh", "-c", MAKE_READY, configDir],
      ],
    };
  },
});

export default definePlugin({ agents: { "swe-agent": sweAgent } });
