#!/usr/bin/env python3
"""Stands in for the agents that cannot be installed in a test, and for the uv and curl that would install them.

Each agent's function accepts only the flags that the real program has, and finds the model where that program looks.
"""

import argparse, configparser, io, json, os, re, subprocess, sys, tarfile, tomllib
from pathlib import Path
from urllib.request import Request, urlopen

env = os.environ


def parse(spec, *subcommands):
    """In `spec`, `=` takes a value, `*` takes one each time, and `!` is needed for a run with nobody at the keys."""
    assert tuple(sys.argv[1 : 1 + len(subcommands)]) == subcommands, sys.argv
    parser = argparse.ArgumentParser(allow_abbrev=False)
    for word in spec.split():
        name = word.rstrip("=*!")
        action = "append" if "*" in word else "store" if "=" in word else "store_true"
        parser.add_argument(name, action=action, **({"required": "!" in word} if name[0] == "-" else {"nargs": "?"}))
    return vars(parser.parse_args(sys.argv[1 + len(subcommands) :]))


def text(path):
    return Path(path).expanduser().read_text()


def no_command(prompt, starts="/"):
    assert prompt.lstrip()[0] not in starts, "Unknown command."
    return prompt


def work(base_url, key, model, instruction):
    tools = [{"type": "function", "function": {"name": "bash", "parameters": {"properties": {"command": {}}}}}]
    messages = [{"role": "user", "content": instruction}]
    while True:
        body = json.dumps({"model": model, "messages": messages, "tools": tools}).encode()
        with urlopen(Request(f"{base_url}/chat/completions", body, {"Authorization": f"Bearer {key}"})) as response:
            reply = json.load(response)["choices"][0]["message"]
        if not reply.get("tool_calls"):
            return
        [call] = reply["tool_calls"]
        output = subprocess.check_output(json.loads(call["function"]["arguments"])["command"], shell=True, text=True)
        messages += [reply, {"role": "tool", "tool_call_id": call["id"], "content": output}]


def litellm(model, instruction, base_url=None, key=None):
    provider, name = model.split("/", 1)
    assert provider == "openai" and env["LITELLM_LOCAL_MODEL_COST_MAP"] == "True"
    work(base_url or env.get("OPENAI_BASE_URL") or env["OPENAI_API_BASE"], key or env["OPENAI_API_KEY"], name, instruction)


def mini_swe_agent():
    args = parse("--model=! --task=! --yolo! --exit-immediately! --cost-limit=! --config* --output=")
    assert env["MSWEA_CONFIGURED"] and env["MSWEA_COST_TRACKING"] == "ignore_errors"
    default, *others = args["config"]
    assert default == "mini.yaml" and all(path.endswith(".yaml") and text(path) for path in others)
    settings = json.loads(text(others[-1]))["model"]["model_kwargs"]
    assert "reasoning_effort" not in settings or settings["allowed_openai_params"] == ["reasoning_effort"]
    litellm(args["model"], args["task"])


def sweagent():
    model = "name=! api_base=! per_instance_cost_limit=! per_instance_call_limit= max_input_tokens="
    rest = "problem_statement.type= problem_statement.path=! env.deployment.type=! env.repo.type=! env.repo.repo_name=!"
    words = [f"agent.model.{word}" for word in model.split()] + rest.split() + ["env.repo.reset=!", "output_dir=!"]
    args = parse(" ".join(f"--{word}" for word in words), "run")
    assert text(env["SWE_AGENT_CONFIG_DIR"] + "/default.yaml")
    assert all(Path(env[f"SWE_AGENT_{name}"]).is_dir() for name in ["TOOLS_DIR", "TRAJECTORY_DIR", "CONFIG_ROOT"])
    assert [args[f"env.{name}"] for name in ["deployment.type", "repo.type", "repo.reset"]] == ["local", "preexisting", "false"]
    assert Path("/" + args["env.repo.repo_name"]).samefile(".")
    from sweagent.agent.problem_statement import FileProblemStatement

    assert sys.modules["litellm"].drop_params and Path("/root/model.patch").exists()
    Path("/root/tools/registry").mkdir(parents=True)
    problem = FileProblemStatement()
    problem.text = text(args["problem_statement.path"])
    assert "\t" not in problem.get_problem_statement_for_env(), "It is typed into an interactive shell."
    litellm(args["agent.model.name"], problem.text, args["agent.model.api_base"])


def openhands():
    args = parse("--config-file=! --file=! --max-iterations=")
    config = tomllib.loads(text(args["config_file"]))
    core, llm = config["core"], config["llm"]
    assert core["runtime"] == "cli" and core["workspace_base"] == os.getcwd() and not core["enable_browser"]
    assert env["LOG_TO_FILE"] == "false" and not config["agent"]["enable_mcp"]
    litellm(llm["model"], text(args["file"]), llm["base_url"], llm["api_key"])


