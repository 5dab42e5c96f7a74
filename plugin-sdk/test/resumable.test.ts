import { once } from "node:events";
import { Duplex, PassThrough, Transform } from "node:stream";
import { resumable, stayConnected } from "@harbor/plugin-sdk/resumable";
import fc from "fast-check";
import { expect, test } from "vitest";

const signal = new AbortController().signal;

/** Passes on so many bytes, even if that is half a frame, and then breaks. */
function breakingAfter(allowed, onBreak) {
  return new Transform({
    transform(chunk, _, done) {
      if (allowed > 0) this.push(chunk.subarray(0, allowed));
      allowed -= chunk.length;
      if (allowed <= 0) setImmediate(onBreak);
      done();
    },
  });
}

test("every byte arrives once and in order, wherever connections break", async () => {
  const cuts = fc.array(fc.tuple(fc.nat(150_000), fc.nat(150_000)), { maxLength: 3 });
  const sizes = fc.array(fc.integer({ min: 1, max: 200_000 }), { minLength: 1, maxLength: 6 });
  const property = fc.asyncProperty(cuts, sizes, async ([...cuts], sizes) => {
    const far = resumable({ Duplex });
    far.stream.pipe(far.stream);
    async function connect() {
      const cut = () => [output, input].map((stream) => stream.destroy());
      const [output, input] = (cuts.pop() ?? [Infinity, Infinity]).map((bytes) => breakingAfter(bytes, cut));
      far.attach(output, input);
      return { input, output };
    }
    const near = stayConnected({ connect, patienceMs: 60_000, signal });
    const chunks = sizes.map((size) => Buffer.alloc(size, `${size} `));
    for (const chunk of chunks) near.write(chunk);
    const sent = Buffer.concat(chunks);
    let echoed = Buffer.alloc(0);
    for await (const chunk of near) {
      echoed = Buffer.concat([echoed, chunk]);
      if (echoed.length >= sent.length) break;
    }
    expect(echoed.equals(sent)).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

test("the stream fails, with the reason, once the far end has been out of reach for too long", async () => {
  const far = resumable({ Duplex });
  let attempts = 0;
  async function connect() {
    if (attempts++ > 0) throw new Error("no route");
    const [input, output] = [new PassThrough(), new PassThrough()];
    far.attach(output, input);
    input.end();
    return { input, output };
  }
  const [error] = await once(stayConnected({ connect, patienceMs: 500, signal }), "error");
  expect(error.message).toBe("no route");
});

test("a far end that has started afresh is an error, not a gap", async () => {
  const near = resumable({ Duplex });
  const join = (far) => {
    const [there, back] = [new PassThrough(), new PassThrough()];
    far.attach(there, back);
    near.attach(back, there);
    return far;
  };
  const first = join(resumable({ Duplex }));
  first.stream.write("before");
  await once(near.stream, "data");
  const [error] = await once(join(resumable({ Duplex })).stream, "error");
  expect(error.message).toMatch(/lost its place/);
});
