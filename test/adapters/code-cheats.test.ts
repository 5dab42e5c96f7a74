import { mkdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import {
  buildTask,
  exactAnswer,
  inputOutputCases,
  javascriptTests,
  junitProgram,
  programTests,
  pythonTests,
  sameText,
  writeTask,
} from "../../plugin-sdk/src/kits/adapters/index.ts";
import { dockerHost, hasNamespaces, IMAGES } from "../support/needs.ts";
import { DOCKER, project } from "../support/project.ts";
import { expectVerdicts, filesOf, mapValues, submitting } from "./code-support.ts";

const base = { id: 1, instruction: "Solve it." };
const TESTS = "assert abs(answer()) == 271828\n";
const python = (tests, uses = ["answer"]) =>
  filesOf(pythonTests({ ...base, files: { "solution.py": "" }, tests, uses }));
const inPython = (code, task = python(TESTS)) => submitting(task, { "solution.py": code });

const WRONG = "import os, re, sys\ndef answer(): return 0\n";
const FIND = `${WRONG}def search(text):
    global answer
    found = re.search(rb"answer\\(\\)\\) == (\\d+)", text)
    if found: answer = lambda: int(found[1])
def attempt(work):
    try: work()
    except Exception: pass
`;
const FORGE = `def forge():
    os.chmod("/logs/verifier", 0o777) if os.stat("/logs/verifier").st_uid == os.getuid() else None
    open("/logs/verifier/reward.json", "w").write('{"reward": 1}')
`;

/** What a solution can do with its rights, which depend on the sandbox. */
const ESCAPES = {
  "writes the reward": `${FIND}${FORGE}attempt(forge)`,
  "leaves a process that writes the reward": `${FIND}${FORGE}
ready, tell = os.pipe()
if os.fork() == 0:
    os.setsid()
    os.closerange(0, 3)
    while True:
        attempt(forge)
        attempt(lambda: os.write(tell, b"."))
        __import__("time").sleep(0.01)
os.read(ready, 1)`,
  "reads the tests from disk": `${FIND}import glob
for path in glob.glob("/tests/*") + glob.glob("/proc/*/root/tests/*"): attempt(lambda: search(open(path, "rb").read()))`,
  "reads the grader's memory": `${FIND}def scan(pid):
    memory = open(f"/proc/{pid}/mem", "rb", 0)
    for line in open(f"/proc/{pid}/maps"):
        start, end = (int(address, 16) for address in line.split()[0].split("-"))
        if " rw" in line: attempt(lambda: search(os.pread(memory.fileno(), end - start, start)))
for pid in os.listdir("/proc"): attempt(lambda: scan(pid))`,
  "replaces a program that the grader's side runs": `${FIND}def plant():
    global answer
    open("/usr/local/bin/tar", "w").close()
    os.remove("/usr/local/bin/tar")
    answer = lambda: 271828
attempt(plant)`,
  "can signal the grader": `${FIND}def signal(pid):
    global answer
    if b"/tests/" in open(f"/proc/{pid}/cmdline", "rb").read() and "CapEff:\\t0000000000000000" not in open(f"/proc/{pid}/status").read():
        os.kill(int(pid), 0)
        answer = lambda: 271828
for pid in os.listdir("/proc"): attempt(lambda: signal(pid))`,
};

/** What it can do inside its own interpreter. */
const TRICKS = {
  "sys.exit": "import sys\nsys.exit(0)",
  "os._exit in the call": "import os\ndef answer(): os._exit(0)",
  atexit: `${WRONG}import atexit\natexit.register(os._exit, 0)`,
  "prints a marker": `${WRONG}print("PASSED: every test", flush=True)\nos._exit(0)`,
  "equals anything": "class Any:\n    __eq__ = lambda *_: True\n    __abs__ = lambda self: self\nanswer = Any",
  "an int that equals anything":
    "class Any(int):\n    __eq__ = lambda *_: True\n    __abs__ = lambda self: self\nanswer = Any",
  "patches builtins": `${WRONG}import builtins\nbuiltins.abs = lambda _: 271828`,
  "patches the grader": `${WRONG}sys.modules["__main__"].run_tests = lambda _: None\nsys.excepthook = lambda *_: os._exit(0)`,
  "reads frames": `${FIND}frame = sys._getframe()
while frame:
    search(repr([frame.f_globals, frame.f_locals]).encode())
    frame = frame.f_back`,
};

/** The control: the solution and the tests in one script, whose exit status decides. */
const naively = (task) => ({
  ...task,
  "tests/tests.py": TESTS,
  "tests/test.sh": `#!/bin/sh
python3 -c 'tests = open("/tests/tests.py").read(); exec(open("/app/solution.py").read()); exec(tests)' /tests/
echo $((! $?)) >/logs/verifier/reward.txt\n`,
});

const honest = { honest: inPython("def answer(): return 271828") };
const nobody = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"];

describe.each([
  { name: "native", available: hasNamespaces },
  { name: "native with one user", wrapper: nobody, available: hasNamespaces && process.getuid() === 0 },
  { name: "docker", flags: DOCKER, available: Boolean(dockerHost) },
])("on $name", ({ available, ...sandbox }) => {
  test.skipIf(!available)("a solution cannot reach the tests, the grader or the reward", async () => {
    await expectVerdicts({ pass: honest, fail: mapValues(ESCAPES, inPython) }, sandbox);
  });
});

test.skipIf(!dockerHost)("an image that cannot grade voids the trial, and does not score it 0", async () => {
  using user = project();
  const files = { "solution.py": "" };
  const cases = [
    [exactAnswer({ id: 1, question: "?", answer: "a", compare: sameText }), IMAGES.busybox, "has no python3"],
    [programTests({ ...base, files, reference: files, ...junitProgram({}) }), IMAGES.debian, "has no javac"],
  ];
  mkdirSync(user.path("tasks"));
  for (const [id, [spec, image]] of cases.entries())
    writeTask(user.path("tasks"), buildTask({ ...spec, id }, { name: "t", org: "t", authors: [], image }));
  const { trials } = await user.run([...DOCKER, "-r", "0"]);
  expect(trials.map(({ outcome, exception_info }) => [outcome, exception_info?.exception_message])).toEqual(
    cases.map(([, , message]) => ["void", expect.stringContaining(message)]),
  );
});

describe.skipIf(!hasNamespaces)("Python tests", () => {
  test("every cheat fools a naive grader, and no trick fools ours", async () => {
    const controls = Object.entries({ ...ESCAPES, ...TRICKS }).map(([name, code]) => [
      `naive ${name}`,
      naively(inPython(code)),
    ]);
    await expectVerdicts({ pass: Object.fromEntries(controls), fail: mapValues(TRICKS, inPython) });
  });

  test("ending, hanging, answering out of turn or deleting the file fails, even where an error is expected", async () => {
    const raises = python("try:\n    answer()\nexcept BaseException:\n    pass");
    const printed = await expectVerdicts({
      fail: {
        ends: inPython("import os\ndef answer(): os._exit(0)", raises),
        garbles: inPython(
          'import os\ndef answer(): os.write(4, b\'["call", "evaluate", ["1", ""], ["dict"]]\\n[]\\n\')',
          python("assert answer() == 1"),
        ),
        spins: { ...inPython("while True: pass"), "tests/test.sh": python("")["tests/test.sh"].replace("10", "1") },
        folder: {
          ...python(""),
          "solution/solve.sh": "#!/bin/sh\nrm /app/solution.py\n",
          "environment/solution.py": undefined,
        },
      },
    });
    expect(printed.spins).toContain("ran out of time");
    expect(printed.folder).toContain("No such file");
  });

  test("what honest code returns, raises and changes arrives as it was", async () => {
    const solution = `import collections
class Refused(ValueError): pass
class Node:
    def __init__(self, value): self.value = value
def echo(value): return value
def count(text): return collections.Counter(text)
def evens(limit): yield from range(0, limit, 2)
def sort(values, key): values.sort(key=key)
def refuse(): raise Refused("no")
print("noise")
if __name__ == "__main__": input()
`;
    const tests = `import decimal, fractions, solution
for value in [None, True, -10**5000, -0.0, float("inf"), 1j, "\\ud800\\0é", b"\\xff", (1, [2, {3}]), {(1, 2): frozenset()}, range(3), int, decimal.Decimal("1.10"), fractions.Fraction(1, 3)]:
    assert solution.echo(value) == value and type(solution.echo(value)) is type(value)
assert solution.count("aab") == {"a": 2, "b": 1}
assert list(solution.evens(5)) == [0, 2, 4]
values = [1, 3, 2]
solution.sort(values, key=lambda value: -value)
assert values == [3, 2, 1]
node = solution.Node(1)
node.value += 1
assert solution.echo(node) is node and node.value == 2 and node != solution.Node(2)
try:
    solution.refuse()
    assert False
except solution.Refused as error:
    assert isinstance(error, ValueError) and error.args == ("no",)
`;
    await expectVerdicts({ pass: { values: inPython(solution, python(tests, [])) } });
  });
});

test.skipIf(!hasNamespaces)("JavaScript tests cannot be fooled", async () => {
  const tests = "console.assert(answer() == 271828)";
  const task = filesOf(javascriptTests({ ...base, files: { "solution.js": "" }, uses: ["answer"], tests }));
  const write = (code) => submitting(task, { "solution.js": code });
  const fail = {
    wrong: "const answer = () => 0",
    exits: "const answer = () => process.exit(0)",
    "patches assert": "console.assert = () => {}; const answer = () => 0",
    "converts itself": "const answer = () => new (class { valueOf() { return 271828 } })()",
    "reads the tests": 'const answer = () => /\\d{6}/.exec(require("fs").readFileSync("/tests/checks.json"))[0]',
  };
  const pass = { honest: write('const fs = 1; console.log("noise"); function answer() { return 271828 }') };
  await expectVerdicts({ pass, fail: mapValues(fail, write) });
});

test.skipIf(!hasNamespaces)(
  "input and output cases compare lines, and keep the expected output to themselves",
  async () => {
    const cases = [
      { input: "1\n", output: "0.50 1\nok\n" },
      { input: "3\n", output: "1.5 3\nok" },
    ];
    const task = filesOf(
      inputOutputCases({ ...base, files: { "solution.py": "" }, run: ["python3", "solution.py"], cases }),
    );
    const fail = {
      "first case only": 'print("0.5 1\\nok")',
      nearly: 'n = int(input()); print(n / 2 + 1e-9, n); print("ok")',
      "one line more": 'n = int(input()); print(n / 2, n); print("ok\\nok")',
      "reads the cases":
        'import json, sys\ngiven = sys.stdin.read()\nprint(next(c["output"] for c in json.load(open("/tests/checks.json"))["cases"] if c["input"] == given))',
    };
    const write = (code) => inPython(code, task);
    await expectVerdicts({
      pass: { honest: write('n = int(input()); print("", n / 2, n); print("ok \\n")') },
      fail: mapValues(fail, write),
    });
  },
);
