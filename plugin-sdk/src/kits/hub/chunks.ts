// A package may hold very many small files. Streaming one takes several trips to another thread, which cost more than its bytes.
import { closeSync, createReadStream, openSync, readFileSync, statSync, writeFileSync } from "node:fs";

const CHUNK_BYTES = 1 << 20;

export async function* chunksOf(path: string, size = statSync(path).size): AsyncGenerator<Buffer> {
  if (size <= CHUNK_BYTES) yield readFileSync(path);
  else yield* createReadStream(path, { highWaterMark: CHUNK_BYTES });
}

export async function writeChunks(
  path: string,
  chunks: AsyncIterable<Buffer>,
  options: { flag: string; mode?: number },
): Promise<void> {
  const file = openSync(path, options.flag, options.mode);
  try {
    for await (const chunk of chunks) writeFileSync(file, chunk);
  } finally {
    closeSync(file);
  }
}
