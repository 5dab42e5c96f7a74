// What the four ways of testing code share: the files that an agent edits, and the grader that receives them.
import type { GeneratedFiles } from "../../../contract/task-supply.ts";
import { requiring, type TaskImage, type TaskSpec, WORKDIR, writeFileCommand } from "../task.ts";
import { CAN_CONFINE, CONFINEMENT, WALL_FACTOR } from "./graders/confinement.ts";

/** Text by its path in the working directory. */
export type SourceFiles = Readonly<Record<string, string>>;

export interface CodeTask extends Pick<TaskSpec, "id" | "originalId" | "instruction" | "metadata" | "agent"> {
  /** The files that are graded, as the agent finds them. */
  files: SourceFiles;
  /** More files for the agent. The grader uses its own copies. */
  support?: SourceFiles;
  /** What the oracle writes. */
  reference?: SourceFiles | undefined;
  /** Submissions that must score 0, by what is wrong with them. */
  wrong?: Readonly<Record<string, SourceFiles>>;
  /** It needs `python3`, 3.8 or later, whatever the language. */
  image?: TaskImage;
  /** The solution's processor time. Default: 10. */
  seconds?: number;
  /** Requires that exactly one line of the first file is changed, added or removed. Comments and blank lines are free. */
  oneLineEdit?: keyof typeof COMMENTS;
}

const STRING = String.raw`"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`;
const COMMENTS = {
  python: String.raw`(?m)^[ \t]*"""(?:(?!""")[^\\])*"""[ \t]*$|(?P<keep>"""[\s\S]*?"""|'''[\s\S]*?'''|${STRING})|#.*`,
  // Java reads \u escapes before it looks for the end of a comment, so a comment with one counts as code. Spacing is free.
  java: String.raw`[ \t]+|(?P<keep>${STRING}|//.*\\u.*|/\*(?:(?!\*/)[\s\S])*\\u[\s\S]*)|//.*|/\*[\s\S]*?\*/`,
};

const writeAll = (files: SourceFiles) =>
  Object.entries(files)
    .map(([path, text]) => writeFileCommand(`${WORKDIR}/${path}`, text))
    .join("");

interface Grader {
  script: string;
  checks: object;
  /** The programs and paths that it uses, beside Python. */
  needs?: readonly string[];
  /** How many times over the grader may allow the solution its time. */
  rounds?: number;
  buildSeconds?: number;
}

export function gradedBy(task: CodeTask & { image: TaskImage }, grader: Grader): TaskSpec {
  const { files, support, reference, wrong = {}, seconds = 10, oneLineEdit, ...spec } = task;
  const oneLineFrom = oneLineEdit && { original: Object.values(files)[0], comments: COMMENTS[oneLineEdit] };
  const tests: GeneratedFiles = {
    "test.sh": `#!/bin/sh\nexec python3 -I -S /tests/grade.py ${Math.ceil(seconds)}\n`,
    "grade.py": CONFINEMENT + grader.script,
    "checks.json": JSON.stringify({ submitted: Object.keys(files), support, oneLineFrom, ...grader.checks }),
  };
  return {
    ...spec,
    startingFiles: { ...support, ...files },
    submission: Object.keys(files).map((path) => `${WORKDIR}/${path}`),
    tests,
    precondition: requiring(...new Set(["python3", ...(grader.needs ?? [])])) + CAN_CONFINE,
    solution: reference && writeAll(reference),
    wrongSolutions: Object.fromEntries(Object.entries(wrong).map(([flaw, files]) => [flaw, writeAll(files)])),
    verifier: { timeout_sec: 30 + WALL_FACTOR * (seconds * (grader.rounds ?? 1) + (grader.buildSeconds ?? 0)) },
  };
}

/** Source code in a Markdown fence that nothing in it can close. */
export function fenced(code: string, language = ""): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${code.replace(/^\n+/, "").trimEnd()}\n${fence}`;
}
