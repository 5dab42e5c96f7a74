import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { HarborError } from "../../../index.ts";
import { type Change, changesInTar, writeTree } from "../files/tree.ts";
import { launch, run, success } from "../host/programs.ts";
import { keyOf, type Store } from "../host/store.ts";
import type { ImageFiles } from "../settings.ts";
import { decompressed, hashing } from "./blobs.ts";
import { EMPTY_CONFIG, HOST_PLATFORM, type Unpacked } from "./image.ts";
import { type ImageFacts, imageConfigOf, imageInArchive, unpackLayers } from "./oci.ts";

/** Changes whenever anything under the path does, and reads no file. */
function stampOf(path: string, hash = createHash("sha256")) {
  const stat = fs.lstatSync(path);
  hash.update(`${path}\0${stat.ino} ${stat.size} ${stat.ctimeMs}\0`);
  if (stat.isDirectory()) for (const name of fs.readdirSync(path)) stampOf(join(path, name), hash);
  return hash;
}

async function unpackRoot(store: Store, root: string, tar: Readable, owner: fs.Stats | undefined, signal: AbortSignal) {
  const { stream, digest } = hashing(tar);
  // Whoever owns a folder that was unpacked without root stands for root in it.
  async function* changes(): AsyncGenerator<Change> {
    for await (const change of changesInTar(await decompressed(stream))) {
      yield {
        ...change,
        uid: change.uid === owner?.uid ? 0 : change.uid,
        gid: change.gid === owner?.gid ? 0 : change.gid,
      };
    }
  }
  await writeTree(store, root, changes(), signal);
  return { digest: digest(), platform: HOST_PLATFORM, origin: "directory", config: EMPTY_CONFIG } satisfies ImageFacts;
}

/** By way of a folder, so that what the file holds is written as any other image's files are. */
async function convert(
  store: Store,
  path: string,
  dir: string,
  signal: AbortSignal,
  files: ImageFiles,
): Promise<ImageFacts> {
  const spoolDir = store.path(dir, "spool");
  fs.mkdirSync(spoolDir);
  try {
    const { digest, config } = await files.extract(path, join(spoolDir, "root"), signal);
    const facts = await unpack(store, join(spoolDir, "root"), dir, signal);
    return { ...facts, digest, origin: "prebuilt", config: imageConfigOf(config) };
  } finally {
    await run(["sh", "-c", 'chmod -R u+rwX "$0"; rm -rf "$0"', spoolDir]);
  }
}

async function unpack(store: Store, path: string, dir: string, signal: AbortSignal): Promise<ImageFacts> {
  const [root, stat] = [`${dir}/root`, fs.statSync(path)];
  store.mkdir(root);
  const image = await imageInArchive(path);
  if (image) return unpackLayers(store, root, image, signal);
  if (!stat.isDirectory()) return unpackRoot(store, root, fs.createReadStream(path), undefined, signal);
  const tar = launch(["tar", "-cf", "-", "-C", path, "."], { stdio: ["ignore", "pipe", "pipe"], signal });
  const [unpacked, packed] = await Promise.allSettled([
    unpackRoot(store, root, tar.stdout as Readable, stat, signal),
    success(tar),
  ]);
  if (unpacked.status === "rejected") throw unpacked.reason;
  if (packed.status === "rejected") throw packed.reason;
  return unpacked.value;
}

/** A root file system or an image, as a folder or a tar. */
export async function localImage(
  store: Store,
  path: string,
  signal: AbortSignal,
  files?: ImageFiles,
): Promise<Unpacked> {
  const fill = (dir: string) =>
    (files?.isOwnFormat(path) ? convert(store, path, dir, signal, files) : unpack(store, path, dir, signal)).catch(
      (error) => {
        if (signal.aborted || error.name !== "Error") throw error;
        throw new HarborError("IMAGE_INVALID", `Could not unpack ${path}: ${error.message}`, { cause: error });
      },
    );
  const { dir, facts } = await store.layer(
    keyOf("local", store.namespace.ids, stampOf(path).digest("hex")),
    fill,
    signal,
  );
  return { ...facts, layers: [dir], hostDirs: [] };
}
