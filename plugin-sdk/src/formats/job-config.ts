import { z } from "zod";
import { PROTOCOLS } from "../contract/model.ts";
import {
  atLeastZero,
  count,
  list,
  positive,
  positiveCount,
  table,
  textOrNumber,
  toggle,
  unset,
  word,
} from "./fields.ts";
import { modelOptionsSchema } from "./model-options.ts";
import { artifactSchema, hostSchema, mcpServerSchema, tpuSchema } from "./task.ts";

const text = unset(z.string());
const texts = list(z.string());
const kwargs = table(z.unknown());
const folderName = textOrNumber.refine(
  (name) => /^(?!\.\.?$)[^/\0]+$/.test(name),
  "must be a folder's name, with no slash",
);

// YAML turns `PORT: 8080` and `DEBUG: true` into a number and a boolean, which can only have been meant as text.
const env = table(
  z.union([z.string(), z.int(), z.boolean()], "must be text: put the value in quotes").transform(String),
);

const logFilters = { include_logs: texts, exclude_logs: texts };

export const agentEntrySchema = z.object({
  name: text,
  import_path: text,
  model_name: text,
  kwargs,
  env,
  override_timeout_sec: unset(positive),
  max_timeout_sec: unset(positive),
  override_setup_timeout_sec: unset(positive),
  n_concurrent: unset(positiveCount),
  concurrency_group: text,
  skills: texts,
  mcp_servers: list(mcpServerSchema),
  extra_allowed_hosts: list(hostSchema),
  resume_trajectory: toggle.default(false),
  load_trajectory: text,
  ...logFilters,
  base_url: text,
  model_api_key_name: text,
  model_api_format: unset(word(PROTOCOLS)),
  skip_model_parsing: toggle.default(false),
  model_options: modelOptionsSchema.optional(),
});
export type AgentEntry = z.output<typeof agentEntrySchema>;

export const ENFORCEMENT_POLICIES = ["auto", "limit", "request", "guarantee", "ignore"] as const;
const policy = word(ENFORCEMENT_POLICIES).default("auto");

/** A volume in Compose's long syntax. */
const mount = z.looseObject({
  type: word(["bind", "volume", "image"]),
  source: z.string().min(1),
  target: z.string().startsWith("/", "must be an absolute path"),
  read_only: toggle.nullish(),
});
export type Mount = z.output<typeof mount>;

const environmentEntry = z.object({
  type: text.describe("With neither this nor import_path: Docker if an engine answers, else native."),
  import_path: text,
  force_build: toggle.default(false),
  delete: toggle.default(true),
  stream: toggle.default(false),
  cpu_enforcement_policy: policy,
  memory_enforcement_policy: policy,
  override_cpus: unset(positive),
  override_memory_mb: unset(positiveCount),
  override_storage_mb: unset(positiveCount),
  override_gpus: unset(count),
  override_tpu: unset(tpuSchema),
  mounts: unset(z.array(mount)),
  extra_docker_compose: texts,
  extra_allowed_hosts: list(hostSchema),
  env,
  kwargs,
});
export type EnvironmentEntry = z.output<typeof environmentEntry>;

const verifierEntry = z.object({
  type: text.describe("A verifier plugin. By default the task's tests/test.sh is run."),
  import_path: text,
  mode: unset(word(["snapshot"])).describe(
    "Grade the tasks that have a shared verifier in a copy of the agent's sandbox.",
  ),
  keep_changes: toggle
    .optional()
    .describe("Keep the agent's file changes where the verifier is shared, so that the trial can be regraded."),
  disable: toggle.default(false),
  override_timeout_sec: unset(positive),
  max_timeout_sec: unset(positive),
  env,
  kwargs,
  ...logFilters,
  extra_allowed_hosts: list(hostSchema),
});
export type VerifierEntry = z.output<typeof verifierEntry>;

const retry = z.object({
  max_retries: count.default(2),
  include_exceptions: unset(z.array(z.string())),
  exclude_exceptions: unset(z.array(z.string())),
  wait_multiplier: positive.default(1),
  min_wait_sec: atLeastZero.default(1),
  max_wait_sec: atLeastZero.default(60),
});
export type RetryPolicy = z.output<typeof retry>;

const reference = {
  path: text,
  name: text,
  ref: unset(textOrNumber),
  overwrite: toggle.default(false),
  download_dir: text,
};

export const taskEntrySchema = z.object({ ...reference, git_url: text, git_commit_id: text, source: text });
export type TaskEntry = z.output<typeof taskEntrySchema>;

const datasetEntry = z.object({
  ...reference,
  version: unset(textOrNumber),
  repo: text,
  registry_url: text,
  registry_path: text,
  task_names: unset(z.array(textOrNumber)),
  exclude_task_names: unset(z.array(textOrNumber)),
  n_tasks: unset(positiveCount),
  kwargs: z
    .record(z.string(), z.unknown())
    .optional()
    .describe("For adapter:NAME: source, split, image, and the adapter's own options."),
});
export type DatasetEntry = z.output<typeof datasetEntry>;

