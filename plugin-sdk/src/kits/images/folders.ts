import { existsSync } from "node:fs";
import { lstat, readdir, readFile, readlink } from "node:fs/promises";
import { join } from "node:path";
import dockerignore from "@balena/dockerignore";
import type { UploadEntry } from "../../contract/sandbox.ts";

/** What a folder holds, with relative paths and parents first. No link is followed. */
export async function folderEntries(dir: string, enter = (_path: string) => true, within = ""): Promise<UploadEntry[]> {
  const names = (await readdir(join(dir, within))).sort();
  const entriesOf = async (path: string): Promise<UploadEntry[]> => {
    const hostPath = join(dir, path);
    const stats = await lstat(hostPath);
    const mode = stats.mode & 0o7777;
    if (stats.isSymbolicLink()) return [{ type: "symlink", path, target: await readlink(hostPath) }];
    if (stats.isFile()) return [{ type: "file", path, mode, content: { hostPath, size: stats.size } }];
    if (!stats.isDirectory() || !enter(path)) return [];
    return [{ type: "directory", path, mode }, ...(await folderEntries(dir, enter, path))];
  };
  return (await Promise.all(names.map((name) => entriesOf(join(within, name))))).flat();
}

/** A build's context. Leaving out what `.dockerignore` names is the client's work, but an engine `always` needs some. */
export async function contextEntries(dir: string, always = ["Dockerfile", ".dockerignore"]): Promise<UploadEntry[]> {
  const rulesFile = ["Dockerfile.dockerignore", ".dockerignore"].map((name) => join(dir, name)).find(existsSync);
  const text = rulesFile ? await readFile(rulesFile, "utf8") : "";
  // The package's types describe an ES module, which it is not.
  const rules = (dockerignore as unknown as typeof dockerignore.default)({ ignorecase: false }).add(text);
  // An exception can bring back a file from inside a folder that is left out.
  const hasExceptions = /^\s*!/m.test(text);
  const entries = await folderEntries(dir, (path) => hasExceptions || !rules.ignores(path));
  return entries.filter(({ path }) => always.includes(path) || !rules.ignores(path));
}

/** The sandbox's users are not the host user who made the pack. */
export function readableByAll(entry: UploadEntry): UploadEntry {
  return entry.type === "symlink" ? entry : { ...entry, mode: entry.mode & 0o100 ? 0o755 : 0o644 };
}
