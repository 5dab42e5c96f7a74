import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { defineCommand, flag, HarborError, plural, printable, registryFileFlags } from "@harbor/plugin-sdk";
import { loadTask } from "@harbor/plugin-sdk/files";
import { Hub, hubFlag, hubUrl, listTree, parseReference } from "@harbor/plugin-sdk/hub";

const overwrite = flag.toggle("--overwrite", "Replace a folder that is already there.");

function copyTree(from: string, to: string): void {
  mkdirSync(to, { recursive: true });
  for (const entry of listTree(from)) {
    const path = join(to, entry.path);
    if (entry.type === "directory") mkdirSync(path);
    else if (entry.type === "symlink") symlinkSync(entry.target, path);
    else {
      copyFileSync(entry.hostPath, path);
      chmodSync(path, statSync(entry.hostPath).mode);
    }
  }
}

/** Fills a folder beside its place, so that a failure leaves what was there. */
function writeFolder(dir: string, replace: boolean | undefined, fill: (staging: string) => void): void {
  if (existsSync(dir) && !replace)
    throw new HarborError("FOLDER_EXISTS", `${dir} already exists.`, { hint: "Give --overwrite, or another -o." });
  mkdirSync(dirname(dir), { recursive: true });
  const staging = mkdtempSync(join(dirname(dir), ".harbor-download-"));
  try {
    mkdirSync(join(staging, "new"));
    fill(join(staging, "new"));
    rmSync(dir, { recursive: true, force: true });
    renameSync(join(staging, "new"), dir);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}

export const download = defineCommand({
  args: { "<name>": "org/name[@ref] in the hub, or name[@version] in a registry.json." },
  flags: {
    outputDir: flag.text("-o, --output-dir <folder>", "Where its folder goes. Default: here."),
    overwrite,
    cache: flag.toggle("--cache", "Only fill the cache, to run offline later; or copy it (the default).", ["--export"]),
    registry: hubFlag,
    ...registryFileFlags,
  },
  async run({ harbor: given, args: [reference = ""], flags, signal, report }) {
    const hub = new Hub(given, { registry: flags.registry, signal });
    const found = reference.split("@")[0]?.includes("/")
      ? await hub.fetch(parseReference(reference), ["task", "dataset"])
      : undefined;
    // The variable's token belongs to the variable's hub.
    const elsewhere = flags.registry && {
      HARBOR_REGISTRY: hubUrl(flags.registry, "--registry"),
      HARBOR_REGISTRY_TOKEN: hub.account().token,
    };
    const harbor = elsewhere ? given.with({ env: { ...given.env, ...elsewhere } }) : given;
    const entry = found
      ? { name: found.name, ref: found.digest }
      : { name: reference, registry_url: flags.registryUrl, registry_path: flags.registryPath };
    const members = await harbor.findTasks({ tasks: [], datasets: [entry] });
    const name = found?.name ?? members[0]?.taskEntry.source ?? reference;
    const tasks = members.map(({ task }) => task);
    const about = { name, version: found?.version, digest: found?.digest, tasks: tasks.map((task) => task.name) };
    if (flags.cache) return report(about, printable(`${name} is in the cache, with ${plural(tasks.length, "task")}.`));

    const dir = resolve(harbor.cwd, flags.outputDir ?? ".", basename(name).replace(/^\.*$/, "dataset"));
    writeFolder(dir, flags.overwrite, (staging) => {
      if (found) copyTree(found.dir, staging);
      if (found?.kind === "task") return;
      for (const task of tasks) {
        let copy = join(staging, basename(task.dir));
        for (let n = 2; existsSync(copy); n++) copy = join(staging, `${basename(task.dir)}-${n}`);
        copyTree(task.dir, copy);
        if (loadTask(copy).digest !== task.digest)
          throw new HarborError("TASK_INVALID", `${task.name} has links to other parts of its repository.`, {
            hint: "Run it by name, or clone the repository.",
          });
      }
    });
    report({ ...about, dir }, printable(`Wrote ${dir}, with ${plural(tasks.length, "task")}.`));
  },
});

export const jobDownload = defineCommand({
  args: { "<name>": "org/name[@ref], as `harbor upload` printed it." },
  flags: {
    outputDir: flag.text("-o, --output-dir <folder>", "Where its folder goes. Default: jobs."),
    overwrite,
    includeRetries: flag.hidden(flag.toggle("--include-retries", "Has no effect, since every attempt is included.")),
    registry: hubFlag,
  },
  async run({ harbor, args: [reference = ""], flags, signal, report }) {
    const hub = new Hub(harbor, { registry: flags.registry, signal });
    const { name, version, digest, dir: cached } = await hub.fetch(parseReference(reference), ["job"]);
    const dir = resolve(harbor.cwd, flags.outputDir ?? "jobs", basename(name));
    writeFolder(dir, flags.overwrite, (staging) => copyTree(cached, staging));
    report({ name, version, digest, dir }, `Wrote ${dir}.`);
  },
});
