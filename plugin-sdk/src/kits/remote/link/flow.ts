// Streams made of calls. A sender runs a bounded way ahead of the answers, so a slow reader holds back only its own.
import { Readable } from "node:stream";

const WINDOW_BYTES = 2 << 20;
/** What an item counts for besides its bytes, which bounds how many small ones are under way. */
const ITEM_BYTES = 4096;
export const PIECE_BYTES = 256 << 10;

export type Sink<Item> = (item: Item) => unknown;

/** A stream that can be an argument. Call it once; it resolves when the sink has taken everything. */
export type Source<Item> = (sink: Sink<Item>, signal: AbortSignal) => Promise<void>;

/** Writes to a sink at the other end. Both functions throw what the sink threw. */
export function ahead<Item>(sink: Sink<Item>) {
  const underWay: { bytes: number; taken: Promise<unknown> }[] = [];
  let total = 0;
  async function drainTo(limit: number) {
    for (let first = underWay[0]; first && total > limit; first = underWay[0]) {
      await first.taken;
      if (underWay[0] === first) total -= underWay.shift()?.bytes ?? 0;
    }
  }
  return {
    write(item: Item) {
      const bytes = ITEM_BYTES + (item instanceof Uint8Array ? item.length : 0);
      const taken = Promise.resolve(sink(item));
      taken.catch(() => {});
      underWay.push({ bytes, taken });
      total += bytes;
      return drainTo(WINDOW_BYTES);
    },
    flush: () => drainTo(0),
  };
}

/** Gives a sink one item at a time, and none after it has failed. */
export function inOrder<Item>(sink: Sink<Item>): Sink<Item> {
  let last: Promise<unknown> = Promise.resolve();
  return (item) => {
    last = last.then(async () => void (await sink(item)));
    return last;
  };
}

export function* piecesOf(content: string | Uint8Array): Generator<Uint8Array> {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) yield bytes.subarray(at, at + PIECE_BYTES);
}

export const offer =
  <Item>(items: (signal: AbortSignal) => Iterable<Item> | AsyncIterable<Item>): Source<Item> =>
  async (sink, signal) => {
    const { write, flush } = ahead(sink);
    for await (const item of items(signal)) await write(item);
    await flush();
  };

/** A source as a stream. Destroying it stops the source. */
export function take<Item>(source: Source<Item>, { objectMode = true } = {}): Readable {
  const controller = new AbortController();
  let wanted = () => {};
  const stream = new Readable({
    objectMode,
    read: () => wanted(),
    destroy(error, done) {
      controller.abort();
      wanted();
      done(error);
    },
  });
  const sink = inOrder<Item>((item) => {
    controller.signal.throwIfAborted();
    return new Promise<void>((resolve) => {
      wanted = resolve;
      if (stream.push(item)) resolve();
    });
  });
  source(sink, controller.signal).then(
    () => stream.push(null),
    (error) => stream.destroy(error),
  );
  // A failure that comes before anyone reads is met on reading.
  return stream.on("error", () => {});
}

/** Splits a stream in which each header is followed by its bytes. Whatever is left unread of them is skipped. */
export async function* withContents<Header>(items: Readable) {
  const iterator: AsyncIterator<Header | Buffer> = items[Symbol.asyncIterator]();
  try {
    let current = await iterator.next();
    while (!current.done) {
      const header = current.value as Header;
      let hasMore = true;
      async function next(): Promise<IteratorResult<Buffer>> {
        if (hasMore) current = await iterator.next();
        hasMore &&= current.value instanceof Uint8Array;
        return hasMore ? { done: false, value: current.value } : { done: true, value: undefined };
      }
      yield { header, content: { [Symbol.asyncIterator]: () => ({ next }) } satisfies AsyncIterable<Buffer> };
      while (!(await next()).done);
    }
  } finally {
    items.destroy();
  }
}
