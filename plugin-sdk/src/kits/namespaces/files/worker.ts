import type * as FileSystem from "node:fs";

/** One change to a tree, or one thing found in it. On the wire: its JSON's length, the JSON, then a file's bytes. */
export interface Entry {
  /** `whiteout` removes a path; `opaque` removes what a folder had before the last `layer`; `parents` is `mkdir -p`. */
  type: "file" | "directory" | "symlink" | "link" | "fifo" | "whiteout" | "opaque" | "layer" | "parents";
  path: string;
  mode?: number;
  uid?: number;
  gid?: number;
  /** In seconds. */
  mtime?: number;
  size?: number;
  target?: string;
  /** If `path` is a folder, the name to take inside it. */
  nameIfFolder?: string;
  /** Whether a link to a folder, found where a folder is to go, stays. */
  throughLink?: boolean;
  /** Whether missing parents get this entry's owner rather than root. */
  ownsParents?: boolean;
}

export type Job = { root: string } & ({ action: "write"; idCount: number } | { action: "read"; path: string });

/**
 * Writes or reads a tree that may be hostile and may be changing. It runs as a process of its own, as the sandbox's
 * root, from its source text: it may use nothing outside this function.
 *
 * The kernel is never given more than one untrusted name to resolve, nor asked to follow it. Each folder is held open
 * and named through `/proc/self/fd`, and links are resolved here, against the tree's root.
 */
