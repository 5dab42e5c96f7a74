// ATIF, the Agent Trajectory Interchange Format. One schema reads every version, since each only added to the last.
import { readFileSync, statSync } from "node:fs";
import { z } from "zod";
import { HarborError, messageOf } from "../errors.ts";
import { nestsDeeperThan } from "../input.ts";

export const ATIF_VERSION = "ATIF-v1.8";
const VERSIONS = Array.from({ length: 9 }, (_, minor) => `ATIF-v1.${minor}`);

const MAX_FILE_BYTES = 500 * 2 ** 20;
const MAX_SUBAGENT_DEPTH = 32;
// Whatever writes it out again takes stack by its depth.
const MAX_NESTING = 500;

const text = z.string().nullish();
const whole = z.int().nullish();
const extra = z.record(z.string(), z.unknown()).nullish();

const AUDIO_ALIASES: Record<string, string> = {
  "audio/mp3": "audio/mpeg",
  "audio/x-wav": "audio/wav",
  "audio/wave": "audio/wav",
  "audio/m4a": "audio/mp4",
  "audio/x-m4a": "audio/mp4",
  "audio/x-flac": "audio/flac",
  "audio/x-aiff": "audio/aiff",
};
const audioType = z.preprocess(
  (type) => AUDIO_ALIASES[String(type)] ?? type,
  z.enum(["wav", "mpeg", "mp4", "aac", "ogg", "flac", "webm", "aiff"].map((type) => `audio/${type}`)),
);
const imageType = z.enum(["image/jpeg", "image/png", "image/gif", "image/webp"]);
const absent = z.null("does not belong in this type of part").optional();

const contentPart = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("text"), text: z.string(), source: absent }),
  z.strictObject({
    type: z.literal("image"),
    text: absent,
    source: z.strictObject({ media_type: imageType, path: z.string() }),
  }),
  z.strictObject({
    type: z.literal("audio"),
    text: absent,
    source: z.strictObject({
      media_type: audioType,
      path: z.string(),
      duration_sec: z.number().nonnegative().nullish(),
    }),
  }),
]);
const content = z.union([z.string(), z.array(contentPart)], "must be text or a list of content parts");

const toolCall = z.strictObject({
  tool_call_id: z.string(),
  function_name: z.string(),
  arguments: z.record(z.string(), z.unknown(), "must be an object"),
  extra,
});

const result = z.strictObject({
  source_call_id: text,
  content: content.nullish(),
  subagent_trajectory_ref: z
    .array(z.strictObject({ trajectory_id: text, trajectory_path: text, session_id: text, extra }))
    .nullish(),
  extra,
});

const metrics = z.strictObject({
  prompt_tokens: whole,
  completion_tokens: whole,
  cached_tokens: whole,
  cost_usd: z.number().nullish(),
  prompt_token_ids: z.array(z.int()).nullish(),
  completion_token_ids: z.array(z.int()).nullish(),
  logprobs: z.array(z.number()).nullish(),
  extra,
});

const isTimestamp = (value: string) =>
  /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d|$)/.test(value) && !Number.isNaN(Date.parse(value));

const step = z.strictObject({
  step_id: z.int(),
  timestamp: z.string().refine(isTimestamp, "must be an ISO 8601 time").nullish(),
  source: z.enum(["system", "user", "agent"]),
  model_name: text,
  reasoning_effort: z.union([z.string(), z.number()]).nullish(),
  message: content,
  reasoning_content: text,
  tool_calls: z.array(toolCall).nullish(),
  observation: z.strictObject({ results: z.array(result) }).nullish(),
  metrics: metrics.nullish(),
  llm_call_count: z.int().nonnegative().nullish(),
  is_copied_context: z.boolean().nullish(),
  extra,
});
export type TrajectoryStep = z.output<typeof step>;

const document = z.strictObject({
  schema_version: z.enum(VERSIONS, `must be one of ATIF-v1.0 to ${ATIF_VERSION}`).default(ATIF_VERSION),
  session_id: text,
  trajectory_id: text,
  agent: z.strictObject({
    name: z.string(),
    version: z.string(),
    model_name: text,
    tool_definitions: z.array(z.record(z.string(), z.unknown())).nullish(),
    extra,
  }),
  steps: z.array(step).min(1, "must have at least one step"),
  notes: text,
  final_metrics: z
    .strictObject({
      total_prompt_tokens: whole,
      total_completion_tokens: whole,
      total_cached_tokens: whole,
      total_cost_usd: z.number().nullish(),
      total_steps: z.int().nonnegative().nullish(),
      extra,
    })
    .nullish(),
  continued_trajectory_ref: text,
  // Checked one level at a time, so that their depth can be limited.
  subagent_trajectories: z.array(z.unknown()).nullish(),
  extra,
});

export type Trajectory = Omit<z.output<typeof document>, "subagent_trajectories"> & {
  subagent_trajectories?: Trajectory[] | null;
};

export interface TrajectoryProblem {
  /** Such as `trajectory.steps.2.source`. */
  path: string;
  message: string;
}

