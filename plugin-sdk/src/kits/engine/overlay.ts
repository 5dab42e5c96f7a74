import { constants, type Dirent } from "node:fs";
import { access, open, readdir, readFile } from "node:fs/promises";
import { resolve } from "node:path";
import type { ContainerInspectInfo } from "dockerode";
import { codeOf, type FileChange } from "../../index.ts";

/** Folders nested deeper than this are listed, but not entered. */
const MAX_DEPTH = 200;
const FOLDER_ONLY = constants.O_RDONLY | constants.O_DIRECTORY | constants.O_NOFOLLOW;

// Names are held as Latin-1, which keeps every byte.
const bytes = (path: string) => Buffer.from(path, "latin1");
const list = (dir: string) => readdir(bytes(dir), { encoding: "latin1", withFileTypes: true });

type Layers = { UpperDir?: string; LowerDir?: string };

/** With the containerd image store the engine names no folders, but the mount that it made for the container does. */
export async function layersOf({ Id, GraphDriver }: ContainerInspectInfo): Promise<Layers> {
  const named = GraphDriver?.Data as Layers | null | undefined;
  if (named?.UpperDir) return named;
  const mounts = await readFile("/proc/self/mountinfo", "utf8").catch(() => "");
  const mount = new RegExp(`/rootfs/overlayfs/${Id} .* - overlay .*lowerdir=([^,]+),upperdir=([^,\\n]+)`);
  const [, lowers, UpperDir] = mount.exec(mounts) ?? [];
  if (!lowers || !UpperDir) return {};
  // When there are many layers, their paths are relative to the folder of all snapshots.
  const absolute = lowers.split(":").map((lower) => resolve(UpperDir, "../..", lower));
  return { UpperDir, LowerDir: absolute.join(":") };
}

/**
 * Reads a container's changes from its overlay's writable layer, or returns undefined if this user cannot. That takes
 * time by the changes, where the engine's own diff walks the whole image, and judges a file by its size and date.
 */
export async function overlayChanges(layers: Layers, signal: AbortSignal): Promise<FileChange[] | undefined> {
  const changes: FileChange[] = [];

  async function walk(upper: string, lowers: string[], path: string, depth: number) {
    signal.throwIfAborted();
    // The container is running, and may swap a folder for a link to one of the host's.
    const folder = await open(bytes(upper), FOLDER_ONLY).catch((error) => {
      if (!["ENOENT", "ENOTDIR", "ELOOP"].includes(codeOf(error) ?? "")) throw error;
    });
    if (!folder) return;
    try {
      const held = `/proc/self/fd/${folder.fd}`;
      const [entries, image] = await Promise.all([list(held), imageEntries(lowers)]);
      for (const entry of entries) {
        const [child, below] = [`${path}/${entry.name}`, image.get(entry.name)];
        const change = !below ? "added" : isWhiteout(entry) ? "deleted" : "modified";
        changes.push({ path: bytes(child).toString(), change });
        if (entry.isDirectory() && depth < MAX_DEPTH)
          await walk(`${held}/${entry.name}`, below ?? [], child, depth + 1);
      }
    } finally {
      await folder.close();
    }
  }

  if (!layers.UpperDir || !layers.LowerDir) return undefined;
  const latin1 = (path: string) => Buffer.from(path).toString("latin1");
  try {
    await access(layers.UpperDir);
    await walk(latin1(layers.UpperDir), layers.LowerDir.split(":").map(latin1), "", 0);
    return changes;
  } catch {
    signal.throwIfAborted();
    return undefined;
  }
}

const isWhiteout = (entry: Dirent) => entry.isCharacterDevice();

/** The names in one folder of an image, given its layers from the top. Each maps to the layers that have it as a folder. */
async function imageEntries(layers: string[]): Promise<Map<string, string[]>> {
  const found = new Map<string, string[]>();
  const hidden = new Set<string>();
  for (const [index, entries] of (await Promise.all(layers.map(list))).entries())
    for (const entry of entries.filter(({ name }) => !hidden.has(name))) {
      const folders = found.get(entry.name) ?? [];
      if (entry.isDirectory()) folders.push(`${layers[index]}/${entry.name}`);
      else hidden.add(entry.name);
      if (!isWhiteout(entry)) found.set(entry.name, folders);
    }
  return found;
}
