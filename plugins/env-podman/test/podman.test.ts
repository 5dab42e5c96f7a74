import { once } from "node:events";
import { chownSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describeEnvironment, environmentHarness, testContext } from "@harbor/plugin-sdk/testing";
import { execa } from "execa";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { packCacheDir } from "../../../test/support/agent-harness.ts";
import { exhaustive, hasProgram, IMAGES, imageDir, pathWithTools, root } from "../../../test/support/needs.ts";
import { asOrdinaryUser, isRoot, NOBODY } from "../../../test/support/ordinary-user.ts";
import { SERVER_ADDRESS, startPodman } from "../../../test/support/podman.mjs";
import { project, rewardIf } from "../../../test/support/project.ts";
import { hasRegistry, registryIn } from "../../../test/support/registry.ts";
import { buildPacks, expectSameRewards, sameJobProject } from "../../../test/support/same-job.ts";
import { podman } from "../src/index.ts";

const MODES = { rootful: undefined, rootless: (dir) => asOrdinaryUser(dir, { subordinateIds: true }) };
const PUBLIC = { mode: "public", allowedHosts: [], declared: true };

/** A rootless service's user would have made the folders that it mounts. Here root makes them. */
const givingMountsAway = {
  ...podman,
  async create(options, context) {
    const environment = await podman.create(options, context);
    const start = (request) => {
      for (const { source } of request.spec.mounts ?? []) chownSync(source, NOBODY, NOBODY);
      return environment.start(request);
    };
    return { ...environment, start };
  },
};

function folder(files) {
  const user = project();
  onTestFinished(() => user[Symbol.dispose]());
  user.write(files);
  return user.dir;
}

const dockerfile = (key, lines) => ({
  type: "dockerfile",
  key: key.repeat(16),
  contextDir: folder({ Dockerfile: `FROM ${IMAGES.busybox}\n${lines}\n`, given: "given\n" }),
  rebuild: false,
});

test("says so where there is no Podman", async () => {
  using context = testContext({ env: { PATH: "/nonexistent" } });
  const create = (options) => podman.create(podman.options.parse(options), context);
  await expect(create({})).rejects.toMatchObject({
    code: "ENVIRONMENT_UNAVAILABLE",
    message: "Podman is not on PATH.",
  });
  await expect(create({ host: `unix://${context.cacheDir}/absent.sock` })).rejects.toThrow("does not answer");
});

// Root's Podman differs in little but its limits and its network.
const isThorough = (mode) => mode === "rootless" || exhaustive;