def LLM(*, model, api_key, base_url, api_mode="auto", reasoning_effort=None):
    assert api_mode == "chat"
    return model, base_url, api_key


def get_default_agent(llm, cli_mode=False):
    assert cli_mode, "There is no browser."
    return llm


class Conversation:
    def __init__(self, agent, *, workspace, persistence_dir=None, max_iteration_per_run=500):
        assert workspace == os.getcwd()
        self.agent = agent

    def send_message(self, message):
        self.message = message

    def run(self):
        litellm(self.agent[0], self.message, *self.agent[1:])


def aider():
    off = "check-update! show-release-notes show-model-warnings! analytics! gitignore pretty detect-urls"
    args = parse(
        "--model=! --weak-model= --message-file=! --yes-always! --chat-history-file= --input-history-file= "
        "--reasoning-effort= --thinking-tokens= --map-tokens= --test-cmd= --auto-test --disable-playwright! "
        "--no-check-model-accepts-settings "
        + " ".join(f"--no-{word}" for word in off.split())
    )
    from aider.main import load_dotenv_files

    assert load_dotenv_files(None, None) == [] and bool(args["reasoning_effort"]) == args["no_check_model_accepts_settings"]
    message = text(args["message_file"])
    if message[0] not in "/!":
        litellm(args["model"], message)


def goose():
    args = parse("-i=! -n= -r --with-builtin=! --with-extension*", "run")
    assert (env["GOOSE_PROVIDER"], env["GOOSE_MODE"], args["with_builtin"]) == ("openai", "auto", "developer")
    work(env["OPENAI_HOST"] + "/v1", env["OPENAI_API_KEY"], env["GOOSE_MODEL"], no_command(text(args["i"])))


def kimi():
    args = parse("--print! --output-format= --config-file=! --mcp-config-file= --max-steps-per-turn= --continue")
    config = json.loads(text(args["config_file"]))
    model = config["models"][config["default_model"]]
    provider = config["providers"][model["provider"]]
    assert provider["type"] == "openai_legacy" and model["max_context_size"] > 0
    from kimi_cli.llm import augment_provider_with_env_vars

    augment_provider_with_env_vars(provider, model)
    assert os.access(env["KIMI_SHARE_DIR"] + "/bin/rg", os.X_OK), "It would download one."
    work(provider["base_url"], provider["api_key"], model["model"], no_command(sys.stdin.read()))


def vibe():
    args = parse("--prompt=! --auto-approve! --trust! --output= --max-turns= --continue")
    config = tomllib.loads(text(env["VIBE_HOME"] + "/config.toml"))
    [model] = [each for each in config["models"] if each["alias"] == config["active_model"]]
    [provider] = [each for each in config["providers"] if each["name"] == model["provider"]]
    work(provider["api_base"], env[provider["api_key_env_var"]], model["name"], args["prompt"])


def trae_cli():
    args = parse("--file=! --config-file=! --working-dir= --trajectory-file= --max-steps=", "run")
    assert not args["config_file"].endswith(".json"), "That is its legacy format."
    config = json.loads(text(args["config_file"]))
    agent = config["agents"]["trae_agent"]
    model = config["models"][agent["model"]]
    provider = config["model_providers"][model["model_provider"]]
    assert {"temperature", "top_p", "top_k", "parallel_tool_calls", "max_retries"} <= model.keys()
    assert provider["provider"] == "openrouter" and agent["enable_lakeview"] is False
    from rich.console import Console

    assert not (Console().markup and "[/" in text(args["file"])), "A closing tag matches no open one."
    work(provider["base_url"], provider["api_key"], model["model"], text(args["file"]))


def hermes():
    args = parse("--query=! --quiet --yolo! --max-turns= --toolsets=", "chat")
    model = json.loads(text("~/.hermes/config.yaml"))["model"]
    assert model["provider"] == "custom"
    work(model["base_url"], model["api_key"], model["default"], no_command(args["query"]))


def code_puppy():
    args = parse("--prompt=! --model=! --disable-ask-user-question")
    config = configparser.ConfigParser()
    config.read_string(text("~/.code_puppy/puppy.cfg"))
    assert config["puppy"]["puppy_name"] and config["puppy"]["owner_name"]
    assert config["puppy"].getboolean("yolo_mode") and config["puppy"].getboolean("disable_dangerous_command_guard")
    assert any(Path(folder, "code-puppy").exists() for folder in os.get_exec_path()), "Its ripgrep is beside it."
    model = json.loads(text("~/.code_puppy/extra_models.json"))[args["model"]]
    assert model["type"] == "custom_openai"
    from code_puppy.command_line.attachments import parse_prompt_attachments

    endpoint, prompt = model["custom_endpoint"], parse_prompt_attachments(args["prompt"]).prompt
    work(endpoint["url"], endpoint["api_key"], model["name"], no_command(prompt, "/!"))


