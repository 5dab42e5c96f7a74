import { type Dirent, readdirSync } from "node:fs";
import { join } from "node:path";
import { headOf, isFile, statOf } from "./files.ts";

export type Kind = "job" | "trial" | "task" | "board";

const MAX_DEPTH = 5;
const MAX_FOLDERS = 50_000;

/** By a few files alone, since listing a large job is slow. */
function kindOf(dir: string): Kind | undefined {
  const has = (name: string) => isFile(join(dir, name));
  const mentions = (name: string, field: string) => has(name) && headOf(join(dir, name)).includes(`"${field}"`);
  if (has("task.toml")) return "task";
  const isJob = () => has("job.log") || mentions("result.json", "n_total_trials") || mentions("lock.json", "job_id");
  if (has("config.json") && isJob()) return "job";
  if (has("trial.log") || mentions("config.json", "trial_name") || mentions("result.json", "task_name")) return "trial";
  return undefined;
}

const isBoard = (path: string) =>
  path.endsWith(".json") && /^\s*\{\s*"format_version":\s*\d+,\s*"dataset":\s*\{(?![^{}]*"n_tasks")/.test(headOf(path));

function entriesOf(dir: string): Dirent[] {
  try {
    return readdirSync(dir, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** The jobs, lone trials, tasks and leaderboards in a folder, the nearest first. Links are not followed. */
export function discover(rootId: string, rootDir: string): [id: string, kind: Kind][] {
  const found: [string, Kind][] = [];
  const queue = [{ id: rootId, dir: rootDir, depth: 0 }];
  for (const { id, dir, depth } of queue) {
    const kind = kindOf(dir);
    if (kind) found.push([id, kind]);
    // Each shard is a job of its own.
    if (kind === "job" && statOf(join(dir, "shards"))?.isDirectory())
      queue.push({ id: `${id}/shards`, dir: join(dir, "shards"), depth: MAX_DEPTH - 1 });
    if (kind || depth === MAX_DEPTH) continue;
    for (const entry of entriesOf(dir)) {
      if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
      const child = { id: `${id}/${entry.name}`, dir: join(dir, entry.name), depth: depth + 1 };
      if (entry.isDirectory() && queue.length < MAX_FOLDERS) queue.push(child);
      else if (entry.isFile() && isBoard(child.dir)) found.push([child.id, "board"]);
    }
  }
  return found;
}
