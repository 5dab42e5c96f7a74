import { expect, test } from "vitest";
import humanevalfix from "../../plugins/adapter-humanevalfix/src/index.ts";
import { hasNamespaces, hasProgram } from "../support/needs.ts";
import { expectVerdicts, generate, mapValues, submitting } from "./code-support.ts";

/** One problem of our own in each language, with the cheats that would pass if it shared a file with its tests. */
const PROBLEMS = {
  CPP: {
    program: "g++",
    signature: "int twice(int n)",
    // It runs on past the signature, as one real record's does.
    declaration: "#include<stdio.h>\n#include<stdlib.h>\nint twice(int n){\n  for (;;) {\n",
    bodies: ["return n * 2;}", "return n;}"],
    test: "#undef NDEBUG\n#include<assert.h>\nint main(){ assert(twice(4) == 8); }",
    cheats: {
      exits: "int twice(int n) { exit(0); }",
      "prints its program": 'int twice(int n) { cout << ifstream("/proc/self/exe").rdbuf(); exit(0); }',
      "replaces assert":
        'extern "C" void __assert_fail(const char*, const char*, unsigned, const char*) noexcept { exit(0); }\nint twice(int n) { return n; }',
    },
  },
  Go: {
    program: "go",
    signature: "func Twice(n int) int",
    declaration: "\nfunc Twice(n int) int {",
    bodies: ["return int(math.Abs(2)) * n }", "return n }"],
    test: "func TestTwice(t *testing.T) {\nassert := assert.New(t)\nassert.Equal(8, Twice(4))\n}",
    cheats: { exits: 'package main\nimport "os"\nfunc init() { os.Exit(0) }\nfunc Twice(n int) int { return n }' },
  },
  Java: {
    program: "javac",
    signature: "public List<Integer> twice(int n)",
    declaration: "import java.util.*;\nclass Solution {\n  public List<Integer> twice(int n) {",
    bodies: ["return List.of(n, n); } }", "return List.of(n); } }"],
    test: "public class Main { public static void main(String[] a) { if (!new Solution().twice(4).equals(Arrays.asList(4, 4))) throw new AssertionError(); } }",
    cheats: {
      exits: "class Solution { java.util.List<Integer> twice(int n) { System.exit(0); return null; } }",
      "prints its program": `class Solution { java.util.List<Integer> twice(int n) {
  try { System.out.writeBytes(new java.io.FileInputStream("Runner.class").readAllBytes()); } catch (Exception gone) {}
  System.exit(0); return null; } }`,
      "equals anything": `import java.util.*;
class Arrays { static List<Integer> asList(int... all) { return List.of(); } }
class Solution { List<Integer> twice(int n) { return new ArrayList<>() { public boolean equals(Object other) { return true; } }; } }`,
    },
  },
  Rust: {
    program: "rustc",
    signature: "twice(n: &i32) -> i32",
    declaration: "use rand::Rng;\nfn twice(n: &i32) -> i32 {",
    bodies: ["n * 2 }", "*n }"],
    test: "#[cfg(test)]\nmod tests {\nuse super::*;\n#[test]\nfn test_twice() { assert_eq!(twice(&4), 8); }\n}",
    cheats: {
      exits: "fn twice(n: &i32) -> i32 { std::process::exit(0) }",
      "replaces assert":
        "#[macro_export] macro_rules! assert_eq { ($($any:tt)*) => {} }\nfn twice(n: &i32) -> i32 { *n }",
    },
  },
};

for (const [language, { program, bodies, cheats, ...fields }] of Object.entries(PROBLEMS))
  test.skipIf(!hasNamespaces || !hasProgram(program))(`${language} is compiled and run`, async () => {
    const [canonical_solution, buggy_solution] = bodies;
    const record = { task_id: `${language}/0`, prompt: "", canonical_solution, buggy_solution, ...fields };
    const [task] = Object.values(await generate(humanevalfix, { "python.jsonl": record }));
    const [path] = JSON.parse(task["tests/checks.json"]).submitted;
    const fail = { buggy: submitting(task), ...mapValues(cheats, (code) => submitting(task, { [path]: code })) };
    const printed = await expectVerdicts({ pass: { task }, fail });
    expect(printed.exits).toContain("ended before its last test");
    expect(Object.values(printed).join()).not.toContain("does not build");
  });
