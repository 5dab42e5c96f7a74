import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import fc from "fast-check";
import { parse } from "smol-toml";
import { describe, expect, test } from "vitest";
import { root } from "../../test/support/needs.ts";
import { project } from "../../test/support/project.ts";
import { buildTask, fetchOrigin, PYTHON_IMAGE, writeFileCommand, writeTask } from "../src/kits/adapters/index.ts";
import { splitJson } from "../src/kits/adapters/records/json.ts";
import { digestOfWritten, loadTask, readContents, sha256 } from "../src/kits/files/index.ts";
import { testContext } from "../src/testing/index.ts";

const awkward = fc.string({ unit: fc.constantFrom(..."a'\"\\$`%-\n\r\0 é😀{}[]#") });
const spec = {
  id: "A/1",
  instruction: "Do it.",
  image: PYTHON_IMAGE,
  submission: ["/app/a"],
  tests: { "test.sh": "" },
};
const origin = { name: "quiz", org: "Acme Inc.", authors: ["The authors"], homepage: "" };

test("JSON records are found wherever the chunks end, with their lines", async () => {
  const records = fc.array(fc.record({ text: awkward, value: fc.jsonValue({ maxDepth: 3 }) }));
  const property = fc.asyncProperty(
    records,
    fc.boolean(),
    fc.integer({ min: 1, max: 9 }),
    async (values, asArray, size) => {
      const lines = values.map((value) => JSON.stringify(value));
      const text = asArray ? `[${lines.join(",\n")}]` : lines.join("\n");
      const found = [];
      for await (const { text: line, where } of splitJson(text.match(new RegExp(`.{1,${size}}`, "gs")) ?? [], "f"))
        found.push([line, where]);
      expect(found).toEqual(lines.map((line, index) => [line, `f line ${index + 1}`]));
    },
  );
  await fc.assert(property, { seed: 8 });
});

test("a record's text stays text, in a script and in task.toml", () => {
  using user = project();
  const property = fc.property(awkward, (text) => {
    execFileSync("sh", { input: writeFileCommand(user.path("it's/a file"), text) });
    expect(readFileSync(user.path("it's/a file"), "utf8")).toBe(text);
    expect(parse(buildTask({ ...spec, metadata: { text } }, origin).files["task.toml"]).metadata.text).toBe(text);
  });
  fc.assert(property, { seed: 8, numRuns: 40 });
});

test("a task is named by upstream's rule, has no network, and is graded apart", () => {
  using user = project();
  const task = loadTask(
    writeTask(
      user.dir,
      buildTask({ ...spec, instruction: "# Canary islands\nWhere?", metadata: { absent: null } }, origin),
    ),
  );
  expect(task).toMatchObject({
    name: "acme-inc/quiz-a-1",
    warnings: [],
    definition: { task: { authors: [{ name: "The authors" }] }, environment: { network_mode: "no-network" } },
    steps: [{ instruction: "# Canary islands\nWhere?\n", verifier: { environment_mode: "separate" } }],
  });
});

test("the user's image replaces the adapter's, with its set-up and the host's programs", () => {
  const built = { ...spec, image: { ...PYTHON_IMAGE, setup: "RUN true" }, startingFiles: { a: "" } };
  expect(buildTask(built, origin).files["environment/Dockerfile"]).toBe(
    `FROM ${PYTHON_IMAGE.name}\nRUN true\nCOPY files/ /app/\n`,
  );
  const { files } = buildTask(built, { ...origin, image: "mine:1" });
  expect(Object.keys(files).filter((path) => path.startsWith("environment/"))).toEqual(["environment/a"]);
  expect(files["task.toml"]).toContain('docker_image = "mine:1"');
  expect(files["task.toml"]).not.toContain("host_programs");
});

test("a record's file cannot define the sandbox", () => {
  for (const name of ["Dockerfile", "docker-compose.yaml"])
    expect(() => buildTask({ ...spec, startingFiles: { [name]: "" } }, origin)).toThrow("would define its sandbox");
});

test("a digest from memory is the one that is read from the disk", () => {
  const paths =
    "task.toml notes tests/é tests/a.pyc tests/b/__pycache__/c environment/d .gitignore tests/.harborignore";
  const contents = fc.constantFrom("é\n", "\ud800", Buffer.from("d"), { copyOf: `${root}package.json` });
  const property = fc.property(fc.dictionary(fc.constantFrom(...paths.split(" ")), contents), (files) => {
    using user = project();
    const dir = writeTask(user.dir, { id: "task", files });
    expect(digestOfWritten(dir, files)).toBe(readContents(dir).digest);
  });
  fc.assert(property, { seed: 8, numRuns: 40 });
});

test.each([
  ["../up", "a"],
  ["task", "../a"],
  ["task", "environment/../../a"],
])("the task %s with the file %s is not written", (id, path) => {
  using user = project();
  user.write({ "out/kept": "" });
  expect(() => writeTask(user.path("out"), { id, files: { [path]: "" } })).toThrow("The adapter's task");
  expect(user.filesIn(".")).toEqual([user.path("out/kept")]);
});

describe("an origin", () => {
  const { signal } = new AbortController();
  async function serve(respond) {
    const requests = [];
    const server = createServer((request, response) => respond(response, requests.push(request)));
    await once(server.listen(0, "127.0.0.1"), "listening");
    const url = `http://127.0.0.1:${server.address().port}/data.jsonl`;
    return {
      requests,
      files: { "a/data.jsonl": { url, sha256: sha256("right") } },
      [Symbol.dispose]: () => server.close(),
    };
  }

  test("is downloaded once, through a passing fault, with its token", async () => {
    using host = await serve((response, count) =>
      count === 1 ? response.writeHead(503).end("busy") : response.end("right"),
    );
    using context = testContext({ env: { PATH: process.env.PATH, DATA_TOKEN: "t0ken" } });
    const fetch = () => fetchOrigin({ files: host.files, tokenVariable: "DATA_TOKEN" }, context, signal);
    for (const dir of await Promise.all([fetch(), fetch()]))
      expect(readFileSync(`${dir}/a/data.jsonl`, "utf8")).toBe("right");
    expect(host.requests.map(({ headers }) => headers.authorization)).toEqual(["Bearer t0ken", "Bearer t0ken"]);
  });

  test("with other bytes, or with no token, is refused and leaves nothing", async () => {
    using host = await serve((response) => response.end("wrong"));
    using context = testContext({ env: { PATH: process.env.PATH } });
    await expect(fetchOrigin({ files: host.files }, context, signal)).rejects.toThrow(
      `has the SHA-256 ${sha256("wrong")}`,
    );
    await expect(fetchOrigin({ files: host.files, tokenVariable: "DATA_TOKEN" }, context, signal)).rejects.toThrow(
      "set DATA_TOKEN",
    );
    expect(readdirSync(`${context.cacheDir}/benchmark-data`)).toEqual([]);
  });

  test("in git is the pinned commit, and not the newest", async () => {
    using user = project();
    using context = testContext({ env: user.env });
    const git = (...args) =>
      execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
        cwd: user.dir,
        env: user.env,
      })
        .toString()
        .trim();
    git("init", "-q", "-b", "main");
    for (const text of ["pinned", "newest"]) {
      user.write({ "data/a.json": text });
      git("add", "data");
      git("commit", "-qm", text);
    }
    const dir = await fetchOrigin({ git: `file://${user.dir}`, commit: git("rev-parse", "HEAD~") }, context, signal);
    expect(readFileSync(`${dir}/data/a.json`, "utf8")).toBe("pinned");
  });
});
