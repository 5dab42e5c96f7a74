import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import {
  defineCommand,
  flag,
  HarborError,
  isTable,
  messageOf,
  PACKAGE_NAME,
  quote,
  readText,
  VERIFIER_MODES,
} from "@harbor/plugin-sdk";
import { loadTask } from "@harbor/plugin-sdk/files";
import {
  entryFor,
  initDataset,
  MANIFEST,
  openManifest,
  parseAuthor,
  saveLists,
  withTasksAdded,
} from "@harbor/plugin-sdk/hub";
import { parse } from "smol-toml";
import { taskFiles } from "./template.ts";

function metadataIn(path: string): Record<string, unknown> {
  const text = readText(path);
  try {
    const template = parse(text);
    return isTable(template.metadata) ? template.metadata : template;
  } catch (cause) {
    throw new HarborError("SYNTAX", `${path} is not valid TOML: ${messageOf(cause)}`, { cause });
  }
}

/** Returns the dataset.toml beside a new task, if there is one that should list it. */
function addToDataset(dir: string): string | undefined {
  const root = dirname(dir);
  if (!existsSync(join(root, MANIFEST))) return undefined;
  const manifest = openManifest(root);
  saveLists(manifest, { tasks: withTasksAdded(manifest, [entryFor(root, loadTask(dir))]) });
  return manifest.path;
}

export const init = defineCommand({
  args: { "<name>": "The task's folder name, or org/name for one that will be published." },
  flags: {
    outputDir: flag.text("-o, --output-dir, -p, --tasks-dir <folder>", "Where the task's folder goes. Default: here."),
    description: flag.text("--description <text>", "One line on what the task is."),
    author: flag.list("--author <name>", 'Such as "Name <email>".'),
    metadataTemplate: flag.text("--metadata-template <file>", "A TOML file of metadata to start from."),
    standardMetadata: flag.toggle(
      "--include-standard-metadata",
      "Add the usual fields: difficulty, category and tags.",
    ),
    noSolution: flag.toggle("--no-solution", "Write no reference solution."),
    noPackage: flag.toggle("--no-package", "Write no [task] table."),
    canary: flag.toggle("--include-canary-strings", "Mark the files for crawlers to skip."),
    // The template needs no pytest, and a task is what is written by default.
    noPytest: flag.hidden(flag.toggle("--no-pytest", "")),
    task: flag.hidden(flag.toggle("--task", "")),
    dataset: flag.toggle("--dataset", "Write a dataset.toml instead, as `harbor dataset init` does."),
    withMetric: flag.hidden(flag.toggle("--with-metric", "")),
    steps: flag.number("--steps <count>", "Write a task of several steps."),
    verifierMode: flag.choice("--verifier-mode <mode>", "Where the tests run. Default: separate.", VERIFIER_MODES),
  },
  async run({ harbor, args: [name = ""], flags, report }) {
    if (flags.dataset) {
      const { text, ...dataset } = initDataset(resolve(harbor.cwd, flags.outputDir ?? "."), { ...flags, name });
      return report(dataset, text);
    }
    const { steps = 0, verifierMode = "separate" } = flags;
    if (!Number.isInteger(steps) || steps < 0 || steps > 100)
      throw new HarborError("USAGE", "--steps takes a whole number, up to 100.");
    if (!PACKAGE_NAME.test(name.includes("/") ? name : `org/${name}`)) {
      throw new HarborError("TASK_INVALID", `"${name}" cannot be a task's name.`, {
        hint: 'Use NAME or ORG/NAME, of letters, digits, ".", "_" and "-". Choose its place with -o.',
      });
    }
    const shown = join(flags.outputDir ?? ".", basename(name));
    const dir = resolve(harbor.cwd, shown);
    if (existsSync(dir) && readdirSync(dir).length > 0)
      throw new HarborError("TASK_EXISTS", `${dir} is not empty.`, { hint: "Choose another name." });

    const files = taskFiles({
      packageName: name.includes("/") && !flags.noPackage ? name : undefined,
      description: flags.description ?? "",
      authors: flags.author?.map(parseAuthor) ?? [],
      metadata: {
        ...(flags.standardMetadata && { difficulty: "", category: "", tags: [] }),
        ...(flags.metadataTemplate && metadataIn(resolve(harbor.cwd, flags.metadataTemplate))),
      },
      steps,
      verifierMode,
      solution: !flags.noSolution,
      canary: flags.canary === true,
    });
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(dir, path)), { recursive: true });
      writeFileSync(join(dir, path), content, { mode: path.endsWith(".sh") ? 0o755 : 0o644 });
    }
    const dataset = name.includes("/") && !flags.noPackage ? addToDataset(dir) : undefined;
    const next = `harbor run -p ${quote(shown)}${flags.noSolution ? " -a nop" : ""}`;
    report(
      { dir, files: Object.keys(files), dataset },
      `Wrote ${shown}:\n  ${Object.keys(files).join("\n  ")}\n\n${dataset ? `Added it to ${dataset}.\n` : ""}To run it:\n  ${next}`,
    );
  },
});
