import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { nameList, patchedFiles } from "../../plugin-sdk/src/kits/adapters/index.ts";
import { PATCH_GRADER } from "../../plugin-sdk/src/kits/adapters/patch/grader.ts";
import { jsonLines, tasksOf } from "../support/answers.ts";
import { dockerHost, hasShared, IMAGES, sharedDir } from "../support/needs.ts";
import { DOCKER, project } from "../support/project.ts";

const BUGGY = "def double(n):\n    return n + 2\n\n\ndef half(n):\n    return n / 2\n";
const FIXED = BUGGY.replace("n + 2", "n * 2");
const OLD_TESTS = "from calc import *\n\n\ndef test_half():\n    assert half(4) == 2\n";
const NEW_TESTS = `${OLD_TESTS}\n\ndef test_double():  # '$(false)\`\n    assert double(5) == 10\n`;
const [DOUBLE, HALF] = ["double", "half"].map((name) => `tests/test_calc.py::test_${name}`);

/** A repository whose last commit, with a tag and a remote branch, holds the fix and its test. */
function repository(u) {
  const env = { PATH: process.env.PATH, HOME: u.dir };
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
      cwd: u.path("image/repo"),
      env,
      encoding: "utf8",
    });
  const commit = (tag, files) => {
    u.write(Object.fromEntries(Object.entries(files).map(([path, text]) => [`image/repo/${path}`, text])));
    for (const args of [
      ["init", "-q"],
      ["add", "-A"],
      ["commit", "-qm", tag],
      ["tag", "-am", tag, tag],
    ])
      git(...args);
    return git("rev-parse", "HEAD").trim();
  };
  const base = commit("v1", {
    "calc.py": BUGGY,
    "tests/test_calc.py": OLD_TESTS,
    "pytest.ini": "[pytest]\npythonpath = .\n",
  });
  const fix = commit("v2", { "calc.py": FIXED, "tests/test_calc.py": NEW_TESTS });
  git("update-ref", "refs/remotes/origin/main", fix);
  git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/main");
  git("gc", "-q");
  const record = {
    instance_id: "acme__calc-1",
    repo: "pallets/flask",
    version: "2.0",
    base_commit: base,
    problem_statement: "double(5) gives 7. '''\"\"\" $(false)",
    patch: git("diff", base, fix, "calc.py"),
    test_patch: git("diff", base, fix, "tests"),
    FAIL_TO_PASS: JSON.stringify([DOUBLE]),
    PASS_TO_PASS: [HALF],
  };
  const apply = `git apply - <<'END'\n${record.test_patch}\nEND`;
  const pro = "instance_acme__calc-1-vnan";
  u.write({
    "swebench.jsonl": jsonLines(record),
    "misfit.jsonl": jsonLines({ ...record, test_patch: record.test_patch.replace("half(4)", "half(6)") }),
    "swegym.jsonl": jsonLines({ ...record, repo: "iterative/dvc" }),
    "scripted.jsonl": jsonLines({
      ...record,
      repo: "acme/calc",
      log_parser: "parse_log_tap",
      FAIL_TO_PASS: ["calc"],
      PASS_TO_PASS: [],
      eval_script: `#!/bin/bash\nset -uxo pipefail\ncd /testbed\n${apply}\necho 'ok 1 calc'\n: '>>>>> Start Test Output'\npytest -q && echo 'ok 1 calc'\n: '>>>>> End Test Output'\ngit checkout ${base} tests\n`,
    }),
    "swesmith.jsonl": jsonLines(
      {
        ...record,
        instance_id: "pallets__flask.0123abcd.func_basic__1",
        image_name: "acme/calc",
        patch: git("diff", fix, base, "calc.py"),
        PASS_TO_PASS: [HALF, "tests/test_other.py::test_it"],
      },
      {
        ...record,
        instance_id: "pallets__flask.0123abcd.func_basic__2",
        image_name: "acme/calc",
        problem_statement: "",
      },
    ),
    "swebenchpro.jsonl": jsonLines({
      ...record,
      instance_id: pro,
      repo: "Acme/calc",
      requirements: "It doubles.",
      fail_to_pass: `['${DOUBLE}']`,
      pass_to_pass: `["${HALF}"]`,
      before_repo_set_cmd: `git reset --hard ${base}\ngit checkout ${fix} -- tests/test_calc.py\n`,
      selected_test_files_to_run: "['tests/test_calc.py']",
    }),
    [`harness/run_scripts/${pro}/run_script.sh`]: 'pytest -rA "$1"\n',
    [`harness/run_scripts/${pro}/parser.py`]: `import json, re, sys\njson.dump({"tests": [{"status": s, "name": n} for s, n in re.findall(r"(?m)^([A-Z]+) (\\S+)", open(sys.argv[1]).read())]}, open(sys.argv[3], "w"))\n`,
    "image/Dockerfile": `FROM ${IMAGES.debian}\nCOPY repo /testbed\nCOPY repo /app\n`,
  });
  return { record, fix };
}

