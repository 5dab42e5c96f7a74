import { existsSync } from "node:fs";
import { basename, join, parse } from "node:path";
import { definePlugin, z } from "@harbor/plugin-sdk";
import {
  defineBenchmark,
  junitProgram,
  listFolder,
  programTests,
  pythonTests,
  readSource,
  type SourceFiles,
} from "@harbor/plugin-sdk/adapters";
import { ONE_LINE_FIXES } from "./java-fixes.ts";
import { PYTEST, RUN_TESTS } from "./pytest.ts";

const ORIGIN = { git: "https://github.com/jkoppel/QuixBugs.git", commit: "4257f44b0ff1181dedaedee6a447e133219fcebf" };

interface Program {
  name: string;
  /** The text of a file in the benchmark's folder. */
  read(path: string): string;
  /** Those of some files that exist, by the same paths. */
  present(...paths: string[]): SourceFiles;
}

function repair(id: string, path: string, buggy: string, correct: string) {
  const rule = "Change, add or remove exactly one line; comments and blank lines do not count.";
  return {
    id,
    instruction: `The program in \`/app/${path}\` has a bug on one line. Fix it in place. ${rule} Hidden tests will run it.`,
    files: { [path]: buggy },
    reference: { [path]: correct },
    seconds: 30,
    metadata: { category: "debugging" },
  };
}

function python({ name, read, present }: Program) {
  const node = Object.values(present("python_testcases/node.py"))[0];
  const cases = Object.values(present(`json_testcases/${name}.json`))[0] ?? "";
  const path = `${name}.py`;
  return pythonTests({
    ...repair(`python-${name}`, path, read(`python_programs/${path}`), read(`correct_python_programs/${path}`)),
    oneLineEdit: "python",
    ...(node && { support: { "node.py": node } }),
    modules: { ...(node && { node: "node.py" }), [`python_programs.${name}`]: path },
    helpers: `CASES = ${JSON.stringify(cases)}\n${PYTEST}`,
    tests: `${read(`python_testcases/test_${path}`).replaceAll(`${name}.__name__`, `"${name}"`)}\n${RUN_TESTS}`,
  });
}

function java({ name, read, present }: Program) {
  const path = `java_programs/${name}.java`;
  const corrected = read(`correct_${path}`)
    .replace("package correct_", "package ")
    .replace(/^import java_programs\..*\n/gm, "");
  const fix = ONE_LINE_FIXES[name];
  const test = `java_testcases/junit/${name}_TEST.java`;
  // JUnit's limits are by the clock, and would fail a right answer on a busy host.
  const untimed = read(test).replace(/(?<=Test)\(timeout = \d+\)/g, "");
  return programTests({
    ...repair(`java-${name}`, path, read(path), fix ? read(path).replace(...fix) : corrected),
    ...junitProgram({ [test]: untimed, ...present("java_testcases/junit/QuixFixOracleHelper.java") }),
    oneLineEdit: "java",
    support: present("java_programs/Node.java", "java_programs/WeightedEdge.java"),
  });
}

const quixbugs = defineBenchmark({
  name: "quixbugs",
  title: "QuixBugs",
  description: "Repair one line of a classic algorithm, in Python or Java.",
  family: "code with tests",
  org: "quixbugs",
  authors: ["Derrick Lin", "James Koppel", "Angela Chen", "Armando Solar-Lezama"],
  license: "MIT",
  homepage: "https://github.com/jkoppel/QuixBugs",
  splits: { python: { size: 40, origin: ORIGIN }, java: { size: 40, origin: ORIGIN } },
  record: z.string().regex(/^\w+$/, "must be named like a program"),
  read: ({ source, split }) =>
    listFolder(join(source, `correct_${split}_programs`))
      .filter((path) => /\.(py|java)$/.test(path) && !/^node\.|_test\./i.test(basename(path)))
      .map((path) => ({ value: parse(path).name, where: path, path })),
  task(name, { source, split }) {
    const read = (path: string) => readSource(source, path);
    const present = (...paths: string[]) =>
      Object.fromEntries(paths.filter((path) => existsSync(join(source, path))).map((path) => [path, read(path)]));
    return (split === "java" ? java : python)({ name, read, present });
  },
});

export default definePlugin({ adapters: { quixbugs } });
