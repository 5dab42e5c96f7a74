import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { root } from "../support/needs.ts";
import { until } from "../support/project.ts";
import { agentSource, author, NPM_SETTINGS } from "./support.ts";

/** Stands where npm's default registry would, has nothing, and remembers what it was asked for. */
async function defaultRegistry() {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(decodeURIComponent(request.url));
    response.writeHead(404).end("{}");
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const env = { npm_config_registry: `http://127.0.0.1:${server.address().port}` };
  return { requests, env, [Symbol.dispose]: () => server.close() };
}

const waitFor = (path) =>
  `while (!(await import("node:fs")).existsSync(${JSON.stringify(path)})) await new Promise((next) => setTimeout(next, 20));`;
const touch = (path) => `(await import("node:fs")).writeFileSync(${JSON.stringify(path)}, "");`;

describe("the catalogue", () => {
  test("a plugin is added with no npm on the PATH, listed, and removed", async () => {
    using user = author({ PATH: "" });
    const listed = async () => JSON.parse((await user.harbor(["plugins", "CLAUDE-code", "agent", "--json"])).stdout);
    const entry = { name: "@harbor/agent-claude-code", provides: [{ kind: "agent", name: "claude-code" }] };
    expect(await listed()).toContainEqual(expect.objectContaining({ ...entry, installed: false }));

    const added = await user.harbor(["add-plugin", "agent-claude-code", "agent-oracle"]);
    expect(added.stdout).toMatch(/^Added agent-claude-code .*\nagent-oracle comes with Harbor/);
    expect(await listed()).toContainEqual(expect.objectContaining({ ...entry, installed: true }));
    expect((await user.harbor(["agent", "schema", "claude-code"])).stdout).toMatch(/max_turns +integer/);

    expect((await user.harbor(["remove-plugin", "agent-oracle"])).stderr).toContain("comes with Harbor");
    expect((await user.harbor(["remove-plugin", "agent-claude-code"])).exitCode).toBe(0);
    expect([await user.added(), user.storedVersions()]).toEqual([[], 0]);
  });

  test("a missing plugin gets its command, or with -y is added without a word on stdout", async () => {
    using user = author();
    const refused = await user.simulate("-a", "claude-code");
    expect([refused.exitCode, await user.added()]).toEqual([1, []]);
    expect(refused.stderr).toContain("Run: harbor add-plugin agent-claude-code");
    const accepted = await user.harbor(["agent", "schema", "claude-code", "-y", "--json"]);
    expect(JSON.parse(accepted.stdout).properties).toHaveProperty("max_turns");
  });

  test("agents and environments are listed whether or not they are installed", async () => {
    using user = author();
    expect((await user.harbor(["agents", "list"])).stdout).toMatch(/^claude-code +agent-claude-code +available/m);
    expect(JSON.parse((await user.harbor(["environment", "list", "--json"])).stdout)).toContainEqual(
      expect.objectContaining({ name: "native", installed: true }),
    );
    expect((await user.harbor(["environment", "schema", "native"])).stdout).toContain("rootfs");
  });

  test("neither our scope nor a slip of the hand reaches npm's registry", async () => {
    using registry = await defaultRegistry();
    using user = author(registry.env);
    const add = async (name) => (await user.harbor(["add-plugin", name])).stderr;
    for (const name of ["agent-claud-code", "agnet-claude-code", "claude-code", "@harbor/agent-claud-code"])
      expect(await add(name)).toContain('Did you mean "agent-claude-code"?');
    expect(await add("npm:@harbor/anything")).toContain("The catalogue has no plugin");
    expect(await add("agent-claude-code@99")).toContain("which is not 99");
    expect(await add(user.writePackage("needy", { json: { dependencies: { "@harbor/other": "1" } } }))).toContain(
      "which is not on npm",
    );
    expect(registry.requests).toEqual([]);

    expect(await add("harbor-absent@^2")).toContain("npm has no harbor-absent@^2");
    expect(registry.requests).toContain("/harbor-absent");
    const asked = await user.harbor(["add-plugin", "claude-code", "--registry", registry.env.npm_config_registry]);
    expect(asked.stderr).toContain('Did you mean "agent-claude-code"?');
  });
});

