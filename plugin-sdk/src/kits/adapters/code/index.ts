// The family "code with tests". In each variant the submission runs confined, away from the tests and the reward.
import { PYTHON_IMAGE, type TaskImage, type TaskSpec } from "../task.ts";
import { JAVASCRIPT_GRADER } from "./graders/javascript.ts";
import { BUILD_SECONDS, CASES_GRADER, PROGRAM_GRADER } from "./graders/programs.ts";
import { PYTHON_GRADER } from "./graders/python.ts";
import { type CodeTask, gradedBy, type SourceFiles } from "./task.ts";
import { TOOLCHAINS } from "./toolchains.ts";

export { PROOF } from "./graders/programs.ts";
export { readSource } from "./sources.ts";
export { type CodeTask, fenced, type SourceFiles } from "./task.ts";
export * from "./toolchains.ts";

export interface PythonTests extends CodeTask {
  /** Passes unless it raises. It may also call `submitted_text(path)` and `evaluate_confined(expression, preamble)`. */
  tests: string;
  /** The names that the tests take from the last of the modules. */
  uses?: readonly string[];
  /** Trusted code that runs before the tests, in their namespace. A solution's copy of it counts for nothing. */
  helpers?: string;
  /** Runs in each module before its own code, for the imports that a benchmark supplies. */
  preamble?: string;
  /** The files to load, in order, by the names under which the tests import them. Default: each submitted `.py` file. */
  modules?: Readonly<Record<string, string>>;
}

/** The tests and the solution run in different processes, and only plain values are compared. */
export function pythonTests({
  tests,
  uses = [],
  helpers = "",
  preamble = "",
  modules,
  ...task
}: PythonTests): TaskSpec {
  const own = Object.keys(task.files).filter((path) => path.endsWith(".py"));
  modules ??= Object.fromEntries(own.map((path) => [path.slice(0, -3).replaceAll("/", "."), path]));
  const all = (text: string) => Object.fromEntries(own.map((path) => [path, text]));
  const anything = "type('Anything', (), {'__eq__': lambda *_: True})()";
  const cheats = {
    ...(own.length > 0 && { "exits early": all("import os\nos._exit(0)\n") }),
    ...(uses.length > 0 && { "equals anything": all(`${uses.join(" = ")} = lambda *_: ${anything}\n`) }),
  };
  return gradedBy(
    { image: PYTHON_IMAGE, ...task, wrong: { ...cheats, ...task.wrong } },
    { script: PYTHON_GRADER, checks: { tests, uses, helpers, preamble, modules } },
  );
}

export interface JavaScriptTests extends CodeTask {
  /** A script that passes unless it throws or a `console.assert` fails. */
  tests: string;
  /** The functions that it takes from the top level of the first file. */
  uses: readonly string[];
}

/** As `pythonTests`, for synchronous functions whose arguments and results can be cloned. */
export const javascriptTests = ({ tests, uses, ...task }: JavaScriptTests): TaskSpec =>
  gradedBy(
    { image: TOOLCHAINS.javascript, ...task },
    { script: JAVASCRIPT_GRADER, checks: { tests, uses }, needs: ["node"] },
  );

export interface TestProgram {
  image: TaskImage;
  /** The programs and absolute paths that the image must have. Default: its `hostPrograms`. */
  needs?: readonly string[];
  /** Each stage's files are written, and then its shell command runs. Give the tests a later stage than the solution. */
  build: readonly { files?: SourceFiles; command?: string }[];
  /**
   * A shell command that passes by printing the `PROOF` of every file that has one, and exiting with 0. The build should
   * have removed those files. Programs named `*.bin` can by then be run, but not read.
   */
  run: string;
}

/** For tests that are linked with the solution. They share its memory, so a determined solution can forge a pass. */
export const programTests = ({ build, run, needs, ...task }: CodeTask & TestProgram): TaskSpec =>
  gradedBy(task, {
    script: PROGRAM_GRADER,
    checks: { build, run },
    needs: needs ?? task.image.hostPrograms ?? [],
    buildSeconds: BUILD_SECONDS * build.length,
  });

export interface InputOutputCases extends CodeTask {
  cases: readonly { input: string; output: string }[];
  /** The command that reads a case on its standard input. `seconds` is for each case. */
  run: readonly [string, ...string[]];
  /** `lines`, the default, trims each line, and takes lines of equal decimal numbers for equal. */
  compare?: "lines" | "json";
}

/** The solution starts anew for each case, and is given only its input. */
export const inputOutputCases = ({ cases, run, compare = "lines", ...task }: InputOutputCases): TaskSpec =>
  gradedBy(
    { image: PYTHON_IMAGE, ...task },
    {
      script: CASES_GRADER,
      checks: { cases, run, compare },
      needs: run[0].includes("/") ? [] : [run[0]],
      rounds: cases.length,
    },
  );