export function worker(fs: typeof FileSystem, job: Job) {
  const { O_RDONLY, O_DIRECTORY, O_NOFOLLOW, O_NONBLOCK } = fs.constants;
  const MAX_LINKS = 40;
  const MAX_DEPTH = 256;
  const PROC_FILE_SYSTEM = 0x9fa0;
  const root = fs.openSync(job.root, O_RDONLY | O_DIRECTORY);
  const chunk = Buffer.allocUnsafe(1 << 18);
  const at = (dir: number, name: string) => `/proc/self/fd/${dir}/${name}`;
  const statOf = (path: string) => fs.lstatSync(path, { throwIfNoEntry: false });
  const partsOf = (path: string) => path.split("/").filter((part) => part !== "" && part !== ".");

  function holding<T>(fd: number, use: (fd: number) => T): T {
    try {
      return use(fd);
    } finally {
      fs.closeSync(fd);
    }
  }
  const openFolder = (path: string) => fs.openSync(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);

  /** Opens a folder. With `made`, missing ones are created and passed to it. */
  function walk(path: string[], made?: (fd: number) => void): number | undefined {
    const [ahead, opened] = [[...path], [] as number[]];
    try {
      for (let links = 0, name = ahead.shift(); name !== undefined; name = ahead.shift()) {
        if (links > MAX_LINKS || opened.length > MAX_DEPTH) throw new Error("too many links or nested folders");
        if (name === "..") {
          opened.splice(-1).forEach(fs.closeSync);
          continue;
        }
        const next = at(opened.at(-1) ?? root, name);
        const stat = statOf(next);
        if (stat?.isSymbolicLink()) {
          const target = fs.readlinkSync(next);
          if (target.startsWith("/")) opened.splice(0).forEach(fs.closeSync);
          ahead.unshift(...partsOf(target));
          links++;
          continue;
        }
        if (!made && !stat?.isDirectory()) return undefined;
        if (!stat) fs.mkdirSync(next, 0o755);
        const fd = openFolder(next);
        opened.push(fd);
        if (!stat) made?.(fd);
      }
      return opened.pop() ?? openFolder(at(root, "."));
    } finally {
      opened.forEach(fs.closeSync);
    }
  }

  function inFolder<T>(path: string[], use: (dir: number) => T, made?: (fd: number) => void): T | undefined {
    const dir = walk(path, made);
    return dir === undefined ? undefined : holding(dir, use);
  }

  function remove(path: string) {
    const stat = statOf(path);
    if (!stat) return;
    if (!stat.isDirectory()) return fs.unlinkSync(path);
    holding(openFolder(path), (dir) => {
      for (const name of fs.readdirSync(at(dir, "."))) remove(at(dir, name));
    });
    fs.rmdirSync(path);
  }

  function receive(length: number, into = Buffer.allocUnsafe(length)): Buffer {
    for (let filled = 0; filled < length; ) {
      const count = fs.readSync(0, into, filled, length - filled, null);
      if (count === 0) throw new Error("the archive ends early");
      filled += count;
    }
    return into.subarray(0, length);
  }

  const inThisLayer = new Set<string>();

  function removeOlder(dir: number, path: string[]) {
    for (const name of fs.readdirSync(at(dir, "."))) {
      if (!inThisLayer.has([...path, name].join("/"))) remove(at(dir, name));
      else if (statOf(at(dir, name))?.isDirectory())
        holding(openFolder(at(dir, name)), (inner) => removeOlder(inner, [...path, name]));
    }
  }

  function write(entry: Entry, idCount: number) {
    const { type, mode = 0o755, size = 0, target = "", nameIfFolder } = entry;
    const [uid, gid] = [entry.uid, entry.gid].map((id = 0) => (id >= 0 && id < idCount ? id : 0)) as [number, number];
    const made = (fd: number) => entry.ownsParents && fs.fchownSync(fd, uid, gid);
    const settle = (fd: number) => {
      fs.fchownSync(fd, uid, gid);
      fs.fchmodSync(fd, mode & 0o7777);
      if (entry.mtime !== undefined) fs.futimesSync(fd, entry.mtime, entry.mtime);
    };
    const path = partsOf(entry.path);
    if (path.includes("..") || (type === "link" && partsOf(target).includes("..")))
      throw new Error("it climbs out with ..");
    if (type === "layer") return inThisLayer.clear();
    if (type === "opaque") return inFolder(path, (dir) => removeOlder(dir, path));
    if (type === "parents") return inFolder(path, () => {}, made);
    if (type === "directory" && entry.throughLink && inFolder(path, () => true)) return;
    if (nameIfFolder && inFolder(path, () => true)) path.push(nameIfFolder);
    const [parent, name] = [path.slice(0, -1), path.at(-1)];
    if (name === undefined) {
      if (type === "directory") return;
      throw new Error("it would replace the root folder");
    }
    if (type === "whiteout") return inThisLayer.has(path.join("/")) || inFolder(parent, (dir) => remove(at(dir, name)));
    for (let depth = 1; depth <= path.length; depth++) inThisLayer.add(path.slice(0, depth).join("/"));

    const place = (dir: number) => {
      const here = at(dir, name);
      if (type === "directory" && statOf(here)?.isDirectory()) return holding(openFolder(here), settle);
      remove(here);
      if (type === "directory") {
        fs.mkdirSync(here);
        holding(openFolder(here), settle);
      } else if (type === "symlink") {
        fs.symlinkSync(target, here);
        fs.lchownSync(here, uid, gid);
      } else if (type === "link") {
        const source = partsOf(target);
        const linked = inFolder(
          source.slice(0, -1),
          (from) => fs.linkSync(at(from, source.at(-1) ?? "."), here) ?? true,
        );
        if (!linked) throw new Error(`it links to ${target}, which is missing`);
      } else if (type === "file") {
        holding(fs.openSync(here, "wx", 0o600), (fd) => {
          for (let left = size; left > 0; left -= chunk.length)
            fs.writeFileSync(fd, receive(Math.min(left, chunk.length), chunk));
          settle(fd);
        });
      }
    };
    inFolder(parent, place, made);
  }

  function send(entry: Entry) {
    const json = Buffer.from(JSON.stringify(entry));
    const length = Buffer.alloc(4);
    length.writeUInt32BE(json.length);
    fs.writeFileSync(1, Buffer.concat([length, json]));
  }

  function read(here: string, path: string) {
    const seen = statOf(here);
    if (!seen) return;
    if (seen.isSymbolicLink()) return send({ type: "symlink", path, target: fs.readlinkSync(here) });
    if (!seen.isFile() && !seen.isDirectory()) return send({ type: "fifo", path });
    holding(fs.openSync(here, O_RDONLY | O_NOFOLLOW | O_NONBLOCK), (fd) => {
      // This process may see more in /proc than the sandbox may.
      if (fs.statfsSync(`/proc/self/fd/${fd}`).type === PROC_FILE_SYSTEM) return;
      const stat = fs.fstatSync(fd);
      const size = stat.isFile() ? stat.size : 0;
      send({ type: stat.isDirectory() ? "directory" : "file", path, mode: stat.mode & 0o7777, size });
      if (stat.isDirectory()) for (const name of fs.readdirSync(at(fd, "."))) read(at(fd, name), `${path}/${name}`);
      for (let left = size; left > 0; left -= chunk.length) {
        // A file that shrinks meanwhile is padded, as tar does.
        const part = chunk.subarray(0, Math.min(left, chunk.length));
        fs.writeFileSync(1, part.fill(0, fs.readSync(fd, part)));
      }
    });
  }

  let current = "";
  try {
    process.umask(0o022);
    if (job.action === "read") {
      const path = partsOf(job.path);
      const name = path.pop() ?? ".";
      inFolder(path, (dir) => read(at(dir, name), name));
    } else {
      for (let length = receive(4).readUInt32BE(); length > 0; length = receive(4).readUInt32BE()) {
        const entry: Entry = JSON.parse(receive(length).toString());
        current = entry.path;
        write(entry, job.idCount);
      }
    }
  } catch (error) {
    const reason = (error as Error).message.replace(/, \w+ '.*/s, "");
    fs.writeFileSync(
      2,
      `Could not ${job.action} ${JSON.stringify(job.action === "read" ? job.path : current)}: ${reason}.`,
    );
    process.exitCode = 1;
  }
}
