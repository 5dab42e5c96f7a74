import { posix } from "node:path";
import { Readable } from "node:stream";
import { type ExecRequest, SANDBOX_PATHS, type SandboxAccess, type UploadEntry } from "../../contract/sandbox.ts";
import { quote } from "../../quote.ts";
import { IN_OWN_GROUP } from "./driver.ts";
import type { Machine, ShellSettings } from "./machine.ts";
import { type CommandRunner, ROOT, ShellPool } from "./shell-pool.ts";
import { transfers } from "./transfers.ts";

export type ShellConnection = Pick<SandboxAccess, "exec" | "upload" | "download">;

export const LOG_DIRS = [SANDBOX_PATHS.agentLogs, SANDBOX_PATHS.verifierLogs, SANDBOX_PATHS.artifacts];
const isShellName = (name: string) => /^[A-Za-z_]\w*$/.test(name);

/**
 * Derives exec, upload and download from a machine that can only spawn, and makes the log folders and the working
 * directory. Commands and transfers share long-lived shells, since a spawn costs far more than what most of them do.
 * Whatever runs in the sandbox can kill or imitate those shells, so no error from here is evidence of an outside fault.
 */
export async function connectShell(machine: Machine, settings: ShellSettings): Promise<ShellConnection> {
  const pool = new ShellPool(machine);
  // Unless PID 1 has answered, the command that makes the folders is also the proof that a shell runs here.
  const isReady = (await pool.adoptInit(settings.signal)) && settings.hasFolders;
  return connectRunner(pool, transfers(pool, machine), isReady ? { ...settings, makesFolders: false } : settings);
}

/** The same, over any way to run a script. */
export async function connectRunner(
  pool: CommandRunner,
  { upload, download }: ReturnType<typeof transfers>,
  settings: ShellSettings,
): Promise<ShellConnection> {
  const { workdir, signal } = settings;
  const logDirs = LOG_DIRS.join(" ");
  const makeFolders = [
    settings.firstScript ?? ":",
    `{ [ ! -e /logs ] && mkdir -p -m 777 ${logDirs} || { mkdir -p ${logDirs} && chmod 777 ${logDirs}; }; }`,
    `{ [ -d ${quote(workdir)} ] || mkdir -p ${quote(workdir)}; }`,
  ].join(" && ");
  if (settings.makesFolders !== false && (await pool.run(ROOT, { script: makeFolders }, signal)) !== 0) {
    const folders = LOG_DIRS.map((path): UploadEntry => ({ type: "directory", path, mode: 0o777 }));
    const hasWorkdir = (await pool.run(ROOT, { script: `[ -d ${quote(workdir)} ]` }, signal)) === 0;
    await upload(hasWorkdir ? folders : [...folders, { type: "directory", path: workdir, mode: 0o755 }], signal);
  }

  async function exec({ argv, cwd, env, user, stdin, stdout, stderr, signal }: ExecRequest) {
    const variables = Object.entries({ ...settings.env, ...env });
    const exported = variables.filter(([name]) => isShellName(name));
    // A shell cannot export a name such as `a.b`; only `env` can set it.
    const odd = variables.filter(([name]) => !isShellName(name)).map(([name, value]) => `${name}=${value}`);
    const words = odd.length > 0 ? ["env", ...odd, ...argv] : argv;
    const script = [
      `cd ${quote(posix.resolve(workdir, cwd ?? "."))} || exit 126`,
      ...exported.map(([name, value]) => `export ${name}=${quote(value)}`),
      `exec ${IN_OWN_GROUP} ${words.map(quote).join(" ")}${stdin === undefined ? " </dev/null" : ""}${stderr === "stdout" ? " 2>&1" : ""}`,
    ].join("; ");
    const input = stdin === undefined || stdin instanceof Readable ? stdin : Readable.from([Buffer.from(stdin)]);
    return pool.run(
      user ?? settings.user,
      { script, input, stdout, stderr: stderr === "stdout" ? stdout : stderr },
      signal,
    );
  }

  return {
    exec,
    upload,
    download: (path, receive, signal) => download(posix.resolve(workdir, path), receive, signal),
  };
}
