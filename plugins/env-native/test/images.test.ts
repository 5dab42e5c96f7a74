import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import * as fs from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { parseReference } from "@harbor/plugin-sdk/images";
import { environmentHarness } from "@harbor/plugin-sdk/testing";
import { pack } from "tar-stream";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { digestOf } from "../../../plugin-sdk/src/kits/namespaces/images/blobs.ts";
import { HOST_PLATFORM } from "../../../plugin-sdk/src/kits/namespaces/images/image.ts";
import { registryClient, repositoryUrl } from "../../../plugin-sdk/src/kits/namespaces/images/registry.ts";
import { dockerHost, hasNamespaces, hasProgram, IMAGES, imageDir } from "../../../test/support/needs.ts";
import dockerPlugin from "../../env-docker/src/index.ts";
import { busybox, folderOf, harnessOf } from "./support.ts";

const [os, architecture] = HOST_PLATFORM.split("/");
const OCI = "application/vnd.oci.image";

function layerOf(...entries) {
  const archive = pack();
  for (const { content = "", ...header } of entries) archive.entry(header, content);
  archive.finalize();
  return buffer(archive);
}

/** An image on BusyBox behind an index, as its blobs in the order in which to push them. */
function imageOf(layers, config = {}, platform = { os, architecture }, forNewerCpu = false) {
  const blobs = [];
  const add = (mediaType, bytes) => {
    blobs.push({ mediaType, bytes, digest: digestOf(bytes) });
    return { mediaType, size: bytes.length, digest: digestOf(bytes) };
  };
  const json = (mediaType, value) =>
    add(mediaType, Buffer.from(JSON.stringify({ schemaVersion: 2, mediaType, ...value })));
  const manifest = json(`${OCI}.manifest.v1+json`, {
    config: json(`${OCI}.config.v1+json`, { ...platform, config }),
    layers: [fs.readFileSync(busybox), ...layers].map((bytes) => add(`${OCI}.layer.v1.tar`, bytes)),
  });
  json(`${OCI}.index.v1+json`, {
    manifests: [
      { ...manifest, platform: { os, architecture: "other" } },
      ...(forNewerCpu ? [{ ...manifest, digest: digestOf("absent"), platform: { ...platform, variant: "v9" } }] : []),
      { ...manifest, platform },
    ],
  });
  return blobs;
}

const layoutOf = (blobs) =>
  folderOf({
    "oci-layout": "{}",
    "index.json": blobs.at(-1).bytes,
    ...Object.fromEntries(blobs.map(({ digest, bytes }) => [`blobs/${digest.replace(":", "/")}`, bytes])),
  });

