import { PassThrough, type Readable, type Writable } from "node:stream";
import { ReportedError } from "./failures.ts";

const HEADER_BYTES = 8;
const STDERR = 2;

/**
 * Splits an attached stream into stdout and stderr. Unlike dockerode's version it waits for a slow reader, so a flood
 * of output stays in the container. `ended` resolves when the stream is over, however that came about.
 */
export function demultiplex(source: Readable) {
  const [stdout, stderr] = [new PassThrough(), new PassThrough()];
  async function copy() {
    let pending: Buffer = Buffer.alloc(0);
    let target = stdout;
    let remaining = 0;
    for await (const chunk of source) {
      pending = pending.length === 0 ? chunk : Buffer.concat([pending, chunk]);
      while (pending.length >= (remaining > 0 ? 1 : HEADER_BYTES)) {
        if (remaining === 0) {
          target = pending[0] === STDERR ? stderr : stdout;
          remaining = pending.readUInt32BE(4);
          pending = pending.subarray(HEADER_BYTES);
        }
        const payload = pending.subarray(0, remaining);
        pending = pending.subarray(payload.length);
        remaining -= payload.length;
        if (payload.length > 0) await write(target, payload);
      }
    }
  }
  const finish = () => {
    stdout.end();
    stderr.end();
  };
  return { stdout, stderr, ended: copy().then(finish, finish) };
}

const write = (target: Writable, bytes: Buffer) =>
  new Promise<void>((resolve) => {
    const done = () => {
      target.off("close", done);
      resolve();
    };
    target.on("close", done).write(bytes, done);
  });

/** Reads one of the engine's streams of JSON lines, and throws the error that a line reports. */
export async function* messages<Message>(stream: NodeJS.ReadableStream): AsyncGenerator<Message> {
  let unfinished = "";
  for await (const chunk of stream.setEncoding("utf8")) {
    const lines = `${unfinished}${chunk}`.split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines.filter((line) => line.trim())) {
      const message = JSON.parse(line);
      const error = message.errorDetail?.message ?? message.error;
      if (error) throw new ReportedError(error);
      yield message;
    }
  }
}
