import { Duplex, type Readable, type Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { onAbort } from "../../abort.ts";
import { messageOf } from "../../errors.ts";
import { resumable } from "./resumable.ts";

const FIRST_RETRY_MS = 50;
const LONGEST_RETRY_MS = 3_000;
const BEAT_MS = 10_000;
/** A connection can die without closing. One that is silent for this long is replaced. */
const SILENCE_MS = 3 * BEAT_MS;

/** It is over when `input` closes, and destroying `input` must end it. */
export interface Connection {
  input: Readable;
  output: Writable;
}

export interface Reconnection {
  connect(): Promise<Connection>;
  /** How long the far end may go unheard, once it has been heard at all. It hears from this end four times as often. */
  patienceMs: number;
  /** Destroys the stream. */
  signal: AbortSignal;
}

/** The near end of a `resumable` stream. It is destroyed, with the last failure to connect, when patience runs out. */
export function stayConnected({ connect, patienceMs, signal }: Reconnection): Duplex {
  const { stream, attach, beat } = resumable({ Duplex });
  const beating = setInterval(beat, Math.min(BEAT_MS, patienceMs / 4));
  const abort = onAbort(signal, () => stream.destroy());
  let lastFailure = "It does not answer.";
  let patience: NodeJS.Timeout | undefined;
  let retryMs = 0;
  let input: Readable | undefined;

  async function converse() {
    const connection = await connect();
    input = connection.input;
    if (stream.destroyed) return void input.destroy();
    const silence = setTimeout(() => connection.input.destroy(), SILENCE_MS);
    attach(input, connection.output);
    input.on("data", () => {
      retryMs = 0;
      silence.refresh();
      if (!stream.destroyed) patience ??= setTimeout(() => stream.destroy(new Error(lastFailure)), patienceMs);
      patience?.refresh();
    });
    await new Promise((resolve) => connection.input.on("error", resolve).on("close", resolve));
    clearTimeout(silence);
  }

  void (async () => {
    while (!stream.destroyed) {
      await converse().catch((error) => {
        lastFailure = messageOf(error);
      });
      retryMs = Math.min(LONGEST_RETRY_MS, 2 * retryMs || FIRST_RETRY_MS);
      await sleep(retryMs, undefined, { ref: false });
    }
  })();

  return stream.on("close", () => {
    abort[Symbol.dispose]();
    clearInterval(beating);
    clearTimeout(patience);
    input?.destroy();
  });
}
