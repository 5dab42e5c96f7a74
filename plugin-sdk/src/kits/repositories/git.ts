import { execFile } from "node:child_process";
import { posix, resolve } from "node:path";
import { codeOf, HarborError, type ProviderContext, printable } from "../../index.ts";

const NETWORK_URL = /^(https?|git|ssh):\/\/[\w[]|^\w[\w.-]*@\w[\w.-]*:(?!-)/;
const CREDENTIALS = /^https?:\/\/[^/]*@|^\w+:\/\/[^/@]*:[^/]*@/;

export const isNetworkUrl = (url: string) => NETWORK_URL.test(url);

/** A URL that git can only take for a URL, and that is safe to save. A folder becomes absolute. */
export function checkedGitUrl(url: string, cwd: string): string {
  if (CREDENTIALS.test(url))
    throw new HarborError(
      "CONFIG_INVALID",
      "A git URL holds a password or a token, which the job's files would keep.",
      {
        hint: "Leave it out, and use a git credential helper or SSH.",
      },
    );
  if (!/\p{Cc}/u.test(url)) {
    if (isNetworkUrl(url) || url.startsWith("file:///")) return url;
    if (/^\.{0,2}(\/|$)/.test(url) && url !== "") return resolve(cwd, url);
  }
  throw new HarborError("CONFIG_INVALID", printable(`"${url}" is not a git repository's address.`), {
    hint: "Give an https, ssh or git URL, or a folder that starts with / or ./",
  });
}

/** A branch, tag or commit that git can take for nothing else. */
export function checkedRef(ref: string | null | undefined): string {
  if (!ref) return "HEAD";
  if (/^(?![-+/])[^\s~^:?*[\\\p{Cc}]+$/u.test(ref) && !/\.\.|@\{/.test(ref)) return ref;
  throw new HarborError("CONFIG_INVALID", printable(`"${ref}" is not a branch, a tag or a commit.`), {
    hint: "Give its plain name, or its hash.",
  });
}

/** A path within a repository, whose root is ".". */
export function checkedRepoPath(path: string): string {
  const plain = posix.normalize(path).replace(/(?<=.)\/$/, "");
  if (!/^(\/|\.\.(\/|$))|\p{Cc}/u.test(plain)) return plain;
  throw new HarborError("CONFIG_INVALID", printable(`The path ${path} leaves its repository.`), {
    hint: "Give it from the repository's root.",
  });
}

/** Splits `URL[@ref]`, in which `org/name` stands for a repository on GitHub. */
export function parseRepo(text: string): { url: string; ref: string | undefined } {
  const [, url = text, ref] = /^((?:\w+:\/\/[^/]*|[^/@:]+@[^/:]+:)?[^@]*)(?:@(.*))?$/s.exec(text) ?? [];
  const onGitHub = /^\w[\w-]*\/[\w.-]+$/.test(url);
  return { url: onGitHub ? `https://github.com/${url.replace(/\.git$/, "")}.git` : url, ref };
}

/** Whatever the user's settings say, a checkout has the same bytes everywhere, and nothing runs in the background. */
const SETTINGS = [
  ...["core.hooksPath=/dev/null", "core.fsmonitor=false", "core.sparseCheckout=false", "core.symlinks=true"],
  ...["core.autocrlf=false", "core.eol=lf", "core.attributesFile=/dev/null", "submodule.recurse=false"],
  ...["gc.auto=0", "maintenance.auto=false", "http.lowSpeedLimit=1", "http.lowSpeedTime=120"],
].flatMap((setting) => ["-c", setting]);

/** Such as are set when Harbor itself is run by a hook of the user's own repository. */
const OF_ANOTHER_REPOSITORY =
  /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|NAMESPACE|PREFIX|CONFIG|SHALLOW_FILE|\w*OBJECT_DIRECTOR\w+)$/;

export interface GitOptions {
  input?: string;
  env?: Record<string, string>;
  signal?: AbortSignal;
}

/** Resolves with what git printed. Its failure is a `GIT_FAILED` whose message is git's own. */
export function runGit({ env }: ProviderContext, gitDir: string, args: string[], options: GitOptions = {}) {
  const variables = {
    ...Object.fromEntries(Object.entries(env).filter(([name]) => !OF_ANOTHER_REPOSITORY.test(name))),
    ...{ GIT_DIR: gitDir, GIT_TERMINAL_PROMPT: "0", GIT_ALLOW_PROTOCOL: "https:http:ssh:git:file", LC_ALL: "C" },
    ...{ GIT_ATTR_NOSYSTEM: "1", GIT_DEFAULT_HASH: "sha1" },
    ...options.env,
  };
  return new Promise<string>((done, fail) => {
    const limits = { maxBuffer: 256 * 2 ** 20, timeout: 3_600_000, signal: options.signal };
    const child = execFile(
      "git",
      [...SETTINGS, ...args],
      { cwd: gitDir, env: variables, ...limits },
      (error, stdout, stderr) => {
        if (!error) done(stdout);
        else if (codeOf(error) === "ENOENT")
          fail(new HarborError("GIT_MISSING", "Fetching these tasks needs git.", { hint: "Install git." }));
        else fail(new HarborError("GIT_FAILED", printable(stderr.trim().slice(-1000) || error.message)));
      },
    );
    // If git stops reading, its own failure says why.
    child.stdin?.on("error", () => {}).end(options.input);
  });
}
