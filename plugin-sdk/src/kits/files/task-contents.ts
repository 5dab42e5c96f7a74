import { createHash, hash } from "node:crypto";
import { closeSync, existsSync, openSync, readdirSync, readlinkSync, readSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import ignore, { type Ignore } from "ignore";
import { type GeneratedFiles, HarborError, readText, type Task, type TaskFile } from "../../index.ts";

const MAX_ENTRIES = 1_000_000;
const CONTENT = /^((task\.toml|instruction\.md|README\.md|trajectory\.json)$|(environment|tests|solution|steps)\/)/;
const HONOURS_HARBORIGNORE = /^(steps\/[^/]+\/)?(tests|solution)\//;
/** What goes to the sandbox or the model. A link that left the task would take a file of the host's with it. */
const MUST_STAY_INSIDE = /^(instruction\.md|trajectory\.json|tests|solution|steps)(\/|$)/;

const rules = (text: string) => ignore({ ignorecase: false, allowRelativePaths: true }).add(text);
const DEFAULT_IGNORED = rules("__pycache__/\n*.pyc\n.DS_Store\n*.swp\n*.swo\n*~");

export const sha256 = (data: string | Uint8Array) => hash("sha256", data);
export const byCodePoint = (a: string, b: string) => Buffer.compare(Buffer.from(a), Buffer.from(b));

const scratch = Buffer.allocUnsafe(1 << 20);

export function hashFile(path: string, size?: number): string {
  const file = openSync(path, "r");
  try {
    let length = readSync(file, scratch);
    // Most files fit in one read, and a large dataset has very many.
    if (length === size) return sha256(scratch.subarray(0, length));
    const whole = createHash("sha256");
    for (; length > 0; length = readSync(file, scratch)) whole.update(scratch.subarray(0, length));
    return whole.digest("hex");
  } finally {
    closeSync(file);
  }
}

function digestOf(hashes: [path: string, hex: string][]): string {
  const manifest = hashes.sort(([a], [b]) => byCodePoint(a, b)).map(([path, hex]) => `${path}\0${hex}\n`);
  return `sha256:${sha256(manifest.join(""))}`;
}

/** The digest of a task that has just been written from these files. It is read back only if it has rules for ignoring. */
export function digestOfWritten(dir: string, files: GeneratedFiles): string {
  if (Object.keys(files).some((path) => /(^\.git|\.harbor)ignore$/.test(path))) return readContents(dir).digest;
  return digestOf(
    Object.entries(files)
      .filter(([path]) => CONTENT.test(path) && !DEFAULT_IGNORED.ignores(path))
      .map(([path, content]) => [
        path,
        typeof content === "string" || content instanceof Uint8Array ? sha256(content) : hashFile(`${dir}/${path}`),
      ]),
  );
}

/** Lists a task's files and computes both of its hashes, reading each file once. */
export function readContents(dir: string): Pick<Task, "files" | "digest" | "checksum"> {
  const files: TaskFile[] = [];
  const hashes: [path: string, hex: string][] = [];
  const gitignore = existsSync(join(dir, ".gitignore")) ? rules(readText(join(dir, ".gitignore"))) : DEFAULT_IGNORED;
  let entries = 0;

  function checkLink(path: string) {
    const absolute = join(dir, path);
    if (
      !MUST_STAY_INSIDE.test(path) ||
      !existsSync(absolute) ||
      realpathSync(absolute).startsWith(`${realpathSync(dir)}/`)
    )
      return;
    throw new HarborError("TASK_INVALID", `${absolute} is a link that leaves the task.`, {
      hint: "Copy its target into the task.",
    });
  }

  /** Returns the folder's hash by the Dirhash standard, or undefined if it has no files. */
  function walk(prefix: string, inherited: [prefix: string, Ignore][]): string | undefined {
    const children = readdirSync(join(dir, prefix), { withFileTypes: true });
    const filtered = HONOURS_HARBORIGNORE.test(prefix);
    const filters: typeof inherited =
      filtered && children.some(({ name }) => name === ".harborignore")
        ? [...inherited, [prefix, rules(readText(join(dir, prefix, ".harborignore")))]]
        : inherited;
    const descriptors: string[] = [];
    for (const child of children) {
      const { name } = child;
      if (++entries > MAX_ENTRIES)
        throw new HarborError("TASK_INVALID", `${dir} holds more than ${MAX_ENTRIES} files.`, {
          hint: "Put them in the image.",
        });
      const [path, absolute] = [prefix + name, `${dir}/${prefix}${name}`];
      const isLink = child.isSymbolicLink();
      const stats = child.isDirectory() || (isLink && !existsSync(absolute)) ? undefined : statSync(absolute);
      const isFolder = child.isDirectory() || (stats?.isDirectory() && prefix === "" && CONTENT.test(`${path}/`));
      if (filtered && (name === ".harborignore" || excluded(filters, isFolder ? `${path}/` : path))) continue;
      if (isLink) checkLink(path);
      const listed = CONTENT.test(path);

      if (isFolder) {
        if (listed) files.push({ type: "directory", path });
        const hex = walk(`${path}/`, filters);
        if (hex) descriptors.push(`dirhash:${hex}\0name:${name}`);
        continue;
      }
      const hex = stats?.isFile() ? hashFile(absolute, stats.size) : undefined;
      if (hex) descriptors.push(`data:${hex}\0name:${name}`);
      if (!listed) continue;
      const mark = gitignore.ignores(path) ? { ignored: true as const } : undefined;
      if (hex && !mark) hashes.push([path, hex]);
      // A link to another of the task's files would dangle once its folder is uploaded alone, so it travels as that file.
      if (isLink && !(hex && MUST_STAY_INSIDE.test(path)))
        files.push({ type: "symlink", path, target: readlinkSync(absolute), ...mark });
      else if (stats && hex)
        files.push({
          type: "file",
          path,
          size: stats.size,
          executable: (stats.mode & 0o100) !== 0,
          sha256: hex,
          modifiedMs: stats.mtimeMs,
          ...mark,
        });
    }
    return descriptors.length > 0 ? sha256(descriptors.sort(byCodePoint).join("\0\0")) : undefined;
  }

  const checksum = walk("", []) ?? sha256("");
  return {
    files: files.sort((a, b) => byCodePoint(a.path, b.path)),
    digest: digestOf(hashes),
    checksum,
  };
}

/** The deepest `.harborignore` that has an opinion decides. */
function excluded(filters: readonly [prefix: string, Ignore][], path: string): boolean {
  const verdicts = filters.map(([prefix, filter]) => filter.test(path.slice(prefix.length)));
  return verdicts.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}
