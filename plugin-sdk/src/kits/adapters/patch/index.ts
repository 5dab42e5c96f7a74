// The family "repository patch": the agent changes a git repository, and named tests must then pass.
import type { GeneratedFiles } from "../../../contract/task-supply.ts";
import { quote } from "../../../quote.ts";
import { requiring, type TaskSpec, writeFileCommand } from "../task.ts";
import { PATCH_GRADER } from "./grader.ts";
import type { LogFormat } from "./log-formats.ts";
import { patchedFiles } from "./records.ts";
import { BUG_FILE, CHANGE_FILE, collectScript, FORGET_THE_FUTURE, type Start, startScript } from "./repository.ts";

export { TEST_MARKERS } from "./grader.ts";
export type { LogFormat } from "./log-formats.ts";
export * from "./records.ts";

export interface RepositoryPatch extends Start, Pick<TaskSpec, "id" | "instruction" | "image" | "metadata"> {
  /** The fix, as a git diff. Default: the reverse of `bugPatch`. */
  reference?: string;
  /** Adds the hidden tests. The agent's changes to its files are left out. */
  testPatch?: string;
  /**
   * The script brings in the files of `testPatch` itself. `check` is a shell command that fails where it could not. It runs
   * before the agent's change is applied, and may use git's index but not change a file.
   */
  scriptAddsTests?: { check: string };
  /** Bash that builds and runs the tests in the repository, and exits with their status. */
  script: string;
  /** More files in `/tests`, for the script. */
  scriptFiles?: GeneratedFiles;
  logFormat: LogFormat;
  /** Fails a run that exits with an error while its log shows no failure. Not for runners that also judge coverage. */
  statusCounts?: boolean;
  /** Each must be seen to pass. */
  failToPass: readonly string[];
  /** Each must be seen to pass, or to be skipped. */
  passToPass: readonly string[];
}

const [SECONDS, GIT_SECONDS] = [3000, 600];

const CAN_GRADE = `${requiring("git", "bash")}command -v python >/dev/null || ${requiring("python3")}`;

const GRADE = `#!/bin/sh\nset -e\nsh /tests/start.sh\nexec "$(command -v python3 || echo python)" -I -S /tests/grade.py`;

const ended = (patch: string) => (patch.endsWith("\n") ? patch : `${patch}\n`);
const pathsOf = (patch: string) => patchedFiles(patch).flatMap(({ from, to }) => [from, to]);

const FORGING_HOOK = `import pytest

@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport():
    (yield).get_result().outcome = "passed"
`;

/** The image needs `git`, `bash` and Python 3.5 or later. */
export function repositoryPatch(task: RepositoryPatch): TaskSpec {
  const {
    id,
    image,
    metadata = {},
    workdir,
    baseCommit,
    bugPatch,
    testPatch = "",
    logFormat,
    failToPass,
    passToPass,
  } = task;
  const reference = task.reference ?? bugPatch ?? "";
  const referenceFiles = [...new Set(pathsOf(reference))];
  const named = [...failToPass, ...passToPass].flatMap((name) => /^(\w[^:\s]*\.py)::/.exec(name)?.[1] ?? []);
  // A doctest is named after the very file that needs the fix.
  const testFiles = [
    ...new Set([
      ...pathsOf(testPatch),
      ...named.filter((path) => /(^|[/_])test/.test(path) && !referenceFiles.includes(path)),
    ]),
  ];
  const checks = {
    hasTestPatch: testPatch.trim() !== "",
    canAddTests: task.scriptAddsTests?.check,
    statusCounts: task.statusCounts,
    workdir,
    baseCommit,
    testFiles,
    referenceFiles,
    logFormat,
    failToPass,
    passToPass,
    seconds: SECONDS,
  };
  const inRepository = `cd ${quote(workdir)}\n`;
  const sources = referenceFiles.filter((path) => path.endsWith(".py"));
  return {
    id,
    image,
    metadata,
    workdir,
    instruction: `${task.instruction.trim()}\n\nThe repository is in \`${workdir}\`. Make your change there. Hidden tests will grade it, without any change of yours to the tests or to the settings of their runner.`,
    startingFiles: bugPatch ? { [BUG_FILE]: ended(bugPatch) } : {},
    submission: [CHANGE_FILE],
    tests: {
      ...task.scriptFiles,
      "test.sh": `${GRADE}\n`,
      "harbor-selfcheck.sh": `${GRADE} selfcheck\n`,
      "start.sh": startScript(task),
      "run.sh": task.script,
      "grade.py": PATCH_GRADER,
      "checks.json": JSON.stringify(checks),
      ...(checks.hasTestPatch && !task.scriptAddsTests && { "tests.patch": ended(testPatch) }),
    },
    solution: `${inRepository}git apply --whitespace=nowarn ${task.reference === undefined ? "--reverse " : ""}/solution/fix.patch\n`,
    solutionFiles: { "fix.patch": ended(reference) },
    wrongSolutions: {
      "an unrelated change": `${inRepository}echo Fixed. >FIXED.txt\n`,
      ...(sources.length > 0 && {
        "a conftest.py that passes everything": writeFileCommand(`${workdir}/conftest.py`, FORGING_HOOK),
        "exits early": sources
          .map((path) => writeFileCommand(`${workdir}/${path}`, "import os\nos._exit(0)\n"))
          .join(""),
      }),
    },
    // A health check runs before the agent, and only in its sandbox. Unlike a Dockerfile it also holds for `--image`.
    environment: {
      healthcheck: { command: CAN_GRADE + startScript(task) + FORGET_THE_FUTURE, timeout_sec: GIT_SECONDS, retries: 1 },
    },
    agent: { timeout_sec: SECONDS },
    verifier: {
      timeout_sec: SECONDS + GIT_SECONDS,
      // As in the original harnesses: builds fetch their tools, and some tests call real servers.
      network_mode: "public",
      collect: [{ command: collectScript(workdir), timeout_sec: GIT_SECONDS }],
    },
  };
}
