import { constants, copyFileSync, mkdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { isDiskFull, isHostFault } from "../../errors.ts";
import { codeOf, type DownloadEntry, type SandboxAccess } from "../../index.ts";
import { openLogFile } from "./log-file.ts";
import type { Mask } from "./mask.ts";

export interface SaveRequest {
  source: string;
  destination: string;
  mask: Mask;
  wanted(path: string): boolean;
  limits: { entries: number; totalBytes: number /** A longer file loses its middle. */; fileBytes: number };
  /** How much memory `originals` may take. A file that does not fit is known only as it was saved. */
  originalBytes?: number;
  signal: AbortSignal;
}

/** What masking altered, as it was in the sandbox, by the path under the destination at which it was saved. */
export type Originals = ReadonlyMap<string, { path: string; content: Buffer | undefined }>;

const MAX_SKIPS_LISTED = 100;
// Whatever walks the copy later, to upload or remove it, takes stack by its depth.
const MAX_DEPTH = 256;
const staysInside = (path: string) => !path.startsWith("/") && !path.includes("\0") && !path.split("/").includes("..");

/**
 * Copies a file or folder out of a sandbox. Only plain files and folders are ever made, all of them under the
 * destination, so there is no link to follow, now or later. They belong to the host's user.
 */
export async function saveDownload(
  sandbox: SandboxAccess,
  { source, destination, mask, wanted, limits, originalBytes = 0, signal }: SaveRequest,
) {
  const links = new Map<string, string>();
  /** The permissions that the copies lack, by the path at which each was saved. */
  const modes = new Map<string, number>();
  const reasons = new Map<string, string>();
  const skip = (path: string, why: string) => void reasons.set(path, why);
  let type: DownloadEntry["type"] | undefined;
  let masked = false;
  let [entries, bytes, room] = [0, 0, originalBytes];
  const originals = new Map<string, { path: string; content: Buffer | undefined }>();

  function spend(size: number) {
    bytes += size;
    if (++entries > limits.entries) throw new Error(`It has more than ${limits.entries} entries.`);
    if (bytes > limits.totalBytes) throw new Error(`It is larger than ${limits.totalBytes / 2 ** 30} GiB.`);
  }

  async function save({ type, path, mode, size, target = "", content }: DownloadEntry) {
    const savedAs = mask.text(path);
    const hostPath = join(destination, savedAs);
    const savedMode = type === "directory" || mode & 0o111 ? 0o755 : 0o644;
    let unmasked: Buffer | undefined;
    mkdirSync(type === "directory" ? hostPath : dirname(hostPath), { recursive: true, mode: 0o755 });
    if (type === "hardlink") {
      const original = join(destination, mask.text(target));
      spend(statSync(original).size);
      copyFileSync(original, hostPath, constants.COPYFILE_EXCL);
      unmasked = originals.get(mask.text(target))?.content;
    } else if (type === "file") {
      using file = openLogFile(hostPath, mask, { headBytes: limits.fileBytes, mode: savedMode });
      const chunks: Buffer[] = [];
      for await (const chunk of content) {
        file.write(chunk);
        if (size <= room) chunks.push(chunk);
      }
      masked ||= file.masked();
      const whole = Buffer.concat(chunks);
      if (mask.alters(whole)) unmasked = whole;
      room -= unmasked?.length ?? 0;
    }
    if ((mode & 0o777) !== savedMode) modes.set(savedAs || ".", mode & 0o777);
    masked ||= savedAs !== path;
    if (unmasked || savedAs !== path) originals.set(savedAs, { path, content: unmasked });
  }

  const found = await sandbox.download(
    source,
    async (entry) => {
      signal.throwIfAborted();
      type ??= entry.type;
      spend(Math.min(entry.size, limits.fileBytes));
      const { path, target = "" } = entry;
      if (!staysInside(path) || (entry.type === "hardlink" && !staysInside(target)))
        return skip(path, "it leaves the folder");
      if (path !== "" && !wanted(entry.type === "directory" ? `${path}/` : path)) return;
      if (path.split("/").length > MAX_DEPTH) return skip(path, `it is nested more than ${MAX_DEPTH} deep`);
      if (entry.type === "symlink" && mask.text(path + target) === path + target) links.set(path, target);
      if (entry.type === "symlink" || entry.type === "other")
        return skip(path, entry.type === "symlink" ? "a link" : "a special file");
      await save(entry).catch((error) => {
        // A name that this file system refuses, or that is taken, costs only that entry.
        if (
          isDiskFull(error) ||
          isHostFault(error) ||
          !(error instanceof Error && "syscall" in error && "path" in error)
        )
          throw error;
        skip(entry.path, codeOf(error) === "EEXIST" ? "its name is taken" : `${codeOf(error)}`);
      });
    },
    signal,
  );
  /** What was not saved, and why, other than what the caller has dealt with. */
  const skipped = (handled: (path: string) => boolean) =>
    [...reasons]
      .filter(([path]) => !handled(path))
      .slice(0, MAX_SKIPS_LISTED)
      .map(([path, why]) => mask.text(`${join(source, path)} (${why})`));
  return { found, type, links, modes, masked, originals: originals as Originals, skipped };
}