describe("other sources", () => {
  test("a tarball installs from a URL", async () => {
    using user = author();
    const folder = user.writePackage("served").slice(2);
    const { stdout } = await execa("tar", ["-cz", folder], { cwd: user.dir, encoding: "buffer" });
    await using server = createServer((_, response) => response.end(stdout)).listen(0, "127.0.0.1");
    await once(server, "listening");
    const url = `http://127.0.0.1:${server.address().port}/served.tgz`;
    expect((await user.harbor(["add-plugin", url])).stderr).toBe("");
    expect(await user.added()).toEqual(["harbor-served@1.0.0"]);
  });

  test("a tarball and a git tag install, and an update goes back to the source", async () => {
    using user = author();
    await execa("tar", ["-czf", "packed.tgz", user.writePackage("packed").slice(2)], { cwd: user.dir });
    const inRepository = execa({ cwd: user.path(user.writePackage("cloned")), env: user.env });
    const git = (...args) => inRepository("git", ["-c", "user.name=Test", "-c", "user.email=test@localhost", ...args]);
    await git("init");
    await git("add", ".");
    await git("commit", "-m", "One");
    await git("tag", "first");
    const url = `git+file://${user.path("cloned")}`;
    await user.harbor(["add-plugin", "packed.tgz", url]);
    expect(await user.added()).toEqual(["harbor-cloned@1.0.0", "harbor-packed@1.0.0"]);

    user.writePackage("cloned", { json: { version: "1.1.0" } });
    await git("commit", "-am", "Two");
    expect((await user.harbor(["update-plugin"])).stdout).toContain("Changed harbor-cloned from 1.0.0 to 1.1.0.");
    const commit = (await git("rev-parse", "--short", "first")).stdout;
    for (const ref of ["first", commit])
      expect((await user.harbor(["add-plugin", `${url}#${ref}`])).stdout).toMatch(/harbor-cloned .*1\.0\.0/);
  });

  test.each(["js", "ts"])(
    "a .%s plugin gets Harbor's own SDK and zod, and its libraries keep theirs",
    async (ending) => {
      using registry = await defaultRegistry();
      using user = author(registry.env);
      const source = `
      import { z as fromSdk } from "@harbor/plugin-sdk";
      import { z } from "zod";
      import theirs from "library";
      export default { commands: { probe: { run: async ({ report }) => report(0, [z.string === fromSdk.string, theirs].join()) } } };`;
      const module = (name, text, more = {}) => ({
        [`${name}/package.json`]: { name, version: "3.0.0", type: "module", exports: "./index.js", ...more },
        [`${name}/index.js`]: text,
      });
      user.write({
        ...module("zod", 'export default "their own zod";'),
        ...module("library", 'export { default } from "zod";', {
          dependencies: { zod: `file:${user.path("zod")}` },
          peerDependencies: { "@harbor/plugin-sdk": "^1" },
        }),
      });
      const dependencies = { "@harbor/plugin-sdk": "^1", zod: "^4", library: "file:../library" };
      const files = { [`main.${ending}`]: source };
      const json = { dependencies, exports: `./main.${ending}`, harbor: { api: 1, commands: { probe: "Probe." } } };
      expect((await user.harbor(["add-plugin", user.writePackage("probe", { files, json })])).stderr).toBe("");
      expect((await user.harbor(["probe"])).stdout).toBe("true,their own zod");
      expect(registry.requests).toEqual([]);
    },
  );

  test("install scripts run only with --allow-scripts, for which -y is no substitute", async () => {
    using user = author(NPM_SETTINGS);
    const marks = ["built", "installed", "dependency"].map((name) => user.path(name));
    const scripts = { prepare: `touch ${marks[0]} && cp source.js index.js`, postinstall: `touch ${marks[1]}` };
    user.write({
      "helper/package.json": { name: "helper", version: "1.0.0", scripts: { install: `touch ${marks[2]}` } },
    });
    const folder = user.writePackage("scripted", {
      json: { scripts, dependencies: { helper: "file:../helper" } },
      source: 'throw new Error("Not built.");',
      files: { "source.js": agentSource("scripted") },
    });
    const refused = await user.harbor(["add-plugin", folder, "-y"]);
    expect(refused.stderr).toMatch(/Not built[\s\S]*--allow-scripts/);
    expect(marks.filter(existsSync)).toEqual([]);
    expect((await user.harbor(["add-plugin", folder, "--allow-scripts"])).stderr).toBe("");
    expect(marks.filter(existsSync)).toEqual(marks);
  });
});

