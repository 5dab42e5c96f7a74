import { closeSync, openSync } from "node:fs";
import { PassThrough, type Readable, type Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { extract, pack } from "tar-stream";
import { asScript, TrialFailure } from "../../../index.ts";
import { launch, success } from "../host/programs.ts";
import type { Store } from "../host/store.ts";
import { ID_COUNT } from "../host/user-namespace.ts";
import { type Entry, type Job, worker } from "./worker.ts";

export type Change = Entry & { content?: string | Buffer | AsyncIterable<Buffer> };
export type Changes = Iterable<Change> | AsyncIterable<Change>;

function startWorker(store: Store, job: Job, signal: AbortSignal | undefined) {
  const program = asScript(`(${worker})(require("node:fs"), ${JSON.stringify(job)})`);
  // By descriptor, since Node may be installed where the sandbox's root cannot look.
  const node = openSync(process.execPath, "r");
  try {
    const argv = [...store.namespace.enter, "/proc/self/fd/3", "-e", program];
    const env = { OPENSSL_CONF: "/dev/null" };
    const child = launch(argv, { cwd: store.dir, env, signal, stdio: ["pipe", "pipe", "pipe", node] });
    return { stdin: child.stdin as Writable, stdout: child.stdout as Readable, done: success(child) };
  } finally {
    closeSync(node);
  }
}

async function* framesOf(changes: Changes) {
  for await (const { content, ...entry } of changes) {
    const bytes = typeof content === "string" ? Buffer.from(content) : content;
    const json = Buffer.from(JSON.stringify(Buffer.isBuffer(bytes) ? { ...entry, size: bytes.length } : entry));
    const length = Buffer.alloc(4);
    length.writeUInt32BE(json.length);
    yield Buffer.concat([length, json]);
    if (Buffer.isBuffer(bytes)) yield bytes;
    else if (bytes) yield* bytes;
  }
  yield Buffer.alloc(4);
}

/** Changes a tree as its own root would: no path or link in it leads outside. */
export async function writeTree(store: Store, root: string, changes: Changes, signal?: AbortSignal): Promise<void> {
  const idCount = store.namespace.hasUsers ? ID_COUNT : 1;
  const { stdin, done } = startWorker(store, { action: "write", root, idCount }, signal);
  let sourceFailure: unknown;
  const frames = async function* () {
    try {
      yield* framesOf(changes);
    } catch (error) {
      sourceFailure = error;
    }
  };
  const [, written] = await Promise.allSettled([pipeline(frames, stdin), done]);
  signal?.throwIfAborted();
  if (written.status === "fulfilled") return;
  if (written.reason.message.includes(": ENOSPC")) {
    throw new TrialFailure("DiskFullError", written.reason.message, { blame: "outside", stopsJob: true });
  }
  throw sourceFailure ?? written.reason;
}

const TAR_TYPES: Record<string, Entry["type"]> = {
  file: "file",
  "contiguous-file": "file",
  directory: "directory",
  symlink: "symlink",
  link: "link",
};

/** A tar's entries, without devices and named pipes. */
export async function* changesInTar(tar: Readable): AsyncGenerator<Change> {
  const entries = extract();
  tar.on("error", (error) => entries.destroy(error)).pipe(entries);
  try {
    for await (const stream of entries) {
      const { name, mode, uid, gid, mtime, size, linkname } = stream.header;
      const type = TAR_TYPES[stream.header.type ?? ""];
      const entry = { path: name, mode, uid, gid, mtime: Math.max(0, Number(mtime) / 1000) || 0 };
      if (type === "file") yield { ...entry, type, size, content: stream as AsyncIterable<Buffer> };
      else if (type) yield { ...entry, type, target: linkname ?? "" };
      stream.resume();
    }
  } finally {
    tar.destroy();
  }
}

/** A tar of one path in a tree, or undefined if it is not there. */
export async function readTree(store: Store, root: string, path: string, signal?: AbortSignal) {
  const { stdout, done } = startWorker(store, { action: "read", root, path }, signal);
  done.catch(() => {});
  const chunks: AsyncIterator<Buffer> = stdout.pipe(new PassThrough())[Symbol.asyncIterator]();
  let held: Buffer = Buffer.alloc(0);
  async function* take(length: number) {
    for (let left = length; left > 0; ) {
      if (held.length === 0) held = (await chunks.next()).value ?? held;
      if (held.length === 0) return await done;
      const part = held.subarray(0, left);
      held = held.subarray(part.length);
      left -= part.length;
      yield part;
    }
  }
  const bytes = async (length: number) => {
    const parts: Buffer[] = [];
    for await (const part of take(length)) parts.push(part);
    return Buffer.concat(parts);
  };
  const nextEntry = async (): Promise<Entry | undefined> => {
    const length = await bytes(4);
    return length.length < 4 ? undefined : JSON.parse(`${await bytes(length.readUInt32BE())}`);
  };

  const first = await nextEntry();
  if (!first) return undefined;
  const archive = pack();
  const output = new PassThrough().on("close", () => stdout.destroy());
  const fill = async () => {
    for (let entry: Entry | undefined = first; entry; entry = await nextEntry()) {
      const header = { name: entry.path, type: entry.type as "file", mode: entry.mode, linkname: entry.target };
      if (entry.size) await pipeline(take(entry.size), archive.entry({ ...header, size: entry.size }));
      else archive.entry(header, Buffer.alloc(0));
    }
    archive.finalize();
  };
  fill().catch((error) => output.destroy(error));
  return archive.on("error", (error) => output.destroy(error)).pipe(output) as Readable;
}
