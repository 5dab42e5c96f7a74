import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import {
  buildPack,
  chooseBuild,
  npmBinary,
  packProgram,
  resolveVersion,
  vendorDownload,
} from "../src/kits/packs/index.ts";
import { testContext } from "../src/testing/index.ts";

const { signal } = new AbortController();
const imageOf = (files, platform = "linux/amd64") => ({ platform, hasFile: async (path) => files.includes(path) });
const modeOf = (...path) => statSync(join(...path)).mode & 0o777;

const debian = (...names) => [
  "/lib64/ld-linux-x86-64.so.2",
  ...["libc.so.6", ...names].map((name) => `/lib/x86_64-linux-gnu/${name}`),
];
const ALPINE = ["/lib/ld-musl-x86_64.so.1"];

/** A registry or a vendor's site on loopback, and a context whose npm is set to use it. */
async function site() {
  const [pages, asked] = [new Map(), []];
  const server = createServer(({ url }, response) => {
    asked.push(url);
    response.writeHead(pages.has(url) ? 200 : 404).end(pages.get(url));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const context = testContext();
  context.env = {
    PATH: process.env.PATH,
    HOME: context.cacheDir,
    npm_config_registry: url,
    npm_config_fetch_retries: "0",
  };
  const goOffline = () => server.close().closeAllConnections();
  onTestFinished(() => {
    goOffline();
    context[Symbol.dispose]();
  });

  function tarball(files) {
    const dir = mkdtempSync(join(context.cacheDir, "tarball-"));
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(dir, "package", name)), { recursive: true, mode: 0o700 });
      writeFileSync(join(dir, "package", name), content, { mode: 0o600 });
    }
    return execFileSync("tar", ["-czf", "-", "-C", dir, "package"]);
  }

  function publish(name, files = {}, fields = {}) {
    const manifest = { name, version: "1.2.3", ...fields };
    const bytes = tarball({ "package.json": JSON.stringify(manifest), ...files });
    const integrity = `sha512-${createHash("sha512").update(bytes).digest("base64")}`;
    const versions = { [manifest.version]: { ...manifest, dist: { tarball: `${url}/${name}.tgz`, integrity } } };
    pages.set(`/${name}.tgz`, bytes);
    pages.set(`/${name}`, JSON.stringify({ name, versions, "dist-tags": { latest: manifest.version } }));
  }
  return { url, pages, asked, context, tarball, publish, goOffline };
}

describe("choosing a build", () => {
  const builds = { glibc: { since: 26 }, musl: {} };
  const withCxx = { glibc: { since: 28, libstdcxx: true }, musl: { libstdcxx: true } };
  const centos7 = ["/lib64/ld-linux-x86-64.so.2", "/usr/lib64/libc.so.6", "/usr/lib64/libc-2.17.so"];

  test.for([
    ["a new glibc", builds, debian("libc_malloc_debug.so.0"), "glibc", false],
    ["a glibc just new enough", builds, debian("libc-2.26.so"), "glibc", false],
    ["a glibc just too old", builds, debian("libc-2.25.so"), "glibc", true],
    ["CentOS 7", builds, centos7, "glibc", true],
    ["glibc without libstdc++", withCxx, debian("libc_malloc_debug.so.0"), "glibc", true],
    ["musl", builds, ALPINE, "musl", false],
    ["musl with gcompat", builds, [...ALPINE, "/lib64/ld-linux-x86-64.so.2", "/lib/libc.so.6"], "musl", false],
    ["musl without libstdc++", withCxx, ALPINE, "glibc", true],
    ["musl, for a program with no such build", { glibc: { since: 17 } }, ALPINE, "glibc", true],
    ["no C library", builds, [], "glibc", true],
    ["no C library, for a static program", "static", [], "glibc", false],
  ])("on %s", async ([, builds, files, libc, bringGlibc]) => {
    expect(await chooseBuild(builds, imageOf(files), signal)).toEqual({ target: { cpu: "x64", libc }, bringGlibc });
  });

  test("refuses another CPU by name", async () => {
    await expect(chooseBuild(builds, imageOf([], "linux/riscv64"), signal)).rejects.toThrow("linux/riscv64");
  });
});

