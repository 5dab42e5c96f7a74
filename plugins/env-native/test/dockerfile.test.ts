import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { contextPaths } from "../../../plugin-sdk/src/kits/namespaces/images/copy.ts";
import { readDockerfile } from "../../../plugin-sdk/src/kits/namespaces/images/dockerfile.ts";
import { expand, splitWords, UnsupportedSyntax } from "../../../plugin-sdk/src/kits/namespaces/images/words.ts";
import { hasNamespaces } from "../../../test/support/needs.ts";
import { folderOf, harnessOf } from "./support.ts";

const tricky = fc.string({ unit: fc.constantFrom(..."a $'\"\\{}:-+é") });

test("quoted text is one word, and comes back as it was", () => {
  const property = fc.property(tricky, (text) => {
    const words = splitWords(`"${text.replace(/["$\\]/g, "\\$&")}"`);
    expect(words.map((word) => expand(word, { a: "x" }))).toEqual([text]);
  });
  fc.assert(property, { seed: 1 });
});

test("any text is expanded or refused", () => {
  const property = fc.property(tricky, (text) => {
    try {
      expect(expand(text, {}).length).toBeLessThanOrEqual(text.length);
    } catch (error) {
      expect(error).toBeInstanceOf(UnsupportedSyntax);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
  expect(() => expand("${a:-".repeat(10_000), {})).toThrow(UnsupportedSyntax);
});

test.each([
  ["COPY --from=other /a /a", "COPY --from (line 2)"],
  ["FROM other", "a second FROM (line 2)"],
  ["ADD https://example.invalid/a /a", "ADD of a URL (line 2)"],
  ["COPY <<END /a\ntext\nEND", "COPY of a here-document (line 2)"],
  ["ENV A=${B#c}", "the substitution ${B#c} (line 2)"],
  ["EXPOSE 80\nCMD echo 'RUN", undefined],
])("%j needs an engine for: %s", (lines, reason) => {
  using context = folderOf({ Dockerfile: `FROM base\n${lines}\n` });
  expect(readDockerfile(context.dir).needsEngine).toBe(reason);
});

test("a Dockerfile that is ignored cannot be copied", async () => {
  using context = folderOf({ Dockerfile: "", ".dockerignore": "Dockerfile\n.*", a: "" });
  expect(await contextPaths(context.dir)).toEqual(["a"]);
});

describe.skipIf(!hasNamespaces)("on a stand-in", () => {
  test("COPY sets modes, reaches the host's folders through the overlay, and stays in its context", async () => {
    await using harness = harnessOf({ rootfs: "host" });
    using context = folderOf({
      Dockerfile: "FROM base\nCOPY --chmod=750 harbor-tool /bin\n",
      "harbor-tool": "#!/bin/sh\nstat -c %a $0",
    });
    await using sandbox = await harness.start({ image: context.image });
    expect([sandbox.image.origin, (await sandbox.sh("harbor-tool")).stdout]).toEqual(["host", "750\n"]);
    using climbing = folderOf({ Dockerfile: "FROM base\nCOPY ../../etc/passwd /a\n" });
    await expect(harness.start({ image: climbing.image })).rejects.toThrow(
      "COPY on line 2: etc/passwd is not in the build context",
    );
  });
});
