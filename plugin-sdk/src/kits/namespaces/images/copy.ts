import * as fs from "node:fs";
import { join, posix, relative } from "node:path";
import picomatch from "picomatch";
import { contextEntries } from "../../images/index.ts";
import { type Change, changesInTar } from "../files/tree.ts";
import { isWithin } from "../host/store.ts";
import { decompressed } from "./blobs.ts";

export interface Copy {
  sources: string[];
  /** Absolute. A slash at its end makes it a folder. */
  destination: string;
  uid: number;
  gid: number;
  mode: number | undefined;
  /** As ADD does. */
  unpacksArchives: boolean;
}

const withParents = (path: string): string[] => (path === "." ? [] : [...withParents(posix.dirname(path)), path]);

/** What a build may copy. A folder that is ignored comes back if something in it does. */
export const contextPaths = async (contextDir: string) => [
  ...new Set((await contextEntries(contextDir, [])).flatMap(({ path }) => withParents(path))),
];

async function isTar(file: string): Promise<boolean> {
  let head = Buffer.alloc(0);
  const source = fs.createReadStream(file);
  try {
    for await (const chunk of await decompressed(source)) {
      head = Buffer.concat([head, chunk]);
      if (head.length >= 512) break;
    }
  } finally {
    source.destroy();
  }
  return head.toString("latin1", 257, 262) === "ustar";
}

/** What one COPY or ADD does to the image. */
export async function* copyChanges(context: string, paths: readonly string[], copy: Copy): AsyncGenerator<Change> {
  const { destination, uid, gid } = copy;
  const contextDir = fs.realpathSync(context);
  const owner = { uid, gid, ownsParents: true };

  function changeOf(source: string, path: string): Change {
    const file = join(contextDir, source);
    const stat = fs.lstatSync(file);
    const entry = { ...owner, path, mode: copy.mode ?? stat.mode, mtime: stat.mtimeMs / 1000 };
    if (stat.isSymbolicLink()) return { ...entry, type: "symlink", target: fs.readlinkSync(file) };
    if (!stat.isFile()) return { ...entry, type: stat.isDirectory() ? "directory" : "fifo", throughLink: true };
    return { ...entry, type: "file", size: stat.size, content: fs.createReadStream(file) };
  }

  const named = copy.sources.flatMap((source) => {
    const pattern = posix.resolve("/", source).slice(1);
    if (!/[*?[]/.test(pattern)) return [pattern];
    const matches = picomatch(pattern, { dot: true, nobrace: true, noextglob: true, noglobstar: true, nonegate: true });
    return paths.filter((path) => matches(path));
  });
  if (named.length > 1 && !destination.endsWith("/"))
    throw new Error("with several sources, the destination must end in /");

  for (const name of named) {
    // A link that is named is followed, but never out of the context.
    const real = fs.existsSync(join(contextDir, name)) ? fs.realpathSync(join(contextDir, name)) : "/";
    const source = relative(contextDir, real);
    if (!isWithin(real, contextDir) || (source !== "" && !paths.includes(source)))
      throw new Error(`${name} is not in the build context`);

    if (fs.statSync(real).isDirectory()) {
      yield { ...owner, type: "parents", path: destination };
      for (const path of paths.filter((path) => source === "" || path.startsWith(`${source}/`))) {
        yield changeOf(path, posix.join(destination, relative(source, path)));
      }
    } else if (copy.unpacksArchives && (await isTar(real))) {
      for await (const change of changesInTar(await decompressed(fs.createReadStream(real)))) {
        const target = change.type === "link" ? `${destination}/${change.target}` : change.target;
        yield { ...change, path: `${destination}/${change.path}`, target, throughLink: true };
      }
    } else if (destination.endsWith("/")) yield changeOf(source, destination + posix.basename(name));
    else yield { ...changeOf(source, destination), nameIfFolder: posix.basename(name) };
  }
}
