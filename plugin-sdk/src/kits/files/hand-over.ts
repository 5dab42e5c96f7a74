// Putting saved artifacts into a verifier's sandbox.
import { join, posix } from "node:path";
import { hostTree, type ManifestEntry, SANDBOX_PATHS, type SandboxAccess, type UploadEntry } from "../../index.ts";
import type { Originals } from "./save-download.ts";

/** The collected artifacts, each back at its source, for a sandbox with this working directory. */
export type CollectedArtifacts = (workdir: string) => UploadEntry[];

/** A secret may be an ordinary word, so the verifier gets the agent's work as it was, not as it was masked on disk. */
function unmasked(file: UploadEntry, root: string, originals: Originals | undefined): UploadEntry {
  const original = originals?.get(posix.relative(root, file.path));
  if (!original) return file;
  const path = posix.resolve(root, original.path);
  return file.type === "file" ? { ...file, path, content: original.content ?? file.content } : { ...file, path };
}

/** `originals` is by the artifact's destination. */
export const handOver =
  (stepDir: string, manifest: readonly ManifestEntry[], originals?: Map<string, Originals>): CollectedArtifacts =>
  (workdir) =>
    manifest.flatMap(({ status, source, destination, vacant, links = {}, modes = {} }) => {
      if (status !== "ok") return [];
      const target = posix.resolve(workdir, source);
      const saved: UploadEntry[] = vacant
        ? [{ type: "directory", path: target, mode: 0o755 }]
        : hostTree(join(stepDir, destination), target);
      const files = saved.map((file) => {
        const path = posix.relative(target, file.path) || ".";
        const mode = Object.hasOwn(modes, path) ? modes[path] : undefined;
        return unmasked({ ...file, ...(mode !== undefined && { mode }) }, target, originals?.get(destination));
      });
      // A fresh sandbox already has this folder, and most often there is nothing to put in it.
      if (target === SANDBOX_PATHS.artifacts && files.length === 1) return [];
      const symlinks = Object.entries(links).map(
        ([path, text]): UploadEntry => ({ type: "symlink", path: posix.join(target, path), target: text }),
      );
      return [
        ...files.map((file) =>
          file.type === "directory" && file.path === target ? { ...file, mode: 0o777, empty: true } : file,
        ),
        ...symlinks,
      ];
    });

/** Files change owner as they cross, so one that was private stays so only if root is to read it. */
export async function deliver(sandbox: SandboxAccess, entries: UploadEntry[], readByWorker: boolean): Promise<void> {
  if (entries.length === 0) return;
  const opened = entries.map((entry) => {
    if (entry.type === "symlink") return entry;
    const mode = entry.mode | (entry.type === "directory" || entry.mode & 0o100 ? 0o005 : 0o004);
    return mode === entry.mode ? entry : { ...entry, mode };
  });
  const isRoot = async () => !readByWorker && (await sandbox.exec({ argv: ["/bin/sh", "-c", "[ -O / ]"] })) === 0;
  const somePrivate = opened.some((entry, index) => entry !== entries[index]);
  await sandbox.upload(somePrivate && !(await isRoot()) ? opened : entries);
}