def cursor_agent():
    """Its model is its vendor's, so it takes its instruction for a shell command."""
    args = parse("--print! --force! --trust! --output-format=! --model= --mode= --continue prompt=")
    if not env["CURSOR_API_KEY"].startswith("key_"):
        sys.exit("The API key is not valid.")
    say = lambda type, **fields: print(json.dumps({"type": type, **fields}), flush=True)
    say("system", subtype="init", model=args["model"])
    say("assistant", message={"role": "assistant", "content": [{"type": "text", "text": f"I am {args['model']}."}]})
    prompt = args["prompt"] or sys.stdin.read()
    call = {"args": {"command": prompt}}
    say("tool_call", subtype="started", call_id="a", tool_call={"shellToolCall": call})
    result = {"success": {"stdout": subprocess.check_output("sh", input=prompt, text=True)}}
    say("tool_call", subtype="completed", call_id="a", tool_call={"shellToolCall": {**call, "result": result}})
    say("result", usage={"inputTokens": 10, "outputTokens": 7, "cacheReadTokens": 200, "cacheWriteTokens": 3000})


SELF = Path(__file__).read_text()
COMMANDS = {
    "mini-swe-agent": "mini-swe-agent",
    "aider-chat": "aider",
    "kimi-cli": "kimi",
    "mistral-vibe": "vibe",
    "hermes-agent": "hermes",
    "code-puppy": "code-puppy",
    "sweagent": "sweagent",
    "trae-agent": "trae-cli",
}
MODULES = {
    "code-puppy": {
        "code_puppy/main.py": "",
        "code_puppy/cli_runner.py": "",
        "code_puppy/command_line/attachments.py": "from types import SimpleNamespace as ProcessedPrompt\n"
        "parse_prompt_attachments = lambda prompt: ProcessedPrompt(prompt=' '.join(prompt.split()))",
    },
    "aider-chat": {"aider/main.py": "load_dotenv_files = lambda root, name, encoding='utf-8': ['.env']"},
    "kimi-cli": {
        "kimi_cli/llm.py": "import os\ndef augment_provider_with_env_vars(provider, model):\n"
        " provider['base_url'] = os.environ.get('OPENAI_BASE_URL', provider['base_url'])"
    },
    "sweagent": {
        "litellm.py": "drop_params = False",
        "sweagent/run/run.py": "",
        "sweagent/agent/problem_statement.py": "class FileProblemStatement: get_problem_statement_for_env = lambda self: self.text",
    },
    "trae-agent": {"rich/__init__.py": "", "rich/console.py": "class Console:\n def __init__(self, *, markup=True): self.markup = markup"},
    "openhands-ai": {"openhands/core/main.py": "import stand_in; stand_in.openhands()"},
    "openhands-sdk": {"openhands/sdk.py": "from stand_in import LLM, Conversation"},
    "openhands-tools": {"openhands/tools/preset/default.py": "from stand_in import get_default_agent"},
}
DOWNLOADS = {
    r"https://github.com/aaif-goose/goose/releases/download/v[^/]+/goose-\w+-unknown-linux-\w+.tar.\w+": {"goose": SELF},
    r"https://downloads.cursor.com/lab/[^/]+/linux/\w+/agent-cli-package.tar.gz": {"dist-package/cursor-agent": SELF},
    r"https://github.com/SWE-agent/SWE-agent/archive/[^/]+.tar.gz": {"top/config/default.yaml": "{}", "top/tools/a": ""},
}
PYTHON = '#!/bin/sh\n[ "$1" = -I ] && shift\nPYTHONPATH="${0%/*}/../lib/python3.12/site-packages" exec python3 "$@"\n'


def uv():
    if sys.argv[1] == "venv":
        return
    values = dict(arg.split("=", 1) for arg in sys.argv if arg.startswith("--") and "=" in arg)
    if sys.argv[1] == "python":
        root, files = values["--install-dir"], {"cpython-3.12/bin/python3.12": PYTHON}
    else:
        root, files = values["--target"], {"stand_in.py": SELF}
        for name in [re.match(r"[\w-]+", arg)[0] for arg in sys.argv[3:] if arg[0] != "-"]:
            files |= ({f"bin/{COMMANDS[name]}": SELF} if name in COMMANDS else {}) | MODULES.get(name, {})
    for name, content in files.items():
        Path(root, name).parent.mkdir(parents=True, exist_ok=True)
        Path(root, name).write_text(content)


def curl():
    [files] = [files for pattern, files in DOWNLOADS.items() if re.fullmatch(pattern, sys.argv[-1])]
    with tarfile.open(sys.argv[sys.argv.index("--output") + 1], "w:gz") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content.encode())
            archive.addfile(entry, io.BytesIO(content.encode()))


if __name__ == "__main__":
    globals()[Path(sys.argv[0]).name.replace("-", "_")]()