describe.skipIf(!hasNamespaces || !imageDir)("an image in an archive", () => {
  test.skipIf(!hasProgram("zstd"))("keeps its layers' meaning, its owners and its configuration", async () => {
    const first = await layerOf(...["gone", "d/old", "d/sub/old", "e/x"].map((name) => ({ name })), {
      name: "own",
      mode: 0o4750,
      uid: 12,
      gid: 34,
    });
    const second = await layerOf(...[".wh.gone", "d/sub/new", "d/.wh..wh..opq", "e"].map((name) => ({ name })), {
      name: "hard",
      type: "link",
      linkname: "own",
    });
    const Entrypoint = ["sh", "-c", 'echo "$A" >/tmp/entered; exec "$@"', "sh"];
    using layout = layoutOf(
      imageOf([gzipSync(first), execFileSync("zstd", { input: second })], {
        Env: ["A=b=c"],
        WorkingDir: "/d",
        Entrypoint,
      }),
    );
    using archive = folderOf();
    execFileSync("tar", ["-cf", join(archive.dir, "image.tar"), "-C", layout.dir, "."]);
    await using harness = harnessOf({ rootfs: join(archive.dir, "image.tar") });
    await using sandbox = await harness.start({ workdir: undefined });
    const owner = (await harness.environment()).capabilities.users ? "12:34" : "0:0";
    const { stdout } = await sandbox.sh("pwd; find . /gone /e -type f; stat -c '%u:%g %a %h' /hard; cat /tmp/entered");
    expect(stdout).toBe(`/d\n./sub/new\n/e\n${owner} 4750 2\nb=c\n`);
  });

  test.skipIf(!hasProgram("zstd"))(
    "is the build that any processor runs, and may begin a layer with metadata",
    async () => {
      const skippable = Buffer.from("502a4d180100000000", "hex");
      const layer = Buffer.concat([skippable, execFileSync("zstd", { input: await layerOf({ name: "added" }) })]);
      using layout = layoutOf(imageOf([layer], {}, undefined, true));
      await using harness = harnessOf({ rootfs: layout.dir });
      expect(await (await harness.prepare(harness.specOf())).hasFile("/added", harness.signal)).toBe(true);
    },
  );

  test("cannot reach outside its folder", async () => {
    using outside = folderOf({ file: "host" });
    fs.chmodSync(outside.dir, 0o777);
    const link = { name: "link", type: "symlink", linkname: outside.dir };
    const prepare = async (...entries) => {
      using layout = layoutOf(imageOf([await layerOf(...entries)]));
      await using harness = harnessOf({ rootfs: layout.dir });
      await harness.prepare(harness.specOf());
    };
    await prepare(link, { name: "link/.wh.file" }, { name: "link/.wh..wh..opq" }, { name: "link/new" });
    await expect(prepare({ name: `${"../".repeat(9)}${outside.dir}/new` })).rejects.toThrow("climbs out");
    await expect(prepare(link, { name: "hard", type: "link", linkname: "link/file" })).rejects.toThrow("missing");
    await expect(prepare({ name: "a/.wh..." })).rejects.toThrow("Could not unpack");
    await expect(prepare({ ...link, linkname: "link" }, { name: "link/x" })).rejects.toThrow("too many links");
    expect(fs.readdirSync(outside.dir)).toEqual(["file"]);
  });

  test("is refused if it is for another machine, or was altered", async () => {
    using foreign = layoutOf(imageOf([], {}, { os, architecture: "mips" }));
    const blobs = imageOf([]);
    blobs[1].bytes = await layerOf({ name: "other" });
    using altered = layoutOf(blobs);
    for (const [rootfs, reason] of [
      [foreign.dir, `linux/mips, and this machine is ${HOST_PLATFORM}`],
      [altered.dir, "does not match its digest"],
    ]) {
      await using harness = harnessOf({ rootfs });
      await expect(harness.prepare(harness.specOf())).rejects.toThrow(reason);
    }
  });
});

test("Docker Hub's names are spelt out", () => {
  const urlOf = (name) => repositoryUrl(parseReference(name)).pathname;
  expect(["ubuntu:24.04", "a/b", "localhost:5000/a"].map(urlOf)).toEqual(["/v2/library/ubuntu/", "/v2/a/b/", "/v2/a/"]);
});

describe("a registry's client", () => {
  const manifest = "{}";
  /** Answers each request with what `handle` returns: a status, headers and a body. */
  async function serve(handle) {
    const server = createServer((incoming, reply) => {
      const [status, headers, body] = handle(incoming);
      reply.writeHead(status, headers).end(body);
    }).listen(0, "127.0.0.1");
    onTestFinished(() => server.close().closeAllConnections());
    await once(server, "listening");
    return `127.0.0.1:${server.address().port}`;
  }
  async function pull(host) {
    const login = { username: "user", password: "pass" };
    const client = await registryClient(parseReference(`${host}/image`), login, {}, new AbortController().signal);
    return `${(await client.manifest(undefined)).bytes}`;
  }

  test("answers a challenge in any of its spellings, for the scope that it names", async () => {
    const host = await serve(({ url, headers }) => {
      if (url === "/token?scope=repository%3Amirror%2Fimage%3Apull")
        return [200, {}, '{"token":"","access_token":"good"}'];
      if (headers.authorization === "Bearer good") return [200, {}, manifest];
      const bearer = `bearer Realm=http://${host}/token, scope="repository:mirror/image:pull"`;
      return [401, { "www-authenticate": ["Negotiate", bearer, 'Basic realm="other"'] }];
    });
    expect(await pull(host)).toBe(manifest);
  });

  test("gives no login to a host that it is redirected to", async () => {
    const seen = [];
    const store = await serve(({ headers }) => {
      seen.push(headers.authorization);
      return [401, { "www-authenticate": `Bearer realm="http://${store}/token"` }];
    });
    for (const wantsLogin of [true, false]) {
      const host = await serve(({ headers }) =>
        wantsLogin && !headers.authorization
          ? [401, { "www-authenticate": "Basic" }]
          : [307, { location: `http://${store}/blob` }],
      );
      await expect(pull(host)).rejects.toThrow("status 401");
    }
    expect(seen).toEqual([undefined, undefined]);
  });

  test("quotes the reason for a refusal", async () => {
    const host = await serve(() => [403, {}, '{"errors":[{"code":"DENIED","message":"The token has expired"}]}']);
    await expect(pull(host)).rejects.toThrow("status 403 (The token has expired).");
  });
});

