// A dataset's tasks: finding them in a folder, filtering them, and loading each.
import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { type DatasetEntry, didYouMean, HarborError, type Logger, type Task } from "../../index.ts";
import { matchesAny } from "./globs.ts";
import { isTaskDir, loadTask } from "./task.ts";
import { byCodePoint } from "./task-contents.ts";

/** `path` is `root` as the user wrote it, and the folders start with it. */
export function tasksInFolder(root: string, path: string, log: Logger): { dataset: string; dirs: string[] } {
  const stats = statSync(root, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) {
    throw new HarborError("TASK_NOT_FOUND", `${root} ${stats ? "is a file" : "does not exist"}.`, {
      hint: "Give the folder of a task, a folder of tasks, or a dataset.toml.",
    });
  }
  const children = readdirSync(root).sort(byCodePoint);
  const tasks = new Set(children.filter((child) => isTaskDir(join(root, child))));
  for (const child of children.filter((name) => !tasks.has(name) && existsSync(join(root, name, "instruction.md")))) {
    log.warn(`Skipping ${join(path, child)}, which has an instruction.md but no task.toml.`);
  }
  const dirs = [...tasks].map((child) => join(path, child));
  if (dirs.length > 0) return { dataset: basename(root), dirs };
  const hint = isTaskDir(root)
    ? "It is a single task: list it under `tasks`."
    : "A task is a folder with a task.toml; only direct children are searched.";
  throw new HarborError("NO_TASKS", `${root} holds no tasks.`, { hint });
}

export function selectTasks<Item extends { name: string }>(
  candidates: readonly Item[],
  { task_names, exclude_task_names, n_tasks }: DatasetEntry,
  log: Logger,
): Item[] {
  const spellings = ({ name }: Item) => [name, basename(name)];
  const names = candidates.flatMap(spellings);
  const unmatched =
    task_names?.filter((glob) => !names.some((name) => name === glob || matchesAny([glob])(name))) ?? [];
  const problems = unmatched.map((glob) => `No task matches "${glob}".${didYouMean(glob, names)}`);
  if (problems.length > 0 && problems.length === task_names?.length) {
    throw new HarborError("NO_TASKS", problems.join(" "), {
      hint: "Filters match the names of the tasks' folders, or a package's org/name.",
    });
  }
  for (const problem of problems) log.warn(problem);
  const [included, excluded] = [
    matchesAny(task_names?.length ? task_names : ["*"]),
    matchesAny(exclude_task_names ?? []),
  ];
  const matches = (item: Item, test: (name: string) => boolean) => spellings(item).some((name) => test(name));
  return candidates
    .filter((item) => matches(item, included) && !matches(item, excluded))
    .slice(0, n_tasks ?? undefined);
}

/** Skipping a broken task would change the score without a word, so it is an error. */
export function loadMember(dir: string): Task {
  try {
    return loadTask(dir);
  } catch (cause) {
    if (!HarborError.is(cause)) throw cause;
    throw new HarborError(cause.code, cause.message, {
      hint: `${cause.hint ?? ""} To run without it, add -x ${basename(dir)}.`.trim(),
      cause,
    });
  }
}
