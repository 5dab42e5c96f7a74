import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { accessSync, constants, openSync, readdirSync, readFileSync } from "node:fs";
import { constants as os } from "node:os";
import { join } from "node:path";
import { attempt, lastBytes } from "../../../index.ts";

/** The PATH of an image that sets none, and the only one that the host's helper programs are looked for in. */
export const SYSTEM_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";

export type Argv = readonly string[];

export const succeeds = (action: () => unknown) => attempt(() => [action()]) !== undefined;

export function findProgram(name: string, path = SYSTEM_PATH): string | undefined {
  const candidates = name.startsWith("/") ? [name] : path.split(":").map((dir) => join(dir, name));
  return candidates.find((candidate) => succeeds(() => accessSync(candidate, constants.X_OK)));
}

const O_CLOEXEC = 0o2000000;
let inherited: { fds: number[]; devNull: number } | undefined;

/** Descriptors that Harbor was started with and would pass on. One that names a folder is a way out of any sandbox. */
function inheritedDescriptors() {
  const survivesExec = (fd: number) => {
    let flags = O_CLOEXEC;
    succeeds(() => {
      flags = Number.parseInt(readFileSync(`/proc/self/fdinfo/${fd}`, "utf8").split("flags:")[1] ?? "", 8);
    });
    return (flags & O_CLOEXEC) === 0;
  };
  inherited ??= {
    fds: readdirSync("/proc/self/fd").map(Number).filter(survivesExec),
    devNull: openSync("/dev/null", "r"),
  };
  return inherited;
}

type Stdio = readonly (number | "pipe" | "ignore" | "inherit")[];
export type LaunchOptions = Omit<SpawnOptions, "stdio"> & { stdio: Stdio };

/** Starts a program with none of Harbor's variables or descriptors, out of reach of the terminal's Ctrl-C. */
export function launch([program = "", ...args]: Argv, options: LaunchOptions): ChildProcess {
  const { fds, devNull } = inheritedDescriptors();
  const stdio = Array.from(
    { length: Math.max(options.stdio.length, ...fds.map((fd) => fd + 1)) },
    (_, fd) => options.stdio[fd] ?? (fds.includes(fd) ? devNull : "ignore"),
  );
  const child = spawn(program, args, { cwd: "/", detached: true, env: { PATH: SYSTEM_PATH }, ...options, stdio });
  // A write to a program that has ended fails; its status says why.
  for (const stream of child.stdio ?? []) stream?.on("error", () => {});
  return child;
}

export function statusOf(child: ChildProcess, event: "exit" | "close" = "exit"): Promise<number> {
  return new Promise((resolve, reject) => {
    child.once("error", reject);
    child.once(event, (code: number | null, signal: NodeJS.Signals) => resolve(code ?? 128 + os.signals[signal]));
  });
}

/** Rejects with what the program printed on stderr, unless it exits with 0. */
export async function success(child: ChildProcess): Promise<void> {
  const stderr = lastBytes(2000);
  child.stderr?.on("data", stderr.add);
  const status = await statusOf(child, "close");
  if (status !== 0) throw new Error(`${stderr.bytes()}`.trim() || `${child.spawnfile} exited with ${status}.`);
}

export const run = (argv: Argv, options: Partial<LaunchOptions> = {}) =>
  success(launch(argv, { stdio: ["ignore", "ignore", "pipe"], ...options }));
