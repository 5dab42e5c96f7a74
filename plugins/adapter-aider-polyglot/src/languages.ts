// How each language's tests are switched on and run. Each runner prints the proof only once its tests have passed.
import {
  type CodeTask,
  junitProgram,
  PROOF,
  PYTHON_IMAGE,
  programTests,
  pythonTests,
  type SourceFiles,
  type TaskSpec,
  TOOLCHAINS,
} from "@harbor/plugin-sdk/adapters";

type Language = (task: CodeTask, tests: SourceFiles) => TaskSpec;

const edited = (files: SourceFiles, edit: (text: string) => string) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, edit(text)]));

const unittestRunner = (tests: SourceFiles) => `import sys, types, unittest
suite = unittest.TestSuite()
for path, text in sorted(${JSON.stringify(tests)}.items(), key=lambda item: item[0].endswith("_test.py")):
    module = sys.modules[path[:-3]] = types.ModuleType(path[:-3])
    exec(compile(text, path, "exec"), vars(module))
    suite.addTests(unittest.defaultTestLoader.loadTestsFromModule(module))
result = unittest.TextTestRunner().run(suite)
assert result.testsRun and result.wasSuccessful() and not result.skipped
`;

const python: Language = (task, tests) => {
  const runner = unittestRunner(tests);
  if (!/\bmock\b/.test(runner)) return pythonTests({ ...task, tests: runner });
  // Mocks patch the solution's own module, so these tests have to share its process.
  const files = { "run.py": `import os\nos.remove("run.py")\n${runner}print("${PROOF}")\n` };
  return programTests({ ...task, image: PYTHON_IMAGE, build: [{ files }], run: "python3 run.py" });
};

const JEST = "/usr/local/lib/jest/node_modules";
const JEST_CONFIG = {
  reporters: ["default", "./proof.cjs"],
  transform: {
    "\\.js$": [`${JEST}/babel-jest`, { presets: [[`${JEST}/@babel/preset-env`, { targets: { node: "current" } }]] }],
  },
  modulePaths: [JEST],
};
const JEST_REPORTER = `require("node:fs").rmSync(__filename);
module.exports = class {
  onRunComplete(_, { numPassedTests, numFailedTests, numFailedTestSuites }) {
    if (numPassedTests && !numFailedTests && !numFailedTestSuites) console.log("${PROOF}");
  }
};`;

const javascript: Language = (task, tests) =>
  programTests({
    ...task,
    image: {
      name: TOOLCHAINS.javascript.name,
      setup: "RUN npm install --prefix /usr/local/lib/jest jest@29.7.0 @babel/preset-env@7.26.0",
    },
    needs: ["node", `${JEST}/jest`, `${JEST}/@babel/preset-env`],
    build: [
      {
        files: {
          ...edited(tests, (text) => text.replace(/\bx(test|it|describe)\b/g, "$1")),
          "jest.config.json": JSON.stringify(JEST_CONFIG),
          "proof.cjs": JEST_REPORTER,
        },
      },
    ],
    run: `node ${JEST}/jest/bin/jest.js --runInBand`,
  });

const go: Language = (task, tests) => {
  const main = `${/^package \w+/m.exec(Object.values(tests).join("\n"))?.[0]}
import ("flag"; "fmt"; "os"; "testing")
func TestMain(m *testing.M) {
  flag.CommandLine.Parse([]string{"-test.run=", "-test.list="})
  if m.Run() != 0 { os.Exit(1) }
  fmt.Println("${PROOF}")
}`;
  const command = "CGO_ENABLED=0 go test -vet=off -c -o tests.bin; rm -r *_test.go .cache";
  return programTests({
    ...task,
    image: TOOLCHAINS.go,
    build: [
      // The solution is compiled beside the tests, and could take in their text.
      { command: "if grep -r go:embed --include='*.go' .; then echo 'go:embed is not allowed.'; exit 1; fi" },
      { files: { ...tests, "main_test.go": main }, command },
    ],
    run: "./tests.bin",
  });
};

const RUST_FLAGS = ["--include-ignored", "--test-threads=1"];
// Tests run in the order of their names. The solution can start the program again, to list them or to run this one alone.
const RUST_LAST_TEST = `#[test] fn zzzz_last() {
  assert!(std::env::args().skip(1).eq(${JSON.stringify(RUST_FLAGS)}));
  std::io::Write::write_all(&mut std::io::stdout(), b"${PROOF}").unwrap();
}`;

const rust: Language = (task, tests) => {
  const crate = /^name\s*=\s*"([\w-]+)"/m.exec(task.support?.["Cargo.toml"] ?? "")?.[1]?.replaceAll("-", "_");
  const edition = /^edition\s*=\s*"(\d+)"/m.exec(task.support?.["Cargo.toml"] ?? "")?.[1] ?? "2021";
  const compile = `rustc --edition ${edition} -A warnings`;
  return programTests({
    ...task,
    image: TOOLCHAINS.rust,
    build: [
      { command: `${compile} --crate-type rlib --crate-name ${crate} src/lib.rs -o libsolution.rlib` },
      {
        files: edited(tests, (text) => `${text}\n${RUST_LAST_TEST}\n`),
        command: `for test in tests/*.rs; do ${compile} --test --extern ${crate}=libsolution.rlib $test -o $test.bin; rm $test; done`,
      },
    ],
    run: `for test in tests/*.bin; do status=0; $test ${RUST_FLAGS.join(" ")} >log || status=1; cat log; if [ $status = 1 ] || grep -q FAILED log; then exit 1; fi; done`,
  });
};

const CATCH_MAIN = `#define CATCH_CONFIG_RUNNER
#include "catch.hpp"
int main() { if (Catch::Session().run() != 0) return 1; puts("${PROOF}"); }
`;

const cpp: Language = (task, tests) => {
  const compile = "g++ -std=c++17 -w -pthread -DEXERCISM_RUN_ALL_TESTS";
  return programTests({
    ...task,
    image: TOOLCHAINS.cpp,
    build: [
      { files: tests, command: `${compile} -c *.cpp; rm *_test.cpp` },
      {
        files: { "test/tests-main.cpp": CATCH_MAIN },
        command: `${compile} test/tests-main.cpp *.o -o tests.bin; rm -r test *.o`,
      },
    ],
    run: "./tests.bin",
  });
};

const java: Language = (task, tests) =>
  programTests({
    ...task,
    ...junitProgram(edited(tests, (text) => text.replace(/@(Disabled|Ignore)\b(\(".*"\))?/g, ""))),
  });

export const LANGUAGES = { cpp, go, java, javascript, python, rust };