describe("a pack from npm", () => {
  const source = npmBinary({
    package: "acme",
    platformPackage: ({ cpu, libc, version }) => `acme-${cpu}-${libc}@${version}`,
    bin: "bin/acme",
    builds: { glibc: { since: 17 }, musl: {} },
  });
  const program = { name: "acme", source, version: "1.2.3" };
  const armAlpine = imageOf(["/lib/ld-musl-aarch64.so.1"], "linux/arm64/v8");

  test("is for the sandbox's platform, fetched once, readable by all, and runs no install script", async () => {
    const { context, publish, asked, goOffline } = await site();
    const scripts = { postinstall: `touch ${context.cacheDir}/script-ran` };
    const files = { "bin/acme": "program", "vendor/rg": "\x7fELF", "notes.txt": "text" };
    publish("acme-arm64-musl", files, { os: ["linux"], cpu: ["arm64"], libc: ["musl"], scripts });

    const all = await Promise.all(Array.from({ length: 50 }, () => packProgram(program, armAlpine, context, signal)));

    expect(asked.filter((url) => url.endsWith(".tgz"))).toEqual(["/acme-arm64-musl.tgz"]);
    expect(new Set(all.map((one) => JSON.stringify(one))).size).toBe(1);
    expect(all[0].argv).toEqual(["/opt/harbor/acme/bin/acme"]);
    const modes = [".", "vendor", ...Object.keys(files)].map((path) => modeOf(all[0].packs[0].hostDir, path));
    expect(modes).toEqual([0o755, 0o755, 0o755, 0o755, 0o644]);
    expect(existsSync(`${context.cacheDir}/script-ran`)).toBe(false);
    goOffline();
    expect(await packProgram(program, armAlpine, context, signal)).toEqual(all[0]);
  });

  test("is another for another platform or version", async () => {
    const { context, publish } = await site();
    const programFor = async (image, version) => {
      const { packs } = await packProgram({ ...program, version }, image, context, signal);
      return readFileSync(join(packs[0].hostDir, "bin/acme"), "utf8");
    };
    publish("acme-arm64-musl", { "bin/acme": "arm" });
    publish("acme-x64-musl", { "bin/acme": "intel" });
    expect([await programFor(armAlpine, "1.2.3"), await programFor(imageOf(ALPINE), "1.2.3")]).toEqual([
      "arm",
      "intel",
    ]);
    publish("acme-x64-musl", { "bin/acme": "newer" }, { version: "2.0.0" });
    expect(await programFor(imageOf(ALPINE), "2.0.0")).toBe("newer");
  });

  test("that fails is a transient fault with npm's output, and leaves nothing behind", async () => {
    const { context, publish, pages, tarball } = await site();
    const attempt = () => packProgram(program, armAlpine, context, signal);
    const fault = (text) => ({
      name: "AgentSetupError",
      blame: "outside",
      transient: true,
      message: expect.stringContaining(text),
    });
    await expect(attempt()).rejects.toMatchObject(fault("404"));

    publish("acme-arm64-musl", { "bin/acme": "program" });
    pages.set("/acme-arm64-musl.tgz", tarball({ "package.json": "{}", "bin/acme": "another" }));
    await expect(attempt()).rejects.toMatchObject(fault("EINTEGRITY"));

    publish("acme-arm64-musl", {});
    await expect(attempt()).rejects.toMatchObject(fault("has no bin/acme"));
    expect(readdirSync(join(context.cacheDir, "packs"))).toEqual([]);
  });

  test("stops the job when there is no npm", async () => {
    using context = testContext({ env: { PATH: "/nowhere" } });
    const fault = { stopsJob: true, transient: false, message: expect.stringContaining("Install npm") };
    await expect(packProgram(program, armAlpine, context, signal)).rejects.toMatchObject(fault);
  });

  test("has its version fixed by the registry, or offline by the last answer", async () => {
    const { context, publish, asked, goOffline } = await site();
    publish("acme");
    expect(await resolveVersion(source, "9.9.9", context)).toBe("9.9.9");
    expect(asked).toEqual([]);
    expect(await resolveVersion(source, "latest", context)).toBe("1.2.3");
    expect(await resolveVersion(source, "^1.1", context)).toBe("1.2.3");
    await expect(resolveVersion(source, "2", context)).rejects.toMatchObject({ code: "AGENT_VERSION_UNKNOWN" });
    await expect(resolveVersion(source, "file:..", context)).rejects.toMatchObject({ code: "AGENT_VERSION_INVALID" });

    goOffline();
    context.env.npm_config_cache = join(context.cacheDir, "empty");
    expect(await resolveVersion(source, "latest", context)).toBe("1.2.3");
    expect(context.warnings).toEqual([expect.stringContaining("Using 1.2.3")]);
  });
});

