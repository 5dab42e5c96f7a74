import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer as createHttpServer } from "node:http";
import { join } from "node:path";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { createServer } from "node:tls";
import { parseReference, readClientConfig, registryCredentials } from "@harbor/plugin-sdk/images";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { storageDirOf } from "../../../plugin-sdk/src/kits/engine/engine.ts";
import { demultiplex } from "../../../plugin-sdk/src/kits/engine/streams.ts";
import { dockerHost, hasProgram } from "../../../test/support/needs.ts";
import { engineAddresses } from "../src/client/endpoint.ts";
import { folder, open, remoteEngine, run, socketPath } from "./support.ts";

const contextFile = (name, Host) => ({
  [`contexts/meta/${createHash("sha256").update(name).digest("hex")}/meta.json`]: JSON.stringify({
    Endpoints: { docker: { Host } },
  }),
});

/** Input that ends before the output does needs a connection that can be half closed. */
async function expectWorking(env) {
  await using harness = open(env);
  await using sandbox = await harness.start();
  expect((await sandbox.sh("cat; echo out", { stdin: "in " })).stdout).toBe("in out\n");
}

test("the engine is chosen in the Docker CLI's order", () => {
  const dir = folder({ ...contextFile("a", "unix:///a"), ...contextFile("b", "unix:///b"), "docker.sock": "" });
  const hosts = (choice, env, currentContext = "a") =>
    engineAddresses(choice, { dir, currentContext }, env).map(({ host }) => host);
  expect(hosts({}, {})).toEqual(["unix:///a"]);
  expect(hosts({}, { DOCKER_CONTEXT: "b" })).toEqual(["unix:///b"]);
  expect(hosts({}, { DOCKER_CONTEXT: "b", DOCKER_HOST: "unix:///c" })).toEqual(["unix:///c"]);
  expect(hosts({ context: "b" }, { DOCKER_HOST: "unix:///c" })).toEqual(["unix:///b"]);
  expect(hosts({ host: "unix:///d" }, { DOCKER_HOST: "unix:///c" })).toEqual(["unix:///d"]);
  expect(hosts({}, { XDG_RUNTIME_DIR: dir }, "default")).toEqual([
    "unix:///var/run/docker.sock",
    `unix://${dir}/docker.sock`,
  ]);
  expect(() => hosts({ context: "typo" }, {})).toThrow('no Docker context named "typo"');
});

test("an engine that is not there is unavailable, and a broken config is named but not quoted", async () => {
  const absent = `unix://${folder()}/absent.sock`;
  for (const DOCKER_HOST of [absent, "fd://3"]) {
    await using harness = open({ DOCKER_HOST });
    await expect(harness.environment()).rejects.toMatchObject({
      code: "ENVIRONMENT_UNAVAILABLE",
      message: expect.stringContaining(DOCKER_HOST),
    });
  }
  await using harness = open({ DOCKER_HOST: absent, DOCKER_CONFIG: folder({ "config.json": '{"auths": s3cret}' }) });
  await expect(harness.environment()).rejects.toThrow(/config\.json cannot be used\. It is not JSON\.$/);
});

test("logins are found in DOCKER_AUTH_CONFIG before config.json, where they may also be spelt out", async () => {
  const auths = { "a.test": { username: "file", password: "p" }, "b.test": { auth: btoa("file:p") } };
  const DOCKER_CONFIG = folder({ "config.json": JSON.stringify({ auths }) });
  const warnings = [];
  async function users(DOCKER_AUTH_CONFIG) {
    const context = { env: { DOCKER_CONFIG, DOCKER_AUTH_CONFIG }, log: { warn: (text) => warnings.push(text) } };
    const { loginFor } = registryCredentials(readClientConfig(context.env), context);
    return [(await loginFor("a.test")).username, (await loginFor("b.test")).username];
  }
  expect(await users(JSON.stringify({ auths: { "b.test": { auth: btoa("given:p") } } }))).toEqual(["file", "given"]);
  expect(await users('{"auths": s3cret}')).toEqual(["file", "file"]);
  expect(warnings).toEqual([expect.not.stringContaining("s3cret")]);
});

test("the disk to watch is the one that holds containers' files", () => {
  const classic = { DockerRootDir: "/data", Containerd: { Address: "/run/containerd/containerd.sock" } };
  const store = { ...classic, DriverStatus: [["driver-type", "io.containerd.snapshotter.v1"]] };
  const ownContainerd = { ...store, Containerd: { Address: "/run/docker/containerd/containerd.sock" } };
  const engines = [classic, store, ownContainerd, { ...store, OperatingSystem: "Docker Desktop" }];
  expect(engines.map(storageDirOf)).toEqual(["/data", "/var/lib/containerd", "/data", undefined]);
});

