import { join, posix } from "node:path";
import {
  type AgentEntry,
  type AgentTrial,
  hasTaskFile,
  type McpServer,
  readText,
  type Task,
  type UploadEntry,
  userPath,
} from "@harbor/plugin-sdk";
import { mapValues } from "@harbor/plugin-sdk/files";
import type { Host } from "../host.ts";
import type { Contestant } from "./agents.ts";

const DEFAULT_SKILLS_DIR = "/runtime/skills";
const MAX_TRAJECTORY_BYTES = 256 << 20;

export function loadTrajectory(host: Host, { load_trajectory: path }: AgentEntry): AgentTrial["trajectory"] {
  return path
    ? {
        format: path.endsWith(".json") ? "atif" : "native",
        content: readText(userPath(host, path), MAX_TRAJECTORY_BYTES),
      }
    : undefined;
}

/** Only a header may have a reference inside other text, as in `Bearer ${TOKEN}`. */
export const withHeadersResolved = (
  server: McpServer,
  resolve: (table: Record<string, string>) => Record<string, string>,
): McpServer => ({
  ...server,
  headers: mapValues(server.headers, (value, name) =>
    value.replace(/\$\{[^}]+\}/g, (template) => resolve({ [name]: template })[name] ?? ""),
  ),
});

export type AgentContext = Pick<AgentTrial, "mcpServers" | "skillsDir" | "trajectory"> & { skillFiles: UploadEntry[] };

/** What one agent gets for one task, and why it cannot take it. `taskServers` resolves the task's own MCP servers. */
export function agentContext(
  task: Task,
  contestant: Contestant,
  taskServers: () => McpServer[],
): { context: AgentContext; refusals: string[] } {
  const { name, entry, skills } = contestant;
  const can = contestant.agent.capabilities ?? {};
  if (can.ignoresTaskContext) return { context: { skillFiles: [] }, refusals: [] };

  const mcpServers = [
    ...new Map([...taskServers(), ...contestant.mcpServers].map((server) => [server.name, server])).values(),
  ];
  const skillsDir = task.definition.environment.skills_dir ?? (skills.length > 0 ? DEFAULT_SKILLS_DIR : undefined);
  const [{ name: firstStep }] = task.steps;
  const taskTrajectory = firstStep === null ? "trajectory.json" : `steps/${firstStep}/trajectory.json`;
  const trajectory =
    contestant.trajectory ??
    (hasTaskFile(task, taskTrajectory)
      ? { format: "atif" as const, content: readText(join(task.dir, taskTrajectory), MAX_TRAJECTORY_BYTES) }
      : undefined);

  const lacking = [
    ...mcpServers
      .filter(({ transport }) => !can.mcp?.includes(transport))
      .map(({ transport }) => `use MCP servers over ${transport}`),
    skillsDir && !can.skills && "use skills",
    trajectory &&
      !can.loadTrajectory?.includes(trajectory.format) &&
      `start from a saved ${trajectory.format} trajectory`,
    entry.resume_trajectory &&
      task.steps.length > 1 &&
      !can.resume &&
      "keep one conversation across steps (resume_trajectory)",
  ];
  const refusals = lacking.filter(Boolean).map((what) => `The agent ${name} cannot ${what}. Choose another with -a.`);
  if (skills.length > 0 && !skillsDir?.startsWith("/"))
    refusals.push("environment.skills_dir must be an absolute path for skills to be added to it.");
  const skillFiles = skills.flatMap(({ files }) =>
    files.map((file) => ({ ...file, path: posix.join(skillsDir ?? "", file.path) })),
  );
  return { context: { mcpServers, skillsDir, trajectory, skillFiles }, refusals };
}
