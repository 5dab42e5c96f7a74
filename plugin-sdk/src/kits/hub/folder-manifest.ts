import { join, resolve } from "node:path";
import { HarborError, type Task } from "../../index.ts";
import { openManifest } from "./dataset.ts";

/** A folder stands for the tasks in it, which its `dataset.toml` may not. `folder` is `root` as the user wrote it. */
export function manifestMismatch(
  root: string,
  folder: string,
  chosen: readonly Task[],
  inFolder: number,
): string | undefined {
  const file = join(folder, "dataset.toml");
  try {
    const { tasks, dataset } = openManifest(root);
    const listed = new Set([...tasks, ...dataset.tasks].map(({ name, path }) => (path ? resolve(root, path) : name)));
    const isListed = (task: Task) => listed.has(task.name) || listed.has(task.dir);
    if (listed.size === 0 || (listed.size === inFolder && chosen.every(isListed))) return undefined;
    return `${file} lists other tasks than its folder holds. Using the folder's; for the list, give ${file}.`;
  } catch (error) {
    if (!HarborError.is(error)) throw error;
    return `Using the tasks in ${folder}, whose manifest cannot be read. ${error.message}`;
  }
}
