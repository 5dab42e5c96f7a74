import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer as createHttpServer } from "node:http";
import { createServer } from "node:net";
import { basename, join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { checkedGitUrl, checkedRef, checkedRepoPath, parseRepo } from "../../plugin-sdk/src/kits/repositories/index.ts";
import { describeSource } from "../../plugin-sdk/src/testing/index.ts";
import { git as gitSource } from "../../plugins/source-git/src/index.ts";
import { registry as registrySource } from "../../plugins/source-registry/src/index.ts";
import { hasProgram } from "../support/needs.ts";
import { project, SIMULATED_PLUGIN } from "../support/project.ts";

const SIMULATED = ["-e", SIMULATED_PLUGIN, "--verifier", SIMULATED_PLUGIN, "-a", "nop", "--job-name", "job"];

const origin = project();
const git = (...args) =>
  execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], {
    cwd: origin.dir,
    env: origin.env,
    encoding: "utf8",
  }).trim();
function commit(files) {
  origin.write(files);
  git("add", "-A");
  git("commit", "-qm", "Change");
  return git("rev-parse", "HEAD");
}

git("init", "-qb", "main");
git("config", "uploadpack.allowFilter", "true");
for (const name of ["a", "b", "c", "../odd/linked", "../odd/leaky", "../odd/lfs", "../picked/own", "../nested/own"])
  origin.task(name);
chmodSync(origin.path("tasks/a/tests/test.sh"), 0o755);
symlinkSync("common", origin.path("here"));
symlinkSync("../../here/inner", origin.path("odd/linked/environment"));
symlinkSync(origin.path("common"), origin.path("odd/leaky/environment"));
symlinkSync("../tasks/b", origin.path("picked/b"));
symlinkSync("../common", origin.path("picked/common"));
mkdirSync(origin.path("nested/other"));
git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},nested/other`);
const old = commit({
  "unrelated.bin": "never fetched",
  "common/inner/data": "shared",
  "odd/lfs/tests/data": `version https://git-lfs.github.com/spec/v1\noid sha256:${"0".repeat(64)}\nsize 12345\n`,
  "registry.json": [{ name: "inside", version: "1.0", tasks: [{ name: "b", path: "tasks/b" }] }],
});
git("tag", "-am", "First", "v1");
const head = commit({ "tasks/a/instruction.md": "Newer." });

// Both servers can be cut off, as a network can.
const network = { up: true, gitConnections: 0 };
const gitServer = createServer({ pauseOnConnect: true }, (socket) => {
  network.gitConnections++;
  const args = ["daemon", "--inetd", "--export-all", `--base-path=${origin.path("..")}`, origin.path(".git")];
  if (network.up) spawn("git", args, { stdio: [socket, socket, "ignore"], env: origin.env });
  socket.destroy();
});
await once(gitServer.listen(0, "127.0.0.1"), "listening");
const url = `git://127.0.0.1:${gitServer.address().port}/${basename(origin.dir)}/.git`;

const listed = (name, git_commit_id) => ({ name, git_url: url, git_commit_id, path: `tasks/${name}` });
const datasets = [
  {
    name: "terminal-bench",
    version: "2.0",
    metrics: [{ type: "max" }],
    tasks: ["a", "b", "c"].map((name) => listed(name, old)),
  },
  { name: "terminal-bench", version: "10.0", tasks: [listed("a"), listed("b", old)] },
  { name: "prying", version: "1", tasks: [{ name: "a", path: origin.path("tasks/a") }] },
];
const registryServer = createHttpServer((request, response) =>
  network.up ? response.end(JSON.stringify(datasets)) : request.socket.destroy(),
);
await once(registryServer.listen(0, "127.0.0.1"), "listening");
const registry_url = `http://127.0.0.1:${registryServer.address().port}/registry.json`;

afterAll(() => {
  gitServer.close();
  registryServer.close().closeAllConnections();
  origin[Symbol.dispose]();
});

const context = { env: origin.env };
describeSource("git", { provider: gitSource, context, present: { repo: url }, absent: { repo: `${url}@absent` } });
describeSource("registry", {
  provider: registrySource,
  context,
  present: { name: "terminal-bench", registry_url },
  absent: { name: "absent", registry_url },
});

