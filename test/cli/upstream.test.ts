// Upstream's flags either work, or are refused with what to do instead.
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, symlinkSync } from "node:fs";
import { execa } from "execa";
import { expect, test } from "vitest";
import { startHub } from "../support/hub.ts";
import { root } from "../support/needs.ts";
import { bin, project } from "../support/project.ts";
import { simulate } from "../support/simulated-job.ts";

const { unsupported } = JSON.parse(readFileSync(`${root}plugins/command-run/package.json`, "utf8")).harbor;

test.concurrent.each([
  ["run -p tasks --launch", "run --launch", "runs no jobs"],
  ["run --one-off-secret=KEY=hunter2", "run --one-off-secret", "--env-file"],
  ["task start-env -m some/model", "task start-env -m", "--install-only"],
  ["jobs share ID --org acme", "job share", "--public"],
  ["hub job list", "hub", "harbor view"],
])("harbor %s is refused by name", async (line, name, advice) => {
  using p = project();
  const { exitCode, stderr } = await p.harbor(line.split(" "));
  expect([exitCode, ...stderr.split("\n")]).toEqual([
    2,
    `Error: \`harbor ${name}\` is not supported.`,
    expect.stringContaining(advice),
  ]);
});

test.concurrent("docs/upstream.md names all that is refused, and none of it exists", async () => {
  using p = project();
  const harbor = await p.library();
  const page = readFileSync(`${root}docs/upstream.md`, "utf8");
  const commands = harbor.plugins().flatMap(({ manifest }) => Object.keys(manifest.commands ?? {}));
  for (const name of unsupported.flatMap(({ names }) => names)) {
    const [, path, flag] = /^(.*?) ?((?<![\w-])-[\w-]+)?$/.exec(name);
    expect(page).toMatch(new RegExp(`[\` ]${flag ?? path}\``));
    if (!flag) expect(commands).not.toContain(path);
    else if (path)
      expect(Object.values((await harbor.provider("command", path)).flags).flatMap(({ names }) => names)).not.toContain(
        flag,
      );
  }
});

test.concurrent("a missing --env-file gets Harbor's error, and not Node's", async () => {
  using p = project();
  const options = { cwd: p.dir, env: p.env, extendEnv: false, reject: false };
  expect(await execa(bin, ["run", "--env-file", "no such.env"], options)).toMatchObject({
    exitCode: 1,
    stderr: `Error: ${p.path("no such.env")} does not exist.\nCheck the path.`,
  });
});

test.concurrent("--skip-credential-checks starts without a key, --sm and --no-stream reach the config", async () => {
  using p = project();
  const agent = '{ version: "1", capabilities: { protocols: ["anthropic_messages"] }, run() {} }';
  simulate(p, { t: {} }, { environment: { type: "simulated", stream: true } });
  p.write({ "a.js": `export default { agents: { a: { create: () => (${agent}) } } };` });
  const args = ["run", "--dry-run", "--json", "-a", "./a.js", "-m", "anthropic/some-model", "--sm", "--no-stream"];
  expect((await p.harbor(args)).stderr).toContain("There is no API key");
  const { config } = JSON.parse((await p.harbor([...args, "--skip-credential-checks"])).stdout);
  expect(config).toMatchObject({ agents: [{ skip_model_parsing: true }], environment: { stream: false } });
});

test.concurrent("job resume takes a plugin, and its options", async () => {
  using p = project();
  simulate(p, { t: { image: "missing" } });
  await (await p.library()).run(p.json("harbor.config.json")).result;
  const plugin = `import { z } from "@harbor/plugin-sdk";
export default { options: z.object({ word: z.string() }), setup: (harbor, { word }) => harbor.onTrialEnd(() => harbor.log.warn(word)) };`;
  p.write({ mended: "", "say.js": plugin });
  expect(
    await p.harbor(["job", "resume", "-p", "jobs/job", "--plugin", "./say.js", "--pk", "word=heard"]),
  ).toMatchObject({
    exitCode: 0,
    stderr: expect.stringContaining("heard"),
  });
});

test.concurrent("run --upload sends a job that --diff can name, and a login over plain HTTP is asked about first", async () => {
  using p = project();
  await using hub = await startHub();
  await hub.logIn(p);
  simulate(p, { t: {} });
  const { stdout, stderr } = await p.harbor(["run", "--upload", "--org", "acme", "--public", "--json"]);
  expect([JSON.parse(stdout).n_outcomes.graded, stderr]).toEqual([1, expect.stringContaining("Uploaded acme/job@")]);
  const diff = (job, name = "other") => p.harbor(["run", "--job-name", name, "-y", "--diff", job]);
  expect((await diff("acme/job@1", "next")).exitCode).toBe(0);
  expect(p.trials("jobs/next")).toMatchObject([{ lineage: { action: "reuse" } }]);
  expect((await diff("jobs/mistyped")).stderr).toContain("is not the folder of a job");
  rmSync(p.path("harbor.config.json"));
  expect((await diff("acme/job")).stderr).toContain("the config of a job in the hub is not run");
  // The same hub, by a spelling that is not taken for loopback.
  expect(
    await p.harbor(["auth", "login", "--registry", hub.url.replace("127.0.0.1", "[::ffff:127.0.0.1]")]),
  ).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/in the clear.*Add -y/s),
  });
});

test.concurrent("skills come from git at a ref, but never through a link", async () => {
  using p = project({ GIT_ALLOW_PROTOCOL: "file" });
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], {
      cwd: p.path("origin"),
      env: p.env,
    });
  p.write({ "origin/skills/a/SKILL.md": "A", "origin/skills/b/SKILL.md": "B", "origin/README.md": "", private: "" });
  for (const line of ["init -q", "add -A", "commit -qm One", "tag v1"]) git(...line.split(" "));
  symlinkSync(p.path("private"), p.path("origin/skills/b/notes"));
  for (const line of ["add -A", "commit -qm Two"]) git(...line.split(" "));
  const harbor = await p.library();
  async function skillsOf(source, job_name) {
    await harbor.run(simulate(p, { t: {} }, { job_name, agents: [{ name: "nop", skills: [source] }] })).result;
    return p.json("jobs", job_name, "lock.json").trials[0].skills.map(({ name }) => name);
  }
  const url = `file://${p.path("origin")}`;
  expect(await skillsOf(`${url}@v1`, "all")).toEqual(["a", "b"]);
  expect(await skillsOf(`${url}/tree/v1/skills/b`, "one")).toEqual(["b"]);
  await expect(skillsOf(url, "linked")).rejects.toThrow(/skills\/b\/notes in .* is a link/);
  await expect(skillsOf("origin/mistyped", "typo")).rejects.toThrow("No skill was found");
});
