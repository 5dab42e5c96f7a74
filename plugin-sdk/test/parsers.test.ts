// Properties of the parsers that read what users, sandboxes and hubs wrote.
import { readdirSync, readFileSync } from "node:fs";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { gunzipSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { project } from "../../test/support/project.ts";
import { HarborError } from "../src/index.ts";
import { Mask, matchesAny, parseEnvFile, saveDownload } from "../src/kits/files/index.ts";
import { packTree, unpackTree } from "../src/kits/hub/archive.ts";
import { listTree, parseReference as parsePackage } from "../src/kits/hub/index.ts";
import { parseReference as parseImage } from "../src/kits/images/reference.ts";
import { frameDecoder } from "../src/kits/remote/link/frames.ts";
import { checkedGitUrl, checkedRef, checkedRepoPath, parseRepo } from "../src/kits/repositories/index.ts";
import { readTar, tarOf } from "../src/kits/shell-sandbox/tar.ts";

const seed = 1;
const textOf = (...pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((some) => some.join(""));

/** The result, or undefined for an error that is fit to show a user. */
function unlessRefused(parse) {
  try {
    return parse();
  } catch (error) {
    if (!HarborError.is(error)) throw error;
  }
}

describe("references", () => {
  const text = textOf(
    "a",
    "b.c",
    "-",
    "--x",
    "/",
    "..",
    ".",
    ":",
    "@",
    "://",
    "https",
    "ext::",
    "git@",
    " ",
    "\n",
    "1",
  );

  test("no package's name can lead out of a folder or a URL's path", () => {
    fc.assert(
      fc.property(text, text, (org, rest) => {
        const { name = "a/b" } = unlessRefused(() => parsePackage(`${org}/${rest}`)) ?? {};
        expect(new URL(`http://hub/${name}`).pathname.split("/")).toEqual(["", ...name.split("/", 2)]);
      }),
      { seed },
    );
  });

  test("git can take no address or ref for an option or a helper, and no path climbs", () => {
    fc.assert(
      fc.property(text, (given) => {
        const { url, ref } = parseRepo(given);
        expect(unlessRefused(() => checkedGitUrl(url, "/cwd")) ?? "/").not.toMatch(/^-|^\w+::|\n/);
        expect(unlessRefused(() => checkedRef(ref)) ?? "HEAD").not.toMatch(/^-|[:\s]/);
        expect(unlessRefused(() => checkedRepoPath(given)) ?? ".").not.toMatch(/^\/|(^|\/)\.\.(\/|$)/);
      }),
      { seed },
    );
  });

  test("an image's name, written out again, means the same image", () => {
    const host = fc.constantFrom("", "docker.io/", "index.docker.io/", "localhost/", "r.example:5000/", "[::1]/");
    const path = fc.array(fc.constantFrom("library", "a", "b.c", "localhost", "d-1"), { minLength: 1, maxLength: 3 });
    fc.assert(
      fc.property(host, path, textOf(":", "v1", "@", "sha256:", "0f"), (host, path, rest) => {
        const image = parseImage(host + path.join("/") + rest);
        if (!image) return;
        expect(parseImage(`${image.repository}:${image.tag}${image.digest ? `@${image.digest}` : ""}`)).toEqual(image);
      }),
      { seed },
    );
  });

  test("in a filter, only *, ? and brackets are special", () => {
    const name = textOf("a", "b", "/", ".", "-", "+", "(", ")", "|", "!", "{", "}", ",", "$", "^", "@", " ");
    const marks = fc.array(fc.constantFrom("", "", "?", "*"));
    fc.assert(
      fc.property(name, marks, name, (like, marks, other) => {
        fc.pre(like !== "");
        const glob = [...like].map((letter, at) => marks[at] || letter);
        fc.pre(!glob.join("").includes("**/"));
        const meaning = glob.map((mark) => ({ "*": ".*", "?": "." })[mark] ?? mark.replace(/\W/, "\\$&")).join("");
        const matches = matchesAny([glob.join("")]);
        expect([matches(like), matches(other)]).toEqual([true, new RegExp(`^${meaning}$`).test(other)]);
      }),
      { seed },
    );
  });
});

test.each([
  ["t[0-2x]", ["t1", "tx"], ["t3", "t-"]],
  ["t[!a]", ["tb", "t/"], ["ta"]],
  ["t[]*]", ["t]", "t*"], ["ta"]],
  ["t[z-a", ["t[z-a"], ["tb"]],
  ["t[z-a]", [], ["tb"]],
  ["**/*.log", ["a.log", "d/a.log"], ["a.logs"]],
  [`${"*a".repeat(40)}b`, [], ["a".repeat(4000)]],
])("the filter %s", (glob, taken, left) => {
  expect([...taken, ...left].filter(matchesAny([glob]))).toEqual(taken);
});

describe("an env file", () => {
  test.each([
    ["A=ab#cd", "ab#cd"],
    ["export A = ab # note\r\n", "ab"],
    ["A= # note", ""],
    ['A="one\r\ntwo\\n\\"" # note', 'one\ntwo\n"'],
    ["B=b\nA=${B}/${OUTER}/${UNSET:-c}/$B", "b/o/c/$B"],
    ["A='${OUTER}\\n'", "${OUTER}\\n"],
    ["A=C:\\new it's", "C:\\new it's"],
  ])("%j gives %j", (text, value) => {
    expect(parseEnvFile(".env", text, { OUTER: "o" }).A).toBe(value);
  });

  test.each(["set A=secret", "secret", 'A="secret', "A: secret", "A=“secret”", "A='secret' more"])(
    "%j is refused by its line, and not quoted",
    (line) => {
      expect(() => parseEnvFile(".env", `# note\n\n${line}\nB=1`)).toThrow(/^\.env: line 3 is not NAME=VALUE\.$/);
    },
  );

  test("gives back any quoted value, and reads or refuses any text", () => {
    const text = textOf("A", "=", "'", '"', "\\", "#", " ", "\n", "${A}", "${", "export ", "é");
    fc.assert(
      fc.property(text, (value) => {
        expect(parseEnvFile("f", `A='${value.replace(/[\\']/g, "\\$&")}'\nB=1`)).toEqual({ A: value, B: "1" });
        unlessRefused(() => parseEnvFile("f", value));
      }),
      { seed },
    );
  });
});

test("any bytes on a worker's link give the same frames or error, wherever they are cut", () => {
  const small = fc.integer({ min: 0, max: 12 }).map((length) => Buffer.from([0, 0, 0, length]));
  const piece = fc.oneof(small, fc.uint8Array().map(Buffer.from), fc.json().map(Buffer.from));
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const outcome = (chunks) => {
        const [decode, frames] = [frameDecoder(), []];
        try {
          for (const chunk of chunks) for (const frame of decode(chunk)) frames.push(frame);
        } catch (error) {
          frames.push(error.name);
        }
        return frames;
      };
      expect(outcome(pieces)).toEqual(outcome([Buffer.concat(pieces)]));
    }),
    { seed },
  );
});