describe("a pack from a vendor", () => {
  const acme = (url, changes = {}) =>
    vendorDownload({
      name: "acme",
      latest: async (fetchText) => (await fetchText(`${url}/install.sh`)).match(/VERSION=(\S+)/)?.[1],
      url: ({ version, cpu }) => `${url}/${version}/${cpu}`,
      sha256: ({ version }, fetchText) => fetchText(`${url}/${version}/sums`),
      bin: "acme",
      builds: "static",
      ...changes,
    });
  const pack = (source, context) => packProgram({ name: "acme", source, version: "7" }, imageOf([]), context, signal);

  test.for([undefined, "tar"])("is checked against its published sum (archive: %s)", async (archive) => {
    const { url, pages, context, tarball } = await site();
    const source = acme(url, archive && { archive, bin: "package/acme" });
    const program = "#!/bin/sh\necho acme ran\n";
    const download = archive ? tarball({ acme: program }) : program;
    pages.set("/install.sh", "#!/bin/sh\nVERSION=7\n").set("/7/x64", download).set("/7/sums", "0".repeat(64));
    expect(await resolveVersion(source, "latest", context)).toBe("7");
    await expect(pack(source, context)).rejects.toThrow("not the published one");

    pages.set("/7/sums", `${createHash("sha256").update(download).digest("hex")}  x64\n`);
    const { packs, argv } = await pack(source, context);
    expect(`${execFileSync(argv[0].replace(packs[0].path, packs[0].hostDir))}`).toBe("acme ran\n");
  });

  test("is never fetched in the clear", async () => {
    const { url, context, asked } = await site();
    await expect(pack(acme(url.replace("127.0.0.1", "localhost")), context)).rejects.toThrow("not an https address");
    expect(asked).toEqual([]);
  });
});

describe("the store", () => {
  const recipe = (content) => ({ name: "a", key: [], recipe: "", fill: (dir) => writeFileSync(`${dir}/a`, content) });

  test("gives equal contents one digest, and others another", async () => {
    const digests = [];
    for (const content of ["same", "same", "other"]) {
      using context = testContext();
      digests.push((await buildPack(recipe(content), context, signal)).digest);
    }
    expect(digests.map((digest) => digest === digests[0])).toEqual([true, true, false]);
  });

  test("keeps nothing of a cancelled build", async () => {
    using context = testContext();
    const cancel = new AbortController();
    const fill = (dir) => {
      writeFileSync(`${dir}/half`, "");
      cancel.abort(new Error("cancelled"));
    };
    await expect(buildPack({ ...recipe(""), fill }, context, cancel.signal)).rejects.toThrow(/^cancelled$/);
    expect(readdirSync((await buildPack(recipe(""), context, signal)).hostDir)).toEqual(["a"]);
  });
});
