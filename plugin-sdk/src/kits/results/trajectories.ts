import { existsSync, realpathSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { checkTrajectoryFile, type Trajectory, type TrajectoryStep } from "../../index.ts";
import { fileWithin, type SavedTrial, stepFolders } from "./trials.ts";

const MAX_FILES = 1000;

/** One ATIF document of a trial. */
export interface TrialTrajectory {
  /** The task's step, in a multi-step trial. */
  step: string | null;
  /** Relative to the trial's folder. An embedded document has the file of the one around it. */
  file: string;
  /** A `continuation` carries on the agent's own run. A `side_call` is a model call beside it, such as for a title. */
  role: "main" | "continuation" | "subagent" | "side_call";
  /** The index of the document that continues in this one, embeds it or refers to it. */
  parent: number | null;
  /** Whether it carries on its parent's conversation, be that the agent's or a sub-agent's. */
  continues?: true;
  trajectory: Trajectory;
}

/**
 * Every trajectory of a trial: each step's own, then those that it embeds or refers to, then its continuation. A sandbox
 * may have written them, so references are followed only within the trial's folder, and what cannot be read is reported
 * in `problems`. An agent that keeps no trajectory is no problem. For a running trial, give `step_results: null`.
 */
export async function readTrajectories(
  trial: Pick<SavedTrial, "dir" | "step_results">,
): Promise<{ trajectories: TrialTrajectory[]; problems: string[] }> {
  const trajectories: TrialTrajectory[] = [];
  const problems: string[] = [];
  const seen = new Set<string>();

  async function addFile(path: string, place: Omit<TrialTrajectory, "file" | "trajectory">) {
    const real = fileWithin(trial.dir, path);
    if (!real) return void problems.push(`${path} is not a file in the trial's folder`);
    if (seen.has(real)) return;
    if (seen.size >= MAX_FILES) return void problems.push(`${path} is past the limit of ${MAX_FILES} files`);
    seen.add(real);
    const { trajectory, problems: found } = await checkTrajectoryFile(real);
    if (trajectory) await add({ ...place, file: relative(realpathSync.native(trial.dir), real), trajectory });
    else problems.push(`${path}: ${found[0]?.path}: ${found[0]?.message}`);
  }

  async function add(document: TrialTrajectory): Promise<void> {
    const { step, file, role, trajectory } = document;
    const parent = trajectories.push(document) - 1;
    for (const embedded of trajectory.subagent_trajectories ?? []) {
      const sort = embedded.extra?.role === "side_call" ? "side_call" : "subagent";
      await add({ step, file, role: sort, parent, trajectory: embedded });
    }
    const results = trajectory.steps.flatMap(({ observation }) => observation?.results ?? []);
    for (const { trajectory_path, trajectory_id } of results.flatMap((each) => each.subagent_trajectory_ref ?? [])) {
      const isEmbedded = trajectory.subagent_trajectories?.some((each) => each.trajectory_id === trajectory_id);
      if (trajectory_path && !isEmbedded)
        await addFile(join(dirname(file), trajectory_path), { step, role: "subagent", parent });
    }
    const next = trajectory.continued_trajectory_ref;
    if (next)
      await addFile(join(dirname(file), next), {
        step,
        role: role === "main" ? "continuation" : role,
        parent,
        continues: true,
      });
  }

  for (const { step, folder } of stepFolders(trial)) {
    const path = join(folder, "agent", "trajectory.json");
    if (existsSync(join(trial.dir, path))) await addFile(path, { step, role: "main", parent: null });
  }
  return { trajectories, problems };
}

/** A message or a tool's result as text. A note stands in for each image or sound. */
export function contentText(content: TrajectoryStep["message"] | null | undefined): string {
  if (typeof content === "string") return content;
  return (content ?? []).map((part) => (part.type === "text" ? part.text : `[${part.source.media_type}]`)).join("\n");
}

/** How a step changes the model's context, such as `replace` or `truncate`. Undefined for an ordinary step. */
export function contextBoundary({ extra }: TrajectoryStep): string | undefined {
  const change = extra?.context_management;
  if (!change) return undefined;
  const { boundary } = Object(change);
  return typeof boundary === "string" ? boundary : "append";
}

/** The size of a step's prompt. The figures of one that made several calls are their sum, which is no context's size. */
export const contextTokens = ({ metrics, llm_call_count }: TrajectoryStep) =>
  (llm_call_count ?? 1) > 1 ? null : (metrics?.prompt_tokens ?? null);
