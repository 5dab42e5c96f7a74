import { chmodSync, mkdirSync, statSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import { extract, type Header, type Pack, pack } from "tar-stream";
import { HarborError, isDiskFull, messageOf } from "../../index.ts";
import { chunksOf, writeChunks } from "./chunks.ts";
import { readUpTo } from "./http.ts";
import { isPlainPath, linkStaysInside, type TreeEntry } from "./tree.ts";

/** npm's protocol sends a package as base64 in one JSON document, which Harbor's registry takes up to 500 MB. */
export const MAX_PACKED_BYTES = 350 * 2 ** 20;
export const UNPACKED_LIMITS = { entries: 1_000_000, bytes: 8 * 2 ** 30, depth: 128 };

// Registries and npm itself drop or refuse links and some dotfiles, so the folder travels as one file in the package.
const CONTENTS = "package/contents.tgz";
const mtime = new Date(0);
const LARGE_BYTES = 256 * 1024;
/** Each chunk is a trip to another thread, so a large package needs large ones. For a small one they are only garbage. */
const chunksFor = (bytes: number) => ({ chunkSize: bytes > LARGE_BYTES ? LARGE_BYTES : 16 * 1024 });

async function gzipped(bytes: number, fill: (archive: Pack) => Promise<void>, level = 6): Promise<Buffer> {
  const archive = pack();
  fill(archive).then(
    () => archive.finalize(),
    (error) => archive.destroy(error),
  );
  return await pipeline(archive, createGzip({ level, ...chunksFor(bytes) }), (chunks) =>
    readUpTo(chunks as AsyncIterable<Buffer>, MAX_PACKED_BYTES, "The package, once compressed,"),
  );
}

function problemWith(path: string, target: string | undefined, depth: number): string | undefined {
  if (!isPlainPath(path)) return `${path} is not a path within the folder`;
  if (path.split("/").length > depth) return `it has folders more than ${depth} deep`;
  if (target !== undefined && !linkStaysInside(path, target)) return `the link ${path} may lead out of the folder`;
  return undefined;
}

/** A folder's entries as a compressed tar, with their modes and without owners or times. */
export async function packTree(entries: readonly TreeEntry[], name: string): Promise<Buffer> {
  const { entries: most, bytes, depth } = UNPACKED_LIMITS;
  const size = entries.reduce((sum, entry) => sum + (entry.type === "file" ? statSync(entry.hostPath).size : 0), 0);
  const problem =
    entries.length > most || size > bytes
      ? `it has more than ${most} files or ${bytes / 2 ** 30} GiB`
      : entries
          .map((entry) => problemWith(entry.path, "target" in entry ? entry.target : undefined, depth))
          .find(Boolean);
  if (problem)
    throw new HarborError("PACKAGE_INVALID", `${name} cannot be published: ${problem}.`, {
      hint: "Copy a link's target into the folder, and keep large data in an image.",
    });
  return await gzipped(size, async (archive) => {
    for (const entry of entries) {
      const header = { name: entry.path, type: entry.type, mtime };
      if (entry.type === "file") {
        const { size, mode } = statSync(entry.hostPath);
        await pipeline(chunksOf(entry.hostPath, size), archive.entry({ ...header, size, mode: mode & 0o777 }));
      } else archive.entry({ ...header, linkname: entry.type === "symlink" ? entry.target : "" });
    }
  });
}

/** The tarball that a registry stores. */
export const npmTarball = (packageJson: unknown, contents: Buffer) =>
  gzipped(
    contents.length,
    async (archive) => {
      archive.entry({ name: "package/package.json", mtime }, JSON.stringify(packageJson, null, 2));
      archive.entry({ name: CONTENTS, mtime }, contents);
    },
    0,
  );

async function eachEntry(
  archive: Buffer,
  maxBytes: number,
  visit: (header: Header, content: AsyncIterable<Buffer>) => Promise<void>,
): Promise<void> {
  const entries = extract();
  entries.on("entry", (header, content, next) => {
    // The same failure reaches the pipeline below.
    content.on("error", () => {});
    visit(header, content as AsyncIterable<Buffer>).then(() => {
      content.resume();
      next();
    }, next);
  });
  async function* bounded(chunks: AsyncIterable<Buffer>) {
    let bytes = 0;
    for await (const chunk of chunks) {
      bytes += chunk.length;
      if (bytes > maxBytes) throw new Error(`it holds more than ${maxBytes} bytes`);
      yield chunk;
    }
  }
  await pipeline(Readable.from([archive]), createGunzip(chunksFor(archive.length)), bounded, entries);
}

async function refusing<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (cause) {
    if (isDiskFull(cause)) throw cause;
    throw new HarborError("PACKAGE_INVALID", `${name} cannot be unpacked: ${messageOf(cause)}.`, {
      hint: "Tell whoever published it.",
      cause,
    });
  }
}

export const contentsOf = (tarball: Buffer, name: string) =>
  refusing(name, async () => {
    let contents: Buffer | undefined;
    await eachEntry(tarball, MAX_PACKED_BYTES, async (header, content) => {
      if (header.name === CONTENTS && header.type === "file")
        contents = await readUpTo(content, MAX_PACKED_BYTES, name);
    });
    if (!contents) throw new Error(`it has no ${CONTENTS}`);
    return contents;
  });

/** Fills an empty folder from an untrusted archive. Links are made last, so nothing is ever written through one. */
export const unpackTree = (contents: Buffer, dir: string, name: string, limits = UNPACKED_LIMITS) =>
  refusing(name, async () => {
    const links: [target: string, hostPath: string][] = [];
    let count = 0;
    await eachEntry(contents, limits.bytes, async ({ name, type, mode = 0o644, linkname }, content) => {
      const path = type === "directory" ? name.replace(/\/$/, "") : name;
      const problem = problemWith(path, type === "symlink" ? (linkname ?? "") : undefined, limits.depth);
      if (problem) throw new Error(problem);
      if (++count > limits.entries) throw new Error(`it has more than ${limits.entries} entries`);
      const hostPath = join(dir, path);
      mkdirSync(type === "directory" ? hostPath : dirname(hostPath), { recursive: true });
      if (type === "symlink") links.push([linkname ?? "", hostPath]);
      else if (type === "file") {
        await writeChunks(hostPath, content, { flag: "wx" });
        chmodSync(hostPath, (mode & 0o777) | 0o400);
      } else if (type !== "directory") throw new Error(`${path} is not a file, a folder or a symbolic link`);
    });
    for (const [target, hostPath] of links) symlinkSync(target, hostPath);
  });
