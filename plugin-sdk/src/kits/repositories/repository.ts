import { existsSync, lstatSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join, posix } from "node:path";
import { acquireLock, attempt, HarborError, messageOf, type ProviderContext, z } from "../../index.ts";
import { readJsonFile, sha256, writeJson } from "../files/index.ts";
import { digestOfFolder } from "../hub/tree.ts";
import { checkLinks, type GitFile, SUBMODULE, upwards, writeFolders } from "./checkout.ts";
import { checkedGitUrl, checkedRef, checkedRepoPath, type GitOptions, runGit } from "./git.ts";

const isCommit = (ref: string) => /^[0-9a-f]{40}$/.test(ref);
const keptAs = (ref: string) => `refs/harbor/${isCommit(ref) ? ref : sha256(ref).slice(0, 32)}`;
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
      const checkout = { url: this.url, root, index: join(this.#dir, "index"), git: this.#git.bind(this) };
      await writeFolders(checkout, files, missing).catch((error) => {
        throw this.#failed("The tasks' files", error);
      });
      for (const path of missing) {
        checkLinks(checkout, path);
        digests.set(path, digestOfFolder(join(root, path)) ?? "");
      }
      writeJson(record, { format_version: 1, digests: Object.fromEntries(digests) });
    }
    return paths.map((path) => join(root, path));
  }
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
