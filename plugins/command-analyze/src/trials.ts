import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Harbor, HarborError, readText, type Task } from "@harbor/plugin-sdk";
import { parseDocument } from "@harbor/plugin-sdk/files";
import type { SavedTrial } from "@harbor/plugin-sdk/review";

async function documentIn(dir: string, name: string): Promise<Record<string, unknown>> {
  const path = join(dir, name);
  return existsSync(path) ? parseDocument(path, readText(path)) : {};
}

/** Returns a function that finds a trial's task: among those given, else where the trial says that it came from. */
export async function taskFinder(harbor: Harbor, jobDir: string, given: readonly Task[]) {
  const { working_dir: startedIn } = await documentIn(jobDir, "lock.json");
  const places = typeof startedIn === "string" ? [harbor.with({ cwd: startedIn }), harbor] : [harbor];
  const found = new Map<string, Task | undefined>();

  async function search({ config, task_name }: SavedTrial) {
    for (const place of places) {
      try {
        const [first] = await place.findTasks({ tasks: [config.task] });
        if (first?.task.name === task_name) return first.task;
      } catch (error) {
        if (!HarborError.is(error)) throw error;
      }
    }
    harbor.log.warn(`The task ${task_name} was not found, so the judge sees only its trials. Give --task-path.`);
    return undefined;
  }

  return async (trial: SavedTrial) => {
    const key = JSON.stringify(trial.config.task);
    if (!found.has(key)) found.set(key, given.find(({ name }) => name === trial.task_name) ?? (await search(trial)));
    return found.get(key);
  };
}