/** A real registry, behind a front that demands a token and can fail on request. */
async function privateRegistry() {
  const folder = folderOf();
  const socketPath = join(folder.dir, "socket");
  const config = {
    version: "0.1",
    storage: { filesystem: { rootdirectory: folder.dir } },
    http: { net: "unix", addr: socketPath },
  };
  fs.writeFileSync(join(folder.dir, "registry.yml"), JSON.stringify(config));
  const registry = spawn("docker-registry", ["serve", join(folder.dir, "registry.yml")], { stdio: "ignore" });
  const state = { fault: 0, blobRequests: 0 };
  const front = createServer((incoming, reply) => {
    const { url, method, headers } = incoming;
    const challenge = { "www-authenticate": `Bearer realm="http://${headers.host}/token",service="test"` };
    if (state.fault) return void reply.writeHead(state.fault).end();
    if (
      url === "/token?service=test&scope=repository%3Aimage%3Apull" &&
      headers.authorization === `Basic ${btoa("user:pass")}`
    )
      return void reply.end('{"token":"good"}');
    if (headers.authorization !== "Bearer good") return void reply.writeHead(401, challenge).end();
    if (method === "GET" && url.includes("/blobs/")) state.blobRequests++;
    incoming.pipe(
      request({ socketPath, path: url, method, headers }, (answer) =>
        answer.pipe(reply.writeHead(answer.statusCode, answer.headers)),
      ),
    );
  }).listen(0, "127.0.0.1");
  onTestFinished(() => {
    registry.kill();
    front.close().closeAllConnections();
    folder[Symbol.dispose]();
  });
  await once(front, "listening");
  await vi.waitUntil(() => fs.existsSync(socketPath), { timeout: 60_000 });
  const host = `127.0.0.1:${front.address().port}`;
  fs.writeFileSync(join(folder.dir, "config.json"), JSON.stringify({ auths: { [host]: { auth: btoa("user:pass") } } }));

  const send = (method, path, body, type = "application/octet-stream") =>
    fetch(new URL(path, `http://${host}/v2/image/`), {
      method,
      body,
      headers: { authorization: "Bearer good", "content-type": type },
    });
  async function push(blobs) {
    for (const { mediaType, bytes, digest } of blobs) {
      const reply = /manifest|index/.test(mediaType)
        ? await send("PUT", "manifests/latest", bytes, mediaType)
        : await send(
            "PUT",
            `${(await send("POST", "blobs/uploads/")).headers.get("location")}&digest=${digest}`,
            bytes,
          );
      expect(reply.status).toBe(201);
    }
    return blobs.at(-1).digest;
  }
  return {
    state,
    push,
    login: { DOCKER_CONFIG: folder.dir },
    image: { type: "prebuilt", key: "k", reference: `${host}/image` },
  };
}