describe.skipIf(!isRoot || !imageDir || !hasProgram("podman")).each(Object.keys(MODES))("with %s Podman", (mode) => {
  const cache = testContext();
  const fixture = {
    provider: mode === "rootless" ? givingMountsAway : podman,
    options: {},
    concurrent: true,
    // The engine kit carries the full amounts in Docker's suite.
    ...(!exhaustive && { bulkBytes: 17 << 20 }),
    image: { type: "prebuilt", key: IMAGES.busybox, reference: IMAGES.busybox },
    context: { env: { ...process.env, PATH: pathWithTools }, cacheDir: cache.cacheDir },
  };
  const harness = environmentHarness(fixture);
  const { start, signal } = harness;
  let engine: Awaited<ReturnType<typeof startPodman>>;
  beforeAll(async () => {
    mkdirSync(join(packCacheDir, "packs"), { recursive: true });
    symlinkSync(join(packCacheDir, "packs"), join(cache.cacheDir, "packs"));
    engine = await startPodman({ asUser: MODES[mode], variables: { ftp_proxy: "http://user:secret@proxy.invalid" } });
    fixture.options.host = engine.host;
  });
  afterAll(async () => {
    await harness[Symbol.asyncDispose]();
    await engine?.stop();
    cache[Symbol.dispose]();
  });

  test("a memory limit holds if it is offered, and root's always is", async () => {
    const offered = (await harness.environment()).capabilities.resources.memoryMb.includes("limit");
    await using sandbox = await start({
      resources: { memoryMb: { amount: 32, enforcement: offered ? "limit" : "unenforced" } },
    });
    const { exitCode } = await sandbox.sh("dd if=/dev/zero of=/dev/null bs=100M count=1");
    expect(exitCode).toBe(offered || mode === "rootful" ? 137 : 0);
  });

  if (!isThorough(mode)) return;
  describeEnvironment("podman", fixture);

  describe("beyond that", () => {
    test("the same job gives the same rewards, on a service that Harbor starts and ends", async () => {
      using user = sameJobProject({ plugins: ["env-podman"], image: IMAGES.busybox });
      mkdirSync(user.path("tmp"));
      await buildPacks(user, `${imageDir}/busybox.tar`);
      MODES[mode]?.(user.dir);
      const env = { ...engine.env, TMPDIR: user.path("tmp") };
      expectSameRewards(await user.run(["-c", "same.json", "-e", "podman"], { under: engine.enter(user.dir), env }));
      expect(readdirSync(user.path("tmp")).filter((name) => name.startsWith("harbor-podman"))).toEqual([]);
      expect(await engine.podman("ps", "--all", "--quiet")).toBe("");
    }, 300_000);

    test("a Dockerfile is built, its entrypoint runs, and the image can be cleaned away", async () => {
      const image = dockerfile(
        "a",
        'COPY given /\nRUN cp /given /made\nENTRYPOINT ["sh", "-c", "cp /made /entered; exec \\"$@\\"", "sh"]',
      );
      const sandbox = await start({ image });
      const { stdout } = await sandbox.sh("cat /entered; env | grep secret");
      const processes = await sandbox.inspection.processes(signal);
      await sandbox[Symbol.asyncDispose]();
      expect([stdout, processes]).toEqual(["given\n", []]);
      const cached = (await (await harness.environment()).cached()).filter(({ description }) =>
        description.includes(image.key),
      );
      expect(await Promise.all(cached.map(({ remove }) => remove()))).toEqual([true]);
      await expect(start({ image: dockerfile("b", "RUN echo broken; false") })).rejects.toMatchObject({
        transient: false,
        message: expect.stringContaining("broken"),
      });
    });

    test("a sandbox reaches what its policy allows, and not the host's loopback", async () => {
      const serve =
        'require("http").createServer((_, reply) => reply.end("served\\n")).listen(8080, console.log); process.stdin.on("end", process.exit).resume()';
      const [program, ...words] = engine.enter();
      const server = execa(program, [...words, process.execPath, "-e", serve]);
      onTestFinished(async () => void (await Promise.all([server.stdin.end(), server])));
      await once(server.stdout, "data");
      const fetch = (address) => `wget -qO- http://${address}:8080 || echo refused`;

      await using open = await start({ network: PUBLIC });
      expect((await open.sh(`${fetch(SERVER_ADDRESS)}; ${fetch("10.0.2.2")}; ls /sys/class/net`)).stdout).toBe(
        "served\nrefused\nlo\ntap0\n",
      );

      // The gate connects from the runner, so this runner must be where the server is.
      using user = sameJobProject({ plugins: ["env-podman"], image: IMAGES.busybox });
      const listing = (name, host) => {
        const toml = `[environment]\ndocker_image = "${IMAGES.busybox}"\nnetwork_mode = "allowlist"\nallowed_hosts = ["${host}"]\n`;
        user.task(name, {
          test: `${fetch(SERVER_ADDRESS)}; echo 1 >/logs/verifier/reward.txt`,
          files: { "task.toml": toml },
        });
        return { path: `tasks/${name}` };
      };
      user.write({
        "job.json": {
          plugins: user.json("same.json").plugins,
          tasks: [listing("listed", SERVER_ADDRESS), listing("unlisted", "192.0.2.2")],
        },
      });
      MODES[mode]?.(user.dir);
      const ran = await user.run(["-c", "job.json", "-e", "podman"], {
        under: engine.enter(user.dir),
        env: engine.env,
      });
      expect(ran.exitCode, ran.stderr).toBe(0);
      expect(ran.trials.map((trial) => trial.read("verifier/test-stdout.txt").trim().split("\n").at(-1))).toEqual([
        "served",
        "refused",
      ]);
    });

    test.each(["kill", "stop", "rm --force --time=0"])("a container is lost after `podman %s`", async (command) => {
      await using sandbox = await start();
      const ending = engine.podman(...command.split(" "), "--latest");
      await sandbox.sh("sleep 600").catch(() => {});
      expect(await sandbox.diagnose(signal)).toMatchObject({ state: "lost" });
      await ending;
    });

    test("a container that is ended from within has exited", async () => {
      await using sandbox = await start({ image: dockerfile("c", "ENTRYPOINT sleep 600; exit 137") });
      await sandbox.sh("while :; do killall sleep; done").catch(() => {});
      expect(await sandbox.diagnose(signal)).toMatchObject({ state: "exited" });
    });

    test.skipIf(!hasRegistry)("an image is pulled from a registry, and the checkup passes", async () => {
      using user = project();
      const { image, serving } = registryIn(user);
      user.write({ "harbor.config.json": { plugins: [`${root}dist/catalogue/env-podman`] } });
      user.task("a", { image, test: rewardIf('[ "$GIVEN" = by-image ]') });
      MODES[mode]?.(user.dir);
      const chosen = ["-e", "podman", "--ek", `host=${engine.host}`];
      const { stderr, trial } = await user.run(chosen, { under: [...engine.enter(user.dir), ...serving] });
      expect(trial?.verifier_result?.rewards, stderr).toEqual({ reward: 1 });
      const findings = await (await harness.environment()).checkup(signal);
      expect(findings[0]).toMatchObject({ status: "ok", detail: expect.stringContaining(mode) });
    });

    test("a task with Compose services is refused before any trial", async () => {
      using user = project();
      user.write({ "harbor.config.json": { plugins: [`${root}dist/catalogue/env-podman`] } });
      user.task("a", { files: { "environment/docker-compose.yaml": `services: {web: {image: "${IMAGES.busybox}"}}` } });
      const { exitCode, stderr, trials } = await user.run(["-e", "podman", "--ek", `host=${engine.host}`]);
      expect([exitCode, trials, stderr]).toEqual([1, [], expect.stringContaining("within another's reach")]);
    });
  });
});
