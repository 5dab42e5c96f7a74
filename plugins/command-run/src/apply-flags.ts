// A flag that was given overrides the config; one that was not changes nothing.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { type FlagValues, HarborError, type JobConfigInput, type TrialConfigInput } from "@harbor/plugin-sdk";
import type { gitTaskFlags, jobFlags, pacingFlags, pluginFlags, trialFlags } from "./flags.ts";
import { readMcpConfig } from "./mcp-config.ts";

type TrialFlags = FlagValues<typeof trialFlags>;
type JobFlags = FlagValues<typeof jobFlags>;
type AgentInput = NonNullable<TrialConfigInput["agent"]>;

export const usageError = (message: string, hint: string) => new HarborError("USAGE", message, { hint });

/** `base`, with the changes that are not undefined. */
export function changed<Base extends object>(base: Base | undefined, changes: Partial<Base>): Base {
  return { ...base, ...Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined)) } as Base;
}

const appended = <Item>(before: readonly Item[] | undefined, more: readonly Item[] | undefined) =>
  more && [...(before ?? []), ...more];

export async function agentsFromFlags(configured: readonly AgentInput[], flags: TrialFlags): Promise<AgentInput[]> {
  const mcpServers = flags.mcpConfig && (await Promise.all(flags.mcpConfig.map(readMcpConfig))).flat();
  const named = flags.agent
    ? [{ name: flags.agent }]
    : flags.agentImportPath
      ? [{ import_path: flags.agentImportPath }]
      : configured;
  const withModels = flags.model
    ? named.flatMap((agent) => flags.model?.map((model_name) => ({ ...agent, model_name })) ?? [])
    : named;
  // Entries that differed only in their model are now the same.
  const agents = flags.model
    ? [...new Map(withModels.map((agent) => [JSON.stringify(agent), agent])).values()]
    : withModels;
  return agents.map((agent: AgentInput) =>
    changed(agent, {
      kwargs: changed({ ...agent.kwargs, ...flags.agentKwargs }, { reasoning_effort: flags.effort }),
      env: { ...agent.env, ...flags.agentEnv },
      base_url: flags.baseUrl,
      model_api_key_name: flags.apiKeyName,
      model_api_format: flags.apiFormat,
      skip_model_parsing: flags.skipModelParsing,
      include_logs: appended(agent.include_logs, flags.agentIncludeLogs),
      exclude_logs: appended(agent.exclude_logs, flags.agentExcludeLogs),
      skills: appended(agent.skills, flags.skill),
      extra_allowed_hosts: appended(agent.extra_allowed_hosts, flags.allowAgentHost),
      mcp_servers: appended(agent.mcp_servers, mcpServers),
      resume_trajectory: flags.resumeTrajectory,
      load_trajectory: flags.loadTrajectory,
    }),
  );
}

function parseMounts(json: string | undefined) {
  try {
    return json === undefined ? undefined : JSON.parse(json);
  } catch {
    throw usageError("The value of --mounts is not JSON.", "Give an array of Compose volumes.");
  }
}

/** The settings that job configs and trial configs share. */
export function withTrialFlags<Config extends JobConfigInput | TrialConfigInput>(
  config: Config,
  flags: TrialFlags,
): Config {
  const { environment = {}, verifier = {} } = config;
  const type = flags.env ?? flags.environmentImportPath;
  return changed<JobConfigInput | TrialConfigInput>(config, {
    environment: changed(environment, {
      ...(type && { type, import_path: null }),
      kwargs: { ...environment.kwargs, ...flags.environmentKwargs },
      force_build: flags.forceBuild,
      delete: flags.delete,
      stream: flags.stream,
      override_cpus: flags.overrideCpus,
      override_memory_mb: flags.overrideMemoryMb,
      override_storage_mb: flags.overrideStorageMb,
      override_gpus: flags.overrideGpus,
      cpu_enforcement_policy: flags.cpus,
      memory_enforcement_policy: flags.memory,
      mounts: parseMounts(flags.mounts),
      extra_docker_compose: appended(environment.extra_docker_compose, flags.extraDockerCompose),
      extra_allowed_hosts: appended(environment.extra_allowed_hosts, flags.allowEnvironmentHost),
    }),
    verifier: changed(verifier, {
      ...(flags.verifier && { type: flags.verifier, import_path: null }),
      kwargs: { ...verifier.kwargs, ...flags.verifierKwargs },
      env: { ...verifier.env, ...flags.verifierEnv },
      mode: flags.verifierMode,
      keep_changes: flags.snapshot,
      disable: flags.disableVerification,
      include_logs: appended(verifier.include_logs, flags.verifierIncludeLogs),
      exclude_logs: appended(verifier.exclude_logs, flags.verifierExcludeLogs),
      extra_allowed_hosts: appended(verifier.extra_allowed_hosts, flags.allowVerifierHost),
    }),
    install_only: flags.installOnly,
    artifacts: flags.artifact?.map((source) => ({ source })),
    extra_instructions: flags.extraInstruction,
    extra_instruction_paths: flags.extraInstructionPath,
    timeout_multiplier: flags.timeoutMultiplier,
    agent_timeout_multiplier: flags.agentTimeoutMultiplier,
    verifier_timeout_multiplier: flags.verifierTimeoutMultiplier,
    agent_setup_timeout_multiplier: flags.agentSetupTimeoutMultiplier,
    environment_build_timeout_multiplier: flags.environmentBuildTimeoutMultiplier,
  }) as Config;
}