type Report = (path: PropertyKey[], message: string) => void;

const AGENT_ONLY = ["model_name", "reasoning_effort", "reasoning_content", "tool_calls", "metrics"] as const;

function checkStep(step: TrajectoryStep, index: number, version: string, report: Report) {
  const present = (field: keyof TrajectoryStep) => step[field] !== undefined && step[field] !== null;
  if (step.step_id !== index + 1) report(["step_id"], `must be ${index + 1}, the step's position`);
  if (step.source !== "agent") {
    for (const field of AGENT_ONLY.filter(present)) report([field], "belongs only in an agent's step");
  } else if (step.llm_call_count === 0) {
    for (const field of (["metrics", "reasoning_content"] as const).filter(present)) {
      report([field], "cannot be in a step whose llm_call_count is 0");
    }
  }
  const callIds = new Set(step.tool_calls?.map((call) => call.tool_call_id));
  step.observation?.results.forEach(({ source_call_id, subagent_trajectory_ref }, position) => {
    const path = ["observation", "results", position];
    if (typeof source_call_id === "string" && !callIds.has(source_call_id)) {
      report([...path, "source_call_id"], "names no tool call of this step");
    }
    subagent_trajectory_ref?.forEach((ref, place) => {
      // Before 1.7 a session's id was enough.
      if (ref.trajectory_id || ref.trajectory_path || (version < "ATIF-v1.7" && ref.session_id)) return;
      report([...path, "subagent_trajectory_ref", place], "needs trajectory_id or trajectory_path");
    });
  });
}

function reportIssues(issues: readonly z.core.$ZodIssue[], report: Report) {
  for (const issue of issues) {
    // Of text or a list, the one that matched in type has the errors worth showing.
    const deeper = issue.code === "invalid_union" && issue.errors.find((errors) => errors[0]?.path.length);
    if (deeper) reportIssues(deeper, (path, message) => report([...issue.path, ...path], message));
    else if (issue.code !== "unrecognized_keys") report(issue.path, issue.message);
    else for (const key of issue.keys) report([...issue.path, key], "is not an ATIF field; put custom data in extra");
  }
}

function checkDocument(value: unknown, depth: number, report: Report): Trajectory | undefined {
  const within =
    (...prefix: PropertyKey[]): Report =>
    (path, message) =>
      report([...prefix, ...path], message);
  if (depth > MAX_SUBAGENT_DEPTH) return void report([], `is nested in more than ${MAX_SUBAGENT_DEPTH} trajectories`);
  const { data, error } = document.safeParse(value);
  if (!data) return void reportIssues(error.issues, report);
  for (const [index, step] of data.steps.entries()) checkStep(step, index, data.schema_version, within("steps", index));
  const ids = new Set<unknown>();
  const subagent_trajectories = data.subagent_trajectories?.flatMap((item, index) => {
    const reportHere = within("subagent_trajectories", index);
    const embedded = checkDocument(item, depth + 1, reportHere);
    if (!embedded) return [];
    if (!embedded.trajectory_id || ids.has(embedded.trajectory_id)) {
      reportHere(["trajectory_id"], "must be given, and differ from those beside it");
    }
    ids.add(embedded.trajectory_id);
    return embedded;
  });
  return { ...data, subagent_trajectories };
}

/** Checks a document of ATIF 1.0 to 1.8. It has a `trajectory` only if it has no problems. */
export function checkTrajectory(value: unknown): { trajectory?: Trajectory; problems: TrajectoryProblem[] } {
  const problems: TrajectoryProblem[] = [];
  const trajectory = checkDocument(value, 0, (path, message) => {
    problems.push({ path: ["trajectory", ...path.map(String)].join("."), message });
  });
  if (problems.length === 0 && nestsDeeperThan(MAX_NESTING, value))
    problems.push({ path: "trajectory", message: `is nested more than ${MAX_NESTING} deep` });
  return problems.length > 0 ? { problems } : { trajectory, problems };
}

/** As `checkTrajectory`, for a file. One that cannot be read is a problem like any other. */
export async function checkTrajectoryFile(path: string): Promise<ReturnType<typeof checkTrajectory>> {
  try {
    // Parsing blocks for longer than reading does, and over a job's many small files the trips to another thread add up.
    const file = statSync(path);
    if (!file.isFile() || file.size > MAX_FILE_BYTES) throw new Error("it must be a file of at most 500 MiB");
    return checkTrajectory(JSON.parse(readFileSync(path, "utf8")));
  } catch (error) {
    return { problems: [{ path: "trajectory", message: `cannot be read: ${messageOf(error)}` }] };
  }
}

/** Throws a `HarborError` that names the first problem. */
export async function readTrajectory(path: string): Promise<Trajectory> {
  const { trajectory, problems } = await checkTrajectoryFile(path);
  if (trajectory) return trajectory;
  throw new HarborError(
    "TRAJECTORY_INVALID",
    `${path} is not valid ATIF: ${problems[0]?.path}: ${problems[0]?.message}.`,
    {
      hint: `\`harbor trajectory validate ${path}\` lists every problem.`,
    },
  );
}
