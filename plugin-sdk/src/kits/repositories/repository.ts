import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
} from "node:fs";
import { join, posix } from "node:path";
import { acquireLock, attempt, HarborError, messageOf, type ProviderContext, printable, z } from "../../index.ts";
import { readJsonFile, sha256, writeJson } from "../files/index.ts";
import { digestOfFolder } from "../hub/tree.ts";
import { checkedGitUrl, checkedRef, checkedRepoPath, type GitOptions, runGit } from "./git.ts";

interface GitFile {
  mode: string;
  path: string;
  /** As `ls-tree` prints it and `update-index` reads it. */
  line: string;
}

export const LINK = "120000";
export const SUBMODULE = "160000";
const CHECKOUT_RULES = /(^|\/)\.gitattributes$|^\.lfsconfig$/;
const isCommit = (ref: string) => /^[0-9a-f]{40}$/.test(ref);
const keptAs = (ref: string) => `refs/harbor/${isCommit(ref) ? ref : sha256(ref).slice(0, 32)}`;
/** A path and each folder above it, up to ".". */
const upwards = (path: string): string[] => (path === "." ? [path] : [path, ...upwards(posix.dirname(path))]);
export const linkedPath = (link: string, target: string) => posix.join(posix.dirname(link), target).replace(/\/$/, "");
const checkoutsSchema = z.object({ format_version: z.literal(1), digests: z.record(z.string(), z.string()) });

/** A repository in the cache. It holds only the commits and the folders that were asked for. */
export class Repository {
  readonly url: string;
  readonly name: string;
  readonly #context: ProviderContext;
  readonly #dir: string;
  readonly #commits = new Map<string, string>();

