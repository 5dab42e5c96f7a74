import { createHash } from "node:crypto";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { currentRunner } from "@harbor/plugin-sdk";
import { sampleTask } from "@harbor/plugin-sdk/testing";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { dockerHost, IMAGES } from "../../../test/support/needs.ts";
import { containerOf, docker, dockerfile, folder, open, PUBLIC, prebuilt, remoteEngine, unique } from "./support.ts";

const inspect = async (harness) => JSON.parse(await docker("inspect", await containerOf(harness)))[0];
const limit = (amount) => ({ amount, enforcement: "limit" });
const eventuallyReads = (sandbox, path, text) =>
  vi.waitFor(async () => expect((await sandbox.sh(`cat ${path}`)).stdout).toBe(text), { timeout: 60_000 });

describe.skipIf(!dockerHost)("a container on a Docker engine", () => {
  test("needs no exec for commands and transfers, and stores neither variables nor output", async () => {
    const remote = await remoteEngine();
    await using harness = open({ DOCKER_HOST: remote.host });
    await using sandbox = await harness.start({ env: { TOKEN: "s3cret" } });
    await sandbox.upload([{ type: "file", path: "/tests/test.sh", mode: 0o755, content: "echo $TOKEN" }]);
    expect((await sandbox.sh("sh /tests/test.sh")).stdout).toBe("s3cret\n");
    expect(await sandbox.download("/tests", async () => {})).toBe(true);
    const details = await inspect(harness);
    // Attach, start and wait. A remote engine also has one container that watches its disk.
    expect(remote.requests().filter((path) => path.includes(`/containers/${details.Id}`))).toHaveLength(3);
    expect(JSON.stringify(details)).not.toContain("s3cret");
    expect(details.LogPath).toBe("");
  });

  test.each([
    [{}, true],
    [{ snapshots: true }, false],
  ])(
    "with no network and %j, it has the usual network files, which are not among the changes",
    async (spec, isBare) => {
      await using harness = open();
      await using sandbox = await harness.start(spec);
      expect((await inspect(harness)).Config.NetworkDisabled ?? false).toBe(isBare);
      expect((await sandbox.sh("ping -4 -c1 localhost", { user: "0" })).stdout).toContain("from 127.0.0.1");
      const read = async (name) => (await sandbox.sh(`cat /etc/${name}`, { user: "7" })).stdout;
      expect(await read("hosts")).toMatch(/localhost.*ip6-allnodes/s);
      expect(await read("hostname")).toBe((await sandbox.sh("hostname")).stdout);
      expect(await read("resolv.conf")).toMatch(/^nameserver /m);
      await sandbox.sh("for name in hosts hostname resolv.conf; do echo >>/etc/$name; done", { user: "0" });
      expect((await sandbox.inspection.changes(harness.signal)).filter(({ path }) => path.startsWith("/etc/"))).toEqual(
        [],
      );
    },
  );

  test("with no network, a server on localhost gets the address that it would in any other container", async () => {
    await using harness = open();
    const addressWith = async (snapshots) => {
      await using sandbox = await harness.start({ image: prebuilt(IMAGES.debian), snapshots });
      return (await sandbox.sh(`python3 -c 'import socket; print(socket.getaddrinfo("localhost", 80)[0][4])'`)).stdout;
    };
    const usual = await addressWith(true);
    expect(usual).toContain("80");
    expect(await addressWith(false)).toBe(usual);
  });

  test("takes the image's user, folder and variables, and neither its health check nor its volume lingers", async () => {
    await using harness = open();
    const image = dockerfile(`RUN echo me:x:7:7::/home/me:/bin/sh >>/etc/passwd
      USER me\nWORKDIR /srv\nENV A=image B=image\nVOLUME /data\nHEALTHCHECK --interval=1s CMD true\nCMD ["false"]`);
    const sandbox = await harness.start({ image, workdir: undefined, env: { B: "task" } });
    const { Mounts, State } = await inspect(harness);
    const { stdout } = await sandbox.sh("echo $(id -u) $HOME $PWD $A $B");
    await sandbox[Symbol.asyncDispose]();
    expect(stdout).toBe("7 /home/me /srv image task\n");
    expect(State.Health).toBeUndefined();
    expect(await docker("volume", "ls", "-q")).not.toContain(Mounts[0].Name);
  });

  test("runs an entrypoint as the image's user, with the task's variables, and CMD only on request", async () => {
    await using harness = open();
    const image = dockerfile('COPY entry /\nUSER 7\nENTRYPOINT ["/entry"]\nCMD ["sleep", "999"]', {
      entry: '#!/bin/sh\ncat\necho $(id -u) $GREETING $1 >/tmp/entered\nexec "$@"',
    });
    const env = { GREETING: "hello" };
    await using idle = await harness.start({ image, env });
    await eventuallyReads(idle, "/tmp/entered", "7 hello /bin/sh\n");
    await idle.sh("kill -9 -1", { user: "0" });
    expect((await idle.sh("id -u")).stdout).toBe("7\n");
    await using own = await harness.start({
      image,
      env,
      task: sampleTask({ environment: { use_image_command: true } }),
    });
    await eventuallyReads(own, "/tmp/entered", "7 hello sleep\n");
  });

  test("is handed over only when what its entrypoint started has come to rest", async () => {
    await using harness = open();
    const work = "i=0; while [ $i -lt 30000 ]; do i=$((i+1)); done; echo ready >/up; exec sleep 999";
    const entry = `#!/bin/sh\nsleep 0.3\n(${work}) &\nexec "$@"`;
    await using sandbox = await harness.start({ image: dockerfile('COPY entry /\nENTRYPOINT ["/entry"]', { entry }) });
    expect((await sandbox.sh("cat /up")).stdout).toBe("ready\n");
  });

  test("says why when its entrypoint ends, or it has no shell, and leaves nothing", async () => {
    await using harness = open();
    const exiting = dockerfile("ENTRYPOINT echo no database >&2; exit 3");
    await expect(harness.start({ image: exiting })).rejects.toMatchObject({
      transient: false,
      message: expect.stringMatching(/status 3.*no database/s),
    });
    await expect(harness.start({ image: dockerfile("RUN rm /bin/sh") })).rejects.toMatchObject({
      transient: false,
      message: expect.stringContaining("/bin/sh"),
    });
    expect(await harness.leftovers()).toEqual([]);
  });

  test.each(["", 'ENTRYPOINT ["/bin/sh", "-c", "exec \\"$@\\"", "-"]'])("works with only sh %s", async (entrypoint) => {
    await using harness = open();
    const image = dockerfile(
      `COPY --from=harbor-test/base:bookworm /usr/bin/dash /bin/sh
      COPY --from=harbor-test/base:bookworm /usr/lib/*-linux-gnu/libc.so.6 /usr/lib/*-linux-gnu/ld-linux* /lib/
      COPY --from=harbor-test/base:bookworm /usr/lib/*-linux-gnu/ld-linux* /lib64/\n${entrypoint}`,
      {},
      "scratch",
    );
    await using sandbox = await harness.start({ image });
    await sandbox.upload([
      { type: "file", path: "/tests/test.sh", mode: 0o755, content: "echo 1 >/logs/verifier/reward" },
    ]);
    expect((await sandbox.sh(". /tests/test.sh")).exitCode).toBe(0);
    const sizes = {};
    await sandbox.download("/logs/verifier", async ({ path, size }) => void Object.assign(sizes, { [path]: size }));
    expect(sizes).toEqual({ "": 0, reward: 2 });
  });

  test("gets its limits, with no swap, and no more CPUs than the engine has", async () => {
    await using harness = open();
    await using sandbox = await harness.start({ resources: { cpus: limit(4096), memoryMb: limit(64) } });
    const cpus = Number(await docker("info", "--format", "{{.NCPU}}"));
    expect((await inspect(harness)).HostConfig).toMatchObject({
      NanoCpus: cpus * 1e9,
      Memory: 64 << 20,
      MemorySwap: 64 << 20,
    });
    expect(sandbox.info.enforcement).toEqual({ cpus: "limit", memoryMb: "limit" });
    expect(harness.context.warnings).toEqual([expect.stringContaining(`4096 CPUs are limited to ${cpus}`)]);
  });

  test("asks the engine for GPUs only if it is said to have them", async () => {
    await using plain = open();
    expect((await plain.environment()).capabilities.gpus).toBe(false);
    await using told = open({}, { gpus: true });
    const task = sampleTask({ environment: { gpus: 1, gpu_types: ["H100"] } });
    await expect(told.start({ gpus: 1, task })).rejects.toThrow(/device driver.*gpu/);
    expect(told.context.warnings).toEqual([expect.stringContaining("H100")]);
    expect(await told.leftovers()).toEqual([]);
  });

  test("shares one subnet with the other public ones, and cannot reach them", async () => {
    await using harness = open();
    const sandboxes = await Promise.all([1, 2].map(() => harness.start({ network: PUBLIC })));
    await using server = sandboxes[0];
    await using client = sandboxes[1];
    const gateway = async (sandbox) => (await sandbox.sh("ip route | awk '/default/ { print $3 }'")).stdout.trim();
    const address = (await server.sh("httpd -p 8000 -h /etc; hostname -i")).stdout.trim();
    const knock = `timeout 2 nc ${address} 8000`;
    expect(await gateway(client)).toBe(await gateway(server));
    expect((await client.sh(`ping -c 1 ${await gateway(client)}`)).exitCode).toBe(0);
    expect((await server.sh(knock)).exitCode).toBe(0);
    expect((await client.sh(knock)).exitCode).not.toBe(0);
    const networks = (await (await harness.environment()).cached()).filter((item) =>
      item.description.startsWith("network"),
    );
    expect(networks).not.toEqual([]);
  });

  test("is stopped but kept on request, until it is removed as a leftover", async () => {
    await using harness = open({}, { keep_containers: true, auto_mounting: true });
    await (await harness.start())[Symbol.asyncDispose]();
    expect((await inspect(harness)).State.Running).toBe(false);
    const [leftover] = await harness.leftovers();
    await Promise.all([leftover.remove(), leftover.remove()]);
    expect(leftover.kept).toBe(true);
    expect(await harness.leftovers()).toEqual([]);
  });

  test("gets a pack from one volume, readable by all, that is filled again if half made or cleaned away", async () => {
    await using harness = open();
    await using other = open();
    const hostDir = folder({ "bin/tool": "#!/bin/sh\necho whole" });
    for (const path of ["bin", "bin/tool"]) chmodSync(join(hostDir, path), 0o700);
    const digest = `sha256:${createHash("sha256").update(unique()).digest("hex")}`;
    const volumes = async () =>
      (await docker("volume", "ls", "-q", "--filter", `label=harbor.pack=${digest}`)).split("\n");
    onTestFinished(async () => void (await docker("volume", "rm", ...(await volumes()))));
    const deadRunner = currentRunner().replace(/\d*$/, "0");
    const halfMade = await docker(
      "volume",
      "create",
      `--label=harbor.pack=${digest}`,
      `--label=harbor.runner=${deadRunner}`,
    );
    async function use(by) {
      await using sandbox = await by.start({}, [{ name: "tool", digest, hostDir, path: "/opt/tool" }]);
      expect((await sandbox.sh("/opt/tool/bin/tool", { user: "7" })).stdout).toBe("whole\n");
    }

    await Promise.all([use(harness), use(harness)]);
    await use(other);
    const [volume, ...more] = await volumes();
    expect(more).toEqual([]);
    expect(volume).not.toBe(halfMade);
    const cached = await (await harness.environment()).cached();
    expect(await cached.find(({ description }) => description.includes(volume)).remove()).toBe(true);
    await use(harness);
  });
});
