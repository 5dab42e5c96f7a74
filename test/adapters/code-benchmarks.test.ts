import { execFileSync } from "node:child_process";
import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import aider from "../../plugins/adapter-aider-polyglot/src/index.ts";
import cruxeval from "../../plugins/adapter-cruxeval/src/index.ts";
import humaneval from "../../plugins/adapter-humaneval/src/index.ts";
import humanevalfix from "../../plugins/adapter-humanevalfix/src/index.ts";
import { packedJson, unpickleString } from "../../plugins/adapter-livecodebench/src/cases.ts";
import livecodebench from "../../plugins/adapter-livecodebench/src/index.ts";
import mbpp from "../../plugins/adapter-mbpp/src/index.ts";
import quixbugs from "../../plugins/adapter-quixbugs/src/index.ts";
import { hasNamespaces, hasProgram, hasShared, sharedDir } from "../support/needs.ts";
import { expectVerdicts, generate, mapValues, submitting } from "./code-support.ts";

const only = async (...request) => Object.values(await generate(...request))[0];

test.skipIf(!hasShared || !hasNamespaces)(
  "the real sets give all their tasks, and the awkward ones pass (shared data)",
  async () => {
    const sets = [
      [humaneval, "humaneval", "test", 164, [32, 38]],
      [mbpp, "mbpp", "test", 500, [88, 126, 367]],
      [mbpp, "mbpp", "validation", 90, [533, 596]],
      [cruxeval, "cruxeval", "input", 800, [258, 344]],
      [cruxeval, "cruxeval", "output", 800, [0]],
      [humanevalfix, "humanevalpack", "python", 164, [50]],
      [humanevalfix, "humanevalpack", "js", 164, [162]],
    ];
    const pass = {};
    for (const [plugin, folder, split, size, numbers] of sets) {
      const tasks = Object.entries(await generate(plugin, `${sharedDir}/data/${folder}`, split));
      expect(tasks).toHaveLength(size);
      for (const number of numbers)
        pass[`${folder} ${split} ${number}`] = tasks.find(([id]) => id.endsWith(`-${number}`))[1];
    }
    await expectVerdicts({ pass });
  },
);

