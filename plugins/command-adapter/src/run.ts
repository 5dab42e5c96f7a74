import { existsSync, lstatSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { defineCommand, flag, type GeneratedTask, HarborError, plural, quote, readText } from "@harbor/plugin-sdk";
import { datasetName, draftFolder, slug, writeTask } from "@harbor/plugin-sdk/adapters";
import { digestOfWritten, isTaskDir, readContents } from "@harbor/plugin-sdk/files";
import { MANIFEST, taskDirsIn } from "@harbor/plugin-sdk/hub";
import { parse, stringify } from "smol-toml";
import { chosenTasks, generateFlags, NAME_ARGUMENT } from "./generate.ts";

function packageName(dir: string, { files }: GeneratedTask): string | undefined {
  const text = typeof files["task.toml"] === "string" ? files["task.toml"] : readText(join(dir, "task.toml"));
  const { task } = parse(text) as { task?: { name?: string } };
  return task?.name;
}

export const run = defineCommand({
  args: NAME_ARGUMENT,
  flags: {
    outputDir: flag.text("-o, --output-dir <folder>", "Where the tasks go. Default: datasets/NAME."),
    ...generateFlags,
    overwrite: flag.toggle("--overwrite", "Replace tasks and a dataset.toml that are there and differ."),
  },
  async run(context) {
    const { harbor, flags, report } = context;
    const [reference = ""] = context.args;
    await using adapter = await harbor.openAdapter(reference, flags.options);
    const name = datasetName(adapter, reference, flags.split);
    const shownDir = flags.outputDir ?? join("datasets", name);
    const outputDir = resolve(harbor.cwd, shownDir);

    // Nothing moves into place until every record has been read, so a failure leaves no part of a benchmark to be scored.
    using draft = draftFolder(outputDir);
    const entries: { name: string; state: "new" | "same" | "differs" }[] = [];
    const note = (name: string, isSame: (path: string) => boolean) => {
      const path = join(outputDir, name);
      const state = !lstatSync(path, { throwIfNoEntry: false }) ? "new" : isSame(path) ? "same" : "differs";
      if (state === "differs" && !flags.overwrite)
        throw new HarborError("FOLDER_EXISTS", `${path} exists, and differs from what the adapter makes.`, {
          hint: "Nothing was changed. Replace it with --overwrite, or give another --output-dir.",
        });
      entries.push({ name, state });
    };
    const tasks = [];
    for await (const task of chosenTasks(adapter, context)) {
      const dir = writeTask(draft.dir, task);
      const digest = digestOfWritten(dir, task.files);
      note(task.id, (path) => isTaskDir(path) && readContents(path).checksum === readContents(dir).checksum);
      const listedAs = packageName(dir, task);
      tasks.push(listedAs ? { name: listedAs, digest } : { path: task.id, digest });
    }
    if (tasks.length === 0) throw new HarborError("NO_TASKS", `${name} made no tasks.`, { hint: "Check its source." });
    const { org = name, description, authors } = adapter.benchmark ?? {};
    const dataset = {
      name: `${slug(org)}/${name}`,
      description,
      authors: authors?.map((author) => ({ name: author })),
    };
    const manifest = stringify({ dataset, tasks });
    writeFileSync(join(draft.dir, MANIFEST), manifest);
    note(MANIFEST, (path) => lstatSync(path).isFile() && readFileSync(path, "utf8") === manifest);

    for (const { name, state } of entries) {
      if (state === "differs") renameSync(join(outputDir, name), join(draft.dir, `.old-${name}`));
      if (state !== "same") renameSync(join(draft.dir, name), join(outputDir, name));
    }
    const others = taskDirsIn(outputDir).length - tasks.length;
    if (others > 0)
      harbor.log.warn(`${shownDir} also holds ${plural(others, "other task")}, which ${MANIFEST} does not list.`);

    const count = (wanted: string) => entries.filter(({ name, state }) => name !== MANIFEST && state === wanted).length;
    const [replaced, unchanged] = [count("differs"), count("same")];
    const earlier = replaced + unchanged > 0 ? ` (${replaced} replaced, ${unchanged} unchanged)` : "";
    const hasOracle = existsSync(join(outputDir, entries[0]?.name ?? "", "solution"));
    const next = `harbor run -p ${quote(others > 0 ? join(shownDir, MANIFEST) : shownDir)} -a ${hasOracle ? "oracle" : "AGENT"}`;
    report(
      { dataset: dataset.name, dir: outputDir, n_tasks: tasks.length, n_replaced: replaced, n_unchanged: unchanged },
      `Wrote ${plural(tasks.length, "task")} of ${dataset.name} in ${shownDir}${earlier}. Next:\n  ${next}`,
    );
  },
});
