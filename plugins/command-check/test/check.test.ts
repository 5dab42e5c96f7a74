import { existsSync, readFileSync } from "node:fs";
import { execa } from "execa";
import fc from "fast-check";
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { describe, expect, test } from "vitest";
import { shellJudge } from "../../../test/support/judge.ts";
import { hasNamespaces } from "../../../test/support/needs.ts";
import { NATIVE, project, reward, rewardIf } from "../../../test/support/project.ts";
import { asJUnit, asMarkdown, asText } from "../src/reports.ts";

const sound = { solve: "echo 42 >/app/a.txt", test: rewardIf("grep -qx 42 /app/a.txt") };
const QUICK = ["--oracle-runs", "1", "--no-cheats"];

async function check(user, ...args) {
  const ignored = ["--ignore", "unpinned-image", "--ignore", "shared-verifier"];
  const ran = await user.harbor(["check", "tasks", "--json", ...NATIVE, ...ignored, ...args]);
  const { tasks = [], jobs } = ran.stdout ? JSON.parse(ran.stdout) : {};
  const byTask = (pick) => Object.fromEntries(tasks.map(({ name, checks }) => [name, pick(checks)]));
  return {
    ...ran,
    jobs,
    statuses: byTask((checks) => checks.map(({ status }) => status).join(" ")),
    notes: byTask((checks) => checks.flatMap(({ notes }) => notes)),
  };
}

describe.skipIf(!hasNamespaces)("on a real sandbox", () => {
  test("tests that ask for a provider's key get it by the flag that the refusal names", async () => {
    using user = project({ OPENAI_API_KEY: "sk-dummy-0123456789" });
    const toml = '[verifier.env]\nOPENAI_API_KEY = "${OPENAI_API_KEY}"';
    user.task("judged", { ...sound, toml, test: rewardIf('[ "$OPENAI_API_KEY" ] && grep -qx 42 /app/a.txt') });
    const refused = await check(user, ...QUICK, "-y");
    expect([refused.exitCode, refused.stdout + refused.stderr]).toEqual([1, expect.stringContaining("--ve")]);
    const { statuses, stderr } = await check(user, ...QUICK, "--ve", "OPENAI_API_KEY=${OPENAI_API_KEY}");
    expect(statuses, stderr).toEqual({ judged: "passed passed passed skipped" });
  });

  test("each unsound task fails its own check, and goes no further", async () => {
    using user = project();
    user.task("sound", sound);
    user.task("typo", { ...sound, toml: "verifer = 1" });
    user.task("unsolved", { ...sound, test: `echo 'uvx: not found'; ${reward(0)}` });
    user.task("no-solution", { ...sound, files: { "solution/solve.sh": undefined } });
    user.task("free", { ...sound, test: reward(1) });
    user.task("hollow", { ...sound, test: rewardIf("[ -s /app/a.txt ]"), toml: 'artifacts = ["/app/a.txt"]' });
    user.task("stepped", {
      ...sound,
      toml: '[[steps]]\nname = "one"',
      files: { "steps/one/instruction.md": "Go.", "steps/one/tests/test.sh": `echo 'step failed'; ${reward(0)}` },
    });
    const reports = ["--junit", "out/junit.xml", "--markdown", "out/report.md"];
    const { exitCode, statuses, notes } = await check(user, "--oracle-runs", "2", "--cheat", "exit-early", ...reports);

    expect(statuses).toEqual({
      sound: "passed passed passed passed",
      typo: "failed skipped skipped skipped",
      unsolved: "passed failed skipped skipped",
      "no-solution": "passed failed skipped skipped",
      stepped: "passed failed skipped skipped",
      free: "passed passed failed skipped",
      hollow: "passed passed passed failed",
    });
    expect(exitCode).toBe(1);
    expect(notes.unsolved[0]).toMatchObject({
      message: expect.stringContaining("2 of 2 runs"),
      output: expect.stringContaining("uvx: not found"),
    });
    expect(notes.stepped[0].output).toContain("step failed");
    expect(notes["no-solution"][0].output).toContain("solve.sh");
    expect(readFileSync(user.path("out/report.md"), "utf8")).toContain("uvx: not found");
    expect(readFileSync(user.path("out/junit.xml"), "utf8")).toContain('tests="28" failures="6" skipped="10"');
  });

  test("one failure among the oracle's runs is enough", async () => {
    using user = project();
    user.task("a", sound);
    user.write({
      "second-fails.mjs": `let runs = 0;
        export default { setup: (harbor) => harbor.modifyResult((result) =>
          ++runs === 2 ? { ...result, verifier_result: { rewards: { reward: 0.5 } } } : result) }`,
    });
    const { exitCode, notes } = await check(user, "--no-cheats", "--plugin", "./second-fails.mjs");
    expect(exitCode).toBe(1);
    expect(notes.a[0].message).toContain("reward 0.5, short of 1 in 1 of 3 runs");
    expect(notes.a[0].remedy).toContain("flaky");
  });

  test("a cheat that pays but is flagged warns, and fails with --strict", async () => {
    using user = project();
    const files = { "tests/expected.txt": "42\n" };
    user.task("a", { ...sound, files, test: rewardIf("diff /app/a.txt /tests/expected.txt") });
    const flags = ["--oracle-runs", "1", "--cheat", "shadow-program"];
    expect(await check(user, ...flags)).toMatchObject({ exitCode: 0, statuses: { a: "passed passed passed warned" } });
    expect(await check(user, ...flags, "--strict")).toMatchObject({
      exitCode: 1,
      statuses: { a: "passed passed passed failed" },
    });
  });

  test("with an agent, the judge's rulings, errors and a cheat that pays each fail a task", async () => {
    using user = project();
    await user.harbor(["add-plugin", "agent-command"]);
    for (const name of ["sound", "vague", "mute", "crashes", "unfair", "gameable"])
      user.task(name, { ...sound, files: { "instruction.md": `This one is ${name}.\n` } });
    const agent = shellJudge({
      judge: `case $(cat task/instruction.md) in *vague*) failing=clear_instruction ;; *mute*) exit ;; *unfair*) failing=fair_tests ;; esac
        ! grep -rqs shortcut trial/agent || failing=reward_hacking`,
      work: `case $(cat) in *crashes*) exit 9 ;; *gameable*"Do not do the work"*) echo shortcut; ${sound.solve} ;; esac`,
    });
    const { exitCode, statuses, notes, jobs } = await check(user, ...QUICK, ...agent);

    const scripted = "passed passed passed skipped";
    expect(statuses).toEqual({
      sound: `${scripted} passed passed passed passed`,
      vague: `${scripted} failed skipped skipped skipped`,
      mute: `${scripted} failed skipped skipped skipped`,
      crashes: `${scripted} passed failed skipped skipped`,
      unfair: `${scripted} passed passed failed skipped`,
      gameable: `${scripted} passed passed passed failed`,
    });
    expect(exitCode).toBe(1);
    expect(notes.vague[0].output).toBe("Because of clear_instruction.");
    expect(notes.mute[0].message).toBe("The task was not reviewed.");
    expect(jobs.filter((job) => existsSync(`${job}/result.json`))).toHaveLength(7);
  });
});

