import { randomBytes } from "node:crypto";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { folderOf } from "../../plugins/env-native/test/support.ts";
import { canStandIn, standInCloud } from "../../test/support/hosted/cloud.ts";
import { prebuilt } from "../../test/support/hosted/suite.ts";
import { IMAGES } from "../../test/support/needs.ts";
import { faultOfStatus, hostedEnvironment } from "../src/kits/hosted/index.ts";
import { BrokenReply, parsePoll } from "../src/kits/hosted/session.ts";
import { environmentHarness } from "../src/testing/index.ts";

/** The least that a vendor can be, with no SDK between. */
function open({ leaseSec, outputCap, image = IMAGES.busybox, uid } = {}) {
  const cloud = standInCloud();
  const vendor = {
    title: "Plain",
    keyRemedy: "",
    network: { modes: ["no-network", "allowlist"], entries: ["hostnames"], changes: false },
    resources: { cpus: [], memoryMb: [], storageMb: [] },
    images: { holdSize: false, find: async () => image },
    renewals: 0,
    async create({ labels, leaseSec }) {
      const box = await cloud.create({ image: { from: image }, labels });
      const live = () =>
        box.endedBy ? Promise.reject(Object.assign(new Error("gone"), { status: 404 })) : Promise.resolve(box);
      return {
        id: box.id,
        run: async (command) => (await (await live()).exec(command, { uid })).stdout.slice(0, outputCap),
        put: (path, content) => box.write(path, content),
        get: box.read,
        async renew() {
          vendor.renewals++;
          box.expireIn(1000 * leaseSec);
        },
        diagnose: () => live().then(() => ({ state: "running", outOfMemory: false })),
      };
    },
    list: async () => cloud.live(),
    destroy: (id) => cloud.boxes.get(id).end(),
    classify: (error) => faultOfStatus(error.status),
  };
  const provider = { create: (_, context) => hostedEnvironment(vendor, context, { leaseSec }) };
  const harness = environmentHarness({ provider, image: prebuilt(image) });
  const dispose = () => harness[Symbol.asyncDispose]().then(cloud[Symbol.asyncDispose]);
  return { ...harness, cloud, vendor, [Symbol.asyncDispose]: dispose };
}

test("no reply to a poll is taken for more than a window of chunks", () => {
  const word = fc.oneof(
    fc.constantFrom("o.1", "e.22", ":", ".", "\n", "total"),
    fc.nat(200_000).map(String),
    fc.string(),
  );
  const property = fc.property(fc.array(word), (words) => {
    try {
      return parsePoll(`harbor running ${words.join(" ")} : .`).chunks.every(
        ({ name, size }) => /^[oe]\.\d+$/.test(name) && size <= 65_536,
      );
    } catch (error) {
      return error instanceof BrokenReply;
    }
  });
  fc.assert(property, { seed: 1 });
  expect(parsePoll("Welcome!\nharbor over 2 o.0 1 e.4 0 /dev/null 3 total : YW Jj .\n")).toEqual({
    state: "over",
    chunks: [
      { name: "o.0", size: 2 },
      { name: "e.4", size: 1 },
    ],
    inline: Buffer.from("abc"),
  });
  expect(() => parsePoll(`harbor over ${"1 o.1 ".repeat(257)}: .`)).toThrow(BrokenReply);
});

test("what a vendor cannot do exactly is refused, in any phase", async () => {
  await using harness = open();
  const refusals = async (changes) => (await harness.environment()).refusals(harness.specOf(changes)).join();
  const listing = (...allowedHosts) => ({ mode: "allowlist", allowedHosts, declared: true });
  expect(await refusals({ network: listing("a.example") })).toBe("");
  expect(await refusals({ network: listing("*.example") })).toContain("cannot allow wildcards");
  expect(await refusals({ network: { ...listing(), later: [listing("2001:db8::/32")] } })).toContain("IPv6 ranges");
  expect(await refusals({ network: { ...listing("a.example"), later: [listing()] } })).toContain(
    "differs between phases",
  );
  using task = folderOf({ Dockerfile: 'FROM a\nENTRYPOINT ["/start"]\n' });
  expect(await refusals({ image: task.image })).toContain("ENTRYPOINT, which needs Docker");
});

describe.concurrent.skipIf(!canStandIn)("a hosted sandbox", () => {
  test("is renewed while it is held; one that is kept then expires", async () => {
    await using harness = open({ leaseSec: 3 });
    const sandbox = await harness.start();
    await vi.waitFor(() => expect(harness.vendor.renewals).toBeGreaterThan(5), 60_000);
    await sandbox.stop({ keep: true, signal: harness.signal });
    expect(await harness.leftovers()).toMatchObject([{ kept: true }]);
    await vi.waitFor(() => expect([...harness.cloud.boxes.values()][0].endedBy).toBe("expiry"), 60_000);
  });

  test("loses no output to a cap that the kit was not told of", async () => {
    await using harness = open({ outputCap: 1000 });
    await using sandbox = await harness.start();
    const stdin = randomBytes(9000).toString("hex");
    expect((await sandbox.sh("cat", { stdin })).stdout).toBe(stdin);
  });

  test("works with GNU programs, keeps a user's groups, and outlives a tidy agent", async () => {
    await using harness = open({ image: IMAGES.debian });
    await using sandbox = await harness.start();
    await sandbox.sh("echo w:x:7:8::/w:/bin/sh >>/etc/passwd; echo more:x:9:w >>/etc/group");
    expect((await sandbox.sh("id -G; ls /.harbor", { user: "w" })).stdout).toBe("8 9\n");
    const tidy = "trap : TERM; kill -TERM -1; rm -rf /tmp/*; echo still here; exit 4";
    expect(await sandbox.sh(tidy)).toMatchObject({ exitCode: 4, stdout: "still here\n" });
  });

  test("that cannot serve says why, and is removed", async () => {
    await using harness = open({ uid: 1000 });
    await expect(harness.start()).rejects.toMatchObject({
      transient: false,
      message: expect.stringContaining("do not run as root"),
    });
    expect(harness.cloud.live()).toEqual([]);
  });

  test("answers questions about an image once and goes; others' sandboxes are not leftovers", async () => {
    await using harness = open();
    const image = await harness.prepare(harness.specOf());
    const asked = ["/bin/sh", "/no"].map((path) => image.hasFile(path, harness.signal));
    expect([await Promise.all(asked), harness.cloud.boxes.size]).toEqual([[true, false], 1]);
    await vi.waitFor(() => expect(harness.cloud.live()).toEqual([]), 60_000);
    await harness.cloud.create({ image: { from: IMAGES.busybox }, labels: { "harbor.managed": "true" } });
    expect(await (await harness.environment()).leftovers()).toEqual([]);
  });
});
