import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { PassThrough, Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { hasNamespaces } from "../../test/support/needs.ts";
import { capture, lastBytes, quote } from "../src/index.ts";
import { readMarkers } from "../src/kits/shell-sandbox/marker-reader.ts";
import { Shell } from "../src/kits/shell-sandbox/shell.ts";

const cut = (bytes, size) =>
  Array.from({ length: Math.ceil(bytes.length / size) }, (_, n) => bytes.subarray(n * size, (n + 1) * size));
const awkwardBytes = fc
  .array(fc.constantFrom(0xff, 0xfe, 0x0a, 0x74, 0), { maxLength: 60 })
  .map((bytes) => Buffer.from(bytes));

test("any text survives quoting for a real shell", () => {
  const words = fc
    .sample(
      fc.string({ unit: "binary" }).map((text) => text.replaceAll("\0", "")),
      { seed: 1, numRuns: 300 },
    )
    .concat(fc.sample(fc.string(), { seed: 1, numRuns: 300 }));
  expect(
    execFileSync("sh", { input: `printf '%s\\0' ${words.map(quote).join(" ")}` })
      .toString()
      .split("\0")
      .slice(0, -1),
  ).toEqual(words);
});

test("markers are told from output however a stream is cut", async () => {
  const property = fc.asyncProperty(
    fc.array(awkwardBytes, { minLength: 1 }),
    fc.integer({ min: 1, max: 30 }),
    async (outputs, size) => {
      const bytes = Buffer.concat(
        outputs.flatMap((output, n) => [output, Buffer.from(`\xff\xfetokenend ${n}\n`, "latin1")]),
      );
      const found = [];
      let chunks = [];
      await readMarkers(Readable.from(cut(bytes, size)), "token", {
        output: (chunk) => void chunks.push(chunk),
        marker(text) {
          found.push([Buffer.concat(chunks), text]);
          chunks = [];
        },
      });
      expect(found).toEqual(outputs.map((output, n) => [output, `end ${n}`]));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test.skipIf(!hasNamespaces)(
  "a command's status and last output are not lost when they arrive well after its shell's exit",
  async () => {
    // Among the host's processes, the shell would take any new one for a survivor of its command's.
    const child = spawn("unshare", ["--user", "--map-root-user", "--pid", "--kill-child", "--mount-proc", "sh"]);
    const exited = once(child, "exit").then(([status]) => status);
    const [stdout, stderr] = [child.stdout, child.stderr].map((stream) => stream.pipe(new PassThrough()));
    const shell = new Shell({ stdin: child.stdin, stdout, stderr, exited });
    await shell.boot(false);
    let output = "";
    const running = await shell.start({
      script: "cat; exit 3",
      input: Readable.from(["words"]),
      async stdout(chunk) {
        await exited.then(() => sleep(300));
        output += chunk;
      },
    });
    expect([await running.ended, output]).toEqual([{ status: 3, shellDied: false }, "words"]);
  },
);

test("lastBytes keeps exactly the end, and counts the rest", () => {
  const property = fc.property(
    fc.uint8Array({ maxLength: 2000, size: "max" }),
    fc.integer({ min: 1, max: 9 }),
    fc.integer({ min: 1, max: 900 }),
    (bytes, size, limit) => {
      const tail = lastBytes(limit);
      for (const chunk of cut(Buffer.from(bytes), size)) tail.add(chunk);
      expect(tail.bytes().equals(bytes.subarray(-limit))).toBe(true);
      expect(tail.dropped()).toBe(Math.max(0, bytes.length - limit));
    },
  );
  // Shrinking a failure this large takes many minutes.
  fc.assert(property, { seed: 1, numRuns: 200, endOnFailure: true });
});

test("capture says how much it dropped, and only when it did", async () => {
  const printing = (size) => ({
    async exec({ stdout, stderr }) {
      stdout(Buffer.alloc(size));
      stderr(Buffer.from("whole"));
      return 0;
    },
  });
  expect(await capture(printing(1 << 20), { argv: [] })).not.toHaveProperty("dropped");
  expect((await capture(printing((1 << 20) + 5), { argv: [] })).dropped).toEqual({ stdout: 5, stderr: 0 });
});
