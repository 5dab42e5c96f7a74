import { extname, resolve } from "node:path";
import { csvCell, defineCommand, flag, HarborError, plural } from "@harbor/plugin-sdk";
import { type Cell, type Column, columnsOf } from "./columns.ts";
import { readDimensions } from "./dimensions.ts";
import { jsonArray, jsonLines, replaceFile, writeText } from "./output.ts";
import { selectTrials } from "./selection.ts";

type Rows = AsyncIterable<Record<string, Cell>>;

const FORMATS = ["csv", "jsonl", "parquet"] as const;
const EXTENSIONS: Record<string, (typeof FORMATS)[number]> = {
  ".csv": "csv",
  ".jsonl": "jsonl",
  ".ndjson": "jsonl",
  ".parquet": "parquet",
};

async function* csvLines(columns: readonly Column[], rows: Rows) {
  const line = (cells: readonly (Cell | undefined)[]) => `${cells.map(csvCell).join(",")}\n`;
  yield line(columns.map(({ name }) => name));
  for await (const row of rows) yield line(columns.map(({ name }) => row[name]));
}

const PARQUET_TYPES = { text: "STRING", count: "INT64", number: "DOUBLE", time: "TIMESTAMP" } as const;
/** All that is held in memory. */
const ROWS_IN_A_GROUP = 1000;

function parquetValue(type: Column["type"], cell: Cell = null) {
  if (cell === null) return null;
  if (type === "count") return BigInt(Math.round(Number(cell)));
  if (type !== "time") return cell;
  return Number.isNaN(Date.parse(String(cell))) ? null : new Date(String(cell));
}

async function writeParquet(path: string, columns: readonly Column[], rows: Rows) {
  const { fileWriter, parquetWriteRows } = await import("hyparquet-writer");
  async function* typed() {
    for await (const row of rows)
      yield Object.fromEntries(columns.map(({ name, type }) => [name, parquetValue(type, row[name])]));
  }
  await parquetWriteRows({
    writer: fileWriter(path),
    rows: typed(),
    columns: columns.map(({ name, type }) => ({ name, type: PARQUET_TYPES[type] })),
    rowGroupSize: ROWS_IN_A_GROUP,
  });
}

export const exportResults = defineCommand({
  args: { "<paths...>": "Jobs, trials, or folders of jobs." },
  flags: {
    output: flag.text("-o, --output <file>", "Where to write. Default: stdout."),
    format: flag.choice("-f, --format <name>", "Default: by the file's extension, else csv.", FORMATS),
  },
  async run({ harbor, args, flags, json, signal, report }) {
    const file = flags.output && resolve(harbor.cwd, flags.output);
    const format = flags.format ?? (file ? EXTENSIONS[extname(file).toLowerCase()] : "csv");
    if (!format)
      throw new HarborError("USAGE", `The name ${flags.output} does not tell the format.`, {
        hint: "End it in .csv, .jsonl or .parquet, or give --format.",
      });
    if (format === "parquet" && !file) throw new HarborError("USAGE", "Parquet needs a file.", { hint: "Give -o." });

    const trials = selectTrials({ harbor, signal }, args);
    // The columns must be known before the first row.
    const columns = columnsOf(await readDimensions(trials));
    let n_rows = 0;
    async function* rows() {
      for await (const trial of trials()) {
        n_rows++;
        yield Object.fromEntries(columns.map(({ name, of }) => [name, of(trial)]));
      }
    }

    if (!file && json) return writeText(undefined, jsonArray(rows()));
    if (file && format === "parquet") await replaceFile(file, (path) => writeParquet(path, columns, rows()));
    else await writeText(file, format === "csv" ? csvLines(columns, rows()) : jsonLines(rows()));
    if (file) report({ file, format, n_rows }, `Wrote ${plural(n_rows, "trial")} to ${flags.output}`);
  },
});
