import { createHash } from "node:crypto";
import { PassThrough, pipeline, Readable, type Writable } from "node:stream";
import * as zlib from "node:zlib";
import { HarborError } from "../../../index.ts";
import { findProgram, launch, success } from "../host/programs.ts";

export const digestOf = (bytes: Uint8Array) => `sha256:${createHash("sha256").update(bytes).digest("hex")}`;

/** Passes bytes through. If they do not have the expected digest, the stream fails instead of ending. */
export function hashing(source: AsyncIterable<Uint8Array>, expected?: string) {
  const hash = createHash("sha256");
  const digest = () => `sha256:${hash.copy().digest("hex")}`;
  async function* chunks() {
    for await (const chunk of source) {
      hash.update(chunk);
      yield chunk;
    }
    if (expected && digest() !== expected) throw new Error(`The blob ${expected} does not match its digest.`);
  }
  return { stream: Readable.from(chunks(), { objectMode: false }), digest };
}

function throughProgram(name: string, source: Readable): Readable {
  if (!findProgram(name)) {
    throw new HarborError("IMAGE_INVALID", `An archive is compressed with ${name}.`, { hint: `Install ${name}.` });
  }
  const child = launch([name, "-dc"], { stdio: ["pipe", "pipe", "pipe"] });
  const output = new PassThrough().on("close", () => child.kill());
  source.on("error", (error) => output.destroy(error)).pipe(child.stdin as Writable);
  child.stdout?.pipe(output, { end: false });
  success(child).then(
    () => output.end(),
    (error) => output.destroy(error),
  );
  return output;
}

// The second form of zstd begins with a frame of metadata.
const MAGIC_BY_PROGRAM = { zstd: /^(28b52ffd|5.2a4d18)/, xz: /^fd377a58/, bzip2: /^425a68/ };

/** Goes by the first bytes, as engines do: `docker save` and ADD state no media type. */
export async function decompressed(source: Readable): Promise<Readable> {
  const chunks: AsyncIterator<Buffer> = source[Symbol.asyncIterator]();
  const head: Buffer[] = [];
  while (Buffer.concat(head).length < 4) {
    const next = await chunks.next();
    if (next.done) break;
    head.push(next.value);
  }
  async function* all() {
    yield* head;
    yield* { [Symbol.asyncIterator]: () => chunks };
  }
  const stream = Readable.from(all(), { objectMode: false });
  const magic = Buffer.concat(head).toString("hex", 0, 4);
  if (magic.startsWith("1f8b")) return pipeline(stream, zlib.createGunzip({ chunkSize: 1 << 18 }), () => {});
  const program = Object.entries(MAGIC_BY_PROGRAM).find(([, start]) => start.test(magic))?.[0];
  return program ? throughProgram(program, stream) : stream;
}
