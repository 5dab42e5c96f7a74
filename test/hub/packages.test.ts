import { randomBytes } from "node:crypto";
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, test } from "vitest";
import { describeSource } from "../../plugin-sdk/src/testing/index.ts";
import { source } from "../../plugins/source-package/src/index.ts";
import { startHub } from "../support/hub.ts";
import { project, SIMULATED_PLUGIN } from "../support/project.ts";

const SIMULATED = ["-e", SIMULATED_PLUGIN, "--verifier", SIMULATED_PLUGIN, "-a", "nop"];
const named = (name, version) => `[task]\nname = "${name}"\n${version ? `version = "${version}"\n` : ""}`;
const env = {};
const hub = await startHub({ anyoneReads: false });
const author = user();
let first = { packages: [] };

function user(more = {}) {
  const someone = project({ ...env, ...more });
  const succeed = async (...args) => JSON.parse((await someone.harbor([...args, "--json"], { reject: true })).stdout);
  return Object.assign(someone, { succeed });
}
const versionsIn = ({ packages }) => packages.filter(({ fresh }) => fresh).map((one) => `${one.name}@${one.version}`);
const find = async (someone, entry) => (await someone.library()).findTasks({ datasets: [entry] });

beforeAll(async () => {
  await hub.logIn(author);
  const [{ token }] = author.json("home/.harbor/hub-logins.json").logins;
  Object.assign(env, { HARBOR_REGISTRY: hub.url, HARBOR_REGISTRY_TOKEN: token });

  author.task("one", {
    toml: named("Acme/One", "1.0.0"),
    files: {
      ".gitignore": "secret.env\n",
      "environment/.npmignore": "*\n",
      "environment/secret.env": "stays at home",
      "environment/kept.pyc": "ignored only by default",
      "environment/large.bin": randomBytes(12 << 20),
      [`environment/${"é".repeat(100)}/key`]: "key",
      "tests/.harborignore": "notes\n",
      "tests/notes": "not sent",
      "shared.txt": "shared",
    },
  });
  const at = (path) => author.path("tasks/one", path);
  chmodSync(at("tests/test.sh"), 0o755);
  chmodSync(at("environment/kept.pyc"), 0o600);
  mkdirSync(at("environment/empty"));
  symlinkSync("large.bin", at("environment/link"));
  symlinkSync("../shared.txt", at("tests/shared.txt"));
  author.task("two", { toml: named("acme/two") });
  await author.succeed("dataset", "init", "acme/bench", "-o", "tasks", "--with-metric");
  first = await author.succeed("publish", "tasks", "-t", "stable");
});
afterAll(async () => {
  author[Symbol.dispose]();
  await hub[Symbol.asyncDispose]();
});

describeSource("package", {
  provider: source,
  context: { env },
  present: { name: "acme/bench" },
  absent: { name: "acme/none" },
});

test("a download has the content hash, dotfiles, modes and links that were published, and nothing ignored", async () => {
  expect(versionsIn(first)).toEqual(["Acme/One@1.0.0", "acme/two@1.0.0", "acme/bench@1.0.0"]);
  using reader = user();
  await reader.succeed("download", "acme/bench@stable");
  const at = (path) => reader.path("bench/One", path);
  const harbor = await reader.library();
  expect((await harbor.loadTask(at("."))).digest).toBe((await harbor.loadTask(author.path("tasks/one"))).digest);
  expect(["tests/test.sh", "environment/kept.pyc"].map((path) => statSync(at(path)).mode & 0o777)).toEqual([
    0o755, 0o600,
  ]);
  expect(readlinkSync(at("environment/link"))).toBe("large.bin");
  const paths = ["environment/empty", "environment/.npmignore", "environment/secret.env", "tests/notes"];
  expect(paths.filter((path) => existsSync(at(path)))).toEqual(paths.slice(0, 2));
  expect(versionsIn(await reader.succeed("publish", "bench"))).toEqual([]);
  expect((await reader.harbor(["download", "acme/bench"])).stderr).toContain("--overwrite");
});

