// A provider's event stream, however it is cut up or damaged.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { mutated, mutations } from "../../../test/support/mutations.ts";
import { textOf } from "../src/conversation.ts";
import { exchange } from "../src/exchange.ts";
import { ProviderFault } from "../src/faults.ts";
import { anthropic, chat, gemini, responses } from "../src/wire/index.ts";

const KEY = "sk-0123456789abcdef";

describe.each([anthropic, chat, gemini, responses])("a stream of $protocol", (wire) => {
  const streamOf = (text) =>
    [
      { type: "reasoning", text: "Hm." },
      { type: "text", text },
      { type: "call", id: "c", name: "shell", input: '{"command":"ls"}' },
      { type: "end", stop: "tools", usage: { input: 7, output: 3, cacheRead: 2 } },
    ]
      .map(wire.streamWriter("m"))
      .join("");

  async function read(chunks, reply = { parts: [] }) {
    const forwarded = [];
    const call = { wire, stream: true, body: { stream_options: { include_usage: true } } };
    await exchange(
      async () => ({ chunks }),
      call,
      [KEY],
      reply,
      (text) => forwarded.push(text),
    );
    return { reply, forwarded: forwarded.join("") };
  }

  test("gives the same reply and hides the key, wherever it is cut and however its lines end", async () => {
    const newline = fc.constantFrom("\n", "\r\n", "\r");
    await fc.assert(
      fc.asyncProperty(fc.string({ unit: "grapheme" }), fc.array(fc.nat()), newline, async (text, cuts, ending) => {
        const stream = streamOf(`${text} ${KEY}`).replaceAll("\n", ending);
        const ends = [0, ...cuts.map((cut) => cut % stream.length), stream.length].sort((a, b) => a - b);
        const { reply, forwarded } = await read(ends.slice(1).map((end, at) => stream.slice(ends[at], end)));
        expect(textOf(reply.parts).slice(0, text.length)).toBe(text);
        expect(reply).toMatchObject({ parts: [{}, {}, { input: '{"command":"ls"}' }], usage: { input: 7, output: 3 } });
        expect(forwarded + JSON.stringify(reply)).not.toContain(KEY);
      }),
      { seed: 1 },
    );
  });

  test("with damaged events gives sound figures, or a provider's fault", async () => {
    const events = [...streamOf("Hi.").matchAll(/^data: (\{.*)/gm)].map(([, data]) => JSON.parse(data));
    events.push(
      ...wire
        .writeStreamError({ status: 500, message: "Oh." })
        .match(/\{.*/g)
        .map((data) => JSON.parse(data)),
    );
    await fc.assert(
      fc.asyncProperty(mutations, async (edits) => {
        const reply = { parts: [] };
        const chunks = mutated(events, edits).map((event) => `data: ${JSON.stringify(event)}\n\n`);
        await read(chunks, reply).catch((error) => expect(error).toBeInstanceOf(ProviderFault));
        for (const count of [reply.usage?.input, reply.usage?.output]) expect(count ?? 0).toBeGreaterThanOrEqual(0);
        for (const part of reply.parts) expect(part.text ?? part.input).toBeTypeOf("string");
      }),
      { seed: 1 },
    );
  });
});