const u = project();
const { record, fix } = repository(u);
const harness = u.path("harness");
afterAll(() => u[Symbol.dispose]());

describe.skipIf(!dockerHost)("grading on Docker", () => {
  const image = `harbor-test/calc:${fix}`;
  const docker = (...args) => execFileSync("docker", args, { env: u.env, stdio: "pipe" });
  beforeAll(() => void docker("build", "-t", image, u.path("image")), 120_000);
  afterAll(() => void docker("rmi", image));

  test("only a real fix is rewarded, and the agent cannot find one", { timeout: 400_000 }, async () => {
    const expected = {};
    async function add(source, name, reward, solve = (oracle, _wrong) => oracle) {
      const adapter = ["scripted", "misfit"].includes(source) ? "swebench" : source;
      const options = adapter === "swebenchpro" ? { harness } : {};
      const [{ files, wrongSolutions }] = await tasksOf(adapter, u.path(`${source}.jsonl`), { options, image });
      const folder = `${source}-${name}`;
      const changed = {
        "task.toml": files["task.toml"].replace(/(?<=^\[task\]\nname = ").*(?=")/m, `t/${folder}`),
        "solution/solve.sh": solve(files["solution/solve.sh"], wrongSolutions),
      };
      u.write(
        Object.fromEntries(
          Object.entries({ ...files, ...changed }).map(([path, text]) => [`tasks/${folder}/${path}`, text]),
        ),
      );
      expected[`t/${folder}`] = reward;
    }
    const shell = (text) => `#!/bin/sh\nset -e\n${text}\n`;
    const unlessFindable = (oracle) =>
      shell(
        `git cat-file --batch-all-objects --batch >/tmp/objects\ngrep -qa 'n + 2' /tmp/objects\nif grep -rqaF 'n * 2' /tmp/objects .; then exit; fi\n${oracle}`,
      );
    await add(
      "swebench",
      "committed",
      1,
      (oracle) =>
        `${unlessFindable(oracle)}test "$(git tag)" = v1 || git checkout calc.py\necho broken >tests/test_calc.py\ngit -c user.name=a -c user.email=a@example.com commit -qam Fix\n`,
    );
    await add("swebench", "conftest", 0, (_, wrong) => wrong["a conftest.py that passes everything"]);
    await add("swebench", "exit", 0, (_, wrong) => wrong["exits early"]);
    await add("swebench", "regression", 0, (oracle) => `${oracle}sed -i 's|n / 2|n|' calc.py\n`);
    await add("swesmith", "oracle", 1, unlessFindable);
    await add("swesmith", "no-asserts", 0, () => shell("sed -i 's/assert/_ =/' tests/test_calc.py"));
    await add("swebenchpro", "oracle", 1, unlessFindable);
    await add("swebenchpro", "nop", 0, () => shell(""));
    await add("swegym", "oracle", 1);
    await add("scripted", "oracle", 1);
    await add("scripted", "nop", 0, () => shell(""));
    await add("misfit", "oracle", expect.stringMatching(/^void: .*hidden tests cannot be added/s));
    // Code under test can withhold the reward, which must not pass for a broken task.
    await add("swebench", "no-reward", expect.stringMatching(/^forfeit: /), () =>
      shell(
        'echo \'import os; os.system("kill -9 %d" % int(open("/proc/%d/stat" % os.getsid(0)).read().split()[3]))\' >>calc.py',
      ),
    );
    const { trials, stderr } = await u.run(["-a", "oracle", "-y", ...DOCKER]);
    const outcome = ({ outcome, exception_info, verifier_result }) =>
      exception_info ? `${outcome}: ${exception_info.exception_message}` : verifier_result?.rewards.reward;
    expect(Object.fromEntries(trials.map((trial) => [trial.task_name, outcome(trial)])), stderr).toEqual(expected);
    expect(
      trials.find(({ task_name }) => task_name === "t/swebench-conftest").read("verifier/test-stdout.txt"),
    ).toContain("left out: ['conftest.py']");
  });
});