describe("the previous state stays whole", () => {
  test.each([
    [
      "another API",
      { json: { harbor: { api: 2, agents: ["mine"] } } },
      "harbor-mine@2.0.0 was written for plugin API 2",
    ],
    ["another SDK", { json: { peerDependencies: { "@harbor/plugin-sdk": "^99" } } }, "written for SDK ^99"],
    ["no manifest", { json: { harbor: undefined } }, "harbor: expected object"],
    ["a name that is a path", { json: { name: "../escape" } }, "name: must be a name that npm accepts"],
    ["a throw on import", { source: 'throw new Error("Boom.");' }, "harbor-mine@2.0.0 could not be loaded: Boom."],
    ["no plugin", { source: "export default 1;" }, "is not a plugin"],
    ["a false manifest", { source: agentSource("other") }, 'does not define the agent "mine"'],
    [
      "a built-in name",
      { json: { harbor: { api: 1, agents: ["oracle"] } }, source: agentSource("oracle") },
      'The agent "oracle" of harbor-mine is also provided by @harbor/agent-oracle',
    ],
  ])("after a version with %s, and nothing that came with it is added", async (_, { json, source }, message) => {
    using user = author();
    await user.harbor(["add-plugin", user.writePackage("mine")]);
    const next = user.writePackage("mine", { json: { version: "2.0.0", ...json }, source });
    const { exitCode, stderr } = await user.harbor(["add-plugin", user.writePackage("good"), next]);
    expect(stderr).toContain(message);
    expect([exitCode, await user.added(), user.storedVersions()]).toEqual([1, ["harbor-mine@1.0.0"], 1]);
  });

  test.each(["SIGINT", "SIGKILL"])("after %s in the middle of an install", async (signal) => {
    using user = author();
    await user.harbor(["add-plugin", user.writePackage("mine")]);
    const source = touch(user.path("importing")) + waitFor(user.path("never"));
    const adding = user.harbor(["add-plugin", user.writePackage("mine", { json: { version: "2.0.0" }, source })]);
    await until(() => existsSync(user.path("importing")));
    adding.kill(signal);
    await adding;
    expect((await user.harbor(["add-plugin", user.writePackage("next")])).exitCode).toBe(0);
    expect([await user.added(), user.storedVersions()]).toEqual([["harbor-mine@1.0.0", "harbor-next@1.0.0"], 2]);
  });

  test("when installs run at the same time", async () => {
    using user = author();
    const folders = ["a", "a", "b", "c"].map((name) => user.writePackage(name));
    const results = await Promise.all(folders.map((folder) => user.harbor(["add-plugin", folder])));
    expect(results.map(({ exitCode }) => exitCode)).toEqual([0, 0, 0, 0]);
    expect(await user.added()).toEqual(["harbor-a@1.0.0", "harbor-b@1.0.0", "harbor-c@1.0.0"]);
  });

  test("for a job that is running while its plugin is updated and removed", async () => {
    using user = author();
    const lateImport = 'trial.logs.write("late.txt", (await import("./late.js")).default);';
    const source = agentSource("mine", touch(user.path("running")) + waitFor(user.path("go")) + lateImport);
    const version = (text) => user.writePackage("mine", { source, files: { "late.js": `export default "${text}";` } });
    await user.harbor(["add-plugin", version("old")]);
    const job = user.simulate("-a", "mine");
    await until(() => existsSync(user.path("running")));
    await user.harbor(["add-plugin", version("new")]);
    await user.harbor(["remove-plugin", "harbor-mine"]);
    user.write({ go: "" });
    expect((await job).trial.read("agent/late.txt")).toBe("old");
  });
});

test("a scaffold is a copy of its example under the new name, and replaces nothing", async () => {
  using user = author();
  await user.harbor(["plugin", "init", "agent", "mine", "-o", "new"]);
  expect(readFileSync(user.path("new/src/index.ts"), "utf8")).toBe(
    readFileSync(`${root}examples/plugins/agent.ts`, "utf8").replace("{ shell:", '{ "mine":'),
  );
  expect((await user.harbor(["plugin", "init", "metric", "mine", "-o", "new"])).stderr).toContain(
    "not an empty folder",
  );
  expect((await user.harbor(["plugin", "init", "agnt", "mine"])).stderr).toContain('Did you mean "agent"?');
  expect((await user.harbor(["plugin", "init", "agent", "../mine"])).exitCode).toBe(2);
});
