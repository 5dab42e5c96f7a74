import { randomUUID } from "node:crypto";
import { appendFileSync, chmodSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { Readable } from "node:stream";
import type { UploadEntry } from "../../../contract/sandbox.ts";
import { acquireLock } from "../../../file-lock.ts";
import { take, withContents } from "../link/flow.ts";
import type { EntryHeader, EntryStream } from "../protocol.ts";

/** Of one upload, this much is held in memory. The rest waits on disk. */
const HELD_BYTES = 4 << 20;

/** Receives a folder once, however many workers share the disk. It appears whole or not at all. */
export async function placeFolder(dir: string, entries: EntryStream, signal: AbortSignal): Promise<void> {
  if (existsSync(dir)) return;
  using _ = await acquireLock(`${dir}.lock`, signal);
  if (existsSync(dir)) return;
  const stage = `${dir}.partial`;
  const discard = () => rm(stage, { recursive: true, force: true });
  try {
    await discard();
    await mkdir(stage);
    for await (const { header, content } of withContents<EntryHeader>(take(entries))) {
      signal.throwIfAborted();
      const path = join(stage, header.path);
      // A pack has thousands of small files, and each turn through the thread pool costs more than the write.
      if (header.type === "symlink") symlinkSync(header.target, path);
      else {
        if (header.type === "directory") mkdirSync(path);
        else writeFileSync(path, "");
        for await (const chunk of content) appendFileSync(path, chunk);
        chmodSync(path, header.mode | (header.type === "file" ? 0o400 : 0o700));
      }
    }
    await rename(stage, dir);
  } finally {
    await discard();
  }
}

/** Takes in an upload as the entries that a sandbox wants. Disposing of it removes what was put on disk. */
export async function receiveUpload(items: EntryStream | (EntryHeader | Uint8Array)[], spoolDir: string) {
  const entries: UploadEntry[] = [];
  const spooled: string[] = [];
  const dispose = async () => void (await Promise.all(spooled.map((path) => rm(path, { force: true }))));
  let held = 0;

  async function keep(content: AsyncIterable<Buffer>) {
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of content) {
      chunks.push(chunk);
      size += chunk.length;
      if (held + size > HELD_BYTES) break;
    }
    if (held + size <= HELD_BYTES) {
      held += size;
      return Buffer.concat(chunks);
    }
    const hostPath = join(spoolDir, randomUUID());
    spooled.push(hostPath);
    async function* all() {
      yield* chunks;
      for await (const chunk of content) {
        size += chunk.length;
        yield chunk;
      }
    }
    await mkdir(dirname(hostPath), { recursive: true, mode: 0o700 });
    await writeFile(hostPath, all());
    return { hostPath, size };
  }

  try {
    const stream = Array.isArray(items) ? Readable.from(items) : take(items);
    for await (const { header, content } of withContents<EntryHeader>(stream))
      entries.push(header.type === "file" ? { ...header, content: await keep(content) } : header);
  } catch (error) {
    await dispose();
    throw error;
  }
  return { entries, [Symbol.asyncDispose]: dispose };
}