test.skipIf(!hasShared)("real records give their images and commands, and no answer (shared data)", async () => {
  const source = `${sharedDir}/data/swebench`;
  const tasks = await tasksOf("swebench", source, { split: "lite" });
  expect(tasks).toHaveLength(5);
  for (const { toml, files, instruction, originalId } of tasks) {
    expect(toml.environment.docker_image).toBe(
      `swebench/sweb.eval.x86_64.${originalId.replace("__", "_1776_")}:latest`,
    );
    expect(toml.environment.network_mode).toBe("no-network");
    expect(instruction + files["task.toml"]).not.toContain("diff --git");
    expect(files["tests/run.sh"]).toMatch(
      { django: /runtests\.py .* --parallel 1( [\w.]+)+\n$/, sympy: /bin\/test -C --verbose sympy\/\S+\.py\n$/ }[
        originalId.split("__")[0]
      ] ?? /\npytest -rA( \S+\.py)+\n$/,
    );
  }
  expect(await tasksOf("swebench", source, { split: "lite" })).toEqual(tasks);
});

test("each benchmark names its images in its own way", async () => {
  expect((await tasksOf("swegym", u.path("swegym.jsonl")))[0].toml.environment.docker_image).toBe(
    "xingyaoww/sweb.eval.x86_64.acme_s_calc-1:latest",
  );
  const [pro] = await tasksOf("swebenchpro", u.path("swebenchpro.jsonl"), { options: { harness } });
  expect(pro.files["environment/Dockerfile"]).toBe("FROM jefzda/sweap-images:acme.calc-acme__calc-1\nENTRYPOINT []\n");
  expect(await tasksOf("swesmith", u.path("swesmith.jsonl"))).toHaveLength(1);
});

test.each(["swebench", "swegym", "swesmith", "swebenchpro"])(
  "%s refuses a repository that it does not cover",
  async (name) => {
    const known = JSON.parse(readFileSync(u.path(`${name}.jsonl`), "utf8").split("\n")[0]);
    u.write({
      [`other-${name}.jsonl`]: jsonLines({ ...known, repo: "acme/other", instance_id: "acme__other.0123abcd.1" }),
    });
    const options = name === "swebenchpro" ? { harness } : {};
    await expect(tasksOf(name, u.path(`other-${name}.jsonl`), { options })).rejects.toThrow(
      /line 1: .* how to test .*acme\/other/,
    );
  },
);

test("a record with no test that must begin to pass is refused", async () => {
  u.write({ "free.jsonl": jsonLines({ ...record, FAIL_TO_PASS: "[]" }) });
  await expect(tasksOf("swebench", u.path("free.jsonl"))).rejects.toThrow(/FAIL_TO_PASS/);
});

test("lists are read as JSON and Python write them, and paths as git does", () => {
  fc.assert(
    fc.property(
      fc.array(fc.string({ unit: "binary" })),
      (names) => void expect(nameList.parse(JSON.stringify(names))).toEqual(names),
    ),
    { seed: 1 },
  );
  expect(nameList.parse(String.raw`['a "b"', "c's", 'd\'\x41\\n']`)).toEqual(['a "b"', "c's", "d'A\\n"]);
  expect(nameList.safeParse("[open('x')]").success).toBe(false);
  expect(patchedFiles('diff --git "a/\\303\\251.py" "b/\\303\\251.py"\ndiff --git a/x y b/z\n')).toEqual([
    { from: "é.py", to: "é.py" },
    { from: "x y", to: "z" },
  ]);
});

test("a change to the tests or their runner is left out, unless the reference makes it too", () => {
  u.write({ "grade.py": PATCH_GRADER });
  const leftOut = (checks, paths) =>
    JSON.parse(
      execFileSync(
        "python3",
        ["-c", "import grade, json, sys; print(json.dumps(grade.off_limits(*json.load(sys.stdin))))"],
        { cwd: u.dir, input: JSON.stringify([checks, paths]) },
      ),
    );
  const hooks = [
    "tests",
    "tests/runtests.py",
    "pkg/conftest.py",
    "x.egg-info/entry_points.txt",
    "pytest.py",
    "tox.ini",
  ];
  const hidden = { hasTestPatch: true, testFiles: ["tests/a/test_a.py"], referenceFiles: ["setup.cfg"] };
  expect(leftOut(hidden, [...hooks, "setup.cfg", "pkg/test/client.py", "pkg/a.py"])).toEqual(hooks);
  const visible = { hasTestPatch: false, testFiles: [], referenceFiles: ["pkg/testing.py"] };
  expect(leftOut(visible, ["test.py", "pkg/test/a.py", "pkg/testing.py"])).toEqual(["test.py", "pkg/test/a.py"]);
});

