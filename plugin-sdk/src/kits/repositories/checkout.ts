// Writing some folders of a commit to disk, and refusing what would not be there as its author has it.
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
} from "node:fs";
import { join, posix } from "node:path";
import { attempt, HarborError, printable } from "../../index.ts";
import type { GitOptions } from "./git.ts";

export interface GitFile {
  mode: string;
  path: string;
  /** As `ls-tree` prints it and `update-index` reads it. */
  line: string;
}

interface Checkout {
  url: string;
  /** Where the commit's root goes. */
  root: string;
  /** A file for git to use as its index. */
  index: string;
  git(args: string[], options: GitOptions): Promise<string>;
}

export const LINK = "120000";
export const SUBMODULE = "160000";
const CHECKOUT_RULES = /(^|\/)\.gitattributes$|^\.lfsconfig$/;

/** A path and each folder above it, up to ".". */
export const upwards = (path: string): string[] => (path === "." ? [path] : [path, ...upwards(posix.dirname(path))]);
export const linkedPath = (link: string, target: string) => posix.join(posix.dirname(link), target).replace(/\/$/, "");

const refusal = (url: string, path: string, problem: string, hint: string) =>
  new HarborError("TASK_INVALID", printable(`${path} in ${url} ${problem}.`), { hint });

/** Writes some folders, and then whatever their links lead to in the repository. git fetches each round's files at once. */
export async function writeFolders(
  checkout: Checkout,
  files: readonly GitFile[],
  paths: readonly string[],
): Promise<void> {
  const { url, root, index, git } = checkout;
  const wanted = new Set(paths);
  const within = ({ path }: GitFile) => upwards(path).some((folder) => wanted.has(folder));
  const chosen = files.filter(within);
  const submodule = chosen.find(({ mode }) => mode === SUBMODULE);
  if (submodule)
    throw refusal(
      url,
      submodule.path,
      "is a submodule",
      "Clone the repository with its submodules, and give the folder with -p.",
    );
  const above = new Set(paths.flatMap(upwards));
  const rules = files.filter(({ path }) => CHECKOUT_RULES.test(path) && above.has(posix.dirname(path)));

  const env = { GIT_INDEX_FILE: index, GIT_WORK_TREE: root };
  const dropIndex = () => {
    for (const file of [index, `${index}.lock`]) rmSync(file, { force: true });
  };
  mkdirSync(root, { recursive: true });
  dropIndex();
  const input = [...new Set([...rules, ...chosen])].map(({ line }) => `${line}\0`).join("");
  await git(["update-index", "-z", "--index-info"], { env, input });
  const tree = (await git(["write-tree", "--missing-ok"], { env })).trim();
  dropIndex();
  await git(["read-tree", "--reset", "-u", tree], { env });
  const pointers = chosen.filter(({ path }) => isLfsPointer(join(root, path)));
  // Or the next try would take those that links lead to as done.
  for (const { path } of pointers) rmSync(join(root, path));
  if (pointers[0])
    throw refusal(
      url,
      pointers[0].path,
      "is kept in Git LFS",
      "Install git-lfs, run `git lfs install`, and try again.",
    );

  const rest = files.filter((file) => !within(file));
  const targets = new Set<string>();
  for (const { path } of chosen.filter(({ mode }) => mode === LINK)) {
    const target = attempt(() => readlinkSync(join(root, path)));
    if (target) targets.add(linkedPath(path, target));
  }
  const onTheWay = new Set([...targets].flatMap(upwards));
  // What is there already may be in use by a running job.
  const linked = rest.filter(
    ({ path }) =>
      (onTheWay.has(path) || upwards(path).some((part) => targets.has(part))) &&
      !lstatSync(join(root, path), { throwIfNoEntry: false }),
  );
  if (linked.length > 0)
    await writeFolders(
      checkout,
      rest,
      linked.map(({ path }) => path),
    );
}

/** Loading a task follows its top-level links, so one could put this machine's files into a sandbox. */
export function checkLinks({ url, root }: Checkout, path: string): void {
  for (const entry of readdirSync(join(root, path), { withFileTypes: true })) {
    const link = join(root, path, entry.name);
    if (entry.isSymbolicLink() && existsSync(link) && !`${realpathSync(link)}/`.startsWith(`${realpathSync(root)}/`))
      throw refusal(
        url,
        posix.join(path, entry.name),
        "is a link that leaves the repository",
        "Ask its author to commit the files themselves.",
      );
  }
}

/** Running a task with these in place of its data would give a wrong score. */
function isLfsPointer(path: string): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  const size = stats?.isFile() ? stats.size : 0;
  const pointer = /^version \S+git-lfs\S+\noid sha256:\w{64}\nsize \d+\n$/;
  return size > 120 && size < 150 && pointer.test(readFileSync(path, "latin1"));
}
