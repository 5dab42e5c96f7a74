// Most downloads are a reward and a few short logs. Reading those from the host spares a command and a `tar` for each.
import { closeSync, constants, fstatSync, opendirSync, openSync, readSync, type Stats } from "node:fs";
import type { DownloadEntry } from "../../contract/sandbox.ts";
import { attempt, codeOf } from "../../errors.ts";

/** A sandbox's tree as the host sees it. */
export interface HostView {
  /** A path that nothing inside can redirect. */
  root: string;
  /** Whether the sandbox's root could read a file too. The host may have more rights. */
  owns(file: Stats): boolean;
}

/** This runs on the thread that all trials share. */
const MOST = { entries: 64, bytes: 256 << 10 };
/** Without O_NONBLOCK, a named pipe put in a file's place would hold that thread for ever. */
const FLAGS = constants.O_NOFOLLOW | constants.O_NONBLOCK | constants.O_NOCTTY;

const descriptorOf = (path: string, flags: number) => {
  const fd = openSync(path, flags);
  // Each name is opened through its folder's descriptor, so nothing inside can swap a link in above it meanwhile.
  return { fd, at: `/proc/self/fd/${fd}`, stat: fstatSync(fd), [Symbol.dispose]: () => closeSync(fd) };
};
type Opened = ReturnType<typeof descriptorOf>;

function* namesIn({ at }: Opened) {
  const folder = opendirSync(at);
  try {
    for (let entry = folder.readSync(); entry; entry = folder.readSync()) yield entry.name;
  } finally {
    folder.closeSync();
  }
}

function readAll({ root, owns }: HostView, path: string): DownloadEntry[] {
  using top = descriptorOf(root, constants.O_DIRECTORY);
  const entries: DownloadEntry[] = [];
  let bytes = 0;

  function check({ stat }: Opened) {
    const isPlain = stat.isDirectory() ? stat.dev === top.stat.dev : stat.isFile() && stat.nlink === 1;
    if (!isPlain || !owns(stat)) throw new Error("It is not a plain file of the sandbox's own.");
  }

  function read(file: Opened, path: string) {
    const isFolder = file.stat.isDirectory();
    const size = isFolder ? 0 : file.stat.size;
    bytes += size;
    if (entries.length >= MOST.entries || bytes > MOST.bytes) throw new Error("It is not small.");
    const content = Buffer.alloc(size);
    if (size > 0 && readSync(file.fd, content) !== size) throw new Error("It is changing.");
    const mode = file.stat.mode & 0o7777;
    entries.push({ type: isFolder ? "directory" : "file", path, mode, size, content: inOneChunk(content) });
    for (const name of isFolder ? namesIn(file) : []) {
      using inner = descriptorOf(`${file.at}/${name}`, FLAGS);
      check(inner);
      read(inner, path ? `${path}/${name}` : name);
    }
  }

  function descend(folder: Opened, [name, ...rest]: string[]): void {
    check(folder);
    using next = name === undefined ? undefined : openIfPresent(`${folder.at}/${name}`);
    if (next) descend(next, rest);
    else if (name === undefined) read(folder, "");
  }

  descend(top, path.split("/").filter(Boolean));
  return entries;
}

function openIfPresent(path: string) {
  try {
    return descriptorOf(path, FLAGS);
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    throw error;
  }
}

async function* inOneChunk(content: Buffer) {
  if (content.length > 0) yield content;
}

/**
 * The entries at an absolute path with no `..` in it, and none if it is missing. Undefined if they are many or large, or
 * if they or the path hold anything but plain files and folders: a link, another file system, a name that is not UTF-8.
 */
export const readSmallTree = (view: () => HostView | undefined, path: string) =>
  attempt(() => {
    const seen = view();
    return seen && readAll(seen, path);
  });
