// A conversation as the page gets it: a small outline of the whole, and its steps a page at a time.
import { posix } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { TrajectoryStep } from "@harbor/plugin-sdk";
import { contentText, contextBoundary, contextTokens } from "@harbor/plugin-sdk/results";
import type { Thread, ThreadStep } from "./threads.ts";

const LIMITS = { brief: { characters: 6000, items: 50 }, whole: { characters: 1 << 20, items: 1000 } };
const MAX_HITS = 5000;

type Content = TrajectoryStep["message"];
type Result = NonNullable<TrajectoryStep["observation"]>["results"][number];

/** `id` is absent for media that is not in the trial's folder, which is never fetched. */
export type Part = { type: "text"; text: string } | { type: "image" | "audio"; path: string; id?: string };

export const stepText = ({ reasoning_content, message, tool_calls, observation }: TrajectoryStep) =>
  [
    reasoning_content,
    contentText(message),
    ...(tool_calls ?? []).map((call) => `${call.function_name} ${JSON.stringify(call.arguments)}`),
    ...(observation?.results ?? []).map(({ content }) => contentText(content)),
  ]
    .filter(Boolean)
    .join("\n");

export function outlineOf(threads: readonly Thread[], chosen: number, search?: string) {
  const steps = threads[chosen]?.steps.map(({ step }) => step) ?? [];
  const needle = search?.toLowerCase();
  const where = (test: (step: TrajectoryStep) => unknown) => steps.flatMap((step, index) => (test(step) ? index : []));
  return {
    threads: threads.map(({ document: { step, role, trajectory }, parent, steps }) => ({
      ...{ step, role, parent },
      name: trajectory.agent.name,
      length: steps.length,
    })),
    context: steps.map(contextTokens),
    contextChanges: where(contextBoundary),
    hits: needle ? where((step) => stepText(step).toLowerCase().includes(needle)).slice(0, MAX_HITS) : [],
  };
}

export function shownStep(trialId: string, { step, document, children, continues }: ThreadStep, whole: boolean) {
  const limits = LIMITS[whole ? "whole" : "brief"];
  let clipped = false;
  const clip = (text: string) => {
    clipped ||= text.length > limits.characters;
    return stripVTControlCharacters(text.length > limits.characters ? `${text.slice(0, limits.characters)}…` : text);
  };
  const few = <Item>(items: readonly Item[] | null | undefined) => {
    clipped ||= (items?.length ?? 0) > limits.items;
    return items?.slice(0, limits.items) ?? [];
  };
  const beside = (path: string) => posix.join(posix.dirname(document.file), path);
  const mediaId = (path: string) =>
    /^([a-z][a-z\d+.-]*:|\/)/i.test(path) || beside(path).startsWith("..") ? undefined : `${trialId}/${beside(path)}`;
  const partsOf = (content: Content | null | undefined): Part[] =>
    few(typeof content === "string" ? [{ type: "text" as const, text: content }] : content).flatMap((part): Part[] => {
      if (part.type === "text") return part.text.trim() ? [{ type: "text", text: clip(part.text) }] : [];
      return [{ type: part.type, path: part.source.path.slice(0, 200), id: mediaId(part.source.path) }];
    });
  const resultOf = ({ content, subagent_trajectory_ref, extra }: Result) => ({
    parts: partsOf(content),
    isError: extra?.is_error === true,
    threads: few(subagent_trajectory_ref).flatMap(({ trajectory_id, trajectory_path, session_id }) => {
      const child =
        children.find((each) => trajectory_id && each.document.trajectory.trajectory_id === trajectory_id) ??
        children.find((each) => trajectory_path && each.document.file === beside(trajectory_path)) ??
        children.find((each) => session_id && each.document.trajectory.session_id === session_id);
      return child?.thread ?? [];
    }),
  });

  const results = few(step.observation?.results);
  const calls = few(step.tool_calls);
  const shown = {
    source: step.source,
    timestamp: step.timestamp,
    message: partsOf(step.message),
    reasoning: clip(step.reasoning_content ?? ""),
    calls: calls.map(({ tool_call_id, function_name, arguments: given }) => ({
      name: clip(function_name),
      arguments: few(Object.entries(given)).map(([name, value]) => ({
        name: clip(name),
        value: clip(typeof value === "string" ? value : JSON.stringify(value)),
      })),
      results: results.filter(({ source_call_id }) => source_call_id === tool_call_id).map(resultOf),
    })),
    otherResults: results.filter(({ source_call_id }) => typeof source_call_id !== "string").map(resultOf),
    contextTokens: contextTokens(step),
    outputTokens: step.metrics?.completion_tokens,
    costUsd: step.metrics?.cost_usd,
    boundary: contextBoundary(step),
    copied: step.is_copied_context ?? false,
    continues,
  };
  return { ...shown, clipped };
}
export type ShownStep = ReturnType<typeof shownStep>;
