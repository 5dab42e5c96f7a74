import { randomBytes } from "node:crypto";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { composeTask } from "../../plugins/env-docker/test/support.ts";
import { folderOf } from "../../plugins/env-native/test/support.ts";
import { canStandIn, standInCloud } from "../../test/support/hosted/cloud.ts";
import { prebuilt } from "../../test/support/hosted/suite.ts";
import { hasCompose, IMAGES, pathWithTools } from "../../test/support/needs.ts";
import { entrypointSource } from "../src/kits/hosted/entrypoint.ts";
import { faultOfStatus, hostedEnvironment } from "../src/kits/hosted/index.ts";
import { BrokenReply, parsePoll } from "../src/kits/hosted/session.ts";
import { environmentHarness } from "../src/testing/index.ts";

/** The least that a vendor can be, with no SDK between. */
async function open({ leaseSec, outputCap, image = IMAGES.busybox, uid, docker } = {}) {
  const cloud = standInCloud();
  const registry = await cloud.registry();
  const vendor = {
    title: "Plain",
    keyRemedy: "",
    network: { modes: ["no-network", "allowlist"], entries: ["hostnames"], changes: false },
    docker,
    resources: { cpus: [], memoryMb: [], storageMb: [] },
    images: { holdSize: false, find: async () => image },
    renewals: 0,
    /** An HTTP status with which requests of these kinds fail. */
    faults: { run: 0, diagnose: 0, setNetwork: 0 },
    async create({ labels, leaseSec }) {
      const box = await cloud.create({ image: { from: image }, labels });
      async function live(kind) {
        const status = vendor.faults[kind] || (box.endedBy && 404);
        if (status) throw Object.assign(new Error(`HTTP ${status}`), { status });
        return box;
      }
      return {
        id: box.id,
        run: async (command) => (await (await live("run")).exec(command, { uid })).stdout.slice(0, outputCap),
        put: (path, content) => box.write(path, content),
        get: box.read,
        async renew() {
          vendor.renewals++;
          (await live()).expireIn(1000 * leaseSec);
        },
        setNetwork: () => live("setNetwork"),
        diagnose: () => live("diagnose").then(() => ({ state: "running", outOfMemory: false })),
      };
    },
    list: async () => cloud.live(),
    destroy: (id) => cloud.boxes.get(id).end(),
    classify: (error) => faultOfStatus(error.status),
  };
  const provider = { create: (_, context) => hostedEnvironment(vendor, context, { leaseSec }) };
  const harness = environmentHarness({
    provider,
    image: prebuilt(registry.prefix + image),
    context: { env: { PATH: pathWithTools } },
  });
  const dispose = () => harness[Symbol.asyncDispose]().then(cloud[Symbol.asyncDispose]);
  return { ...harness, cloud, vendor, registry, [Symbol.asyncDispose]: dispose };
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
  await using harness = await open();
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

test.skipIf(!hasCompose)("a Compose file that fails vetting is refused before any sandbox is rented", async () => {
  await using harness = await open({ docker: { image: "dind" } });
  const refusals = async (main) =>
    (await harness.environment()).refusals(harness.specOf(composeTask(`services: {main: ${main}}`)));
  expect(await refusals("{privileged: true}")).toEqual([expect.stringContaining("privileged")]);
  expect(await refusals("{environment: {A: b}}")).toEqual([]);
  expect(harness.cloud.boxes.size).toBe(0);
});

test.for([
  ["ARG V=1\nFROM --platform=linux/amd64 a:$V\nRUN true", "a:1"],
  ["FROM a AS Base\nFROM b\nENTRYPOINT []\nFROM base", "a"],
  ["FROM a AS base\nENTRYPOINT []\nFROM base", undefined],
  ["FROM scratch", undefined],
])("an ENTRYPOINT is inherited through stages and arguments: %j", ([dockerfile, image]) => {
  expect(entrypointSource(dockerfile)).toBe(image);
});

describe.skipIf(!canStandIn).concurrent("a hosted sandbox", () => {
  test("runs the ENTRYPOINT that it inherits, which is looked up once", async () => {
    await using harness = await open();
    harness.registry.config = { Entrypoint: ["sh", "-c", 'sleep 1; echo $A >/entered; exec "$@"', "sh"] };
    harness.registry.status = 429;
    await expect(harness.start()).rejects.toMatchObject({ blame: "outside" });
    harness.registry.status = 403;
    await harness.prepare(harness.specOf());
    expect(harness.context.warnings).toEqual([expect.stringContaining("ENTRYPOINT, it is not run")]);
    harness.registry.status = undefined;
    await harness.prepare(harness.specOf());
    harness.registry.status = 429;
    await using sandbox = await harness.start({ env: { A: "given" } });
    expect((await sandbox.sh("cat /entered")).stdout).toBe("given\n");
  });

  test("that the agent ended does not come to look expired", async () => {
    await using harness = await open({ leaseSec: 2 });
    await using sandbox = await harness.start();
    const before = harness.vendor.renewals;
    await vi.waitUntil(() => harness.vendor.renewals > before, 60_000);
    await harness.cloud.live()[0].end("agent");
    await vi.waitUntil(() => harness.vendor.renewals > before + 6, 60_000);
    expect(await sandbox.diagnose(harness.signal)).toMatchObject({ state: "exited" });
  });

  test.for([
    [0, "running"],
    [503, "lost"],
  ])(
    "that stops answering is lost only if the vendor's API fails too (%i), if only for a while",
    async ([diagnose, state]) => {
      await using harness = await open();
      await using sandbox = await harness.start();
      Object.assign(harness.vendor.faults, { run: 400, diagnose });
      await expect(sandbox.sh("true")).rejects.toThrow();
      harness.vendor.faults.diagnose = 0;
      expect(await sandbox.diagnose(harness.signal)).toMatchObject({ state });
    },
  );

  test("whose policy cannot be changed blames the vendor, unless the agent has ended it", async () => {
    await using harness = await open();
    harness.vendor.network.changes = true;
    await using sandbox = await harness.start();
    const blame = () =>
      sandbox.setNetwork(harness.specOf().network, harness.signal).catch((error) => error.blame ?? "agent");
    harness.vendor.faults.setNetwork = 400;
    expect(await blame()).toBe("outside");
    harness.vendor.faults.setNetwork = 402;
    await harness.cloud.live()[0].end("agent");
    expect(await blame()).toBe("agent");
  });

  test("is renewed while it is held; one that is kept then expires", async () => {
    await using harness = await open({ leaseSec: 3 });
    const sandbox = await harness.start();
    await vi.waitFor(() => expect(harness.vendor.renewals).toBeGreaterThan(5), 60_000);
    await sandbox.stop({ keep: true, signal: harness.signal });
    expect(await harness.leftovers()).toMatchObject([{ kept: true }]);
    await vi.waitFor(() => expect([...harness.cloud.boxes.values()][0].endedBy).toBe("expiry"), 60_000);
  });

  test("loses no output to a cap that the kit was not told of", async () => {
    await using harness = await open({ outputCap: 1000 });
    await using sandbox = await harness.start();
    const stdin = randomBytes(9000).toString("hex");
    expect((await sandbox.sh("cat", { stdin })).stdout).toBe(stdin);
  });

  test("works with GNU programs, keeps a user's groups, and outlives a tidy agent", async () => {
    await using harness = await open({ image: IMAGES.debian });
    await using sandbox = await harness.start();
    await sandbox.sh("echo w:x:7:8::/w:/bin/sh >>/etc/passwd; echo more:x:9:w >>/etc/group");
    expect((await sandbox.sh("id -G; ls /.harbor", { user: "w" })).stdout).toBe("8 9\n");
    const tidy = "trap : TERM; kill -TERM -1; rm -rf /tmp/*; echo still here; exit 4";
    expect(await sandbox.sh(tidy)).toMatchObject({ exitCode: 4, stdout: "still here\n" });
  });

  test("that cannot serve says why, and is removed", async () => {
    await using harness = await open({ uid: 1000 });
    await expect(harness.start()).rejects.toMatchObject({
      transient: false,
      message: expect.stringContaining("do not run as root"),
    });
    expect(harness.cloud.live()).toEqual([]);
  });

  test("answers questions about an image once and goes; others' sandboxes are not leftovers", async () => {
    await using harness = await open();
    const image = await harness.prepare(harness.specOf());
    const asked = ["/bin/sh", "/no"].map((path) => image.hasFile(path, harness.signal));
    expect([await Promise.all(asked), harness.cloud.boxes.size]).toEqual([[true, false], 1]);
    await vi.waitFor(() => expect(harness.cloud.live()).toEqual([]), 60_000);
    await harness.cloud.create({ image: { from: IMAGES.busybox }, labels: { "harbor.managed": "true" } });
    expect(await (await harness.environment()).leftovers()).toEqual([]);
  });
});
