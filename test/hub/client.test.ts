import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, realpathSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { relative } from "node:path";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  chooseHub,
  digestOfFolder,
  Hub,
  hubUrl,
  listTree,
  packTree,
  publishPackage,
  saveLogin,
  searchHub,
  UNPACKED_LIMITS,
  unpackTree,
} from "../../plugin-sdk/src/kits/hub/index.ts";
import { startHub } from "../support/hub.ts";
import { root } from "../support/needs.ts";
import { project } from "../support/project.ts";

const { pack } = createRequire(`${root}plugin-sdk/`)("tar-stream");

async function archiveOf(entries) {
  const archive = pack();
  for (const { content = "x", ...header } of entries)
    archive.entry(header, header.type === "file" ? content : undefined);
  archive.finalize();
  return gzipSync(await buffer(archive));
}

test("no archive can write or link outside its folder, and one that is accepted survives a round trip", async () => {
  const path = (...parts) =>
    fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 3 }).map((all) => all.join("/"));
  const entry = fc.record({
    name: fc.oneof({ weight: 9, arbitrary: path("a", "b", "c") }, path("a", "..", ".", "out")),
    type: fc.constantFrom("file", "file", "directory", "symlink", "symlink", "symlink", "link", "fifo"),
    linkname: path("a", "b", "..", "."),
  });
  const link = (name, linkname) => ({ name, type: "symlink", linkname });
  const examples = [
    [[link("a", "."), link("b", "a/..")]],
    [[link("a/b", ".."), link("a/b/c", "..")]],
    [[link("a", ".."), { name: "a/out", type: "file" }]],
  ];
  const outcomes = new Set();
  await fc.assert(
    fc.asyncProperty(fc.array(entry, { minLength: 1, maxLength: 4 }), async (entries) => {
      using scratch = project();
      const [dir, again] = [scratch.path("x/y/z/in"), scratch.path("again")];
      mkdirSync(dir, { recursive: true });
      const outcome = await unpackTree(await archiveOf(entries), dir, "it").then(
        () => "accepted",
        ({ code }) => code,
      );
      outcomes.add(outcome);
      expect(["", "x", "x/y", "x/y/z"].flatMap((folder) => readdirSync(scratch.path(folder)))).toEqual([
        "x",
        "y",
        "z",
        "in",
      ]);
      if (outcome !== "accepted") return;
      for (const { path } of listTree(dir).filter(({ path }) => existsSync(`${dir}/${path}`)))
        expect(`${realpathSync.native(`${dir}/${path}`)}/`).toContain(`${realpathSync(dir)}/`);
      mkdirSync(again);
      await unpackTree(await packTree(listTree(dir), "it"), again, "it");
      expect(digestOfFolder(again)).toBe(digestOfFolder(dir));
    }),
    { seed: 6, numRuns: 300, examples },
  );
  expect(outcomes).toEqual(new Set(["accepted", "PACKAGE_INVALID"]));
});

test.each([
  [
    "bytes",
    [{ name: "a", type: "file", content: Buffer.alloc(1 << 20) }],
    { bytes: 100_000 },
    "more than 100000 bytes",
  ],
  ["entries", ["a", "b", "c"].map((name) => ({ name, type: "file" })), { entries: 2 }, "more than 2 entries"],
  ["depth", [{ name: `${"a/".repeat(200)}a`, type: "file" }], {}, "more than 128 deep"],
  ["the root", [{ name: "a", type: "symlink", linkname: "/" }], {}, "may lead out"],
])("unpacking is bounded in %s", async (_, entries, limits, message) => {
  using scratch = project();
  const unpacking = unpackTree(await archiveOf(entries), scratch.dir, "it", { ...UNPACKED_LIMITS, ...limits });
  await expect(unpacking).rejects.toThrow(message);
});