const find = async (user, entry) => (await user.library()).findTasks({ datasets: [entry] });
const commitsOf = (found) => found.map(({ taskEntry }) => taskEntry.git_commit_id);

test("a repository's tasks run at a resolved commit, and only their files are fetched", async () => {
  using user = project();
  await user.harbor(["run", "--repo", `${url}@v1`, "-x", "c", ...SIMULATED]);
  expect(user.trials().map(({ task_id }) => task_id)).toEqual(
    ["tasks/a", "tasks/b"].map((path) => ({ git_url: url, git_commit_id: old, path })),
  );
  expect(user.json("jobs/job/config.json").datasets[0].repo).toBe(`${url}@${old}`);
  expect(user.json("jobs/job/lock.json").trials[0].task).toMatchObject({ type: "git", git_commit_id: old });
  const cache = user.path("home/.harbor/cache/git", readdirSync(user.path("home/.harbor/cache/git"))[0]);
  expect(readdirSync(join(cache, old, basename(origin.dir), "tasks"))).toEqual(["a", "b"]);
  const objects = git("--git-dir", join(cache, "git"), "cat-file", "--batch-all-objects", "--batch-check");
  expect(objects).toContain(git("rev-parse", "v1:tasks/a/instruction.md"));
  expect(objects).not.toContain(git("rev-parse", "v1:unrelated.bin"));
});

test("a single task may be named by a short hash, and gets no hooks or line endings from the user's settings", async () => {
  using user = project();
  user.write({
    "home/.gitconfig": `[core]\nautocrlf = true\nhooksPath = ${user.path("hooks")}\n`,
    "hooks/reference-transaction": `#!/bin/sh\ntouch ${user.path("ran")}\n`,
  });
  chmodSync(user.path("hooks/reference-transaction"), 0o755);
  await user.harbor([
    "run",
    "-p",
    "tasks/b",
    "--task-git-url",
    url,
    "--task-git-commit",
    old.slice(0, 8),
    ...SIMULATED,
  ]);
  const { digest } = await (await user.library()).loadTask(origin.path("tasks/b"));
  expect(user.json("jobs/job/lock.json").trials[0].task).toMatchObject({ git_commit_id: old, digest });
  expect(existsSync(user.path("ran"))).toBe(false);
});

test("a registry's dataset resolves in each spelling, with one fetch of commits and one of files", async () => {
  using user = project();
  network.gitConnections = 0;
  await user.harbor(["run", "-d", "terminal-bench:2", "--registry-url", registry_url, ...SIMULATED]);
  expect(user.trials().map(({ source }) => source)).toEqual(Array(3).fill("terminal-bench"));
  expect(user.json("jobs/job/config.json")).toMatchObject({
    datasets: [{ name: "terminal-bench", version: "2.0" }],
    metrics: [{ type: "max" }],
  });
  expect(await find(user, { name: "terminal-bench@2.0", registry_url })).toHaveLength(3);
  expect(network.gitConnections).toBe(2);
  expect(commitsOf(await find(user, { name: "terminal-bench", registry_url }))).toEqual([head, old]);
  expect(commitsOf(await find(user, { name: "inside", repo: url }))).toEqual([head]);
  await expect(find(user, { name: "terminal-bench@3", registry_url })).rejects.toMatchObject({
    hint: "Its versions are 2.0, 10.0.",
  });
  await expect(find(user, { name: "prying", registry_url })).rejects.toThrow("no git_url on the network");
});

test("processes share the cache, which is enough offline and is mended when edited", async () => {
  using user = project();
  const download = () => user.harbor(["download", "terminal-bench", "--cache", "--registry-url", registry_url]);
  expect((await Promise.all([download(), download(), download()])).map(({ stderr }) => stderr)).toEqual(["", "", ""]);
  const [{ task }] = await find(user, { name: "terminal-bench", registry_url });
  writeFileSync(join(task.dir, "tests/extra"), "planted");
  network.up = false;
  try {
    const harbor = await user.library();
    const [again] = await harbor.findTasks({ datasets: [{ name: "terminal-bench", registry_url }] });
    expect(again.task.digest).toBe(task.digest);
    expect(harbor.warnings).toEqual(Array(2).fill(expect.stringContaining("cannot be reached")));
  } finally {
    network.up = true;
  }
});

