import { ENFORCEMENT_POLICIES, flag, PROTOCOLS, registryFileFlags, UNSCORED_CONVENTIONS } from "@harbor/plugin-sdk";

const { toggle, text, number, choice, list, variables, kwargs, hidden } = flag;

export const sessionFlags = {
  envFile: list("--env-file <file>", "Read variables from a dotenv file, over the shell's."),
  quiet: toggle("-q, --quiet, --silent", "Show no progress."),
};

export const shardFlag = text(
  "--shard <I/N>",
  "Run only one of N parts of the job, counted from 1. `job merge` joins them.",
);

/** What may change when a job is resumed. */
export const pacingFlags = {
  nConcurrent: number("-n, --n-concurrent <count>", "Trials at once. Default: 4."),
  nConcurrentAgents: number("--n-concurrent-agents <count>", "Agent phases at once, for each agent."),
  maxRetries: number("-r, --max-retries <count>", "Retries after a passing outside fault. Default: 2."),
  retryInclude: list("--retry-include <exception>", "Retry only these, even if the agent caused them."),
  retryExclude: list("--retry-exclude <exception>", "Never retry these."),
  unscored: choice("--unscored <convention>", "How trials without a reward count.", UNSCORED_CONVENTIONS),
  strict: toggle("--strict", "Exit with status 3 if any trial is void."),
};

export const environmentFlags = {
  env: text("-e, --env, --environment-type <name>", "The sandbox. Default: docker if an engine answers, else native."),
  environmentImportPath: hidden(text("--environment-import-path <file>", "The same as -e.")),
  environmentKwargs: kwargs("--ek, --environment-kwarg <name=value>", "An option of the environment."),
  forceBuild: toggle("--force-build", "Build the Dockerfile, even if the task names an image.", ["--no-force-build"]),
  delete: toggle("--delete", "Remove each sandbox afterwards (the default), or keep it.", ["--no-delete"]),
  stream: hidden(toggle("--stream", "Not supported.", ["--no-stream"])),
  overrideCpus: number("--override-cpus <count>", "Replace the tasks' CPU count."),
  overrideMemoryMb: number("--override-memory-mb <mb>", "Replace the tasks' memory."),
  overrideStorageMb: number("--override-storage-mb <mb>", "Replace the tasks' storage."),
  overrideGpus: number("--override-gpus <count>", "Replace the tasks' GPU count."),
  cpus: choice("--cpus <policy>", "How the CPU count is enforced.", ENFORCEMENT_POLICIES),
  memory: choice("--memory <policy>", "How memory is enforced.", ENFORCEMENT_POLICIES),
  mounts: text("--mounts, --mounts-json <json>", "A JSON array of Compose volumes."),
  extraDockerCompose: list("--extra-docker-compose <file>", "A Compose overlay."),
  allowEnvironmentHost: list("--allow-environment-host <host>", "A host to allow at all times."),
};

const agentFlags = {
  agent: text("-a, --agent <name>", "The agent, by name or as a .ts or .js file. Default: oracle."),
  agentImportPath: hidden(text("--agent-import-path <file>", "The same as -a.")),
  model: list("-m, --model <provider/name>", "The model, or scripted/FILE."),
  agentKwargs: kwargs("--ak, --agent-kwarg <name=value>", "An option of the agent."),
  agentEnv: variables("--ae, --agent-env <name=value>", "A variable for the agent."),
  effort: text("--effort <level>", "The agent's reasoning effort."),
  baseUrl: text("--base-url, --model-base-url <url>", "The model's endpoint."),
  apiKeyName: text("--api-key-name, --model-api-key-name <variable>", "The variable that holds the model's key."),
  apiFormat: choice("--api-format, --model-api-format <format>", "The endpoint's protocol.", PROTOCOLS),
  skipModelParsing: toggle("--sm, --skip-model-parsing-and-provider-mapping", "Send the model's name as it is."),
  agentIncludeLogs: list("--agent-include-logs <glob>", "Keep only these of the agent's logs."),
  agentExcludeLogs: list("--agent-exclude-logs <glob>", "Drop these of the agent's logs."),
  skill: list("--skill, --skills <source>", "A skill or a folder of them: a path, or a git repository with any @ref."),
  allowAgentHost: list("--allow-agent-host <host>", "A host to allow while the agent runs."),
  mcpConfig: list("--mcp-config <file>", "A .mcp.json, or a file with an mcp_servers list."),
  resumeTrajectory: toggle("--resume-trajectory", "Keep one conversation across a task's steps."),
  loadTrajectory: text("--load-trajectory <file>", "A conversation to start from."),
};

