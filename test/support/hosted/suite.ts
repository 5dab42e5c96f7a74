// What every hosted provider must pass on the stand-in for its vendor: the contract, and the faults of a real service.
import { afterAll, describe, expect, test, vi } from "vitest";
import { currentRunner } from "../../../plugin-sdk/src/index.ts";
import { describeEnvironment, environmentHarness } from "../../../plugin-sdk/src/testing/index.ts";
import { folderOf } from "../../../plugins/env-native/test/support.ts";
import { exhaustive, IMAGES } from "../needs.ts";
import { Refusal } from "./api.ts";
import { canStandIn, standInCloud } from "./cloud.ts";

export const prebuilt = (reference) => ({ type: "prebuilt", reference, key: reference });

/**
 * `standIn(cloud)` resolves with `serveApi`'s result, plus `env`, the variables that lead the provider to it;
 * `keyVariable`, the one that holds the key; `options`, if the provider needs any; `networkMode`, for the kit; and `usesTestEngine`, if its
 * images are that engine's rather than a registry's.
 */
export async function openStandIn(provider, standIn, { options, env } = {}) {
  const cloud = standInCloud();
  const api = await standIn(cloud);
  const registry = await cloud.registry();
  const fixture = {
    provider,
    options: { ...api.options, ...options },
    image: prebuilt(`${api.usesTestEngine ? "" : registry.prefix}${IMAGES.busybox}`),
    networkMode: api.networkMode,
    context: { env: { PATH: process.env.PATH, ...api.env, ...env } },
  };
  const harness = environmentHarness(fixture);
  return {
    ...harness,
    cloud,
    api,
    registry,
    fixture,
    async [Symbol.asyncDispose]() {
      await harness[Symbol.asyncDispose]();
      api.close();
      await cloud[Symbol.asyncDispose]();
    },
  };
}

/** `builds: false` for a vendor that builds no image. */
export async function describeHosted(title, provider, standIn, { builds = true } = {}) {
  const open = (changes) => openStandIn(provider, standIn, changes);
  const shared = await open();
  afterAll(() => shared[Symbol.asyncDispose]());

  describe.skipIf(!canStandIn).concurrent("on a stand-in,", () => {
    // A session moves 8 MiB at a time.
    describeEnvironment(title, { ...shared.fixture, concurrent: true, ...(!exhaustive && { bulkBytes: 9 << 20 }) });
    describe.concurrent(`${title} bears its vendor's faults`, () => checkFaults(open, shared.api.keyVariable));
    if (builds) describe.concurrent(`${title} builds images`, () => checkBuilds(open));
  });
  return shared;
}

export async function startRequest(vendor, changes) {
  const spec = changes?.spec ?? vendor.specOf();
  const owner = { jobId: vendor.jobId, runner: currentRunner() };
  const request = { spec, image: await vendor.prepare(spec), packs: [], owner, whileQueued: (wait) => wait() };
  return { ...request, signal: vendor.signal, ...changes };
}

/** What the vendor was asked for, at less cost than a whole start. */
export async function requestedBox(vendor, spec) {
  const controller = new AbortController();
  const request = await startRequest(vendor, { spec, signal: controller.signal });
  vendor.api.fail("create", (create) => create().finally(() => controller.abort(new Error("seen"))));
  await expect((await vendor.environment()).start(request)).rejects.toThrow("seen");
  return [...vendor.cloud.boxes.values()].at(-1);
}

