// The runner's files that a sandbox is made from, sent to a worker once and kept there by their digests.
import { createHash } from "node:crypto";
import { createReadStream, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import type { Pack, SandboxSpec } from "../../../contract/environment.ts";
import type { UploadEntry } from "../../../contract/sandbox.ts";
import { folderEntries } from "../../images/index.ts";
import { inspectFile } from "../../packs/seal.ts";
import { PIECE_BYTES, piecesOf } from "../link/flow.ts";
import type { EntryHeader } from "../protocol.ts";

export async function* entryItems(entries: readonly UploadEntry[]): AsyncGenerator<EntryHeader | Uint8Array> {
  for (const entry of entries) {
    if (entry.type !== "file") {
      yield entry;
      continue;
    }
    const { content, ...header } = entry;
    yield header;
    if (typeof content !== "object" || !("hostPath" in content)) yield* piecesOf(content);
    else if (content.size <= PIECE_BYTES) yield* piecesOf(readFileSync(content.hostPath));
    else yield* createReadStream(content.hostPath, { highWaterMark: PIECE_BYTES });
  }
}

/** Puts a folder at a path in the worker's cache, unless it is there, and resolves with its absolute path. */
export type Place = (path: string, entries: () => Promise<UploadEntry[]>) => Promise<string>;

export const placePack = async (place: Place, pack: Pack): Promise<Pack> => ({
  ...pack,
  hostDir: await place(`remote/packs/${pack.digest.replace(/\W/g, "-")}`, () => folderEntries(pack.hostDir)),
});

/** Puts a pack where the worker's own `buildPack` looks, so that its machine needs no installer and no registry. */
export function seedPack(place: Place, { hostDir }: Pack) {
  const home = dirname(hostDir);
  return place(`packs/${basename(home)}`, () => folderEntries(home));
}

async function digestOf(entries: UploadEntry[]): Promise<string> {
  const hash = createHash("sha256");
  for (const entry of entries) {
    const { content, ...header } = { content: undefined, ...entry };
    hash.update(JSON.stringify(header));
    if (typeof content === "object" && "hostPath" in content) hash.update((await inspectFile(content.hostPath)).sha256);
  }
  return hash.digest("hex");
}

async function listing(path: string): Promise<UploadEntry[]> {
  const stats = statSync(path);
  if (stats.isDirectory()) return folderEntries(path);
  return [{ type: "file", path: basename(path), mode: 0o644, content: { hostPath: path, size: stats.size } }];
}

/** Returns a function that sends what a spec names, and gives the spec with the worker's paths. */
export function specSender() {
  const digests = new Map<string, Promise<string>>();
  async function send(place: Place, path: string) {
    const digest = digests.get(path) ?? listing(path).then(digestOf);
    digests.set(path, digest);
    digest.catch(() => digests.delete(path));
    return place(`remote/folders/${await digest}`, () => listing(path));
  }

  return async (place: Place, spec: SandboxSpec): Promise<SandboxSpec> => {
    const { task, image, compose } = spec;
    // A Compose file may name any of the task's files. Otherwise the tests and the solution stay here until they are due.
    const dir = compose ? await send(place, task.dir) : task.dir;
    const inTask = (path: string) =>
      compose && `${path}${sep}`.startsWith(`${task.dir}${sep}`) ? join(dir, relative(task.dir, path)) : undefined;
    const folder = async (path: string) => inTask(path) ?? send(place, path);
    const file = async (path: string) => inTask(path) ?? join(await send(place, path), basename(path));
    return {
      ...spec,
      task: { ...task, dir },
      image: image.type === "dockerfile" ? { ...image, contextDir: await folder(image.contextDir) } : image,
      compose: compose && {
        projectDir: await folder(compose.projectDir),
        files: await Promise.all(compose.files.map(file)),
      },
    };
  };
}

/** Which environment runs there, and so what an image depends on, is not known here. The worker shares more finely. */
export const imageKeyOf = ({ image, task, compose, env }: SandboxSpec) =>
  createHash("sha256")
    .update(JSON.stringify([image.key, task.digest, compose, compose && env]))
    .digest("hex");
