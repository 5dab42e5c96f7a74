import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { defineCommand, flag, formatTable, HarborError, plural, type Task } from "@harbor/plugin-sdk";
import { isTaskDir, loadTask } from "@harbor/plugin-sdk/files";
import {
  checkPublication,
  eachAtOnce,
  Hub,
  MANIFEST,
  nearbyTaskDirs,
  openManifest,
  type Publication,
  publishPackage,
  saveLists,
  scratchFolder,
  sharingFlags,
  syncedLists,
  syncedMembers,
  taskDirsIn,
  visibilityNote,
} from "@harbor/plugin-sdk/hub";
import { refuseSmallBumps } from "@harbor/plugin-sdk/versions";
import { datasetRelease, taskRelease } from "./releases.ts";

function tasksIn(path: string): Task[] {
  const dirs = isTaskDir(path) ? [path] : taskDirsIn(path);
  if (dirs.length > 0) return dirs.map(loadTask);
  throw new HarborError("NO_TASKS", `${path} ${existsSync(path) ? "holds nothing to publish" : "does not exist"}.`, {
    hint: "Give a task, a folder of tasks, or a folder with a dataset.toml.",
  });
}

function withoutRepeats(tasks: readonly Task[]): Task[] {
  const byName = new Map<string, Task>();
  for (const task of tasks) {
    const other = byName.get(task.name.toLowerCase()) ?? task;
    if (other.digest !== task.digest)
      throw new HarborError("TASK_INVALID", `${other.dir} and ${task.dir} are both named ${task.name}.`, {
        hint: "Give each task a name of its own.",
      });
    byName.set(task.name.toLowerCase(), task);
  }
  return [...byName.values()];
}

export const publish = defineCommand({
  args: { "[paths...]": "Tasks, folders of tasks, or datasets. Default: this folder." },
  flags: {
    tags: flag.list("-t, --tag <tag>", "A tag besides latest."),
    concurrency: flag.number("-c, --concurrency <count>", "Packages to send at once. Default: 4."),
    snapshot: flag.toggle("--snapshot", "Take a shared verifier's change as minor: results have snapshots."),
    dryRun: flag.toggle("--dry-run", "Check everything, and send nothing."),
    ...sharingFlags,
  },
  async run({ harbor, args, flags, signal, report }) {
    const { concurrency = 4, tags, dryRun } = flags;
    if (!Number.isInteger(concurrency) || concurrency < 1)
      throw new HarborError("USAGE", "--concurrency takes a whole number, from 1.");
    const hub = new Hub(harbor, { registry: flags.registry, signal });
    const { url } = hub.account();
    const paths = [...new Set((args.length > 0 ? args : ["."]).map((path) => resolve(harbor.cwd, path)))];
    const isDataset = (path: string) => path.endsWith(".toml") || existsSync(join(path, MANIFEST));

    using scratch = scratchFolder();
    const tasks = paths.filter((path) => !isDataset(path)).flatMap(tasksIn);
    const datasets: Publication[] = [];
    const syncs: (() => void)[] = [];
    for (const manifest of paths.filter(isDataset).map(openManifest)) {
      const members = await syncedMembers(manifest, hub);
      const own = members.flatMap(({ task }) => task ?? []);
      const listed = new Set(own.map(({ dir }) => dir));
      for (const dir of nearbyTaskDirs(dirname(manifest.path)).filter((dir) => !listed.has(dir)))
        harbor.log.warn(`${dir} is not in ${manifest.dataset.name}. \`harbor add\` puts it in.`);
      tasks.push(...own);
      datasets.push(await datasetRelease(hub, manifest, members, join(scratch.dir, `${datasets.length}.toml`), flags));
      syncs.push(() => saveLists(manifest, syncedLists(manifest, members)));
    }
    const releases = await eachAtOnce(withoutRepeats(tasks), (task) => taskRelease(hub, task, flags));
    refuseSmallBumps(releases.flatMap(({ change }) => change ?? []));

    // Nothing is sent until every version has been checked, and a dataset only after its tasks.
    const stages = [releases.map(({ publication }) => publication), datasets].map((stage) =>
      stage.map((publication) => ({ ...publication, tags, public: flags.public })),
    );
    let sent = await eachAtOnce(stages.flat(), (publication) => checkPublication(hub, publication));
    if (!dryRun) {
      sent = [];
      for (const stage of stages)
        sent.push(...(await eachAtOnce(stage, (one) => publishPackage(hub, one), concurrency)));
      for (const sync of syncs) sync();
    }

    const packages = sent.map(({ kind, name, version, revision, digest, fresh }) => ({
      kind,
      name,
      version,
      revision,
      digest,
      fresh,
    }));
    const fresh = packages.filter((one) => one.fresh);
    const known = packages.length - fresh.length;
    const rows = fresh.map(({ kind, name, version, digest }) => [kind, name, version, digest]);
    const last = dryRun ? undefined : packages.at(-1);
    const lines = [
      rows.length > 0 && formatTable(["Kind", "Name", "Version", "Digest"], rows),
      `${dryRun ? "Would publish" : "Published"} ${plural(fresh.length, "package")} to ${url}${known > 0 ? `, which had ${known} already` : ""}.`,
    ];
    const note = last ? await visibilityNote(hub, last.name, flags.public) : "";
    report({ registry: url, packages }, lines.filter(Boolean).join("\n") + note);
  },
});
