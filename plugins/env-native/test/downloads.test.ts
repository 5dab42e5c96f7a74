import * as fs from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, describe, expect, test } from "vitest";
import { readSmallTree } from "../../../plugin-sdk/src/kits/shell-sandbox/small-tree.ts";
import { hasNamespaces } from "../../../test/support/needs.ts";
import { folderOf, harnessOf } from "./support.ts";

describe.skipIf(!hasNamespaces)("a download", () => {
  const harness = harnessOf({ rootfs: "host" });
  afterAll(() => harness[Symbol.asyncDispose]());

  async function contents(sandbox, source) {
    const found = {};
    const exists = await sandbox.download(source, async ({ path, type, content }) => {
      found[path] = type === "file" ? await text(content) : type;
    });
    return exists ? found : undefined;
  }

  test("that is small owes nothing to the sandbox's tar", async () => {
    await using sandbox = await harness.start();
    await sandbox.sh("mkdir -p /out/in; echo 0 >/out/in/reward; printf '#!/bin/sh\\nexit 9' >/usr/bin/tar");
    expect(await contents(sandbox, "/out")).toEqual({ "": "directory", in: "directory", "in/reward": "0\n" });
    expect(await contents(sandbox, "/out/in/none")).toBeUndefined();
  });

  test("is the same however large it is, and whatever is in it", async () => {
    await using sandbox = await harness.start();
    await sandbox.sh(`mkdir /many /odd; cd /many; seq 100 | xargs touch; head -c 300000 /dev/zero >/large
      cd /odd; echo a >a; ln -s /etc/hostname link; mkfifo pipe; ln -s /odd /through; echo b >/dev/shm/b`);
    expect(Object.keys(await contents(sandbox, "/many"))).toHaveLength(101);
    expect((await contents(sandbox, "/large"))[""]).toHaveLength(300_000);
    expect(await contents(sandbox, "/odd")).toEqual({ "": "directory", a: "a\n", link: "symlink", pipe: "other" });
    expect(await contents(sandbox, "/odd/pipe")).toEqual({ "": "other" });
    expect(await contents(sandbox, "/through/a")).toEqual({ "": "a\n" });
    expect(await contents(sandbox, "/dev/shm/b")).toEqual({ "": "b\n" });
  });
});

test("the host reads nothing for a sandbox that its root could not", () => {
  using tree = folderOf({ "logs/own": "a", "logs/foreign": "b" });
  const foreign = fs.statSync(join(tree.dir, "logs/foreign")).ino;
  const read = (path) => readSmallTree(() => ({ root: tree.dir, owns: ({ ino }) => ino !== foreign }), path);
  expect(["/logs/own", "/logs/foreign", "/logs"].map((path) => read(path)?.length)).toEqual([1, undefined, undefined]);
});
