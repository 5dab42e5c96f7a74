import { basename, resolve } from "node:path";
import { HarborError } from "@harbor/plugin-sdk";
import { matchesAny } from "@harbor/plugin-sdk/files";
import { positiveCount, taskFolders } from "@harbor/plugin-sdk/review";
import type { Context } from "./flags.ts";

/** The files under `root` that differ from where this branch left `ref`, committed or not. */
async function changedFiles({ harbor }: Context, root: string, ref: string): Promise<string[]> {
  const { execa } = await import("execa");
  const git = async (...args: string[]) => {
    const ran = await execa("git", args, { cwd: root, env: harbor.env, extendEnv: false, reject: false });
    if (!ran.failed) return ran.stdout;
    throw new HarborError("GIT_FAILED", `${root} cannot be compared with ${ref}: ${ran.stderr || ran.shortMessage}`, {
      hint: "It must be in a git repository with that ref and the history since. In CI, check out with fetch-depth: 0.",
    });
  };
  const base = await git("merge-base", "--end-of-options", ref, "HEAD");
  const edited = await git("diff", "--name-only", "--no-renames", "--relative", "-z", base, "--");
  const added = await git("ls-files", "--others", "--exclude-standard", "-z");
  return `${edited}${added}`.split("\0").flatMap((path) => (path ? [resolve(root, path)] : []));
}

export async function selectTasks(context: Context): Promise<string[]> {
  const { harbor, args, flags } = context;
  const { include = ["*"], exclude = [], changedSince } = flags;
  const matches = (globs: string[], dir: string) => globs.includes(basename(dir)) || matchesAny(globs)(basename(dir));
  const named = new Set<string>();
  const selected = new Set<string>();
  for (const path of args.length > 0 ? args : ["."]) {
    const dirs = taskFolders(harbor, path).filter((dir) => matches(include, dir) && !matches(exclude, dir));
    const root = resolve(harbor.cwd, path);
    const changed = changedSince === undefined ? undefined : await changedFiles(context, root, changedSince);
    for (const dir of dirs) {
      named.add(dir);
      if (changed?.some((file) => `${file}/`.startsWith(`${dir}/`)) ?? true) selected.add(dir);
    }
  }
  // That nothing has changed is good news, but a mistyped filter must not pass.
  if (named.size === 0)
    throw new HarborError("NO_TASKS", "-i and -x leave no task.", { hint: "They match the names of tasks' folders." });
  return [...selected].slice(0, positiveCount("-l", flags.nTasks));
}
