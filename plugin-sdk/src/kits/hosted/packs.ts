import { createReadStream, createWriteStream, existsSync } from "node:fs";
import { rename } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { capture } from "../../capture.ts";
import type { Pack } from "../../contract/environment.ts";
import type { UploadEntry } from "../../contract/sandbox.ts";
import { acquireLock } from "../../file-lock.ts";
import { folderEntries } from "../images/folders.ts";
import { tarOf } from "../shell-sandbox/tar.ts";
import type { Connection } from "./connection.ts";
import { sha256 } from "./images.ts";
import { SESSION_PATH } from "./session-scripts.ts";

async function entriesOf({ hostDir, path }: Pack): Promise<UploadEntry[]> {
  const entries = (await folderEntries(hostDir)).map((entry) => ({ ...entry, path: `${path}/${entry.path}` }));
  return [{ type: "directory", path, mode: 0o755 }, ...entries];
}

async function compressed(pack: Pack, cacheDir: string, signal: AbortSignal) {
  const file = join(cacheDir, "packs", "archives", `${sha256([pack.digest, pack.path])}.tar.gz`);
  if (existsSync(file)) return file;
  using _ = await acquireLock(`${file}.lock`, signal);
  if (existsSync(file)) return file;
  await pipeline(tarOf(await entriesOf(pack)), createGzip({ level: 1 }), createWriteStream(`${file}.part`), { signal });
  await rename(`${file}.part`, file);
  return file;
}

/** Nothing can be mounted, so each sandbox gets a copy. It is compressed once, where the image can undo that. */
export async function uploadPack(connection: Connection, pack: Pack, cacheDir: string, signal: AbortSignal) {
  if (!connection.hasGzip) return connection.upload(await entriesOf(pack), signal);
  const stdin = createReadStream(await compressed(pack, cacheDir, signal), { highWaterMark: 1 << 20 });
  const request = { argv: ["tar", "-xzf", "-", "-C", "/"], user: "0", env: { PATH: SESSION_PATH, TAR_OPTIONS: "" } };
  const { exitCode, stderr } = await capture(connection, { ...request, stdin, signal }).finally(() => stdin.destroy());
  if (exitCode !== 0) throw new Error(`Could not unpack ${pack.name} in the sandbox. ${stderr.slice(-2000)}`);
}
