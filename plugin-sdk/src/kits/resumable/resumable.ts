import type { Duplex, Readable, Writable } from "node:stream";

/**
 * One end of a stream that outlives its connections: what the other end has not acknowledged is sent again on the next.
 * Both ends run it, the far one from its source text, so it may use nothing from around it.
 */
export function resumable(streams: { Duplex: typeof Duplex }) {
  const [DATA, ACK, BEAT] = [0, 1, 2];
  const HEADER_BYTES = 7;
  const FRAME_BYTES = 64 << 10;
  const WINDOW_BYTES = 4 << 20;
  const unacknowledged: Buffer[] = [];
  const totals = { written: 0, acknowledged: 0, received: 0, reported: 0 };
  let current: { input: Readable; output: Writable; isInStep: boolean } | undefined;
  let resume: (() => void) | undefined;

  function headerOf(type: number, value: number) {
    const header = Buffer.alloc(HEADER_BYTES, type);
    header.writeUIntBE(value, 1, 6);
    return header;
  }
  const framed = (payloads: Buffer[]) => payloads.flatMap((payload) => [headerOf(DATA, payload.length), payload]);

  function send(parts: Buffer[]) {
    if (parts.length > 0 && current?.output.writable) current.output.write(Buffer.concat(parts));
  }

  function report() {
    totals.reported = totals.received;
    send([headerOf(ACK, totals.received)]);
  }

  const stream = new streams.Duplex({
    read() {
      if (totals.received - totals.reported >= FRAME_BYTES) report();
    },
    write(chunk: Buffer, _, done) {
      for (let start = 0; start < chunk.length; start += FRAME_BYTES) {
        const payload = chunk.subarray(start, start + FRAME_BYTES);
        unacknowledged.push(payload);
        if (current?.isInStep) send(framed([payload]));
      }
      totals.written += chunk.length;
      if (totals.written - totals.acknowledged < WINDOW_BYTES) done();
      else resume = done;
    },
  });

  /** Frames arrive whole or not at all, so a count always falls between two. */
  function acknowledge(count: number) {
    while (totals.acknowledged < count && unacknowledged.length > 0)
      totals.acknowledged += unacknowledged.shift()?.length ?? 0;
    if (count !== totals.acknowledged) return void stream.destroy(new Error("The other end has lost its place."));
    if (current && !current.isInStep) {
      current.isInStep = true;
      send(framed(unacknowledged));
    }
    const waiting = totals.written - totals.acknowledged < WINDOW_BYTES ? resume : undefined;
    if (waiting) resume = undefined;
    waiting?.();
  }

  return {
    stream,
    /** Asks the other end for a sign of life. */
    beat: () => send([headerOf(BEAT, 0)]),
    /** Goes on over a new connection, and destroys the input of the one before. */
    attach(input: Readable, output: Writable) {
      current?.input.destroy();
      const connection = { input, output, isInStep: false };
      current = connection;
      let held: Buffer = Buffer.alloc(0);
      input.on("data", (chunk: Buffer) => {
        held = held.length > 0 ? Buffer.concat([held, chunk]) : chunk;
        while (held.length >= HEADER_BYTES && current === connection && !stream.destroyed) {
          const [type, value] = [held.readUInt8(0), held.readUIntBE(1, 6)];
          const end = HEADER_BYTES + (type === DATA ? value : 0);
          if (type > BEAT || end > HEADER_BYTES + FRAME_BYTES)
            return void stream.destroy(new Error("The other end sent something malformed."));
          if (held.length < end) return;
          const payload = held.subarray(HEADER_BYTES, end);
          held = held.subarray(end);
          if (type === ACK) acknowledge(value);
          else if (type === BEAT) report();
          else {
            totals.received += value;
            if (stream.push(payload)) stream._read(0);
          }
        }
      });
      report();
    },
  };
}