describe("a damaged archive", () => {
  /** Rewrites fields of a tar's headers and mends their checksums, so that the damage is read. Then it may be cut short. */
  const damage = fc.tuple(
    fc.array(
      fc.tuple(
        fc.nat(),
        fc.constantFrom(0, 100, 124, 156, 157, 345),
        fc.constantFrom(
          "../",
          "a/../../x\0",
          "/",
          "\0",
          "1",
          "2",
          "5",
          "x",
          "L",
          "77777",
          "-1",
          "\xff".repeat(12),
          "\x80",
        ),
      ),
      { maxLength: 4 },
    ),
    fc.option(fc.nat(), { freq: 2 }),
  );
  function damaged(whole, [edits, cut]) {
    const tar = Buffer.from(whole);
    const headers = [...tar.toString("latin1").matchAll(/ustar/g)].map(({ index }) => index - 257);
    for (const [which, field, text] of edits) {
      const header = tar.subarray(headers[which % headers.length]).subarray(0, 512);
      header.write(text, field, "latin1");
      const sum = header.fill(" ", 148, 156).reduce((sum, byte) => sum + byte, 0);
      header.write(`${sum.toString(8).padStart(6, "0")}\0`, 148);
    }
    return cut === null ? tar : tar.subarray(0, cut % tar.length);
  }
  const options = { seed, numRuns: 60, timeout: 20_000, endOnFailure: true };

  test("from a sandbox is read to an end, and leaves only plain files, in their folder", async () => {
    const whole = await buffer(
      tarOf([
        { type: "directory", path: "/logs", mode: 0o755 },
        { type: "symlink", path: "/logs/link", target: ".." },
        { type: "file", path: "/logs/link/a", mode: 0o644, content: "a".repeat(600) },
        { type: "file", path: "/logs/b", mode: 0o644, content: "b" },
      ]),
    );
    await fc.assert(
      fc.asyncProperty(damage, async (harm) => {
        using p = project();
        const receiving = (receive) => (entry) => {
          sizes.push(entry.size);
          return receive(entry);
        };
        const sizes = [];
        const download = (_, receive) => readTar(Readable.from([damaged(whole, harm)]), receiving(receive));
        const limits = { entries: 10, totalBytes: 1 << 20, fileBytes: 1 << 20 };
        const { signal } = new AbortController();
        const request = { source: "/logs", destination: p.path("a/b"), mask: new Mask(), wanted: () => true };
        await saveDownload({ download }, { ...request, limits, signal }).catch(() => {});
        const strays = listTree(p.dir).filter(({ path, type }) => type === "symlink" || !/^a($|\/b($|\/))/.test(path));
        // A negative size would buy room under the limit on bytes.
        expect([strays, sizes.filter((size) => !(size >= 0))]).toEqual([[], []]);
      }),
      options,
    );
  });

  test("from a hub is refused or unpacked, in its folder", async () => {
    using source = project();
    source.write({ "d/a": "a".repeat(600), b: "b" });
    const whole = gunzipSync(
      await packTree([...listTree(source.dir), { type: "symlink", path: "l", target: "d" }], "p"),
    );
    await fc.assert(
      fc.asyncProperty(damage, async (harm) => {
        using p = project();
        p.write({ "in/kept": "kept" });
        await unpackTree(gzipSync(damaged(whole, harm)), p.path("in"), "p").catch((error) =>
          expect(error.code).toBe("PACKAGE_INVALID"),
        );
        expect([readdirSync(p.dir), readFileSync(p.path("in/kept"), "utf8")]).toEqual([["in"], "kept"]);
      }),
      options,
    );
  });
});
