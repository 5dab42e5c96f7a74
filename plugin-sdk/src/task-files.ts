import { readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import type { UploadEntry } from "./contract/sandbox.ts";
import type { Task, TaskFile } from "./contract/task.ts";
import { TrialFailure } from "./errors.ts";
import { asUnixScript, scriptsToMend } from "./windows-scripts.ts";

export const hasTaskFile = (task: Task, path: string) =>
  task.files.some((file) => file.path === path && file.type !== "directory");

/** A job's lock vouches for the task as it was planned, so a file that has changed since must not be used. */
function unchangedPath(task: Task, file: TaskFile & { type: "file" }): string {
  const path = join(task.dir, file.path);
  const now = statSync(path, { throwIfNoEntry: false });
  if (now?.size === file.size && now.mtimeMs === file.modifiedMs) return path;
  const message = `${path} changed while the job was running. Restore it and resume, or start a new job.`;
  throw new TrialFailure("TaskChangedError", message, { blame: "outside" });
}

export const readTaskFile = (task: Task, file: TaskFile & { type: "file" }) => readFileSync(unchangedPath(task, file));

/** The contents of one of a task's folders, placed at `target` and readable by any user. */
export function taskUpload(task: Task, folder: string, target: string): UploadEntry[] {
  return task.files
    .filter((file) => file.path.startsWith(`${folder}/`))
    .map((file): UploadEntry => {
      const path = posix.join(target, file.path.slice(folder.length));
      if (file.type === "directory") return { type: "directory", path, mode: 0o755 };
      if (file.type === "symlink") return { type: "symlink", path, target: file.target };
      const content = { hostPath: unchangedPath(task, file), size: file.size };
      return { type: "file", path, mode: file.executable ? 0o755 : 0o644, content };
    });
}

const BASH_OR_SH = 'command -v bash >/dev/null && exec bash "$0"; exec sh "$0"';

/**
 * What to upload and run for a task's entry script, such as `test.sh`, from folders laid over one another.
 * Its first line is honoured; with none it runs under bash, or sh where there is no bash. Scripts that were saved on
 * Windows get Unix line endings. Data files are never altered.
 */
export function taskScript(task: Task, folders: readonly string[], name: string, target: string) {
  const entryPath = posix.join(target, name);
  const textOf = (entry: UploadEntry | undefined) =>
    entry?.type === "file" && typeof entry.content === "object" && "hostPath" in entry.content
      ? readFileSync(entry.content.hostPath, "latin1")
      : "";
  const layered = folders.flatMap((folder) => taskUpload(task, folder, target));
  const original = [...new Map(layered.map((entry) => [entry.path, entry])).values()];
  const texts = new Map(
    original.filter(({ path }) => path.endsWith(".sh")).map((entry) => [entry.path, textOf(entry)]),
  );
  const script = texts.get(entryPath) ?? "";
  const mended = new Set(scriptsToMend(script, texts));

  const files = original.map((entry): UploadEntry => {
    if (entry.type !== "file") return entry;
    const content = mended.has(entry.path) ? Buffer.from(asUnixScript(textOf(entry)), "latin1") : entry.content;
    return { ...entry, content, mode: entry.path === entryPath ? 0o755 : entry.mode };
  });
  return { files, ...scriptCommand(entryPath, asUnixScript(script)) };
}

/** How to run an executable script that has this text. */
export function scriptCommand(path: string, script: string) {
  const [, direct, throughEnv] = /^#![ \t]*(\S+)[ \t]*(\S*)/.exec(script) ?? [];
  return {
    argv: direct ? [path] : ["/bin/sh", "-c", BASH_OR_SH, path],
    /** The program that its first line asks for. */
    interpreter: direct?.endsWith("/env") ? throughEnv : direct,
  };
}
