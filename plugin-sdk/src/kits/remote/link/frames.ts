// A frame is two big-endian lengths, that much JSON, and that many bytes to which the JSON refers.

const HEADER_BYTES = 8;
/** Files travel in pieces, so only a listing of very many of them comes near this. */
const MAX_FRAME_BYTES = 256 << 20;

export interface Frame {
  json: unknown;
  bytes: Buffer;
}

export function encodeFrame(json: unknown, parts: readonly Uint8Array[] = []): Buffer {
  const text = Buffer.from(JSON.stringify(json));
  const frame = Buffer.concat([Buffer.alloc(HEADER_BYTES), text, ...parts]);
  if (frame.length > MAX_FRAME_BYTES) throw new RangeError(`A message may have ${MAX_FRAME_BYTES} bytes at most.`);
  frame.writeUInt32BE(text.length, 0);
  frame.writeUInt32BE(frame.length - HEADER_BYTES - text.length, 4);
  return frame;
}

/** Returns a function that takes a stream's chunks and yields the frames that each completes. */
export function frameDecoder() {
  let held: Buffer[] = [];
  let length = 0;
  let awaited = HEADER_BYTES;
  return function* (chunk: Buffer): Generator<Frame> {
    held.push(chunk);
    length += chunk.length;
    if (length < awaited) return;
    let rest = Buffer.concat(held);
    for (awaited = HEADER_BYTES; rest.length >= HEADER_BYTES; awaited = HEADER_BYTES) {
      const textEnd = HEADER_BYTES + rest.readUInt32BE(0);
      awaited = textEnd + rest.readUInt32BE(4);
      if (awaited > MAX_FRAME_BYTES) throw new RangeError("Something other than Harbor wrote to the connection.");
      if (rest.length < awaited) break;
      yield { json: JSON.parse(rest.toString("utf8", HEADER_BYTES, textEnd)), bytes: rest.subarray(textEnd, awaited) };
      rest = rest.subarray(awaited);
    }
    [held, length] = [[rest], rest.length];
  };
}
