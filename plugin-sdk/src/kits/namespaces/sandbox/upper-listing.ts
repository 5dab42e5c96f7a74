import { closeSync, constants, openSync, readdirSync } from "node:fs";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { attempt } from "../../../index.ts";
import { launch, statusOf, success } from "../host/programs.ts";
import type { Store } from "../host/store.ts";

const MAX_LISTING_BYTES = 128 << 20;
const MAX_ENTRIES_WALKED = 500;

/** Each path in the writable layers, parents first, with its type as `find` writes it. Only `d` and `c` matter. */
export async function listUpper(store: Store, uppers: string[], signal: AbortSignal): Promise<Map<string, unknown>> {
  return attempt(() => walk(store, uppers)) ?? find(store, uppers, signal);
}

/** Forking the runner costs a fifth of a trial, so a small layer is read from here. It throws at a large or closed one. */
function walk(store: Store, uppers: string[]) {
  const types = new Map<string, string>();
  // Each folder is opened through its parent's descriptor, so a process inside cannot swap one for a link meanwhile.
  function visit(path: string, location: string) {
    const fd = openSync(location, constants.O_DIRECTORY | constants.O_NOFOLLOW);
    types.set(path, "d");
    try {
      const entries = readdirSync(`/proc/self/fd/${fd}`, { withFileTypes: true });
      if (types.size + entries.length > MAX_ENTRIES_WALKED) throw new Error("It is too large to walk in one go.");
      for (const entry of entries) {
        if (entry.isDirectory()) visit(`${path}/${entry.name}`, `/proc/self/fd/${fd}/${entry.name}`);
        else types.set(`${path}/${entry.name}`, entry.isCharacterDevice() ? "c" : "f");
      }
    } finally {
      closeSync(fd);
    }
  }
  for (const upper of uppers) visit(upper, store.path(upper));
  return types;
}

/** `find` follows no link, and may read what Harbor's user may not. */
async function find(store: Store, uppers: string[], signal: AbortSignal) {
  const argv = [...store.namespace.enter, "find", ...uppers, "-printf", "%y%p\\0"];
  const child = launch(argv, { cwd: store.dir, signal, stdio: ["ignore", "pipe", "pipe"] });
  const read = async () => {
    const chunks: Buffer[] = [];
    let bytes = 0;
    for await (const chunk of child.stdout as Readable) {
      bytes += chunk.length;
      if (bytes > MAX_LISTING_BYTES)
        throw new Error("The names of the sandbox's changed files take more than 128 MiB.");
      chunks.push(chunk);
    }
    return `${Buffer.concat(chunks)}`.split("\0").slice(0, -1);
  };
  const [listed, ended] = await Promise.allSettled([read(), success(child)]);
  if (listed.status === "rejected") throw listed.reason;
  const types = new Map(listed.value.map((line) => [line.slice(1), line[0]]));
  // Status 1 from a `find` that did run means that files went away meanwhile.
  if (ended.status === "rejected" && !(child.exitCode === 1 && uppers.every((upper) => types.has(upper))))
    throw ended.reason;
  return types;
}

/** The room that a folder takes. Files count for 4 KiB each at the least, since a disk can also run out of those. */
export async function bytesIn(store: Store, dir: string): Promise<number> {
  const du = async (unit: string) => {
    const argv = [...store.namespace.enter, "du", "--summarize", unit, dir];
    const child = launch(argv, { cwd: store.dir, stdio: ["ignore", "pipe", "ignore"] });
    // Its status is 1 if a file went away meanwhile, so only a missing total is a failure.
    const [printed] = await Promise.all([text(child.stdout as Readable), statusOf(child)]);
    if (!printed) throw new Error(`${dir} could not be measured.`);
    return Number.parseInt(printed, 10);
  };
  return Math.max(await du("--block-size=1"), 4096 * (await du("--inodes")));
}