test("links within the repository are followed; those that leave it, and LFS pointers, are refused", async () => {
  using user = project();
  const [{ task }] = await find(user, { repo: url, path: "odd/linked" });
  expect(readFileSync(join(task.dir, "environment/data"), "utf8")).toBe("shared");
  await expect(find(user, { repo: url, path: "odd/leaky" })).rejects.toThrow("leaves the repository");
  await expect(find(user, { repo: url, path: "odd/lfs" })).rejects.toThrow("Git LFS");
  await expect(find(user, { repo: url, path: "nowhere" })).rejects.toMatchObject({
    hint: "Try -p nested, or -p odd, or -p picked, or -p tasks",
  });
});

test("a task that is a link is run, and one that is a submodule is refused, so that neither drops out of the score", async () => {
  using user = project();
  const found = await find(user, { repo: url, path: "picked" });
  expect(found.map(({ taskEntry }) => taskEntry.path).sort()).toEqual(["picked/own", "tasks/b"]);
  await expect(find(user, { repo: url, path: "nested" })).rejects.toThrow(/nested\/other in .* is a submodule/);
  expect(await find(user, { repo: url, path: "nested", exclude_task_names: ["other"] })).toHaveLength(1);
});

test("the user's hash format and config file do not reach the cache", async () => {
  using user = project();
  const env = { ...user.env, GIT_DEFAULT_HASH: "sha256", GIT_CONFIG: user.path("mine") };
  expect(await (await user.library({ env })).findTasks({ datasets: [{ repo: url }] })).toHaveLength(3);
  expect(existsSync(user.path("mine"))).toBe(false);
});

test.skipIf(!hasProgram("git-lfs"))(
  "files in Git LFS come from the store that .lfsconfig names, through links too",
  async () => {
    using author = project();
    using user = project();
    const settings = "[filter.lfs]\nprocess = git-lfs filter-process\nrequired = true\n";
    author.task("a");
    author.write({
      "home/.gitconfig": settings,
      ".gitignore": "home\nstore\n",
      ".gitattributes": "*.bin filter=lfs -text\n",
      ".lfsconfig": `[lfs]\nurl = file://${author.path("store")}\n`,
      "common/data.bin": "large",
    });
    symlinkSync("../../common", author.path("tasks/a/environment"));
    const script = `git init -q; git init -q --bare store; git add -A; git -c user.name=T -c user.email=t@example.com commit -qm Add
    mkdir store/lfs; mv .git/lfs/objects store/lfs`;
    execFileSync("sh", ["-ec", script], { cwd: author.dir, env: author.env, stdio: "pipe" });

    const harbor = await user.library({ env: { ...user.env, GIT_CONFIG_NOSYSTEM: "1" } });
    const fetch = () => harbor.findTasks({ datasets: [{ repo: author.dir }] });
    await expect(fetch()).rejects.toThrow(/common\/data.bin in .* is kept in Git LFS/);
    user.write({ "home/.gitconfig": settings });
    const [{ task }] = await fetch();
    expect(readFileSync(join(task.dir, "environment/data.bin"), "utf8")).toBe("large");
  },
);

test("addresses, refs and paths cannot be taken for anything else", () => {
  for (const bad of [
    "--upload-pack=x",
    "ext::sh -c x",
    "ssh://-oProxyCommand=x",
    "git@host:-x",
    "https://me:token@example.com/r",
    "a\nb",
    "",
  ])
    expect(() => checkedGitUrl(bad, "/"), bad).toThrow();
  for (const bad of ["--all", "a:b", "+a", "a b", "refs/*", "a..b", "a^{tree}"])
    expect(() => checkedRef(bad), bad).toThrow();
  for (const bad of ["/etc", "a/../..", "../a"]) expect(() => checkedRepoPath(bad), bad).toThrow();
  expect(["org/name@fix/it", "git@example.com:a/b.git", "ssh://git@example.com/a@v1"].map(parseRepo)).toEqual([
    { url: "https://github.com/org/name.git", ref: "fix/it" },
    { url: "git@example.com:a/b.git", ref: undefined },
    { url: "ssh://git@example.com/a", ref: "v1" },
  ]);
});