describe.skipIf(!hasNamespaces || !imageDir || !hasProgram("docker-registry"))("an image in a registry", () => {
  test("is pulled once, with a login, and can be pulled again by its pin", async () => {
    const { state, push, login, image } = await privateRegistry();
    const digest = await push(imageOf([gzipSync(await layerOf({ name: "version", content: "1" }))]));
    await using harness = harnessOf({}, {}, login);
    const pulls = await Promise.all([1, 2, 3].map(() => harness.prepare(harness.specOf({ image }))));
    expect(pulls.map((pull) => pull.digest)).toEqual([digest, digest, digest]);
    expect(state.blobRequests).toBe(3);
    await using sandbox = await harness.start({ image });
    expect((await sandbox.sh("cat /version")).stdout).toBe("1");

    const newer = await push(imageOf([]));
    await using other = harnessOf({}, {}, login);
    const pinned = async (pinnedDigest) =>
      (await other.environment()).prepare({
        spec: other.specOf({ image }),
        pinnedDigest,
        inBuildSlot: (work) => work(),
        output() {},
        signal: other.signal,
      });
    expect((await pinned(digest)).digest).toBe(digest);
    expect((await pinned(`sha256:${"0".repeat(64)}`)).digest).toBe(newer);
  });

  test("is asked for through HTTPS_PROXY, unless NO_PROXY exempts it", async () => {
    const tunnels = [];
    const proxy = createServer().listen(0, "127.0.0.1");
    proxy.on("connect", ({ url }, socket) => {
      tunnels.push(url);
      socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    });
    onTestFinished(() => void proxy.close());
    await once(proxy, "listening");
    // Not exempt as loopback is, and yet this same server if it is dialled directly.
    const host = `0.0.0.0:${proxy.address().port}`;
    for (const NO_PROXY of ["", "0.0.0.0"]) {
      await using harness = harnessOf({}, {}, { HTTPS_PROXY: `127.0.0.1:${proxy.address().port}`, NO_PROXY });
      const image = { type: "prebuilt", key: "k", reference: `${host}/image` };
      await expect(harness.prepare(harness.specOf({ image }))).rejects.toThrow("could not be pulled");
      expect(tunnels).toEqual([host]);
    }
  });

  test("a passing fault is transient, and a refusal is not", async () => {
    const { state, login, image } = await privateRegistry();
    await using harness = harnessOf({}, {}, login);
    await using anonymous = harnessOf();
    await expect(anonymous.prepare(harness.specOf({ image }))).rejects.toMatchObject({
      transient: false,
      message: expect.stringContaining("docker login"),
    });
    for (const [fault, transient] of [
      [429, true],
      [503, true],
      [0, false],
    ]) {
      state.fault = fault;
      await expect(harness.prepare(harness.specOf({ image }))).rejects.toMatchObject({ blame: "outside", transient });
    }
  });
});

describe.skipIf(!hasNamespaces)("a Dockerfile with RUN", () => {
  const files = { Dockerfile: `FROM ${IMAGES.busybox}\nRUN echo built >/made\n` };

  test.each([{}, { rootfs: "host" }])("is refused by name with no engine (%o)", async (options) => {
    using context = folderOf(files);
    await using harness = harnessOf(options);
    const refusals = await (await harness.environment()).refusals(harness.specOf({ image: context.image }));
    expect(refusals).toEqual([expect.stringContaining("RUN (line 2)")]);
  });

  test.skipIf(!dockerHost)("is built by an engine, whose failure is reported", async () => {
    using context = folderOf(files);
    using broken = folderOf({ Dockerfile: `FROM ${IMAGES.busybox}\nRUN echo connection refused; exit 7\n` });
    await using harness = harnessOf({}, {}, { DOCKER_HOST: dockerHost });
    await using sandbox = await harness.start({ image: context.image });
    expect([sandbox.image.origin, (await sandbox.sh("cat /made")).stdout]).toEqual(["built", "built\n"]);
    await expect(harness.prepare(harness.specOf({ image: broken.image }))).rejects.toMatchObject({
      name: "SandboxBuildFailedError",
      transient: false,
    });
  });

  test.skipIf(!dockerHost)("leaves in the engine a base that has no tag, even if it adds nothing to it", async () => {
    const docker = (...args) => `${execFileSync("docker", ["--host", dockerHost, ...args], { stdio: "pipe" })}`.trim();
    const label = `test=${randomUUID()}`;
    const base = docker("import", `--change=LABEL ${label}`, busybox);
    onTestFinished(() => void docker("rmi", docker("images", "--quiet", `--filter=label=${label}`)));
    using context = folderOf({ Dockerfile: `FROM ${base} AS first\nFROM first\n` });
    await using harness = harnessOf({}, {}, { DOCKER_HOST: dockerHost, DOCKER_BUILDKIT: "0" });
    await harness.prepare(harness.specOf({ image: context.image }));
    expect(docker("inspect", "--format={{.Id}}", base)).toBe(base);
  });
});