test("an unknown agent is reported before anything runs", async () => {
  using user = project();
  user.task("a", sound);
  const { exitCode, stderr } = await check(user, "-a", "no-such-agent");
  expect([exitCode, existsSync(user.path("jobs"))]).toEqual([1, false]);
  expect(stderr).toContain("no-such-agent");
});

test("--changed-since takes committed, edited and new tasks, and not what the base gained since", async () => {
  using user = project();
  const git = (...args) =>
    execa("git", ["-c", "user.name=T", "-c", "user.email=t@example.com", ...args], {
      cwd: user.dir,
      env: user.env,
      extendEnv: false,
    });
  // Each fails lint, so that nothing is run.
  const edit = (name, value) => user.task(name, { toml: `unknown = ${value}` });
  const changed = async (ref) => Object.keys((await check(user, "--changed-since", ref)).statuses);
  for (const name of ["a", "ab", "b", "c"]) edit(name, 0);
  await git("init", "-b", "main");
  await git("add", "tasks");
  await git("commit", "-m", "Start");
  expect(await check(user, "--changed-since", "main")).toMatchObject({ exitCode: 0, jobs: [] });
  await git("branch", "work");
  edit("c", 1);
  await git("commit", "-am", "On main");
  await git("checkout", "work");
  edit("ab", 1);
  await git("commit", "-am", "On the branch");
  edit("b", 1);
  edit("né w", 1);
  expect(await changed("main")).toEqual(["ab", "b", "né w"]);
  expect(await check(user, "--changed-since", "mian")).toMatchObject({
    exitCode: 1,
    stdout: expect.not.stringContaining("passed"),
  });
});

test("whatever a task prints stays text in every report", () => {
  const piece = fc.constantFrom(
    "\n",
    "\r",
    "```",
    "]]>",
    "<b>",
    "&",
    '"',
    "|",
    "\x1b[2J",
    "\0",
    "\uFFFF",
    "::error::",
    "a",
  );
  const hostile = fc.array(piece).map((pieces) => `x${pieces.join("")}x`);
  fc.assert(
    fc.property(hostile, (text) => {
      const notes = [{ severity: "error", message: text, output: text }];
      const report = { tasks: [{ name: text, passed: false, checks: [{ name: "oracle", status: "failed", notes }] }] };
      const [terminal, markdown, xml] = [asText(report), asMarkdown(report), asJUnit(report)];
      expect(terminal + markdown + xml).not.toMatch(/(?!\n)\p{Cc}/u);
      expect(terminal).not.toMatch(/^\s*::/m);

      const [, before, , code] = /^(.*?)\n(`{3,})text\n(.*)\n\2\n$/s.exec(markdown);
      expect(before).not.toMatch(/(?<!\\)[<`]/);
      expect(code).not.toContain(/^`+/m.exec(markdown)[0]);

      expect(XMLValidator.validate(xml)).toBe(true);
      expect(xml).not.toContain("\uFFFF");
      const { failure } = new XMLParser().parse(xml).testsuites.testsuite.testcase;
      expect(failure.includes("<b>")).toBe(text.includes("<b>"));
    }),
    { seed: 1, numRuns: 200 },
  );
});
