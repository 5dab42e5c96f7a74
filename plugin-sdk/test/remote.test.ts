import { PassThrough } from "node:stream";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { currentRunner, HarborError, principalOf, runnerState, TrialFailure } from "../src/index.ts";
import { offer, take } from "../src/kits/remote/link/flow.ts";
import { encodeFrame, frameDecoder } from "../src/kits/remote/link/frames.ts";
import { LinkEnded, Peer } from "../src/kits/remote/link/peer.ts";
import { decodeValue, encodeValue } from "../src/kits/remote/link/values.ts";

function linked(methods, silenceMs = 60_000) {
  const [up, down] = [new PassThrough(), new PassThrough()];
  const near = new Peer({ input: down, output: up, methods: {}, silenceMs });
  const far = new Peer({ input: up, output: down, methods, silenceMs });
  onTestFinished(() => [near, far].map((peer) => peer.end("The test is over.")));
  return { near, far, down };
}

test("values arrive as they were, however the stream is cut up, and data never passes for a tag", () => {
  const lookalike = fc.constantFrom(["function", 1], ["bytes", 0, 1], ["error", {}], ["undefined"]);
  const bytes = fc.uint8Array().map((array) => Buffer.from(array));
  const json = fc.json({ maxDepth: 3 }).map((text) => JSON.parse(text));
  const values = fc.array(fc.array(fc.oneof(json, bytes, lookalike, fc.constant(undefined))));
  const arrives = (sent, size) => {
    const frames = sent.map((value) => encodeValue(value)).map(({ json, parts }) => encodeFrame(json, parts));
    const [stream, decode, received] = [Buffer.concat(frames), frameDecoder(), []];
    for (let at = 0; at < stream.length; at += size)
      for (const frame of decode(stream.subarray(at, at + size))) received.push(decodeValue(frame.json, frame.bytes));
    expect(received).toEqual(sent);
  };
  fc.assert(fc.property(values, fc.integer({ min: 1, max: 200 }), arrives), { seed: 1, numRuns: 60 });
});

test("errors keep what decides a score, and what the user is told", async () => {
  const { near } = linked({ fail: (error) => Promise.reject(error) });
  const thrown = (error) => near.call("fail", error).catch((error) => error);
  const failure = await thrown(new TrialFailure("SomeError", "No.", { blame: "outside", stopsJob: true }));
  expect(TrialFailure.is(failure)).toBe(true);
  expect(failure).toMatchObject({ name: "SomeError", blame: "outside", transient: false, stopsJob: true });
  const mistake = await thrown(new HarborError("CODE", "No.", { hint: "Mend it." }));
  expect([HarborError.is(mistake), mistake.code, mistake.hint]).toEqual([true, "CODE", "Mend it."]);
  expect(await thrown(Object.assign(new Error("Full."), { code: "ENOSPC" }))).toMatchObject({ code: "ENOSPC" });
});

test("a function can be called back only while its call lasts, and nothing else can be called", async () => {
  let kept = () => {};
  const { near } = linked({
    keep(callback) {
      kept = callback;
      return callback(20);
    },
  });
  expect(await near.call("keep", (number) => number + 1)).toBe(21);
  await expect(kept(1)).rejects.toThrow("its call has ended");
  await expect(near.call("constructor")).rejects.toThrow("no function constructor");
});

test("a stream that no one reads is held back, and other calls go on", async () => {
  let [made, stream] = [0, undefined];
  const { near } = linked({
    read(source) {
      stream = take(source, { objectMode: false });
      return new Promise((resolve) => stream.on("close", resolve));
    },
    ping: () => "pong",
  });
  function* endless() {
    for (;;) yield Buffer.alloc(1 << 16, ++made);
  }
  const reading = near.call("read", offer(endless));
  for (let round = 0; round < 200; round++) expect(await near.call("ping")).toBe("pong");
  expect(made).toBeGreaterThan(1);
  expect(made).toBeLessThan(40);
  stream.destroy();
  await reading;
});

test("stray output ends the link at once, and both ends let go of their calls", async () => {
  const unserved = new AbortController().signal;
  let served = unserved;
  const { near, far, down } = linked(
    {
      wait(signal) {
        served = signal;
        return new Promise(() => {});
      },
    },
    1200,
  );
  const waiting = near.call("wait", new AbortController().signal);
  await vi.waitFor(() => expect(served).not.toBe(unserved));
  down.write("Welcome to the cluster\n");
  await expect(waiting).rejects.toBeInstanceOf(LinkEnded);
  expect(await near.ended).toContain("Something other than Harbor");
  expect(await far.ended).toContain("Nothing was heard");
  expect(served.aborted).toBe(true);
});

test("a worker's name says whom it works for, and is alive while the worker is", () => {
  const holds = (principal) => {
    const name = currentRunner(principal);
    expect([principalOf(name), runnerState(name)]).toEqual([principal, "alive"]);
  };
  fc.assert(fc.property(fc.string({ minLength: 1 }), holds), { seed: 1, numRuns: 30 });
  expect(principalOf(currentRunner())).toBeUndefined();
});
