import { existsSync, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { capture, type ManifestEntry, type SandboxAccess } from "../../index.ts";
import { matchesAny } from "./globs.ts";
import type { Mask } from "./mask.ts";
import { type Originals, saveDownload } from "./save-download.ts";

const LIMITS = { entries: 1_000_000, totalBytes: 32 * 2 ** 30, fileBytes: Infinity };
const ORIGINAL_BYTES = 64 << 20;

/** As `tar --exclude`: a pattern may match any run of a path's parts, and takes what is beneath it too. */
const excluder = (patterns: readonly string[]) =>
  matchesAny(
    patterns
      .map((pattern) => pattern.replace(/^\.\/|\/$/g, ""))
      .flatMap((pattern) => [pattern, `*/${pattern}`, `${pattern}/*`, `*/${pattern}/*`]),
  );

/** Whether a link resolves inside its artifact whatever the other links are: it may climb only first, and only through real folders. */
function linkStaysInside(path: string, target: string, links: ReadonlyMap<string, string>): boolean {
  const parents = path.split("/").slice(0, -1);
  const [, climb = "", rest = ""] = /^((?:\.\.(?:\/|$))*)(.*)$/s.exec(target) ?? [];
  const beneathLink = parents.some((_, depth) => links.has(parents.slice(0, depth + 1).join("/")));
  return (
    !beneathLink &&
    !rest.startsWith("/") &&
    !rest.split("/").includes("..") &&
    Math.ceil(climb.length / 3) <= parents.length
  );
}

/** Where a link leads, if to a folder. Root copies it out, so an agent that is not root must own it. */
async function folderBehind(sandbox: SandboxAccess, link: string, user: string | null): Promise<string | undefined> {
  const script = 'cd -P "$0" && [ -O / -o -O . ] && printf %s "$PWD"';
  const argv = ["/bin/sh", "-c", script, posix.resolve(sandbox.info.workdir, link)];
  const { exitCode, stdout } = await capture(sandbox, { argv, user: user ?? undefined, cwd: "/" });
  return exitCode === 0 && /^\/./.test(stdout) ? stdout : undefined;
}

export interface ArtifactRequest {
  entry: ManifestEntry;
  stepDir: string;
  agentUser: string | null;
  mask: Mask;
  /** Whether a verifier is to get it as it was before masking. */
  keepOriginals: boolean;
  signal: AbortSignal;
}

/** Copies one artifact out of a sandbox, and says what its row of the manifest is to hold. */
export async function saveArtifact(
  sandbox: SandboxAccess,
  { entry, stepDir, agentUser, mask, keepOriginals, signal }: ArtifactRequest,
): Promise<{ outcome: Partial<ManifestEntry>; originals?: Originals }> {
  const { source, exclude, service } = entry;
  const destination = join(stepDir, entry.destination);
  const excluded = excluder(exclude);
  const wanted = (path: string) => !excluded(path.replace(/\/$/, ""));
  const originalBytes = keepOriginals ? ORIGINAL_BYTES : 0;
  const save = (source: string) =>
    saveDownload(sandbox, { source, destination, mask, wanted, limits: LIMITS, originalBytes, signal });

  const named = await save(source);
  const behind = named.type === "symlink" && !service ? await folderBehind(sandbox, source, agentUser) : undefined;
  const saved = behind ? await save(behind) : named;
  const { type } = saved;
  if (!saved.found) return { outcome: { reason: "It does not exist." } };
  if ((type !== "file" && type !== "directory") || !existsSync(destination))
    return { outcome: { status: "skipped", reason: "It is a link or a special file." } };

  const root = `${behind ?? posix.resolve(sandbox.info.workdir, source)}/`;
  const relative = ([path, target]: [string, string]): [string, string] => [
    path,
    target.startsWith(root) ? "../".repeat(path.split("/").length - 1) + target.slice(root.length) : target,
  ];
  const kept = [...saved.links]
    .map(relative)
    .filter(
      ([path, target]) =>
        target !== "" && linkStaysInside(path, target, saved.links) && !existsSync(join(destination, path)),
    );
  const links = Object.fromEntries(kept);
  const skipped = saved.skipped((path) => Object.hasOwn(links, path));
  // A folder itself is handed over open to all.
  if (type === "directory") saved.modes.delete(".");
  const outcome: Partial<ManifestEntry> = {
    type,
    status: "ok",
    ...(type === "directory" && readdirSync(destination).length === 0 && { vacant: true }),
    ...(skipped.length > 0 && { skipped }),
    ...(kept.length > 0 && { links }),
    ...(saved.masked && { masked: true }),
    ...(saved.modes.size > 0 && { modes: Object.fromEntries(saved.modes) }),
  };
  return { outcome, originals: saved.originals };
}