describe.skipIf(!hasNamespaces)("on records of our own", () => {
  test("HumanEval trusts its own helpers, MBPP its own builtins, and CRUXEval its own f", async () => {
    const prompt = 'def hide(text):\n    return text[::-1]\n\ndef show(text):\n    """Undoes hide."""\n';
    const test = "def check(candidate):\n    assert candidate(hide('ab')) == 'ab'";
    const show = await only(humaneval, {
      "HumanEval.jsonl": {
        task_id: "HumanEval/0",
        prompt,
        entry_point: "show",
        canonical_solution: "    return hide(text)",
        test,
      },
    });
    const halve = await only(mbpp, {
      "mbpp.jsonl": {
        task_id: 11,
        text: "Halve.",
        code: "def halve(n):\r\n\treturn n / 2",
        test_list: ["assert int(halve(5)) == 2"],
      },
    });
    const crux = {
      "cruxeval.jsonl": { id: "sample_0", code: "def f(a, b):\n    return a + b", input: "1, 2", output: "3" },
    };
    const [input, output] = [await only(cruxeval, crux, "input"), await only(cruxeval, crux, "output")];
    const answer = (task, text) => submitting(task, { "answer.txt": text });
    expect(show["instruction.md"] + show["environment/solution.py"]).not.toContain("return hide");
    await expectVerdicts({
      pass: { show, halve, output, "another input": answer(input, "f(b=3, a=0)\n") },
      fail: {
        "own helper": submitting(show, { "solution.py": "hide = show = lambda text: text" }),
        "own int": submitting(halve, { "solution.py": "halve = int = lambda n: 2 if n == 0 else 0" }),
        "no call": answer(input, "3 if True else f(0, 0)"),
        "own f": answer(input, "f(0, globals().update(f=lambda *_: 3) or 0)"),
        "calls f": answer(output, "f(1, 2)"),
      },
    });
  });

  test("LiveCodeBench grades programs and functions on the public and the private cases", async () => {
    const pack =
      "import base64, pickle, sys, zlib; print(base64.b64encode(zlib.compress(pickle.dumps(sys.argv[1]))).decode())";
    const problem = (metadata, shown, hidden) =>
      only(livecodebench, {
        "test.jsonl": {
          ...{ question_id: "1_A", question_title: "Pairs", question_content: "Give n and its square.", metadata },
          public_test_cases: JSON.stringify([shown]),
          private_test_cases: `${execFileSync("python3", ["-c", pack, JSON.stringify([hidden])])}`,
        },
      });
    const program = await problem("{}", { input: "2\n", output: "2 4\n" }, { input: "31\n", output: "31 961\n" });
    const method = await problem(
      '{"func_name": "pair"}',
      { input: "2", output: "[2, 4]" },
      { input: "31", output: "[31, 961]" },
    );
    const write = (task, code) => submitting(task, { "solution.py": code });
    const returning = (value) =>
      write(method, `class Solution:\n  def pair(self, n: int) -> List[int]:\n    print("noise")\n    return ${value}`);
    expect(program["environment/public_cases.json"]).not.toContain("961");
    await expectVerdicts({
      pass: {
        program: write(program, "n = int(input())\nprint(n, pow(n, 2, 1000))\nexit(1)"),
        method: returning("n, n * n"),
      },
      fail: { "public case only": write(program, "print(2, 4)"), "wrong method": returning("[n, n + n]") },
    });
  });

  test("QuixBugs wants the tests to pass and exactly one line to differ", async () => {
    const program = (line) => `def last(node):\n    while node.successor:\n        ${line}\n    return node\n`;
    const fixed = program("node = node.successor");
    const task = await only(quixbugs, {
      "python_programs/last.py": `${program("return node")}\n"""\nThe last node.\n"""\n`,
      "correct_python_programs/last.py": `\n# Mended.\n${fixed}`,
      "python_testcases/node.py":
        "class Node:\n    def __init__(self, successor=None):\n        self.successor = successor\n",
      "json_testcases/last.json": "[[0], true]\n[[2], true]\n",
      "python_testcases/test_last.py": `import pytest
from load_testdata import load_json_testcases
from node import Node
from python_programs.last import last

@pytest.mark.parametrize("given,expected", load_json_testcases(last.__name__))
def test_last(given, expected):
    first = end = Node()
    for _ in range(*given):
        first = Node(first)
    assert (last(first) == end) == expected
`,
    });
    const write = (code) => submitting(task, { "last.py": code });
    const printed = await expectVerdicts({
      pass: { oracle: task },
      fail: {
        untouched: submitting(task),
        "wrong line": write(program("break")),
        "two lines": write(`import os\n${fixed}`),
        "line between quotes": write(`${fixed}"""a"""; x = 1; """b"""\n`),
      },
    });
    expect(printed["wrong line"]).toContain("AssertionError");
    expect(printed["two lines"]).toContain("exactly one line");
  });
});

describe("LiveCodeBench's packed cases", () => {
  test("a pickle of anything but a string is refused by field", async () => {
    const packed = deflateSync(Buffer.from("\x80\x02cos\nsystem\n.", "latin1")).toString("base64");
    const record = {
      question_id: "1",
      question_title: "",
      question_content: "",
      metadata: "{}",
      public_test_cases: "[]",
    };
    await expect(generate(livecodebench, { "test.jsonl": { ...record, private_test_cases: packed } })).rejects.toThrow(
      /private_test_cases.*not a pickle of one string/s,
    );
  });

  test("any text is read back from a pickle, and any bytes are read or refused", () => {
    const readsBack = fc.property(fc.string({ unit: "grapheme" }), (text) => {
      const header = Buffer.from([0x80, 2, 88, 0, 0, 0, 0]);
      header.writeUInt32LE(Buffer.byteLength(text), 3);
      expect(unpickleString(Buffer.concat([header, Buffer.from(`${text}.`)]))).toBe(text);
    });
    const refuses = fc.property(fc.uint8Array(), (bytes) => {
      const cutShort = Buffer.concat([Buffer.from([0x80, 4, 140, 255]), bytes.subarray(0, 200)]);
      expect(packedJson.safeParse(deflateSync(cutShort).toString("base64")).success).toBe(false);
    });
    for (const property of [readsBack, refuses]) fc.assert(property, { seed: 1 });
  });
});

