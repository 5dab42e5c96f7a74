import { PROOF, programTests, TOOLCHAINS } from "@harbor/plugin-sdk/adapters";
import { argumentsOf, entrySignature, type Problem, repair } from "./problem.ts";

// The original harness includes these before every solution.
const HEADERS =
  "stdlib.h algorithm cmath math.h numeric stdio.h vector set map queue stack list deque string climits cstring iostream sstream fstream";
const PREAMBLE = `${HEADERS.replace(/(\S+) ?/g, "#include <$1>\n")}using namespace std;\n`;
const BOOST_ANY =
  "#pragma once\n#include <any>\nnamespace boost { using std::any; using std::any_cast; using std::bad_any_cast; }\n";
const COMPILE = "g++ -std=c++17 -w -I.";

/** The solution is a library that exports one function, so its macros and other symbols cannot reach the tests. */
export function cpp(record: Problem) {
  // The declaration of CPP/38 runs on into half a body, with which neither a solution nor the tests could be built.
  const opening = record.declaration.indexOf("{", record.declaration.lastIndexOf(record.signature.trim())) + 1;
  const runsOn =
    record.declaration.slice(opening).trim() !== "" && record.declaration.includes(record.signature.trim());
  const problem = runsOn ? { ...record, declaration: `${record.declaration.slice(0, opening)}\n` } : record;
  const [entry, values] = [entrySignature(problem), argumentsOf(problem)];
  const libraries = problem.declaration.includes("openssl") ? "-lcrypto" : "";
  return programTests({
    ...repair(problem, "solution.cpp"),
    ...(problem.declaration.includes("boost/any.hpp") && { support: { "boost/any.hpp": BOOST_ANY } }),
    image: TOOLCHAINS.cpp,
    build: [
      {
        files: {
          "library.cpp": `${PREAMBLE}#include "solution.cpp"\n${entry} { return ${problem.name}(${values}); }\n`,
          exports: '{ global: extern "C++" { harbor_entry*; }; local: *; };',
        },
        command: `${COMPILE} -shared -fPIC -Wl,--version-script=exports library.cpp -o solution.so ${libraries}`,
      },
      {
        files: {
          "tests.cpp": `${problem.declaration}\n${entry}; return harbor_entry(${values}); }\n${problem.test.replace(/\bint main\b/, "void run_tests")}
int main() { run_tests(); puts("${PROOF}"); }\n`,
        },
        command: `${COMPILE} tests.cpp ./solution.so -o tests.bin; rm tests.cpp`,
      },
    ],
    run: "./tests.bin",
  });
}
