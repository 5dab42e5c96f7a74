import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { codeOf, messageOf } from "../../../errors.ts";
import { badData } from "./record.ts";

const MARKED_ENCODINGS: Record<string, string> = { fffe: "utf-16le", feff: "utf-16be" };

/** A file's text in pieces, unzipped if its name ends in `.gz`. */
export async function* readTextChunks(path: string, encoding = "utf-8"): AsyncGenerator<string> {
  const file = createReadStream(path, { highWaterMark: 1 << 18 });
  const bytes: AsyncIterable<Buffer> = /\.gz$/i.test(path) ? pipeline(file, createGunzip(), () => {}) : file;
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  try {
    for await (const chunk of bytes) {
      decoder ??= new TextDecoder(MARKED_ENCODINGS[chunk.toString("hex", 0, 2)] ?? encoding, { fatal: true });
      yield decoder.decode(chunk, { stream: true });
    }
    decoder?.decode();
  } catch (cause) {
    if (codeOf(cause) === "ERR_ENCODING_INVALID_ENCODED_DATA")
      throw badData(
        `${path} is not ${decoder?.encoding.toUpperCase()} text.`,
        'Save it with the UTF-8 encoding: in Excel, as "CSV UTF-8". The table adapter also takes --dk encoding=windows-1252.',
        cause,
      );
    throw badData(`${path} cannot be read (${messageOf(cause)}).`, "Check that the file is whole and readable.", cause);
  } finally {
    file.destroy();
  }
}
