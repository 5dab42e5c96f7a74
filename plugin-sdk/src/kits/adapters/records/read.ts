import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { HarborError } from "../../../errors.ts";
import { byCodePoint } from "../../files/task-contents.ts";
import { readJson } from "./json.ts";
import { badData, type RawRecord, type ReadOptions } from "./record.ts";

const FORMATS = [
  { name: "json", pattern: /\.(json|jsonl|ndjson)(\.gz)?$/i, load: async () => readJson },
  { name: "csv", pattern: /\.(csv|tsv|txt)(\.gz)?$/i, load: async () => (await import("./csv.ts")).readCsv },
  { name: "parquet", pattern: /\.parquet$/i, load: async () => (await import("./parquet.ts")).readParquet },
] as const;

export function statSource(path: string) {
  try {
    return statSync(path);
  } catch (cause) {
    throw new HarborError("DATA_NOT_FOUND", `${path} does not exist.`, { hint: "Check the path of the data.", cause });
  }
}

/** The paths of a folder's children, in the same order on every machine. Hidden ones are left out. */
export function listFolder(dir: string): string[] {
  if (!statSource(dir).isDirectory()) throw badData(`${dir} is not a folder.`, "Name the benchmark's folder.");
  const names = readdirSync(dir).filter((name) => !name.startsWith("."));
  return names.sort(byCodePoint).map((name) => join(dir, name));
}

/** Every file under a folder, hidden ones too, by relative path and ready to be copied into a task. Links are left out. */
export function filesUnder(dir: string, prefix = ""): Record<string, { copyOf: string }> {
  const entries = readdirSync(dir, { withFileTypes: true }).sort((a, b) => byCodePoint(a.name, b.name));
  return Object.fromEntries(
    entries.flatMap((entry) => {
      const [copyOf, path] = [join(dir, entry.name), prefix + entry.name];
      if (entry.isDirectory()) return Object.entries(filesUnder(copyOf, `${path}/`));
      return entry.isFile() ? [[path, { copyOf }]] : [];
    }),
  );
}

/** Streams the records of a file, or of each data file in a folder in turn. */
export async function* readRecords(path: string, options: ReadOptions = {}): AsyncGenerator<RawRecord> {
  const formats = FORMATS.filter(({ name }) => name === (options.format ?? name));
  const formatOf = (file: string) => formats.find(({ pattern }) => pattern.test(file));
  // A spreadsheet saves tabs as .txt, but in a folder that is more likely a licence.
  const isData = (file: string) => formatOf(file) && !/\.txt$/i.test(file);
  for (const file of statSource(path).isDirectory() ? listFolder(path).filter(isData) : [path]) {
    const format = options.format ? formats[0] : formatOf(file);
    if (!format)
      throw badData(
        `The name of ${file} does not say what format it is in.`,
        "Data files end in .jsonl, .json, .csv or .tsv, each with or without .gz, or in .parquet. Save a workbook as CSV.",
      );
    yield* (await format.load())(file, options);
  }
}