test("a job pins digests, filters on org/name, and does not run the dataset's own code", async () => {
  using reader = user();
  const ran = await reader.harbor(["run", "-d", "acme/bench", "-i", "acme/t*", "--job-name", "job", ...SIMULATED]);
  const [, two, bench] = first.packages;
  expect(reader.trials()).toMatchObject([
    { source: "acme/bench", task_id: { org: "acme", name: "two", ref: two.digest } },
  ]);
  expect(reader.json("jobs/job/config.json").datasets[0].ref).toBe(bench.digest);
  expect(reader.json("jobs/job/lock.json").trials[0].task).toMatchObject({ type: "package", digest: two.digest });
  expect(ran.stderr).toContain("it would run code on this machine");
  expect(ran.stdout).toContain("harbor run -c jobs/job/config.json --job-name job-agent -a claude-code");
  expect(existsSync(reader.path("home/.harbor/cache/packages/acme/one"))).toBe(false);
  // A digest in the cache needs no hub at all.
  expect((await reader.harbor(["job", "resume", "-p", "jobs/job"], { env: { HARBOR_REGISTRY: "" } })).exitCode).toBe(0);
});

test("a dataset.toml runs the tasks beside it, and the others from the hub", async () => {
  using reader = user();
  reader.task("own", { toml: named("mine/own") });
  await reader.succeed("init", "--dataset", "mine/mix");
  await reader.succeed("add", "acme/two@1");
  const found = await find(reader, { path: "dataset.toml" });
  expect(found.map(({ taskEntry }) => taskEntry)).toMatchObject([
    { path: reader.path("tasks/own"), source: "mine/mix" },
    { name: "acme/two", ref: first.packages[1].digest, source: "mine/mix" },
  ]);
  expect(await reader.succeed("dataset", "list", "--hub")).toContainEqual(
    expect.objectContaining({ name: "acme/bench" }),
  );
});

test("publishing refuses a bump that is too small, and sends nothing until all are right", async () => {
  using writer = user();
  const write = (version, instruction, datasetVersion) => {
    writer.task("a", { toml: named("bump/a", version), files: { "instruction.md": instruction } });
    writer.task("b", { toml: named("bump/b"), files: { "README.md": instruction } });
    writer.write({ "dataset.toml": `[dataset]\nname = "bump/all"\nversion = "${datasetVersion}"\n` });
  };
  write("1.0.0", "Old.", "1.0");
  await writer.succeed("publish");
  write("1.0.1", "New.", "2.0");
  expect((await writer.harbor(["publish"])).stderr).toContain(
    "bump/a went from 1.0.0 to 1.0.1, but needs a major bump",
  );
  write("2.0.0", "New.", "1.1");
  expect((await writer.harbor(["publish"])).stderr).toContain(
    "bump/all went from 1.0.0 to 1.1, but needs a major bump",
  );
  write("2.0.0", "New.", "2.0");
  expect(versionsIn(await writer.succeed("publish"))).toEqual(["bump/a@2.0.0", "bump/b@1.0.1", "bump/all@2.0.0"]);
  expect((await find(writer, { name: "bump/all", ref: "1.0" }))[0].task.steps[0].instruction).toBe("Old.");
  expect(await writer.succeed("diff", "bump/all@1.0.0", "bump/all@latest")).toMatchObject({
    to: "2.0.0",
    needs: "major",
  });
  chmodSync(writer.path("tasks/a/tests/test.sh"), 0o755);
  expect((await writer.harbor(["publish"])).stderr).toContain("A published version never changes");
});

test("a task with a link that leaves it is not published", async () => {
  using writer = user();
  writer.task("a", { toml: named("links/a"), files: { "environment/file": "", "../outside": "mine" } });
  symlinkSync("../../outside", writer.path("tasks/a/environment/link"));
  expect((await writer.harbor(["publish", "tasks/a"])).stderr).toContain("environment/link may lead out");
});

