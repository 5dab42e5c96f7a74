import { definePlugin } from "@harbor/plugin-sdk";
import { defineCliAgent, flags, pypiScript } from "@harbor/plugin-sdk/cli-agent";

/**
 * The CLI searches a prompt for files dragged into the terminal, and keeps only its words: no quotes, line breaks or
 * indentation. `code_puppy.main` comes first because it patches pydantic-ai before that is imported.
 */
const KEEP_PROMPT = `import code_puppy.main
from code_puppy import cli_runner
from code_puppy.command_line import attachments

def as_it_is(prompt):
    return attachments.ProcessedPrompt(prompt=prompt, attachments=[], link_attachments=[], warnings=[])

attachments.parse_prompt_attachments = cli_runner.parse_prompt_attachments = as_it_is`;

/** It looks for the ripgrep that comes with it only on `PATH` and beside Python. */
const FIND_RIPGREP = `import os

os.environ["PATH"] = os.environ.get("PATH", os.defpath) + os.pathsep + os.path.dirname(__file__)`;

/**
 * Without the two names it stops to ask for them. With its guard it would refuse commands such as `git reset --hard`, even
 * in yolo mode.
 */
const SETTINGS = `[puppy]
puppy_name = Puppy
owner_name = User
yolo_mode = true
disable_dangerous_command_guard = true
`;

const codePuppy = defineCliAgent({
  name: "code-puppy",
  bin: "code-puppy",
  install: pypiScript({ package: "code-puppy", bin: "code-puppy", patch: `${FIND_RIPGREP}\n${KEEP_PROMPT}` }),
  defaultVersion: "0.0.756",
  commandStart: /^[/!]/,
  protocols: ["openai_chat_completions"],
  launch: ({ model, instruction }) => ({
    args: flags({ prompt: instruction, model: "gateway", "disable-ask-user-question": true }),
    env: { NO_VERSION_UPDATE: 1, CODE_PUPPY_SKIP_TUTORIAL: 1 },
    files: {
      "~/.code_puppy/puppy.cfg": SETTINGS,
      "~/.code_puppy/extra_models.json": {
        gateway: {
          type: "custom_openai",
          name: model.name,
          custom_endpoint: { url: `${model.baseUrl}/v1`, api_key: model.token },
          context_length: model.maxInputTokens,
        },
      },
    },
  }),
});

export default definePlugin({ agents: { "code-puppy": codePuppy } });