async function serve(answer) {
  const seen = [];
  const server = createServer((request, response) => {
    seen.push([request.url, request.headers.authorization]);
    answer(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  return { url, seen, [Symbol.dispose]: () => server.close().closeAllConnections() };
}

test("a token goes only to its own registry, also across a redirect", async () => {
  using user = project();
  using other = await serve((_, response) => response.end());
  using own = await serve((request, response) =>
    response.writeHead(request.url === "/hub/moved" ? 302 : 200, { location: `${other.url}/moved` }).end(),
  );
  const harbor = await user.library();
  await saveLogin(harbor.home, `${own.url}/hub/`, { user: "author", token: "secret" });
  for (const route of ["moved", "/hub-of-another/file", `${other.url}/file`]) await new Hub(harbor).call(route);
  expect([...own.seen, ...other.seen].filter(([, token]) => token)).toEqual([["/hub/moved", "Bearer secret"]]);
  expect(other.seen).toHaveLength(2);
  const env = { HARBOR_REGISTRY: own.url, HARBOR_REGISTRY_TOKEN: "secret" };
  expect(chooseHub({ home: harbor.home, env }, other.url).token).toBeUndefined();
});

test("a request waits as long as a busy hub asks, within reason", async () => {
  using user = project();
  let opensAt = 0;
  using busy = await serve((request, response) => {
    opensAt ||= Date.now() + 900;
    const wait = request.url === "/later" ? "3600" : Date.now() < opensAt && "1";
    response.writeHead(wait ? 429 : 201, wait ? { "retry-after": wait } : {}).end();
  });
  const hub = new Hub(await user.library(), { registry: busy.url });
  expect(await hub.call("soon", { body: "{}" })).toMatchObject({ status: 201 });
  await expect(hub.call("later")).rejects.toThrow("status 429, and asks for a wait of 3600 s");
  expect(busy.seen.map(([url]) => url)).toEqual(["/soon", "/soon", "/later"]);
});

test("a search is read to its end, however small the registry's pages are", async () => {
  using user = project();
  using paging = await serve((request, response) => {
    const from = new URL(request.url, "http://hub").searchParams.get("from");
    response.end(JSON.stringify(from ? { objects: [{ package: { name: `@acme/n${from}` } }], total: 3 } : {}));
  });
  await searchHub(new Hub(await user.library(), { registry: paging.url }), "dataset");
  expect(
    paging.seen
      .slice(3)
      .map(([url]) => url)
      .sort(),
  ).toEqual([0, 1, 2].map((n) => `/@acme%2fn${n}`));
});

test("a hub works behind a proxy that hides its address, limits a body and loses an answer", async () => {
  using user = project();
  await using server = await startHub();
  let losesAnswer = false;
  using proxy = await serve(async (request, response) => {
    const [{ method, headers }, body] = [request, await buffer(request)];
    if (body.length > 20_000) return response.writeHead(413).end();
    const answer = await fetch(server.url + request.url.replace("/hub", ""), {
      ...{ method, body: method === "PUT" ? body : undefined },
      headers: { authorization: headers.authorization ?? "", "content-type": "application/json" },
    });
    if (method !== "PUT" || !losesAnswer)
      return response.writeHead(answer.status).end(Buffer.from(await answer.arrayBuffer()));
    losesAnswer = false;
    request.socket.destroy();
  });
  const login = ["auth", "login", "--registry", `${proxy.url}/hub`, "-u", "author", "--password-stdin"];
  await user.harbor(login, { stdin: "pipe", input: server.password, reject: true });
  const hub = new Hub(await user.library());
  const publish = (kind, name, text) => {
    user.write({ "folder/file": text });
    return publishPackage(hub, { kind, name, description: "Mine.", entries: listTree(user.path("folder")) });
  };
  await expect(publish("job", "acme/large", randomBytes(20_000))).rejects.toMatchObject({
    hint: expect.stringContaining("max_body_size"),
  });
  losesAnswer = true;
  expect(await publish("job", "acme/job", "1")).toMatchObject({ version: "1.0.0", fresh: true });
  expect(readdirSync((await hub.fetch({ name: "acme/job" }, ["job"])).dir)).toEqual(["file"]);

  await publish("leaderboard", "acme/board", "1");
  proxy.seen.length = 0;
  expect(await searchHub(new Hub(await user.library()), "leaderboard")).toMatchObject([
    { name: "acme/board", description: "Mine." },
  ]);
  expect(proxy.seen.map(([url]) => url)).not.toContain("/hub/@acme%2fjob");
});

test("the public npm registry is never a hub", () => {
  expect(() => hubUrl("https://NPMJS.org./", "HARBOR_REGISTRY")).toThrow("public npm registry");
});

test("any folder can be published once, and is enough in the cache when the hub is gone", async () => {
  using user = project();
  const harbor = await user.library();
  {
    await using server = await startHub();
    await server.logIn(user);
    const publish = (text, more) => {
      user.write({ "board/rows.json": text });
      return publishPackage(new Hub(harbor), {
        kind: "leaderboard",
        name: "acme/board",
        entries: listTree(user.path("board")),
        ...more,
      });
    };
    expect(await publish("1")).toMatchObject({ version: "1.0.0", revision: 1, fresh: true });
    expect(await publish("2")).toMatchObject({ version: "2.0.0", revision: 2 });
    expect(await publish("1")).toMatchObject({ version: "1.0.0", fresh: false });
    await expect(publish("3", { version: "2.0" })).rejects.toMatchObject({ code: "VERSION_TAKEN" });
    await expect(publish("3", { kind: "job" })).rejects.toMatchObject({ code: "NAME_TAKEN" });
    await expect(new Hub(harbor).fetch({ name: "acme/board" }, ["task"])).rejects.toThrow("is a leaderboard");
    await new Hub(harbor).fetch({ name: "acme/board" }, ["leaderboard"]);
  }
  const { dir, version } = await new Hub(harbor).fetch({ name: "acme/board" }, ["leaderboard"]);
  expect(version).toBe("2.0.0");
  expect(user.json(relative(user.dir, dir), "rows.json")).toBe(2);
  expect(harbor.warnings).toEqual([expect.stringContaining("Using what it last said")]);
});