  constructor(context: ProviderContext, url: string) {
    this.#context = context;
    this.url = checkedGitUrl(url, context.cwd);
    this.name = /(\w[\w.-]*?)(\/?\.git)?\/*$/.exec(this.url)?.[1] ?? "repository";
    this.#dir = join(context.cacheDir, "git", `${this.name}-${sha256(this.url).slice(0, 16)}`);
  }

  #git(args: string[], options?: GitOptions, folder = "git") {
    return runGit(this.#context, join(this.#dir, folder), args, options);
  }

  #failed(what: string, cause: unknown): unknown {
    if (!HarborError.is(cause) || cause.code !== "GIT_FAILED") return cause;
    return new HarborError("GIT_FAILED", `${what} cannot be fetched from ${this.url}:\n${cause.message}`, {
      hint: "Check the address, the ref, and that `git ls-remote` can read it without asking for a password.",
      cause,
    });
  }

  #refusal(path: string, problem: string, hint: string): HarborError {
    return new HarborError("TASK_INVALID", printable(`${path} in ${this.url} ${problem}.`), { hint });
  }

  async #lock(): Promise<Disposable> {
    return await acquireLock(join(this.#dir, "lock"));
  }

  async #create(): Promise<void> {
    if (existsSync(join(this.#dir, "git"))) {
      // What a killed git left behind. No other can be at work here.
      const refs = attempt(() => readdirSync(join(this.#dir, "git/refs/harbor"))) ?? [];
      const refLocks = refs.flatMap((name) => (name.endsWith(".lock") ? `refs/harbor/${name}` : []));
      for (const lock of ["shallow.lock", "config.lock", ...refLocks])
        rmSync(join(this.#dir, "git", lock), { force: true });
      return;
    }
    rmSync(join(this.#dir, "new"), { recursive: true, force: true });
    mkdirSync(join(this.#dir, "new"));
    await this.#git(["init", "--quiet", "--bare", "--template="], {}, "new");
    await this.#git(["config", "remote.origin.url", this.url], {}, "new");
    renameSync(join(this.#dir, "new"), join(this.#dir, "git"));
  }

  #known(name: string): Promise<string | undefined> {
    return this.#git(["rev-parse", "--verify", "--quiet", `${name}^{commit}`]).then(
      (commit) => commit.trim(),
      () => undefined,
    );
  }

  /** Fetches the refs' commits and folder listings, with no history and no files, all at once. */
  async resolve(given: readonly (string | null | undefined)[]): Promise<string[]> {
    const refs = given.map(checkedRef);
    using _ = await this.#lock();
    await this.#create();
    const open = [...new Set(refs)].filter((ref) => !this.#commits.has(ref));
    const earlier = new Map<string, string | undefined>();
    for (const ref of open) earlier.set(ref, await this.#known(keptAs(ref)));
    const asked = open.filter((ref) => !(isCommit(ref) && earlier.get(ref)));
    if (asked.length > 0)
      await this.#fetch(asked).catch((error) => {
        const gone = /couldn't find remote ref/.test(messageOf(error));
        if (gone || !asked.every((ref) => earlier.get(ref))) throw this.#failed(asked.join(", "), error);
        this.#context.log.warn(`${this.url} cannot be reached. Using ${asked.join(", ")} as it was last fetched.`);
      });
    for (const ref of open) {
      const commit = await this.#known(keptAs(ref));
      if (!commit) throw new HarborError("GIT_FAILED", `${ref} is not a commit of ${this.url}.`, { hint: "Check it." });
      // So that the pinned commit needs no network either.
      if (!isCommit(ref)) await this.#git(["update-ref", keptAs(commit), commit]);
      this.#commits.set(ref, commit);
    }
    return refs.map((ref) => this.#commits.get(ref) ?? ref);
  }

  async #fetch(refs: readonly string[]): Promise<void> {
    const fetch = (depth: string, specs: string[]) =>
      this.#git(["fetch", "--quiet", "--no-tags", "--filter=blob:none", depth, "--", "origin", ...specs]);
    const specOf = (ref: string) => `+${ref}:${keptAs(ref)}`;
    try {
      await fetch("--depth=1", refs.map(specOf));
    } catch (error) {
      // No server takes a shortened hash, and old ones take no hash at all. Those are looked for in the history.
      const hashes = refs.filter((ref) => /^[0-9a-f]{7,40}$/.test(ref));
      if (hashes.length === 0 || !/find remote ref|unadvertised object/.test(messageOf(error))) throw error;
      const others = refs.filter((ref) => !hashes.includes(ref)).map(specOf);
      await fetch("--depth=2147483647", ["+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*", ...others]);
      for (const hash of hashes) {
        const commit = await this.#known(hash);
        if (!commit) throw error;
        await this.#git(["update-ref", keptAs(hash), commit]);
      }
    }
  }

  async files(commit: string): Promise<GitFile[]> {
    const lines = (await this.#git(["ls-tree", "-r", "-z", commit])).split("\0").filter(Boolean);
    return lines.map((line) => ({ line, mode: line.slice(0, 6), path: line.slice(line.indexOf("\t") + 1) }));
  }

  /** One file's text, or where a link leads. */
  async read(commit: string, path: string): Promise<string> {
    using _ = await this.#lock();
    return await this.#git(["cat-file", "blob", `${commit}:${checkedRepoPath(path)}`]).catch((error) => {
      throw this.#failed(path, error);
    });
  }