test("an edited cache is mended, and an altered download is refused", async () => {
  using reader = user();
  const [{ task }] = await find(reader, { name: "acme/two" });
  writeFileSync(join(task.dir, "instruction.md"), "Edited.");
  expect((await find(reader, { name: "acme/two" }))[0].task.digest).toBe(task.digest);

  reader.task("a", { toml: named("altered/a") });
  await reader.succeed("publish", "tasks/a");
  const stored = join(hub.storage, "@altered/a/package.json");
  const listing = JSON.parse(readFileSync(stored, "utf8"));
  cpSync(join(hub.storage, "@acme/two/two-1.0.0.tgz"), join(hub.storage, "@altered/a/a-1.0.0.tgz"));
  await expect(find(reader, { name: "altered/a" })).rejects.toThrow("is damaged");
  delete listing.versions["1.0.0"].dist.integrity;
  writeFileSync(stored, JSON.stringify(listing));
  await expect(find(reader, { name: "altered/a" })).rejects.toThrow("does not have its digest");
});

test("a name that is not in the hub says how else to run it", async () => {
  using reader = user();
  const hint = expect.stringContaining("harbor run --repo other/bench");
  await expect(find(reader, { name: "other/bench" })).rejects.toMatchObject({ code: "PACKAGE_NOT_FOUND", hint });
  using withNoHub = project();
  await expect(find(withNoHub, { name: "other/bench" })).rejects.toMatchObject({ code: "NO_HUB", hint });
});

test("a login is private to its user, and can be checked and forgotten", async () => {
  expect(statSync(author.path("home/.harbor/hub-logins.json")).mode & 0o777).toBe(0o600);
  using reader = user({ HARBOR_REGISTRY_TOKEN: "" });
  const wrong = await reader.harbor(["auth", "login", "-u", "author", "--password-stdin"], {
    stdin: "pipe",
    input: "no",
  });
  expect(wrong.stderr).toContain("refused the login");
  await hub.logIn(reader);
  expect(await reader.succeed("auth", "status")).toMatchObject({ user: "author" });
  await reader.succeed("auth", "logout");
  await expect(find(reader, { name: "acme/two" })).rejects.toMatchObject({ code: "HUB_DENIED" });
});

test("a job comes back from the hub readable, and without its secrets", async () => {
  const secrets = ["from-the-shell-123456", "from-a-file-123456", "from-a-config-123456", env.HARBOR_REGISTRY_TOKEN];
  using runner = user({ SOME_API_KEY: secrets[0] });
  runner.task("a");
  await runner.run(SIMULATED);
  const config = runner.json("jobs/job/config.json");
  config.agents[0].env = { OTHER_TOKEN: secrets[2] };
  runner.write({
    ".env.local": `DB_PASSWORD=${secrets[1]}`,
    "jobs/job/config.json": config,
    "jobs/job/notes.txt": `before ${secrets.join(" ")} after`,
    "jobs/job/.briefs.jsonl": secrets[0],
    "jobs/job/shards/1-of-2/.briefs.jsonl": "since removed from a result",
    "jobs/job/hidden.gz": gzipSync(secrets[0]),
    "jobs/job/clean.gz": gzipSync("clean"),
  });
  symlinkSync("../../.env.local", runner.path("jobs/job/link"));
  const sent = await runner.succeed("upload", "jobs/job");
  expect(sent).toMatchObject({
    name: "author/job",
    scrubbed: ["config.json", "notes.txt"],
    left_out: ["hidden.gz", "link"],
  });
  expect(readFileSync(runner.path("jobs/job/notes.txt"), "utf8")).toContain(secrets[0]);

  rmSync(runner.path("jobs"), { recursive: true });
  await runner.succeed("job", "download", "author/job", "--include-retries");
  const all = runner
    .filesIn("jobs")
    .map((file) => readFileSync(file, "latin1"))
    .join();
  expect(secrets.filter((secret) => all.includes(secret))).toEqual([]);
  expect(all).toMatch(/before [* ]+ after/);
  expect(all).not.toContain("since removed");
  expect([...(await (await runner.library()).readJob("jobs/job")).trials()]).toHaveLength(1);
});