const pluginEntry = z.preprocess(
  (entry) => (typeof entry === "string" ? { name: entry } : entry),
  z.object({
    name: z.string().min(1).describe("A package's name, or the path of a .ts or .js file."),
    version: unset(textOrNumber).describe("A version or a range."),
    source: text.describe("Where to install it from: npm, registry:URL, a tarball, a folder or a git URL."),
    options: kwargs,
  }),
);
export type PluginEntry = z.output<typeof pluginEntry>;

/** An earlier job or trial whose results this one starts from. */
const sourceEntry = z.looseObject({
  action: word(["regrade", "diff"]),
  type: word(["local", "hub"]).default("local"),
  path: text,
});

/** The settings that a job hands on, unchanged, to each of its trials. */
const trialSettings = {
  schema_version: z.literal(1, "must be 1; a newer file needs a newer Harbor").default(1),
  timeout_multiplier: positive.default(1),
  agent_timeout_multiplier: unset(positive),
  verifier_timeout_multiplier: unset(positive),
  agent_setup_timeout_multiplier: unset(positive),
  environment_build_timeout_multiplier: unset(positive),
  install_only: toggle.default(false),
  environment: environmentEntry.prefault({}),
  verifier: verifierEntry.prefault({}),
  artifacts: list(artifactSchema),
  extra_instruction_paths: texts,
  extra_instructions: texts,
  user_agent: unset(z.looseObject({})),
  override_error_policy: table(z.unknown()),
};
export const TRIAL_SETTINGS = Object.keys(trialSettings) as (keyof typeof trialSettings)[];

export const UNSCORED_CONVENTIONS = ["fair", "zero", "exclude"] as const;
export type UnscoredConvention = (typeof UNSCORED_CONVENTIONS)[number];

export const shardSchema = z.string().refine((text) => {
  const [, index = 0, count = 0] = (/^([1-9]\d{0,5})\/([1-9]\d{0,5})$/.exec(text) ?? []).map(Number);
  return index >= 1 && index <= count;
}, "must be I/N, with I from 1 to N");

export const jobConfigSchema = z.object({
  job_name: unset(folderName).describe("Defaults to the local time. An existing name resumes that job."),
  jobs_dir: z.string().min(1).default("jobs"),
  n_attempts: positiveCount.default(1),
  n_concurrent_trials: positiveCount.default(4),
  shard: shardSchema.nullish().describe("Run only this part of the planned job of that name, such as 2/8."),
  skip_credential_checks: toggle.default(false).describe("Start even if a model's key is missing."),
  debug: toggle.default(false),
  quiet: toggle.default(false),
  retry: retry.prefault({}),
  unscored: word(UNSCORED_CONVENTIONS)
    .default("fair")
    .describe("How trials without a reward count. fair: forfeits count, voids do not. zero: all as 0. exclude: none."),
  ...trialSettings,
  agents: list(agentEntrySchema).transform((agents) =>
    (agents.length > 0 ? agents : [agentEntrySchema.parse({})]).map((agent) =>
      agent.name || agent.import_path ? agent : { ...agent, name: "oracle" },
    ),
  ),
  datasets: list(datasetEntry),
  tasks: list(taskEntrySchema),
  metrics: list(z.object({ type: z.string().default("mean"), kwargs })),
  plugins: list(pluginEntry),
  source_jobs: list(sourceEntry).refine(
    (sources) => new Set(sources.map(({ action }) => action)).size <= 1,
    "must all have the same action",
  ),
});
export type JobConfig = z.output<typeof jobConfigSchema>;

export const trialConfigSchema = z.object({
  task: taskEntrySchema,
  trial_name: unset(z.union([z.literal(""), folderName])),
  trials_dir: z.string().min(1).default("trials"),
  agent: agentEntrySchema.prefault({}),
  ...trialSettings,
  job_id: text,
  source_trial: unset(sourceEntry),
});
export type TrialConfig = z.output<typeof trialConfigSchema>;

type DeepPartial<T> = T extends readonly (infer Item)[]
  ? DeepPartial<Item>[]
  : T extends object
    ? { [Key in keyof T]?: DeepPartial<T[Key]> }
    : T;

/** A config as a program writes it: whatever is left out takes its default. */
export type JobConfigInput = Omit<DeepPartial<JobConfig>, "artifacts" | "plugins"> & {
  artifacts?: (string | DeepPartial<JobConfig["artifacts"][number]>)[];
  plugins?: (string | DeepPartial<PluginEntry>)[];
};
export type TrialConfigInput = DeepPartial<TrialConfig>;
