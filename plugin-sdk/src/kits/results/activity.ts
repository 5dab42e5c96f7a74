import { contextBoundary, contextTokens, type TrialTrajectory } from "./trajectories.ts";

/** What an agent did in one trial, its sub-agents included. Copied context and side calls are not its steps. */
export interface Activity {
  n_steps: number;
  n_tool_calls: number;
  /** Calls by the tool's name. */
  tools: Record<string, number>;
  /** Results that the harness marked as errors. */
  n_tool_errors: number;
  n_subagents: number;
  /** How often the context was summarised or cut. */
  n_context_changes: number;
  /** The largest prompt of any one call. Null if none was measured. */
  peak_context_tokens: number | null;
}

export function activityOf(trajectories: readonly TrialTrajectory[]): Activity {
  const stepsOf = (documents: readonly TrialTrajectory[]) =>
    documents.flatMap(({ trajectory }) => trajectory.steps).filter((step) => !step.is_copied_context);
  const steps = stepsOf(trajectories.filter(({ role }) => role !== "side_call"));
  const calls = steps.flatMap(({ tool_calls }) => tool_calls ?? []);
  const tools = new Map<string, number>();
  for (const { function_name } of calls) tools.set(function_name, (tools.get(function_name) ?? 0) + 1);
  const sizes = stepsOf(trajectories).flatMap((step) => contextTokens(step) ?? []);
  const results = steps.flatMap(({ observation }) => observation?.results ?? []);
  return {
    n_steps: steps.filter(({ source }) => source === "agent").length,
    n_tool_calls: calls.length,
    tools: Object.fromEntries([...tools].sort((a, b) => b[1] - a[1])),
    n_tool_errors: results.filter(({ extra }) => extra?.is_error === true).length,
    n_subagents: trajectories.filter(({ role, continues }) => role === "subagent" && !continues).length,
    n_context_changes: steps.filter(contextBoundary).length,
    peak_context_tokens: sizes.length > 0 ? sizes.reduce((peak, size) => Math.max(peak, size)) : null,
  };
}
