import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { execa } from "execa";
import type { OutputSink } from "../../../index.ts";
import type { Variables } from "../../images/index.ts";

const SYSTEM_PLUGIN_DIRS = ["/usr/local/lib", "/usr/local/libexec", "/usr/lib", "/usr/libexec"].map(
  (dir) => `${dir}/docker/cli-plugins`,
);

export interface Run {
  /** Read as the first Compose file. It comes on stdin, since it may hold secrets. */
  model: object;
  project: string;
  projectDir: string;
  /** All that the process gets. */
  env: Variables;
  files?: readonly string[];
  envFile?: string;
  output?: OutputSink;
  signal?: AbortSignal;
}

export type ComposeProgram = ReturnType<typeof programAt>;

/** Finds Compose on the path, or where the Docker CLI keeps its plugins. It runs as well without that CLI. */
export async function findCompose(env: Variables): Promise<ComposeProgram | undefined> {
  const configDir = env.DOCKER_CONFIG || join(env.HOME ?? "/", ".docker");
  const dirs = [...(env.PATH ?? "").split(delimiter), join(configDir, "cli-plugins"), ...SYSTEM_PLUGIN_DIRS];
  for (const path of dirs.filter(Boolean).map((dir) => join(dir, "docker-compose"))) {
    if (!existsSync(path)) continue;
    const { failed, stdout } = await execa(path, ["version", "--short"], { reject: false, env, extendEnv: false });
    if (!failed && !stdout.startsWith("1.")) return programAt(path);
  }
  return undefined;
}

const programAt = (path: string) =>
  async function compose(args: readonly string[], run: Run) {
    const { project, projectDir, files = [], envFile = "/dev/null", env, output, signal } = run;
    const flags = ["--ansi", "never", "-p", project, "--project-directory", projectDir, "--env-file", envFile];
    const input = JSON.stringify(run.model, (_, value) =>
      typeof value === "string" ? value.split("$").join("$$") : value,
    );
    const child = execa(path, [...flags, ...["-", ...files].flatMap((file) => ["-f", file]), ...args], {
      input,
      env,
      extendEnv: false,
      reject: false,
      cancelSignal: signal,
      // In a group of its own, so that Ctrl-C reaches it only through the signal.
      detached: true,
      // A build may print without end.
      buffer: !output,
    });
    if (output) for (const stream of [child.stdout, child.stderr]) stream.on("data", output);
    const { failed, stdout, stderr } = await child;
    signal?.throwIfAborted();
    return { failed, stdout: String(stdout ?? ""), stderr: String(stderr ?? "") };
  };
