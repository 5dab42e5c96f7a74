import { resolve } from "node:path";
import { defineCommand, EXIT_CODES, flag, formatTable, HarborError, plural, printable } from "@harbor/plugin-sdk";
import { generateFlags, NAME_ARGUMENT } from "../generate.ts";
import { type Comparison, compareRuns } from "./compare.ts";
import { experimentMetric, percent, saveExperiment } from "./experiment.ts";
import { readHarborRun, readOriginalRun } from "./runs.ts";

const MAX_IDS_SHOWN = 10;

function describe(comparison: Comparison): string {
  const { n_agreeing, n_compared, agreement, disagreements, ranges_overlap } = comparison;
  const figure = (share: number | null) => (share === null ? "-" : (100 * share).toFixed(2));
  const sides = (["original", "harbor"] as const).map((side) => {
    const { mean, stderr_over_tasks, stderr_over_runs, runs } = comparison[side];
    return [side, figure(mean), figure(stderr_over_tasks), figure(stderr_over_runs), runs.map(figure).join(", ")];
  });
  const leftOut = (ids: string[], side: string) =>
    ids.length > 0 &&
    printable(
      `Left out, with no score in some run of ${side}: ${plural(ids.length, "task")} (${ids.slice(0, MAX_IDS_SHOWN).join(", ")}${ids.length > MAX_IDS_SHOWN ? "…" : ""}).`,
    );
  const rows = disagreements.map(({ task, original, harbor }) => [
    task,
    Number(original.toFixed(4)),
    Number(harbor.toFixed(4)),
  ]);
  return [
    formatTable(["Side", "Mean %", "± over tasks", "± over runs", "Runs"], sides),
    `The sides agree on ${n_agreeing} of ${plural(n_compared, "task")} (${percent(agreement)}%).`,
    rows.length > 0 && formatTable(["Disagreement", "Original", "Harbor"], rows),
    leftOut(comparison.missing_in_original, "the original"),
    leftOut(comparison.missing_in_harbor, "Harbor"),
    ranges_overlap === null
      ? "Parity takes at least two runs a side."
      : `Parity ${ranges_overlap ? "holds: the ranges of the runs' scores overlap" : "fails: the ranges of the runs' scores do not overlap"}.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

export const parity = defineCommand({
  args: NAME_ARGUMENT,
  flags: {
    original: flag.list("--original <file>", "One run of the original harness: an id and a score in each record."),
    job: flag.list("--job <folder>", "One run of Harbor's."),
    idField: flag.text("--id-field <name>", "The original's id. Default: task_id, instance_id, question_id or id."),
    scoreField: flag.text(
      "--score-field <name>",
      "Its score. Default: score, reward, passed, resolved, is_correct or correct.",
    ),
    dimension: flag.text("--dimension <name>", "Which of Harbor's rewards. Default: reward."),
    split: generateFlags.split,
    options: generateFlags.options,
    originalRepo: flag.text("--original-repo <url>", "Where the original's runs can be repeated, for the record."),
    output: flag.text("-o, --output <file>", "Default: parity_experiment.json."),
    overwrite: flag.toggle("--overwrite", "Replace that file's entry for this agent and model."),
  },
  async run({ harbor, args: [name = ""], flags, report }) {
    const jobs = flags.job?.map((dir) => readHarborRun(harbor, dir, flags.dimension)) ?? [];
    const [first] = jobs;
    if (!flags.original || !first)
      throw new HarborError("USAGE", "Parity needs both sides.", {
        hint: "Give --original FILE and --job FOLDER, once for each run.",
      });
    const paths = [...flags.original, ...(flags.job ?? [])].map((path) => resolve(harbor.cwd, path));
    if (new Set(paths).size < paths.length)
      throw new HarborError("USAGE", "A run was given twice.", {
        hint: "Each --original and --job is a run of its own.",
      });
    if (jobs.some(({ agent, model }) => agent !== first.agent || model !== first.model))
      throw new HarborError("JOB_INVALID", "The jobs differ in their agent, its version or its model.", {
        hint: "Compare one at a time.",
      });
    await using adapter = await harbor.openAdapter(name, flags.options);
    const originals = await Promise.all(
      flags.original.map((path) => readOriginalRun(resolve(harbor.cwd, path), flags)),
    );
    const comparison = await compareRuns(
      originals,
      jobs.map(({ run }) => run),
    );

    const { title = name, splits = [] } = adapter.benchmark ?? {};
    const split = splits.find((each) => each.name === (flags.split ?? each.name));
    const output = resolve(harbor.cwd, flags.output ?? "parity_experiment.json");
    const entry = {
      adapter_name: name,
      agent: first.agent,
      model: first.model,
      date: first.date,
      adapted_benchmark_size: split?.size ?? first.run.size,
      parity_benchmark_size: comparison.n_compared,
      number_of_runs: Math.min(originals.length, jobs.length),
      ...(flags.originalRepo && { original_parity_repo: flags.originalRepo }),
      metrics: [experimentMetric(title, flags.dimension ?? "reward", comparison)],
    };
    saveExperiment(output, entry, flags.overwrite);
    report({ adapter: name, ...comparison, output }, `${describe(comparison)}\nWrote ${output}.`);
    return (comparison.ranges_overlap ?? comparison.disagreements.length === 0) ? EXIT_CODES.done : EXIT_CODES.badInput;
  },
});
