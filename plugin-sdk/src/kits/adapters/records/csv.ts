import { pipeline } from "node:stream";
import { CsvError, type Options, parse } from "csv-parse";
import { printable } from "../../../input.ts";
import { badData, MAX_RECORD_CHARACTERS, type RawRecord, type ReadOptions } from "./record.ts";
import { readTextChunks } from "./text.ts";

const DELIMITERS = [",", ";", "\t", "|"];
/** A title or notes may stand above the header. */
const MAX_ROWS_ABOVE_HEADER = 20;
const LINE_BREAK = /\r\n?|\n/g;
const QUOTE_HINT = 'Put the cell in double quotes, and write each " inside it as "".';

const fold = (name: string) =>
  name
    .normalize()
    .trim()
    .toLowerCase()
    .replace(/[\s_-]+/g, " ");

interface Row {
  cells: string[];
  /** Where it starts. */
  line: number;
  /** Stray quotes are let pass within a line. One that runs over a line's end has swallowed the next row. */
  runsOver: boolean;
}

const unclosedQuote = (path: string, line: number) =>
  badData(`${path} line ${line} has a quote that is never closed.`, QUOTE_HINT);

/** The rows that hold anything. */
async function* readRows(path: string, encoding: string | undefined, options: Options): AsyncGenerator<Row> {
  // Counted as rows are parsed, since an error overtakes the rows that wait to be read.
  let nextLine = 1;
  function toRow({ record, raw }: { record: string[]; raw: string }): Row | null {
    const line = nextLine;
    nextLine += 1 + (record.join().match(LINE_BREAK)?.length ?? 0);
    const runsOver = record.some((cell) => /[\r\n]/.test(cell) && !raw.includes(`"${cell.replaceAll('"', '""')}"`));
    const cells = record.map((cell) => cell.replace(LINE_BREAK, "\n"));
    return cells.some((cell) => cell.trim()) ? { cells, line, runsOver } : null;
  }
  const parser = parse({
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_column_count: true,
    relax_quotes: true,
    max_record_size: MAX_RECORD_CHARACTERS,
    raw: true,
    // The library's types know nothing of what `raw` does to a record.
    on_record: toRow as never,
    ...options,
  });
  try {
    yield* pipeline(readTextChunks(path, encoding), parser, () => {});
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    if (error.code === "CSV_QUOTE_NOT_CLOSED") throw unclosedQuote(path, nextLine);
    throw badData(`${path} line ${nextLine} is not valid CSV (${error.code}).`, QUOTE_HINT, error);
  }
}

/** The first row that has every required column under one of the delimiters, or else the nearest to it. */
async function findHeader(path: string, { columns, encoding }: ReadOptions) {
  const required = columns?.required ?? [];
  const candidates = [];
  for (const delimiter of DELIMITERS) {
    const to = required.length > 0 ? MAX_ROWS_ABOVE_HEADER + 1 : 1;
    for await (const { cells, line } of readRows(path, encoding, { delimiter, to, skip_records_with_error: true }))
      candidates.push({
        delimiter,
        cells,
        line,
        missing: required.filter((name) => !cells.map(fold).includes(fold(name))),
      });
  }
  const [header] = candidates.sort(
    (a, b) => a.missing.length - b.missing.length || a.line - b.line || b.cells.length - a.cells.length,
  );
  if (!header?.missing.length) return header;
  const list = (names: readonly string[]) => printable(names.map((name) => `"${name.slice(0, 40)}"`).join(", "));
  throw badData(
    `${path} line ${header.line} has no column named ${list(header.missing)}. Its columns are ${list(header.cells.slice(0, 30))}.`,
    "Check that the file has a header row with those names.",
  );
}

/** A row's empty cells are left out of its record. */
export async function* readCsv(path: string, options: ReadOptions): AsyncGenerator<RawRecord> {
  const header = await findHeader(path, options);
  if (!header) return;
  const wanted = [...(options.columns?.required ?? []), ...(options.columns?.optional ?? [])];
  const written = header.cells.map((cell) => cell.trim());
  const names = written.map((cell) =>
    wanted.includes(cell)
      ? cell
      : (wanted.find((name) => !written.includes(name) && fold(name) === fold(cell)) ?? cell),
  );
  const twice = wanted.find((name) => names.indexOf(name) !== names.lastIndexOf(name));
  if (twice) throw badData(`${path} line ${header.line} has two columns named "${twice}".`, "Rename one.");

  for await (const { cells, line, runsOver } of readRows(path, options.encoding, { delimiter: header.delimiter })) {
    // Exports that were joined end to end repeat the header.
    if (line <= header.line || cells.map(fold).join() === header.cells.map(fold).join()) continue;
    if (runsOver) throw unclosedQuote(path, line);
    const where = `${path} line ${line}`;
    if (cells.slice(names.length).some((cell) => cell.trim()))
      throw badData(`${where} has ${cells.length} cells, and the header has ${names.length}.`, QUOTE_HINT);
    const entries = cells.flatMap((cell, index) => (cell.trim() ? [[names[index], cell]] : []));
    yield { value: Object.fromEntries(entries), path, where };
  }
}