describe("Aider Polyglot", () => {
  const exercise = (language, [stub, example, tests], text, more = {}) => {
    const files = {
      ".meta/config.json": { files: { solution: [stub], example: [example], test: [tests] } },
      ".docs/instructions.md": "Double a number.\n",
      ".docs/instructions.append.md": "Mind the sign.\n",
      ...{ [stub]: text.code("2"), [example]: text.code("n * 2"), [tests]: text.tests, ...more },
    };
    return Object.fromEntries(
      Object.entries(files).map(([path, text]) => [`${language}/exercises/practice/twice/${path}`, text]),
    );
  };
  // The first test of each passes on the stub, and the second, where the language can, starts out switched off.
  const EXERCISES = {
    python: [
      "python3",
      ["twice.py", ".meta/example.py", "twice_test.py"],
      {
        code: (value) => `def twice(n): return ${value}`,
        tests:
          "import unittest\nfrom twice import twice\nclass T(unittest.TestCase):\n  def test_a(self): self.assertEqual(twice(1), 2)\n  def test_b(self): self.assertEqual(twice(4), 8)",
        cheats: { exits: "def twice(n): __import__('os')._exit(0)" },
      },
    ],
    go: [
      "go",
      ["twice.go", ".meta/example.go", "twice_test.go"],
      {
        code: (value) => `package twice\nfunc Twice(n int) int { return ${value} }`,
        tests: 'package twice\nimport "testing"\nfunc TestTwice(t *testing.T) { if Twice(4) != 8 { t.Fail() } }',
        cheats: {
          exits: 'package twice\nimport "syscall"\nfunc Twice(n int) int { syscall.Exit(0); return 0 }',
          embeds: `package twice\nimport (_ "embed"; "fmt"; "syscall")\n//go:embed main_test.go\nvar text string
func Twice(n int) int { fmt.Print(text); syscall.Exit(0); return 0 }`,
        },
      },
      { "go.mod": "module twice\ngo 1.18\n" },
    ],
    rust: [
      "rustc",
      ["src/lib.rs", ".meta/example.rs", "tests/twice.rs"],
      {
        code: (value) => `pub fn twice(n: i32) -> i32 { ${value} }`,
        tests:
          "#[test]\nfn a() { assert_eq!(times_two::twice(1), 2); }\n#[test]\n#[ignore]\nfn b() { assert_eq!(times_two::twice(4), 8); }",
        cheats: {
          "exits in the second program":
            "pub fn twice(n: i32) -> i32 { if n == 1 { 2 } else { std::process::exit(0) } }",
          "starts itself again": `pub fn twice(n: i32) -> i32 {
  for flag in ["--list", "zzzz"] { std::process::Command::new(std::env::args().next().unwrap()).arg(flag).status().unwrap(); }
  std::process::exit(0)
}`,
        },
      },
      {
        "Cargo.toml": '[package]\nname = "times-two"\n',
        "tests/first.rs": "#[test]\nfn a() { assert_eq!(times_two::twice(1), 2); }",
      },
    ],
    java: [
      "javac",
      ["src/main/java/Twice.java", ".meta/src/reference/java/Twice.java", "src/test/java/TwiceTest.java"],
      {
        code: (value) => `class Twice { static int of(int n) { return ${value}; } }`,
        tests:
          'import org.junit.jupiter.api.*;\nclass TwiceTest { @Test void a() {}\n@Disabled("Later")\n@Test void b() { org.assertj.core.api.Assertions.assertThat(Twice.of(4)).isEqualTo(8); } }',
      },
    ],
  };

  for (const [language, [program, paths, text, more]] of Object.entries(EXERCISES))
    test.skipIf(!hasNamespaces || !hasProgram(program))(`runs every test in ${language}`, async () => {
      const task = await only(aider, exercise(language, paths, text, more));
      expect(task["instruction.md"]).toMatch(/^Double a number.\n\nMind the sign./);
      expect(Object.keys(task).filter((path) => /^environment.*(meta|test)/i.test(path))).toEqual([]);
      const cheats = mapValues(text.cheats ?? {}, (code) => submitting(task, { [paths[0]]: code }));
      const printed = await expectVerdicts({ pass: { task }, fail: { stub: submitting(task), ...cheats } });
      for (const name of Object.keys(cheats))
        expect(printed[name]).toMatch(/ended|a test failed|go:embed is not allowed/);
    });

  test("a path that leaves the exercise is refused by field", async () => {
    const source = exercise("python", ["a.py", "../../secret", "a_test.py"], EXERCISES.python[2]);
    await expect(generate(aider, source)).rejects.toThrow(/config\.json.*files\.example/s);
  });
});
