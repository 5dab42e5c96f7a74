import { addAbortSignal, PassThrough, type Readable } from "node:stream";
import { onAbort } from "../../../abort.ts";
import type { Diagnosis, ExecRequest, Sandbox, SandboxAccess, UploadEntry } from "../../../contract/sandbox.ts";
import { inOrder, offer, piecesOf, take, withContents } from "../link/flow.ts";
import type { Remote } from "../link/peer.ts";
import type { DownloadHeader, SandboxAddress, SandboxFacts, WorkerMethods } from "../protocol.ts";
import { entryItems } from "./files.ts";

/** Less than this goes with its call, which saves a round trip. */
const INLINE_BYTES = 256 << 10;

export interface SandboxLink {
  worker: Remote<WorkerMethods>;
  nextId(): number;
  /** Undefined while the worker is there. */
  loss(): Promise<Diagnosis> | undefined;
}

async function* chunksOf(stream: Readable, signal: AbortSignal) {
  // The stream is its owner's, and must outlive a command that leaves it unread.
  const copy = addAbortSignal(signal, new PassThrough());
  stream.on("error", (error) => copy.destroy(error)).pipe(copy);
  for await (const chunk of copy) yield* piecesOf(chunk);
}

function inputOf(stdin: ExecRequest["stdin"]) {
  if (stdin === undefined) return undefined;
  if (typeof stdin !== "string" && !(stdin instanceof Uint8Array)) return offer((signal) => chunksOf(stdin, signal));
  return stdin.length < INLINE_BYTES ? Buffer.from(stdin) : offer(() => piecesOf(stdin));
}

async function uploadOf(entries: readonly UploadEntry[]) {
  const sizeOf = (entry: UploadEntry) =>
    entry.type !== "file"
      ? 0
      : typeof entry.content === "object" && "size" in entry.content
        ? entry.content.size
        : entry.content.length;
  if (entries.reduce((sum, entry) => sum + sizeOf(entry), 0) > INLINE_BYTES) return offer(() => entryItems(entries));
  const items = [];
  for await (const item of entryItems(entries)) items.push(item);
  return items;
}

function accessOf({ worker }: SandboxLink, at: SandboxAddress, info: SandboxAccess["info"]): SandboxAccess {
  return {
    info,
    exec: ({ stdin, stdout, stderr, ...request }) =>
      worker.exec(at, {
        ...request,
        stdin: inputOf(stdin),
        stdout: stdout && (inOrder(stdout) as typeof stdout),
        stderr: typeof stderr === "function" ? (inOrder(stderr) as typeof stderr) : stderr,
      }),
    upload: async (entries, signal) => worker.upload(at, await uploadOf(entries), signal),
    async download(path, receive, signal) {
      let found = false;
      const items = take<DownloadHeader | Uint8Array>(async (sink, unwanted) => {
        found = await worker.download(at, path, sink, unwanted);
      });
      using _ = onAbort(signal, () => items.destroy(signal?.reason));
      for await (const { header, content } of withContents<DownloadHeader>(items))
        await receive({ ...header, content });
      return found;
    },
  };
}

/** A sandbox that a worker holds. `release` is called once it is gone. */
export function remoteSandbox(
  link: SandboxLink,
  id: number,
  { info, has }: SandboxFacts,
  release = async () => {},
): Sandbox {
  const { worker } = link;
  const optional: Partial<Sandbox> = {
    setNetwork: async (policy, signal) => void Object.assign(info, await worker.setNetwork(id, policy, signal)),
    service: (service) => accessOf(link, { id, service }, info),
    stopMain: (signal) => worker.stopMain(id, signal),
    async snapshot(signal) {
      const copyId = link.nextId();
      return remoteSandbox(link, copyId, await worker.snapshot(id, copyId, signal));
    },
    fullDisk: (signal) => worker.fullDisk(id, signal),
    inspection: {
      changes: (signal) => worker.changes(id, signal),
      processes: (signal) => worker.processes(id, signal),
    },
  };
  let released: Promise<void> | undefined;
  return {
    ...accessOf(link, { id }, info),
    ...Object.fromEntries(Object.entries(optional).filter(([name]) => has.includes(name))),
    diagnose: (signal) => worker.diagnose(id, signal).catch((error) => link.loss() ?? Promise.reject(error)),
    async stop(options) {
      try {
        await worker.stop(id, options);
      } catch (error) {
        // A worker that has lost its runner removes its sandboxes.
        if (!link.loss()) throw error;
      } finally {
        released ??= release();
        await released;
      }
    },
  };
}