describe.skipIf(!hasNamespaces || !dockerHost)("a Dockerfile with no RUN", () => {
  test("gives what an engine builds from it", async (context) => {
    await using harness = harnessOf({}, {}, { DOCKER_HOST: dockerHost });
    if (!(await harness.environment()).capabilities.users) return context.skip("it needs several users");
    using folder = folderOf({
      ".dockerignore": "**/*.log\nsrc/skip\n!src/skip/kept\n",
      ...Object.fromEntries(
        [
          "a.txt",
          "b.txt",
          "with space",
          "src/x",
          "src/.dot",
          "src/y.log",
          "src/skip/no",
          "src/skip/kept",
          "src/deep/z",
        ].map((name) => [name, name]),
      ),
      passwd: "root:x:0:0::/root:/bin/sh\nworker:x:1200:1200::/home/worker:/bin/sh\n",
      group: "root:x:0:\nworker:x:1200:\nstaff:x:50:\n",
      "bundle.tgz": gzipSync(await layerOf({ name: "in/bundle", content: "b", mode: 0o640, uid: 5, gid: 6 })),
      Dockerfile: String.raw`ARG BASE=${IMAGES.busybox}
ARG OUTER=outer
FROM $BASE AS only
ARG OUTER
ARG DIR=/out
ENV T_A="two words" T_B='$DIR' T_C=a\ b \
  # a comment within
  T_D=${"$"}{UNSET:-$OUTER}${"$"}{DIR:+set} T_E="q\"\$\n" T_PATH=$PATH
ENV T_F the rest of "the line" $T_A
ENV T_A=again T_G=$T_A
WORKDIR $DIR
WORKDIR sub
COPY src tree
COPY . /out/all
COPY *.txt glob/
COPY a.txt renamed
COPY b.txt tree
COPY ["with space", "../"]
COPY link followed
COPY --chown=7 src/deep /out/numeric/deep
COPY passwd group /etc/
COPY --chown=worker:staff a.txt /out/named/
ADD bundle.tgz /out/unpacked
COPY bundle.tgz .
# Versions of BuildKit differ on the mode of a folder that --chmod would have to make.
COPY a.txt /out/modes/
COPY --chmod=705 src /out/modes
USER worker
WORKDIR /out/made/late
`,
    });
    fs.symlinkSync("a.txt", join(folder.dir, "link"));
    fs.symlinkSync("/etc/passwd", join(folder.dir, "src/link"));
    fs.chmodSync(join(folder.dir, "src/x"), 0o751);
    const report = `id -u; id -g; pwd; echo $HOME; env | grep ^T_ | sort; find /out | sort | while read -r f; do stat -c '%N %a %u:%g' "$f"; [ -h "$f" ] || md5sum "$f" 2>/dev/null; done; true`;
    await using engine = environmentHarness({
      provider: dockerPlugin.environments.docker,
      image: folder.image,
      context: { env: { DOCKER_HOST: dockerHost } },
    });
    onTestFinished(
      () => void execFileSync("docker", ["--host", dockerHost, "rmi", `harbor-built:${folder.image.key}`]),
    );
    await using container = await engine.start({ workdir: undefined });
    await using sandbox = await harness.start({ image: folder.image, workdir: undefined });
    const { stdout } = await sandbox.sh(report);
    expect(stdout).toContain("/out/sub/tree/skip/kept");
    expect(stdout).toBe((await container.sh(report)).stdout);
  });
});
