import { isAbsolute, relative } from "node:path";
import { atMost, printable, type Score, type TrialResult } from "../../index.ts";

export const figure = (value: number | null | undefined) => value?.toFixed(3) ?? "-";

export const intervalText = (ends: readonly [number, number] | null) => ends?.map(figure).join(" to ") ?? "";

export function duration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  if (seconds < 60) return `${(ms / 1000).toFixed(1)} s`;
  return seconds < 3600
    ? `${Math.floor(seconds / 60)} min ${seconds % 60} s`
    : `${Math.floor(seconds / 3600)} h ${Math.floor((seconds % 3600) / 60)} min`;
}

export function shortPath(path: string): string {
  const fromHere = relative(".", path) || ".";
  return fromHere.startsWith("..") || isAbsolute(fromHere) ? path : fromHere;
}

export function firstLine(text: string, length = 160): string {
  // A character is at most two code units.
  const line = printable(text.slice(0, 2 * length + 2).split("\n", 1)[0] ?? "");
  const characters = line.length > length ? [...line] : [];
  return characters.length > length ? `${characters.slice(0, length).join("")}…` : line;
}

const MAX_NAMES = 8;

/** The first few of `total` names. */
export const someNames = (names: readonly string[], total = names.length) =>
  atMost(MAX_NAMES, names, total)
    .map((name) => firstLine(name))
    .join(", ");

/** The agent as its group names it, which tells apart entries that differ only in their options. */
export const agentOf = ({ group, agent }: Pick<Score, "group" | "agent">) =>
  agent + (/^#\d+/.exec(group.slice(agent.length))?.[0] ?? "");

/** Such as `reward=1 (AgentTimeoutError)` or `void (SandboxBuildFailedError)`. */
export function verdictOf({ outcome, verifier_result, exception_info }: TrialResult): string {
  const rewards = Object.entries(verifier_result?.rewards ?? {}).map(([name, value]) => `${name}=${value}`);
  return `${firstLine(outcome === "graded" ? rewards.join(" ") : outcome)}${exception_info ? ` (${exception_info.exception_type})` : ""}`;
}
