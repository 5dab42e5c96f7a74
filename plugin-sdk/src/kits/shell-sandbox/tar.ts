import { createReadStream } from "node:fs";
import { posix } from "node:path";
import { PassThrough, Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { extract, pack } from "tar-stream";
import type { DownloadEntry, UploadEntry } from "../../contract/sandbox.ts";

/** A tar of the entries, to unpack at `/`. */
export function tarOf(entries: readonly UploadEntry[]): Readable {
  const archive = pack();
  const output = new PassThrough();
  const fill = async () => {
    for (const entry of entries) {
      const header = { name: `.${posix.resolve("/", entry.path)}`, uid: 0, gid: 0 };
      if (entry.type === "symlink") archive.entry({ ...header, type: "symlink", linkname: entry.target });
      else if (entry.type === "directory") archive.entry({ ...header, type: "directory", mode: entry.mode });
      else if (typeof entry.content === "object" && "hostPath" in entry.content) {
        const sink = archive.entry({ ...header, mode: entry.mode, size: entry.content.size });
        await pipeline(createReadStream(entry.content.hostPath), sink);
      } else archive.entry({ ...header, mode: entry.mode }, Buffer.from(entry.content));
    }
    archive.finalize();
  };
  fill().catch((error) => output.destroy(error));
  archive.on("error", (error) => output.destroy(error)).pipe(output);
  return output;
}

const ENTRY_TYPES: Record<string, DownloadEntry["type"]> = {
  file: "file",
  "contiguous-file": "file",
  directory: "directory",
  symlink: "symlink",
  link: "hardlink",
};

/** Drops the first part of an entry's name, which is that of the path that was asked for. */
const withinDownload = (name: string) => name.replace(/^(\.?\/)?[^/]*\/?/, "").replace(/\/$/, "");

/** Hands over a tar's entries one at a time. */
export async function readTar(tar: Readable, receive: (entry: DownloadEntry) => Promise<void>): Promise<void> {
  const entries = extract();
  tar.on("error", (error) => entries.destroy(error)).pipe(entries);
  try {
    for await (const stream of entries) {
      const { name, type, mode, size, linkname } = stream.header;
      // The stream of a folder that claims a size never ends.
      const chunks = (type === "directory" ? Readable.from([]) : stream)[
        Symbol.asyncIterator
      ]() as AsyncIterator<Buffer>;
      await receive({
        type: ENTRY_TYPES[type ?? ""] ?? "other",
        path: withinDownload(name),
        mode: mode ?? 0o644,
        size: size ?? 0,
        ...(linkname ? { target: type === "link" ? withinDownload(linkname) : linkname } : {}),
        // Without `return`, a receiver that stops early leaves the archive readable.
        content: { [Symbol.asyncIterator]: () => ({ next: () => chunks.next() }) },
      });
      while (!(await chunks.next()).done);
    }
  } finally {
    tar.destroy();
  }
}
