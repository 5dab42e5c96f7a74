import { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects, parquetSchema } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { messageOf } from "../../../errors.ts";
import { isTable } from "../../../input.ts";
import { badData, type RawRecord, type ReadOptions } from "./record.ts";

/** A 64-bit integer becomes a number where that is exact, and text otherwise. */
function plain(value: unknown): unknown {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (Array.isArray(value)) return value.map(plain);
  if (!isTable(value) || ArrayBuffer.isView(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, plain(inner)]));
}

/** The shortest decimal that gives this 32-bit float, so that 0.1 is not read as 0.10000000149011612. */
function asWritten(value: number): number {
  const roundings = Array.from({ length: 9 }, (_, index) => Number(value.toPrecision(index + 1)));
  return roundings.find((rounded) => Math.fround(rounded) === value) ?? value;
}

/** Holds one row group in memory at a time. */
export async function* readParquet(path: string, options: ReadOptions): AsyncGenerator<RawRecord> {
  try {
    const file = await asyncBufferFromFile(path);
    const metadata = await parquetMetadataAsync(file);
    const wanted = options.columns && [...options.columns.required, ...options.columns.optional];
    const elements = parquetSchema(metadata).children.map(({ element }) => element);
    const all = elements.map(({ name }) => name);
    const floats = elements.filter(({ type }) => type === "FLOAT").map(({ name }) => name);
    const present = all.filter((name) => wanted?.includes(name));
    const columns = present.length > 0 ? present : all;
    let rowStart = 0;
    for (const group of metadata.row_groups) {
      const rowEnd = rowStart + Number(group.num_rows);
      // With `utf8`, images and other bytes would be read as text.
      const rows = await parquetReadObjects({ file, metadata, compressors, columns, rowStart, rowEnd, utf8: false });
      for (const row of rows) {
        for (const name of floats) if (typeof row[name] === "number") row[name] = asWritten(row[name]);
        yield { value: plain(row), path, where: `${path} row ${++rowStart}` };
      }
    }
  } catch (cause) {
    throw badData(`${path} cannot be read as Parquet (${messageOf(cause)}).`, "Check that the file is whole.", cause);
  }
}
