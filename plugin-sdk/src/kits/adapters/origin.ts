// Fetching a benchmark's original data at a pinned revision.
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import type { ProviderContext } from "../../contract/provider.ts";
import { codeOf, HarborError, messageOf } from "../../errors.ts";
import { acquireLock } from "../../file-lock.ts";
import { hashFile, sha256 } from "../files/task-contents.ts";
import { curl } from "../packs/download.ts";
import { installerRunner, type RunInstaller } from "../packs/installer.ts";
import { runGit } from "../repositories/git.ts";

export interface FilesOrigin {
  /** By the path that each gets in the downloaded folder. */
  files: Readonly<Record<string, { url: string; sha256: string }>>;
  /** For a gated set: the variable that holds a bearer token, such as `HF_TOKEN`. */
  tokenVariable?: string;
}

/** For data in many files. The commit's id is the hash that git checks them against. */
export interface GitOrigin {
  git: string;
  commit: string;
}

export type Origin = FilesOrigin | GitOrigin;

/** The address of a file in a GitHub repository at one commit. */
export const githubFile = (repository: string, commit: string, path: string) =>
  `https://raw.githubusercontent.com/${repository}/${commit}/${path}`;

async function downloadFiles({ files, tokenVariable }: FilesOrigin, dir: string, run: RunInstaller, token?: string) {
  if (tokenVariable && !token) throw new Error(`It is gated: accept its terms, and set ${tokenVariable}.`);
  // On stdin, where other users cannot see it. curl does not pass it on when it is redirected to another host.
  const authorised: RunInstaller = (argv) =>
    token ? run([...argv, "--header", "@-"], { stdin: `Authorization: Bearer ${token}\n` }) : run(argv);
  const patience = ["--retry", "3", "--connect-timeout", "20", "--speed-time", "60", "--speed-limit", "100"];
  for (const [path, file] of Object.entries(files)) {
    await curl(authorised, file.url, ...patience, "--create-dirs", "--output", join(dir, path));
    const actual = hashFile(join(dir, path));
    if (actual !== file.sha256) throw new Error(`${file.url} has the SHA-256 ${actual}, and not ${file.sha256}.`);
  }
}

async function checkOut({ git, commit }: GitOrigin, dir: string, context: ProviderContext, signal: AbortSignal) {
  const gitDir = join(dir, ".git");
  const run = (...args: string[]) => runGit(context, gitDir, args, { env: { GIT_WORK_TREE: dir }, signal });
  mkdirSync(gitDir);
  await run("init", "--quiet", "--template=");
  await run("fetch", "--quiet", "--depth=1", "--", git, commit);
  await run("checkout", "--quiet", "--detach", commit);
  rmSync(gitDir, { recursive: true });
}

/** The folder in the cache that holds the data. It appears only when all of it is there and has been checked. */
export async function fetchOrigin(origin: Origin, context: ProviderContext, signal: AbortSignal): Promise<string> {
  const dir = join(context.cacheDir, "benchmark-data", sha256(JSON.stringify(origin)).slice(0, 32));
  using _ = await acquireLock(`${dir}.lock`, signal);
  if (existsSync(dir)) return dir;
  const from = "git" in origin ? origin.git : Object.values(origin.files)[0]?.url;
  context.log.info(`Downloading ${from}`);
  mkdirSync(dirname(dir), { recursive: true });
  const draft = mkdtempSync(`${dir}.`);
  const run = installerRunner(context, draft, signal);
  try {
    if ("git" in origin) await checkOut(origin, draft, context, signal);
    else await downloadFiles(origin, draft, run, origin.tokenVariable && context.env[origin.tokenVariable]);
    renameSync(draft, dir);
    return dir;
  } catch (cause) {
    signal.throwIfAborted();
    const reason = codeOf(cause) === "INSTALLER_MISSING" ? (cause as Error).message : messageOf(cause);
    throw new HarborError("DOWNLOAD_FAILED", `${from} could not be downloaded. ${reason}`, {
      hint: "Or get the data yourself, and name it with --source, or in a job with --dk source=PATH.",
      cause,
    });
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}
