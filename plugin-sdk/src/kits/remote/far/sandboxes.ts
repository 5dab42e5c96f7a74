import type { OutputSink, Sandbox } from "../../../contract/sandbox.ts";
import { ahead, piecesOf, take } from "../link/flow.ts";
import type { SandboxAddress, SandboxFacts, WorkerMethods } from "../protocol.ts";
import { receiveUpload } from "./folders.ts";

const OPTIONAL_MEMBERS = ["setNetwork", "service", "stopMain", "snapshot", "inspection", "fullDisk"] as const;

/** The sandboxes that a worker holds, and the calls on them. */
export function workerSandboxes(spoolDir: string) {
  const held = new Map<number, { sandbox: Sandbox; parent?: number }>();

  function hold(id: number, sandbox: Sandbox, parent?: number): SandboxFacts {
    held.set(id, { sandbox, parent });
    return { info: sandbox.info, has: OPTIONAL_MEMBERS.filter((name) => sandbox[name]) };
  }
  function find(id: number) {
    const sandbox = held.get(id)?.sandbox;
    if (!sandbox) throw new Error("The sandbox has been stopped.");
    return sandbox;
  }
  const access = ({ id, service }: SandboxAddress) => (service && find(id).service?.(service)) || find(id);

  const methods = {
    async exec(at, { stdin, stdout, stderr, ...request }) {
      const input = typeof stdin === "function" ? take(stdin, { objectMode: false }) : undefined;
      const [out, err] = [stdout, stderr].map((sink) => (typeof sink === "function" ? ahead(sink) : undefined));
      try {
        return await access(at).exec({
          ...request,
          stdin: input ?? (stdin as Uint8Array | undefined),
          stdout: out?.write as OutputSink | undefined,
          stderr: err?.write ?? stderr,
        });
      } finally {
        input?.destroy();
        await Promise.all([out?.flush(), err?.flush()]);
      }
    },
    async upload(at, items, signal) {
      await using upload = await receiveUpload(items, spoolDir);
      await access(at).upload(upload.entries, signal);
    },
    async download(at, path, sink, signal) {
      const { write, flush } = ahead(sink);
      const found = await access(at).download(
        path,
        async ({ content, ...header }) => {
          await write(header);
          for await (const chunk of content) for (const piece of piecesOf(chunk)) await write(piece);
        },
        signal,
      );
      await flush();
      return found;
    },
    async setNetwork(id, policy, signal) {
      await find(id).setNetwork?.(policy, signal);
      return find(id).info;
    },
    stopMain: async (id, signal) => find(id).stopMain?.(signal),
    snapshot: async (id, copyId, signal) => hold(copyId, (await find(id).snapshot?.(signal)) as Sandbox, id),
    changes: async (id, signal) => (await find(id).inspection?.changes(signal)) ?? [],
    processes: async (id, signal) => (await find(id).inspection?.processes(signal)) ?? [],
    fullDisk: async (id, signal) => find(id).fullDisk?.(signal),
    diagnose: (id, signal) => find(id).diagnose(signal),
    async stop(id, options) {
      await held.get(id)?.sandbox.stop(options);
      // A sandbox takes its snapshots with it.
      for (const [other, { parent }] of held) if (other === id || parent === id) held.delete(other);
    },
  } satisfies Partial<WorkerMethods>;

  const stopAll = (signal: AbortSignal) =>
    Promise.allSettled(
      [...held].flatMap(([id, { parent }]) => (parent === undefined ? methods.stop(id, { keep: false, signal }) : [])),
    );
  return { methods, hold, stopAll };
}