test("a recent Docker Desktop is spoken to in a known version of the API, and its WebGPU is no GPU", async () => {
  const paths = [];
  const info = { OSType: "linux", NCPU: 2, DiscoveredDevices: [{ ID: "docker.com/gpu=webgpu" }] };
  const socket = join(folder(), "engine.sock");
  const server = createHttpServer(({ url }, reply) => {
    paths.push(url);
    reply.writeHead(200, { "api-version": "1.56" }).end(JSON.stringify(info));
  }).listen(socket);
  onTestFinished(() => server.close().closeAllConnections());
  await using harness = open({ DOCKER_HOST: `unix://${socket}`, PATH: "" });
  expect((await harness.environment()).capabilities.gpus).toBe(false);
  expect(paths.sort()).toEqual(["/_ping", "/v1.51/info", "/v1.51/version"]);
});

test.each([
  ["python", "docker.io", "python", "latest"],
  ["docker.io/library/python:3.13-slim", "docker.io", "python", "3.13-slim"],
  ["team/tool:1", "docker.io", "team/tool", "1"],
  ["localhost:5000/a/b", "localhost:5000", "localhost:5000/a/b", "latest"],
  ["registry.example/library/a:2", "registry.example", "registry.example/library/a", "2"],
])("the image name %s is split", (name, registry, repository, tag) => {
  expect(parseReference(`${name}@sha256:ab`)).toEqual({ registry, repository, tag, digest: "sha256:ab" });
});

test("frames are split into their streams wherever the chunks break", async () => {
  const frames = fc.array(fc.tuple(fc.constantFrom(1, 2), fc.uint8Array({ maxLength: 20 })));
  const property = fc.asyncProperty(frames, fc.integer({ min: 1, max: 30 }), async (frames, size) => {
    const wire = frames.flatMap(([stream, bytes]) => [stream, 0, 0, 0, 0, 0, 0, bytes.length, ...bytes]);
    const chunks = [];
    while (wire.length > 0) chunks.push(Buffer.from(wire.splice(0, size)));
    const { stdout, stderr } = demultiplex(Readable.from(chunks));
    const sent = [1, 2].map((wanted) =>
      Buffer.concat(frames.flatMap(([stream, bytes]) => (stream === wanted ? [bytes] : []))),
    );
    expect(await Promise.all([buffer(stdout), buffer(stderr)])).toEqual(sent);
  });
  await fc.assert(property, { seed: 1 });
});

describe.skipIf(!dockerHost)("a Docker engine is reached", () => {
  test("over TCP, through the current context", async () => {
    const { host } = await remoteEngine();
    const DOCKER_CONFIG = folder({ "config.json": '{"currentContext": "far"}', ...contextFile("far", host) });
    await expectWorking({ DOCKER_HOST: undefined, DOCKER_CONFIG });
  });

  test.skipIf(!hasProgram("openssl"))("over TLS, only if its certificate is trusted", async () => {
    const dir = folder();
    const request = "req -x509 -newkey ed25519 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
    await run("openssl", `${request} -keyout key.pem -out cert.pem`.split(" "), { cwd: dir });
    const [key, cert] = ["key.pem", "cert.pem"].map((file) => readFileSync(join(dir, file)));
    const options = { key, cert, ca: cert, requestCert: true, allowHalfOpen: true };
    const { host } = await remoteEngine((handler) => createServer(options, handler));
    const env = { DOCKER_HOST: host, DOCKER_TLS_VERIFY: "1", DOCKER_CERT_PATH: dir };
    await expect(expectWorking(env)).rejects.toThrow("certificate");
    writeFileSync(join(dir, "ca.pem"), cert);
    await expectWorking(env);
  });

  test.skipIf(!hasProgram("/usr/sbin/sshd") || process.getuid() !== 0)("over SSH", async () => {
    const dir = folder();
    const key = join(dir, "key");
    await run("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", key]);
    // sshd insists on this folder. With -i it serves one connection on its own streams, and opens no port.
    mkdirSync("/run/sshd", { recursive: true });
    const server = `/usr/sbin/sshd -i -f /dev/null -h ${key} -o AuthorizedKeysFile=${key}.pub -o StrictModes=no -o SetEnv=HOME=${dir}`;
    const settings = `-o 'ProxyCommand=${server}' -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null`;
    const bin = folder({ ssh: `#!/bin/sh\nexec /usr/bin/ssh -F /dev/null -i ${key} ${settings} "$@"` });
    await expectWorking({ DOCKER_HOST: `ssh://root@engine.invalid${socketPath}`, PATH: `${bin}:${process.env.PATH}` });
  });
});
