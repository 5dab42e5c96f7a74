import { appendFileSync, existsSync, readdirSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { defineCommand, flag, HarborError, PACKAGE_NAME, plural, readText } from "@harbor/plugin-sdk";

export const update = defineCommand({
  args: { "<path>": "A task, or with --scan a folder of tasks." },
  flags: {
    org: flag.text("--org <name>", "The first half of each task's name."),
    scan: flag.toggle("--scan", "Update every task directly in the folder."),
  },
  async run({ harbor, args: [path = "."], flags, report }) {
    if (!flags.org) throw new HarborError("USAGE", "No organisation was named.", { hint: "Give one with --org." });
    const root = resolve(harbor.cwd, path);
    if (!statSync(root, { throwIfNoEntry: false })?.isDirectory())
      throw new HarborError("TASK_INVALID", `${root} is not a folder.`, { hint: "Check the path." });
    const dirs = flags.scan
      ? readdirSync(root)
          .sort()
          .map((name) => join(root, name))
          .filter((dir) => existsSync(join(dir, "task.toml")))
      : [root];

    // All are checked before any is changed.
    const updates: { file: string; name: string }[] = [];
    for (const dir of dirs) {
      if ((await harbor.loadTask(dir)).definition.task) continue;
      const name = `${flags.org}/${basename(dir)}`;
      if (!PACKAGE_NAME.test(name)) {
        throw new HarborError("TASK_INVALID", `"${name}" cannot be a task's name.`, {
          hint: 'Use only letters, digits, ".", "_" and "-" in the folder\'s name and --org.',
        });
      }
      updates.push({ file: join(dir, "task.toml"), name });
    }
    // Appending keeps the author's comments and layout.
    for (const { file, name } of updates)
      appendFileSync(
        file,
        `\n[task]\nname = "${name}"\n`.replaceAll("\n", readText(file).includes("\r\n") ? "\r\n" : "\n"),
      );
    const names = updates.map(({ name }) => name);
    report(
      { updated: names },
      `Named ${plural(names.length, "task")}; ${dirs.length - names.length} had a name already.`,
    );
  },
});