  /** Checks out tasks, or other folders that hold a `marker`, and gives their folders. Those in the cache are checked against their digests first. */
  async checkOut(commit: string, given: readonly string[], marker = "task.toml"): Promise<string[]> {
    const paths = given.map(checkedRepoPath);
    const [root, record] = [join(this.#dir, commit, this.name), join(this.#dir, `${commit}.json`)];
    using _ = await this.#lock();
    const about = { code: "CACHE_INVALID", hint: "Run `harbor cache clean`." };
    const digests = new Map(
      Object.entries(existsSync(record) ? readJsonFile(record, checkoutsSchema, about).digests : {}),
    );
    const missing = [...new Set(paths)].filter(
      (path) => !digests.has(path) || digests.get(path) !== digestOfFolder(join(root, path)),
    );
    if (missing.length > 0) {
      const files = await this.files(commit);
      // A submodule is refused further on, by name.
      const present = new Set(files.map(({ path, mode }) => (mode === SUBMODULE ? posix.join(path, marker) : path)));
      // A crafted commit, or a disk that ignores case, can put a link where the listing has a folder.
      const isLink = (path: string) => lstatSync(join(root, path), { throwIfNoEntry: false })?.isSymbolicLink();
      const absent = missing.find((path) => !present.has(posix.join(path, marker)) || upwards(path).some(isLink));
      if (absent)
        throw new HarborError("TASK_NOT_FOUND", `${this.url} has no task at ${absent} in commit ${commit}.`, {
          hint: "Check the path, and the ref.",
        });
      for (const path of missing) rmSync(join(root, path), { recursive: true, force: true });
      await this.#write(commit, root, files, missing);
      for (const path of missing) {
        this.#checkLinks(root, path);
        digests.set(path, digestOfFolder(join(root, path)) ?? "");
      }
      writeJson(record, { format_version: 1, digests: Object.fromEntries(digests) });
    }
    return paths.map((path) => join(root, path));
  }

  /** Writes some folders, and then whatever their links lead to in the repository. git fetches each round's files at once. */
  async #write(commit: string, root: string, files: readonly GitFile[], paths: readonly string[]): Promise<void> {
    const wanted = new Set(paths);
    const within = ({ path }: GitFile) => upwards(path).some((folder) => wanted.has(folder));
    const chosen = files.filter(within);
    const submodule = chosen.find(({ mode }) => mode === SUBMODULE);
    if (submodule)
      throw this.#refusal(
        submodule.path,
        "is a submodule",
        "Clone the repository with its submodules, and give the folder with -p.",
      );
    const above = new Set(paths.flatMap(upwards));
    const rules = files.filter(({ path }) => CHECKOUT_RULES.test(path) && above.has(posix.dirname(path)));

    const index = join(this.#dir, "index");
    const env = { GIT_INDEX_FILE: index, GIT_WORK_TREE: root };
    const dropIndex = () => {
      for (const file of [index, `${index}.lock`]) rmSync(file, { force: true });
    };
    mkdirSync(root, { recursive: true });
    dropIndex();
    const input = [...new Set([...rules, ...chosen])].map(({ line }) => `${line}\0`).join("");
    await this.#git(["update-index", "-z", "--index-info"], { env, input });
    const tree = (await this.#git(["write-tree", "--missing-ok"], { env })).trim();
    dropIndex();
    await this.#git(["read-tree", "--reset", "-u", tree], { env }).catch((error) => {
      throw this.#failed("The tasks' files", error);
    });
    const pointers = chosen.filter(({ path }) => isLfsPointer(join(root, path)));
    // Or the next try would take those that links lead to as done.
    for (const { path } of pointers) rmSync(join(root, path));
    if (pointers[0])
      throw this.#refusal(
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
      await this.#write(
        commit,
        root,
        rest,
        linked.map(({ path }) => path),
      );
  }

  /** Loading a task follows its top-level links, so one could put this machine's files into a sandbox. */
  #checkLinks(root: string, path: string): void {
    for (const entry of readdirSync(join(root, path), { withFileTypes: true })) {
      const link = join(root, path, entry.name);
      if (entry.isSymbolicLink() && existsSync(link) && !`${realpathSync(link)}/`.startsWith(`${realpathSync(root)}/`))
        throw this.#refusal(
          posix.join(path, entry.name),
          "is a link that leaves the repository",
          "Ask its author to commit the files themselves.",
        );
    }
  }
}

/** Running a task with these in place of its data would give a wrong score. */
function isLfsPointer(path: string): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  const size = stats?.isFile() ? stats.size : 0;
  const pointer = /^version \S+git-lfs\S+\noid sha256:\w{64}\nsize \d+\n$/;
  return size > 120 && size < 150 && pointer.test(readFileSync(path, "latin1"));
}

/** One `Repository` for each URL, so that each ref is resolved once. */
export function repositories(context: ProviderContext): (url: string) => Repository {
  const opened = new Map<string, Repository>();
  return (url) => {
    const repository = opened.get(url) ?? new Repository(context, url);
    opened.set(url, repository);
    return repository;
  };
}