/** Shared by `run` and `trial start`. */
export const trialFlags = {
  ...agentFlags,
  ...environmentFlags,
  verifier: text("--verifier, --verifier-import-path <name>", "A verifier plugin, by name or as a file."),
  verifierMode: choice("--verifier-mode <mode>", "Grade shared-verifier tasks in a copy of the agent's sandbox.", [
    "snapshot",
  ]),
  snapshot: toggle("--snapshot", "Keep the agent's file changes, so that a shared verifier can regrade them.", [
    "--no-snapshot",
  ]),
  verifierKwargs: kwargs("--verifier-kwarg <name=value>", "An option of the verifier."),
  verifierEnv: variables("--ve, --verifier-env <name=value>", "A variable for the verifier."),
  disableVerification: toggle("--disable-verification", "Run the agent and grade nothing, or undo that.", [
    "--enable-verification",
  ]),
  verifierIncludeLogs: list("--verifier-include-logs <glob>", "Keep only these of the verifier's logs."),
  verifierExcludeLogs: list("--verifier-exclude-logs <glob>", "Drop these of the verifier's logs."),
  allowVerifierHost: list("--allow-verifier-host <host>", "A host to allow while the verifier runs."),
  installOnly: toggle("--install-only", "Set the agent up, and stop."),
  artifact: list("--artifact <path>", "Another path to copy out of the sandbox."),
  extraInstruction: list("--extra-instruction <text>", "Text to add to every instruction."),
  extraInstructionPath: list("--extra-instruction-path <file>", "A file to add to every instruction."),
  timeoutMultiplier: number("--timeout-multiplier <factor>", "Multiply every time limit."),
  agentTimeoutMultiplier: number("--agent-timeout-multiplier <factor>", "Use this one for the agent."),
  verifierTimeoutMultiplier: number("--verifier-timeout-multiplier <factor>", "Use this one for the verifier."),
  agentSetupTimeoutMultiplier: number(
    "--agent-setup-timeout-multiplier <factor>",
    "Use this one for the agent's set-up.",
  ),
  environmentBuildTimeoutMultiplier: number(
    "--environment-build-timeout-multiplier <factor>",
    "Use this one for builds and starts.",
  ),
  ...sessionFlags,
};

export const gitTaskFlags = {
  taskGitUrl: text("--task-git-url <url>", "The git repository that holds the task at -p."),
  taskGitCommit: text("--task-git-commit <commit>", "Its commit, branch or tag. Default: the default branch."),
};

export const pluginFlags = {
  plugin: list("--plugin <name>", "A plugin whose hooks are to run, by name or as a file."),
  pluginKwargs: kwargs(
    "--pk, --plugin-kwarg <name=value>",
    "An option of that plugin; with several, PLUGIN.name=value.",
  ),
};

export const jobFlags = {
  path: text("-p, --path <folder>", "A task, a folder of tasks, or a dataset.toml."),
  config: list("-c, --config <file>", "A job config; later ones are laid over earlier ones. Default: harbor.config.*."),
  dataset: text("-d, --dataset <name>", "A dataset, as name@version, org/name@ref or adapter:NAME."),
  datasetKwargs: kwargs("--dk, --dataset-kwarg <name=value>", "For an adapter: source, split, image, or an option."),
  task: text("-t, --task <name>", "One published task, as org/name@ref."),
  repo: text("--repo <repository>", "A git URL or GitHub's org/name, with any @ref. -p and -d then look in it."),
  ...registryFileFlags,
  ...gitTaskFlags,
  includeTaskName: list("-i, --include-task-name, --task-name <glob>", "Run only the tasks whose folders match."),
  excludeTaskName: list("-x, --exclude-task-name <glob>", "Leave out the tasks whose folders match."),
  nTasks: number("-l, --n-tasks <count>", "Run only the first tasks, after filtering."),
  diff: list(
    "--diff <job>",
    "A folder or the hub's org/name@ref, whose trials are reused or regraded where the tasks allow.",
  ),
  nAttempts: number("-k, --n-attempts <count>", "Attempts at each task by each agent. Default: 1."),
  jobsDir: text("-o, --jobs-dir <folder>", "Where jobs are kept. Default: jobs."),
  jobName: text("--job-name <name>", "The job's folder. An existing one is resumed. Default: the time."),
  shard: shardFlag,
  ...pacingFlags,
  ...pluginFlags,
  skipCredentialChecks: toggle("--skip-credential-checks", "Start even if a model's key is missing."),
  printConfig: toggle("--print-config", "Print the config that would run, and stop."),
  dryRun: toggle("--dry-run", "Check the config, tasks, plugins and keys, and stop."),
  ...trialFlags,
};
