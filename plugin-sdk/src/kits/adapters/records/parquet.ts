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

/** Holds one row group in memory at a time. */
export async function* readParquet(path: string, options: ReadOptions): AsyncGenerator<RawRecord> {
  try {
    const file = await asyncBufferFromFile(path);
    const metadata = await parquetMetadataAsync(file);
    const wanted = options.columns && [...options.columns.required, ...options.columns.optional];
    const all = parquetSchema(metadata).children.map(({ element }) => element.name);
    const present = all.filter((name) => wanted?.includes(name));
    const columns = present.length > 0 ? present : all;
    let rowStart = 0;
    for (const group of metadata.row_groups) {
      const rowEnd = rowStart + Number(group.num_rows);
      // With `utf8`, images and other bytes would be read as text.
      const rows = await parquetReadObjects({ file, metadata, compressors, columns, rowStart, rowEnd, utf8: false });
      for (const row of rows) yield { value: plain(row), path, where: `${path} row ${++rowStart}` };
    }
  } catch (cause) {
    throw badData(`${path} cannot be read as Parquet (${messageOf(cause)}).`, "Check that the file is whole.", cause);
  }
}
