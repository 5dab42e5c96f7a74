// Upstream's parity_experiment.json: an array with one entry for each agent and model.
import { existsSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { HarborError, parseInput, readText, z } from "@harbor/plugin-sdk";
import { syntaxError, writeJson } from "@harbor/plugin-sdk/files";
import type { Comparison } from "./compare.ts";

const entriesSchema = z.array(z.looseObject({ adapter_name: z.string(), agent: z.string(), model: z.string() }));
type Entry = z.output<typeof entriesSchema>[number];

export const percent = (share: number) => Number((100 * share).toFixed(4));

/** One run has no standard error, and none is made up for it. */
const meanAndError = ({ mean, stderr_over_runs }: Comparison["harbor"]) =>
  `${percent(mean)} ± ${stderr_over_runs === null ? "N/A" : percent(stderr_over_runs)}`;

export const experimentMetric = (benchmark_name: string, dimension: string, { original, harbor }: Comparison) => ({
  benchmark_name,
  metric: `mean ${dimension} (%)`,
  original: meanAndError(original),
  harbor: meanAndError(harbor),
  original_runs: original.runs.map(percent),
  harbor_runs: harbor.runs.map(percent),
});

function readEntries(path: string): Entry[] {
  if (!existsSync(path)) return [];
  const text = readText(path);
  try {
    const entries = JSON.parse(text);
    parseInput(entriesSchema, entries, {
      code: "DATA_INVALID",
      where: path,
      hint: "Correct it, or give another --output.",
    });
    // As they were written, with their keys in order.
    return entries;
  } catch (error) {
    throw syntaxError(path, error, text);
  }
}

/** Other entries stay. A replaced one keeps what only its author could fill in, such as the links. */
export function saveExperiment(path: string, entry: Entry, overwrite: boolean | undefined) {
  const entries = readEntries(path);
  const at = entries.findIndex((other) =>
    (["adapter_name", "agent", "model"] as const).every((key) => other[key] === entry[key]),
  );
  const blanks = { original_parity_repo: "", adapter_pr: [], dataset_pr: [], parity_pr: [] };
  const updated = { ...entry, ...blanks, ...entries[at], ...entry };
  const changes =
    at >= 0 && Object.keys(entry).some((key) => JSON.stringify(entry[key]) !== JSON.stringify(entries[at]?.[key]));
  if (changes && !overwrite)
    throw new HarborError("FILE_EXISTS", `${path} has another result of ${entry.agent} with ${entry.model}.`, {
      hint: "Replace it with --overwrite, or give another --output.",
    });
  mkdirSync(dirname(path), { recursive: true });
  writeJson(path, at < 0 ? [...entries, updated] : entries.with(at, updated), 2);
}
