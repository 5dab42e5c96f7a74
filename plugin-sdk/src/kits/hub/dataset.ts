// A dataset on this machine: a dataset.toml, and the tasks that lie near it.
import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { HarborError, type Task } from "../../index.ts";
import { byCodePoint, hashFile, isTaskDir, loadTask, readDefinition, writeAtomically } from "../files/index.ts";
import { eachAtOnce } from "./http.ts";
import type { Hub } from "./hub.ts";
import { type DatasetManifest, MANIFEST, type ManifestTask, readManifest, withLists } from "./manifest.ts";

/** Takes the file, or its folder. */
export function openManifest(path: string): DatasetManifest {
  const file = statSync(path, { throwIfNoEntry: false })?.isDirectory() ? join(path, MANIFEST) : path;
  if (existsSync(file)) return readManifest(file);
  throw new HarborError("DATASET_NOT_FOUND", `${file} does not exist.`, {
    hint: "Check the path, or start a dataset with `harbor dataset init ORG/NAME`.",
  });
}

export const taskDirsIn = (dir: string) =>
  statSync(dir, { throwIfNoEntry: false })?.isDirectory()
    ? readdirSync(dir)
        .sort(byCodePoint)
        .map((name) => join(dir, name))
        .filter(isTaskDir)
    : [];

/** Where a manifest's tasks are looked for by name: beside it, and in `tasks/`. */
export const nearbyTaskDirs = (dir: string) => [...taskDirsIn(dir), ...taskDirsIn(join(dir, "tasks"))];

const nameOf = (dir: string) => readDefinition(join(dir, "task.toml")).definition.task?.name ?? basename(dir);

export interface Member {
  name: string;
  /** Set for a task on this machine. The others are in the hub. */
  dir: string | undefined;
  /** As it is listed. */
  entry: ManifestTask;
}

/** A manifest's tasks. One that lists none stands for all the tasks near it. */
export function membersOf({ path, tasks, dataset }: DatasetManifest): Member[] {
  const root = dirname(path);
  const nearby = new Map<string, string>();
  for (const dir of nearbyTaskDirs(root)) {
    const name = nameOf(dir);
    if (nearby.has(name))
      throw new HarborError("DATASET_INVALID", `${nearby.get(name)} and ${dir} are both named ${name}.`, {
        hint: "Give each task a name of its own.",
      });
    nearby.set(name, dir);
  }
  const members = new Map<string, Member>();
  for (const entry of [...tasks, ...dataset.tasks]) {
    const dir = entry.path === undefined ? nearby.get(entry.name ?? "") : resolve(root, entry.path);
    if (dir && !isTaskDir(dir))
      throw new HarborError("TASK_NOT_FOUND", `${path} lists ${entry.path}, where there is no task.`, {
        hint: "Correct the path, or remove the entry.",
      });
    const name = dir && entry.path !== undefined ? nameOf(dir) : (entry.name ?? "");
    const other = members.get(name);
    if (other && other.dir !== dir)
      throw new HarborError("DATASET_INVALID", `${path} lists two tasks named ${name}.`, { hint: "Rename one." });
    if (!other) members.set(name, { name, dir, entry });
  }
  return members.size > 0 ? [...members.values()] : [...nearby].map(([name, dir]) => ({ name, dir, entry: {} }));
}

/** A published manifest's tasks, each of which is in the hub. Its paths mean nothing on this machine. */
export const publishedMembers = ({ path, tasks }: DatasetManifest): Member[] =>
  tasks.map(({ name, digest }) => {
    if (name && digest) return { name, dir: undefined, entry: { digest } };
    throw new HarborError("PACKAGE_INVALID", `${path} lists a task without a name and a digest.`, {
      hint: "Tell whoever published it.",
    });
  });

/** The manifest's tasks as they are now. A task of the hub's keeps its digest, unless it has none or `upgrade` is set. */
export function syncedMembers(manifest: DatasetManifest, hub: Hub, upgrade = false) {
  return eachAtOnce(membersOf(manifest), async ({ name, dir, entry }) => {
    const task = dir === undefined ? undefined : loadTask(dir);
    const digest = task?.digest ?? ((!upgrade && entry.digest) || (await hub.resolve({ name })).digest);
    return { name: task ? packageNameOf(task) : name, digest, task, entry };
  });
}

/** A manifest's own list with those digests. Tasks that it holds only by being near it stay unlisted. */
export function syncedLists(manifest: DatasetManifest, members: Awaited<ReturnType<typeof syncedMembers>>) {
  const byEntry = new Map(members.map(({ entry, name, digest }) => [entry, { ...entry, name, digest }]));
  return {
    tasks: manifest.tasks.map((entry) => byEntry.get(entry) ?? entry),
    files: manifest.files.map((file) => ({ ...file, ...fileEntry(dirname(manifest.path), file.path) })),
  };
}

export function packageNameOf({ definition, dir }: Task): string {
  if (definition.task) return definition.task.name;
  throw new HarborError("TASK_INVALID", `${join(dir, "task.toml")} has no [task] table, and so no org/name.`, {
    hint: `Add one with \`harbor task update ${dir} --org ORG\`.`,
  });
}

/** How a manifest in `root` lists a task of this machine's. */
export function entryFor(root: string, task: Task): ManifestTask {
  const nearby = [root, join(root, "tasks")].includes(dirname(task.dir));
  return { name: packageNameOf(task), digest: task.digest, ...(!nearby && { path: relative(root, task.dir) }) };
}

export function fileEntry(root: string, path: string) {
  if (statSync(join(root, path), { throwIfNoEntry: false })?.isFile())
    return { path, digest: `sha256:${hashFile(join(root, path))}` };
  throw new HarborError("DATASET_INVALID", `${join(root, path)} is not a file.`, {
    hint: `Restore it, or run \`harbor remove ${path}\`.`,
  });
}

/** Entries that are there already keep their place, and any keys that other tools gave them. */
export function withEntries<Entry extends Pick<ManifestTask, "name" | "path">>(list: Entry[], more: Entry[]): Entry[] {
  const entries = new Map(list.map((entry) => [entry.name ?? entry.path, entry]));
  for (const entry of more) {
    const { path: _, ...old } = entries.get(entry.name ?? entry.path) ?? ({} as Partial<Entry>);
    entries.set(entry.name ?? entry.path, { ...old, ...entry });
  }
  return [...entries.values()];
}

export function saveLists(manifest: DatasetManifest, changes: Parameters<typeof withLists>[1]): void {
  const text = withLists(manifest, changes);
  if (text !== manifest.text) writeAtomically(manifest.path, text);
}

/** A manifest that lists nothing stands for all the tasks near it, which must stay in it once it lists one. */
export function withTasksAdded(manifest: DatasetManifest, added: ManifestTask[]): ManifestTask[] {
  const implicit = added.length > 0 && manifest.tasks.length + manifest.dataset.tasks.length === 0;
  const dirs = implicit ? membersOf(manifest).flatMap((member) => member.dir ?? []) : [];
  return withEntries(manifest.tasks, [...dirs.map((dir) => entryFor(dirname(manifest.path), loadTask(dir))), ...added]);
}