function checkFaults(open, keyVariable) {
  test("a command runs once and loses nothing, though requests are cut, repeated and refused", async () => {
    await using vendor = await open();
    await using sandbox = await vendor.start();
    const effects = ["lose reply", "repeat", "cut", new Refusal(503, "busy"), new Refusal(429, "slow down")];
    for (const effect of effects) {
      using _run = vendor.api.fail("run", effect, { times: 2, every: 2 });
      using _put = vendor.api.fail("put", effect);
      using _get = vendor.api.fail("get", effect);
      const { stdout, ...rest } = await sandbox.sh("echo >>/runs; cat; seq 30000; echo end >&2; exit 7", {
        stdin: "in\n",
      });
      expect(rest).toEqual({ exitCode: 7, stderr: "end\n" });
      expect(stdout === `in\n${Array.from({ length: 30000 }, (_, n) => `${n + 1}\n`).join("")}`).toBe(true);
    }
    expect((await sandbox.sh("wc -l </runs")).stdout).toBe(`${effects.length}\n`);
  });

  test("no variable's value or argument reaches a command line, or stays on disk", async () => {
    await using vendor = await open();
    await using sandbox = await vendor.start({ env: { TOKEN: "hush-1" } });
    expect((await sandbox.sh("echo $TOKEN $MORE hush-3 | wc -w", { env: { MORE: "hush-2" } })).stdout).toBe("3\n");
    expect((await sandbox.sh("find /.harbor -type f | xargs grep -l 'hush-[123]'")).stdout).toBe("");
    expect(JSON.stringify([vendor.cloud.commandLines, vendor.cloud.live()])).not.toContain("hush-");
  });

  test("a create whose reply is lost leaves one sandbox, and then none", async () => {
    await using vendor = await open();
    await vendor.prepare(vendor.specOf());
    vendor.api.fail("create", "lose reply");
    const sandbox = await vendor.start();
    expect([vendor.cloud.boxes.size, vendor.cloud.live().length]).toEqual([2, 1]);
    await sandbox[Symbol.asyncDispose]();
    expect(vendor.cloud.live()).toEqual([]);
  });

  test("a start that is cancelled while the vendor is at work leaves nothing", async () => {
    await using vendor = await open();
    const controller = new AbortController();
    const request = await startRequest(vendor, { signal: controller.signal });
    vendor.api.fail("create", (create) => {
      controller.abort(new Error("cancelled"));
      return create();
    });
    await expect((await vendor.environment()).start(request)).rejects.toThrow("cancelled");
    expect([vendor.cloud.boxes.size, vendor.cloud.live().length]).toEqual([1, 0]);
  });

  test("with no room, a start waits off the clock until another sandbox ends", async () => {
    await using vendor = await open();
    vendor.cloud.quota = 1;
    const first = await vendor.start();
    const whileQueued = vi.fn((wait) => wait());
    const starting = (await vendor.environment()).start(await startRequest(vendor, { whileQueued }));
    await vi.waitFor(() => expect(whileQueued).toHaveBeenCalled(), 60_000);
    await first[Symbol.asyncDispose]();
    await (await starting).stop({ keep: false, signal: vendor.signal });
    expect([vendor.cloud.boxes.size, vendor.cloud.live().length]).toEqual([2, 0]);
  });

  test("a refused key stops the job, and the checkup says how to mend it", async () => {
    await using vendor = await open({ env: { [keyVariable]: "wrong-key" } });
    const remedy = expect.stringContaining(keyVariable);
    await expect(vendor.start()).rejects.toMatchObject({ stopsJob: true, blame: "outside", message: remedy });
    const findings = await (await vendor.environment()).checkup(vendor.signal);
    expect(findings).toContainEqual(expect.objectContaining({ subject: "credentials", status: "failed", remedy }));
  });

  test("a sandbox that vanishes fails its command, and is not called running", async () => {
    await using vendor = await open();
    await using sandbox = await vendor.start();
    const stdout = () => void vendor.cloud.live()[0].end();
    await expect(sandbox.exec({ argv: ["sh", "-c", "echo; sleep 600"], stdout })).rejects.toThrow();
    expect((await sandbox.diagnose(vendor.signal)).state).not.toBe("running");
  });
}

function checkBuilds(open) {
  test("a Dockerfile is built once, and its user, folder and variables hold", async () => {
    await using vendor = await open();
    const addUser = "echo app:x:1234:55::/h:/bin/sh >>/etc/passwd";
    const steps = [
      "ARG ONLY_BUILD=1",
      "ENV GREETING=hello",
      "WORKDIR /srv/app",
      "COPY note note",
      `RUN ${addUser}`,
      "USER app",
    ];
    using task = folderOf({
      Dockerfile: [`FROM ${vendor.fixture.image.reference}`, ...steps].join("\n"),
      note: "copied\n",
    });
    const changes = { image: task.image, workdir: undefined };
    await Promise.all([1, 2].map(() => vendor.prepare(vendor.specOf(changes))));
    await using sandbox = await vendor.start(changes);
    expect((await sandbox.sh("id -u; pwd; echo $GREETING $HOME; cat note")).stdout).toBe(
      "1234\n/srv/app\nhello /h\ncopied\n",
    );
    expect(vendor.cloud.builds).toBe(1);
  });

  test("a build that fails says why, and is not to be retried", async () => {
    await using vendor = await open();
    using task = folderOf({ Dockerfile: `FROM ${vendor.fixture.image.reference}\nRUN exit 9\n` });
    await expect(vendor.prepare(vendor.specOf({ image: task.image }))).rejects.toMatchObject({
      name: "SandboxBuildFailedError",
      transient: false,
      message: expect.stringContaining("non-zero code: 9"),
    });
  });
}
