import { definePlugin, z } from "@harbor/plugin-sdk";
import { defineCliAgent, LITELLM_PROTOCOLS, litellm, pypiScript } from "@harbor/plugin-sdk/cli-agent";

const RUNNER = `import json, sys
from openhands.sdk import LLM, Conversation
from openhands.tools.preset.default import get_default_agent

with open(sys.argv[1], encoding="utf-8") as file:
    settings = json.load(file)
agent = get_default_agent(llm=LLM(**settings["llm"]), cli_mode=True)
conversation = Conversation(agent=agent, **settings["conversation"])
conversation.send_message(settings["instruction"])
conversation.run()
`;

/** The two packages are released together, and work only at the same version. */
const packages = (version: string) =>
  pypiScript({ package: "openhands-sdk", with: [`openhands-tools==${version}`], fromSource: ["func-timeout"] });

const openhandsSdk = defineCliAgent({
  name: "openhands-sdk",
  bin: "python3",
  install: { ...packages(""), fill: (release, place) => packages(release.version).fill(release, place) },
  defaultVersion: "1.43.1",
  requires: ["bash"],
  protocols: LITELLM_PROTOCOLS,
  options: { max_iterations: z.int().positive().optional().describe("Stop after this many steps.") },
  reasoningEfforts: ["none", "low", "medium", "high", "xhigh"],
  launch({ options, model, configDir, instruction, workdir, reasoningEffort }) {
    const { model: name, apiBase, env } = litellm(model);
    return {
      args: ["-I", `${configDir}/run.py`, `${configDir}/run.json`],
      env,
      files: {
        "run.py": RUNNER,
        "run.json": {
          instruction,
          // It would choose the Responses protocol by the model's name.
          llm: {
            api_mode: "chat",
            model: name,
            base_url: apiBase,
            api_key: model.token,
            reasoning_effort: reasoningEffort,
          },
          conversation: {
            workspace: workdir,
            persistence_dir: "/logs/agent/conversations",
            max_iteration_per_run: options.max_iterations,
          },
        },
      },
    };
  },
});

export default definePlugin({ agents: { "openhands-sdk": openhandsSdk } });