export function withPacingFlags(config: JobConfigInput, flags: FlagValues<typeof pacingFlags>): JobConfigInput {
  return changed(config, {
    n_concurrent_trials: flags.nConcurrent,
    unscored: flags.unscored,
    retry: changed(config.retry, {
      max_retries: flags.maxRetries,
      include_exceptions: flags.retryInclude,
      exclude_exceptions: flags.retryExclude,
    }),
    agents: config.agents?.map((agent) => changed(agent, { n_concurrent: flags.nConcurrentAgents })),
  });
}

export function taskAt(path: string | undefined, { taskGitUrl, taskGitCommit }: FlagValues<typeof gitTaskFlags>) {
  if ((taskGitCommit && !taskGitUrl) || (taskGitUrl && path === undefined))
    throw usageError("A task in git needs both -p and --task-git-url.", "For the repository's root, give -p .");
  if (path === undefined) return undefined;
  return taskGitUrl ? { path, git_url: taskGitUrl, git_commit_id: taskGitCommit } : { path };
}

export function tasksFromFlags(
  config: JobConfigInput,
  flags: JobFlags,
  cwd: string,
): Pick<JobConfigInput, "tasks" | "datasets"> {
  const filters = changed(
    {},
    { task_names: flags.includeTaskName, exclude_task_names: flags.excludeTaskName, n_tasks: flags.nTasks },
  );
  const { path, repo, registryUrl: registry_url, registryPath: registry_path } = flags;
  const task = taskAt(path, flags);
  if ((registry_url ?? registry_path) && (!flags.dataset || flags.dataset.split("@")[0]?.includes("/")))
    throw usageError("A registry.json is only read for -d name@version.", "For org/name, set HARBOR_REGISTRY.");
  if (repo && (flags.task ?? flags.taskGitUrl ?? registry_url))
    throw usageError("--repo goes only with -p, or with -d and --registry-path.", "Name the tasks in one way.");
  const [name = "", version] = (flags.task ?? flags.dataset)?.split("@") ?? [];
  const named = flags.dataset && {
    name,
    [name.includes("/") ? "ref" : "version"]: version,
    registry_url,
    registry_path,
    ...(flags.datasetKwargs && { kwargs: flags.datasetKwargs }),
  };
  if (flags.datasetKwargs && !name.includes(":"))
    throw usageError("--dk goes only with -d adapter:NAME.", "In a config, give the dataset's kwargs.");
  if (repo) return { tasks: [], datasets: [{ repo, path, ...named, ...filters }] };
  if (task) {
    const isTask = flags.taskGitUrl || existsSync(join(resolve(cwd, task.path), "task.toml"));
    return isTask ? { tasks: [task], datasets: [] } : { tasks: [], datasets: [{ path, ...filters }] };
  }
  if (flags.task) return { tasks: [{ name, ref: version }], datasets: [] };
  if (named) return { tasks: [], datasets: [{ ...named, ...filters }] };
  if (Object.keys(filters).length > 0 && !config.datasets?.length)
    throw usageError("-i, -x and -l choose among the tasks of a dataset.", "Name one with -p.");
  return {
    datasets: config.datasets?.map((dataset) => ({
      ...dataset,
      ...filters,
      exclude_task_names:
        appended(dataset.exclude_task_names ?? [], flags.excludeTaskName) ?? dataset.exclude_task_names,
    })),
  };
}

export function pluginsFromFlags(
  { plugins = [] }: JobConfigInput,
  { plugin = [], pluginKwargs = {} }: FlagValues<typeof pluginFlags>,
) {
  const listed = plugins.map((entry) => (typeof entry === "string" ? { name: entry } : { ...entry }));
  for (const name of plugin) if (!listed.some((entry) => entry.name === name)) listed.push({ name });
  const candidates = plugin.length > 0 ? listed.filter(({ name = "" }) => plugin.includes(name)) : listed;
  for (const [key, value] of Object.entries(pluginKwargs)) {
    const named = listed.find(({ name }) => name === key.slice(0, Math.max(0, key.lastIndexOf("."))));
    const entry = named ?? (candidates.length === 1 ? candidates[0] : undefined);
    if (!entry) throw usageError(`--pk ${key} is for no single plugin.`, "Give --plugin, and write PLUGIN.name=value.");
    entry.options = { ...entry.options, [named ? key.slice(key.lastIndexOf(".") + 1) : key]: value };
  }
  return listed;
}

export async function withJobFlags(config: JobConfigInput, flags: JobFlags, cwd: string): Promise<JobConfigInput> {
  const job = changed(withTrialFlags(config, flags), {
    ...tasksFromFlags(config, flags, cwd),
    agents: await agentsFromFlags(config.agents ?? [], flags),
    plugins: pluginsFromFlags(config, flags),
    source_jobs: flags.diff?.map((path) => ({ action: "diff", type: "local", path }) as const),
    n_attempts: flags.nAttempts,
    jobs_dir: flags.jobsDir,
    job_name: flags.jobName,
    shard: flags.shard,
    quiet: flags.quiet,
    skip_credential_checks: flags.skipCredentialChecks,
  });
  return withPacingFlags(job, flags);
}