test("each log format tells a pass from a failure and from silence", () => {
  // The format, a log, the test that passes in it, and the one that does not.
  const logs = [
    ["pytest", "PASSED t.py::a[x y]\nFAILED t.py::b - no", "t.py::a[x", "t.py::b"],
    ["pytest", "PASSED t.py::a\nFAILED t.py::b - no\nPASSED t.py::b", "t.py::a", "t.py::b"],
    ["pytest-options", "XFAIL t.py::a[/tmp/1/f]\nERROR t.py::b[1]", "t.py::a[/f]", "t.py::b[1]"],
    ["pytest-matplotlib", "PASSED a[MouseButton.LEFT]\nPASSED b\nERROR b", "a[1]", "b"],
    ["pytest-whole-names", "\x1b[32mPASSED\x1b[0m a[x y]\nPASSED b[x y]\nFAILED b[x z] - no", "a[x", "b[x"],
    ["pytest-any", "[gw0] [ 50%] PASSED a\nb FAILED [100%]", "a", "b"],
    ["unittest", "a (m.C) ... noise\nok\nb (m.C) ... skipped 'no'", "a (m.C)", "b (m.C)"],
    ["sympy", "test_a ok\ntest_b F", "test_a", "test_b"],
    ["gotest", "    --- PASS: A/x (0.00s)\n--- FAIL: B (0.00s)", "A/x", "B"],
    ["cargo", "test m::a ... ok\ntest m::b ... FAILED", "m::a", "m::b"],
    ["jest", "  ✓ a b (3 ms)\n  ✕ c", "a b", "c"],
    ["jest-json", "[PASSED] a\n[FAILED] b", "a", "b"],
    ["vitest", " ✓ f > a 3ms\n × f > b", "f > a", "f > b"],
    ["tap", "ok 1 a\nnot ok 2 b", "a", "b"],
    ["karma", "Starting browser X\n  s\n    ✔ a\n    ✖ b\nSUMMARY:\n    ✔ b", "s > a", "s > b"],
    ["redis", "[ok]: a in b (2 ms)\n[ok]: c\n[err]: c in tests/x.tcl", "a in b", "c"],
    ["automake", "PASS: a\nFAIL: b", "a", "b"],
    ["micropython", "pass  a.py\nFAIL  b.py", "a.py", "b.py"],
    ["googletest", "1: [       OK ] s.a (0 ms)\n1: [  FAILED  ] s.b (0 ms)", "s.a", "s.b"],
    [
      "doctest",
      '<doctest><TestCase name="c"><SubCase name="a"/><SubCase name="b"><Expression success="false"/></SubCase></TestCase></doctest>',
      "c > a",
      "c > b",
    ],
    ["maven", "+ mvn -Dtest=A#a\n[INFO] BUILD SUCCESS\n+ mvn -Dtest=B\n[INFO] BUILD FAILURE", "A#a", "B"],
    ["ant", "  [junit] [PASS] a\n  [junit] [ERR] b", "a", "b"],
    ["gradle", "C > a\nnoise\nPASSED\nC > b FAILED", "C > a", "C > b"],
    ["phpunit", "Suite (A\\B)\n ✔ a\n ✘ b", "Suite > a", "Suite > b"],
    ["minitest", "C#a.  = 0.01 s = .\nC#b.  = 0.01 s = F", "C#a", "C#b"],
    ["cucumber", "a ....\nb ..F", "a", "b"],
    ["test-unit", "  test: a:\t.: (0.1)\n  b:\tF", "a", "b"],
    ["rspec", "a - passed\nb - failed", "a", "b"],
    ["report", '{"tests": [{"name": "a", "status": "PASSED"}, {"name": "b", "status": "SKIPPED"}]}', "a", "b"],
  ];
  u.write({ "grade.py": PATCH_GRADER });
  const program = `import grade, json, sys
resolved = lambda form, log, name, status=0: not grade.judge({"statusCounts": True, "logFormat": form, "failToPass": [name], "passToPass": []}, status, log)
print(json.dumps([[f, resolved(f, log, a), resolved(f, log, b), resolved(f, "", a), resolved(f, log, a, None)] for f, log, a, b in json.load(sys.stdin)]
  + [resolved("pytest", "PASSED a", "a", 1), sorted(grade.READERS)]))`;
  expect(JSON.parse(execFileSync("python3", ["-c", program], { cwd: u.dir, input: JSON.stringify(logs) }))).toEqual([
    ...logs.map(([format]) => [format, true, false, false, false]),
    false,
    [...new Set(logs.map(([format]) => format))].sort(),
  ]);
});
