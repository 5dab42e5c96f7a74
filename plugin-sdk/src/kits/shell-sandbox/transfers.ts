import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { PassThrough, Readable } from "node:stream";
import { lastBytes } from "../../capture.ts";
import type { DownloadEntry, UploadEntry } from "../../contract/sandbox.ts";
import { quote } from "../../quote.ts";
import type { Machine } from "./machine.ts";
import { type CommandRunner, ROOT } from "./shell-pool.ts";
import { readSmallTree } from "./small-tree.ts";
import { readTar, tarOf } from "./tar.ts";

// Up to this size an archive is made in memory and sent down an idle shell. A larger one streams to a new shell.
const IN_MEMORY_BYTES = 4 << 20;
const STATUS = { missing: 44, emptyFolder: 45 };

/** A shell condition, with no fork: the folder has some entry. */
const hasEntries = (dir: string) =>
  `{ found=; for entry in ${dir}/* ${dir}/.[!.]* ${dir}/..?*; do [ -e "$entry" -o -h "$entry" ] && found=1 && break; done; [ "$found" ]; }`;

const needsClearing = (dir: string) => `[ -h ${dir} ] || { [ -e ${dir} ] && [ ! -d ${dir} ]; } || ${hasEntries(dir)}`;

const sizeOf = (entry: UploadEntry) =>
  1024 +
  (entry.type !== "file"
    ? 0
    : typeof entry.content === "object" && "size" in entry.content
      ? entry.content.size
      : entry.content.length);

const inMemory = (entry: UploadEntry): UploadEntry =>
  entry.type === "file" && typeof entry.content === "object" && "hostPath" in entry.content
    ? { ...entry, content: readFileSync(entry.content.hostPath) }
    : entry;

/** Moves files with the image's own `tar`, and falls back on the machine's archives where that fails. */
export function transfers(
  pool: CommandRunner,
  { archives, busybox, hostView }: Pick<Machine, "archives" | "busybox" | "hostView">,
) {
  const run = busybox ? `${quote(busybox)} ` : "";

  async function upload(entries: readonly UploadEntry[], signal?: AbortSignal): Promise<void> {
    const emptied = entries.filter((entry) => entry.type === "directory" && entry.empty).map(({ path }) => path);
    const folders = emptied.map(quote);
    // `rm` is the sandbox's own and may have been replaced, so the shell checks its work. It also fails, harmlessly, on a mount point.
    const remove = `${run}rm -rf ${folders.join(" ")}; ${folders.map(hasEntries).join(" || ")} && exit 1;`;
    const clear = folders.length > 0 ? `if ${folders.map(needsClearing).join(" || ")}; then ${remove} fi; ` : "";
    const unpack = `{ ${clear}TAR_OPTIONS= exec ${run}tar -xf - -C /; }`;

    const small = entries.reduce((total, entry) => total + sizeOf(entry), 0) <= IN_MEMORY_BYTES;
    const input = small ? Buffer.concat(await tarOf(entries.map(inMemory)).toArray()) : tarOf(entries);
    const script = input instanceof Readable ? unpack : `${run}head -c ${input.length} | ${unpack}`;
    const stderr = lastBytes(2000);
    if ((await pool.run(ROOT, { script, input, stderr: stderr.add }, signal)) === 0) return;

    if (!archives) throw new Error(`Could not copy files into the sandbox. ${stderr.bytes()}`);
    // A file in a folder's place removes all that was in it.
    const placeholders = emptied.map((path): UploadEntry => ({ type: "file", path, mode: 0o644, content: "" }));
    await archives.put(tarOf([...placeholders, ...entries]), signal);
  }

  async function download(path: string, receive: (entry: DownloadEntry) => Promise<void>, signal?: AbortSignal) {
    signal?.throwIfAborted();
    const small = hostView && readSmallTree(hostView, path);
    for (const entry of small ?? []) await receive(entry);
    if (small) return small.length > 0;

    const [target, parent, name] = [path, posix.dirname(path), `./${posix.basename(path)}`].map(quote) as [
      string,
      string,
      string,
    ];
    const script = [
      `[ -e ${target} -o -h ${target} ] || exit ${STATUS.missing}`,
      `[ -h ${target} -o ! -d ${target} ] || ${hasEntries(target)} || exit ${STATUS.emptyFolder}`,
      `cd ${parent} && TAR_OPTIONS= exec ${run}tar -cf - ${name}`,
    ].join("; ");

    const tar = new PassThrough();
    let reading: Promise<void> | undefined;
    const stdout = (chunk: Buffer) => {
      if (!reading) {
        reading = readTar(tar, receive);
        reading.catch(() => {});
      }
      return tar.destroyed ? reading : tar.write(chunk) ? undefined : drained(tar);
    };
    const stderr = lastBytes(2000);
    const status = await pool.run(ROOT, { script, stdout, stderr: stderr.add }, signal).finally(async () => {
      tar.end();
      // No entry may reach the receiver after this call has ended.
      await reading?.catch(() => {});
    });
    await reading;

    // tar exits with 1 or 2 when a file changes or vanishes as it reads; the archive is whole all the same.
    if (reading && status <= 2) return true;
    if (status === STATUS.missing) return false;
    if (status === STATUS.emptyFolder) {
      await receive({ type: "directory", path: "", mode: 0o755, size: 0, content: Readable.from([]) });
      return true;
    }
    if (reading || !archives)
      throw new Error(`Could not copy ${path} out of the sandbox (status ${status}). ${stderr.bytes()}`);
    const slowTar = await archives.get(path, signal);
    if (slowTar) await readTar(slowTar, receive);
    return slowTar !== undefined;
  }

  return { upload, download };
}

function drained(stream: PassThrough): Promise<void> {
  return new Promise((resolve) => {
    const done = () => {
      stream.off("drain", done).off("close", done);
      resolve();
    };
    stream.on("drain", done).on("close", done);
  });
}
