// The family "function calling": the agent writes calls as JSON, and they are matched against accepted values.
import { z } from "zod";
import { fenced } from "../code/task.ts";
import { PYTHON_IMAGE, requiring, type TaskSpec, WORKDIR } from "../task.ts";
import { CALLS_GRADER } from "./grader.ts";
import { CALLS_ORACLE } from "./oracle.ts";

const RESULT_FILE = `${WORKDIR}/result.json`;

const type = z.enum(
  "string String char any integer byte short long Bigint float double boolean Boolean array tuple Array ArrayList dict HashMap".split(
    " ",
  ),
);
const parameter = z.looseObject({ type, items: z.looseObject({ type: type.optional() }).optional() });

/** A function that may be called, with the types of the Berkeley leaderboard. */
export const callableFunction = z.looseObject({
  name: z.string().min(1),
  parameters: z.looseObject({ properties: z.record(z.string(), parameter), required: z.array(z.string()).optional() }),
});

export interface FunctionCalls extends Pick<TaskSpec, "id" | "metadata"> {
  messages: readonly { role: string; content: string }[];
  functions: readonly z.output<typeof callableFunction>[];
  /** Default: `python`, whose arguments are JSON values. The others' are strings of source code. */
  language?: "python" | "java" | "javascript";
  /**
   * No call, any call, or the text of `{"ground_truth": [{FUNCTION: {PARAMETER: [ACCEPTED, …]}}, …]}`.
   * It stays text because `JSON.parse` would turn `5.0` into `5`.
   */
  expected: "none" | "any" | { json: string };
}

const ARGUMENTS = {
  python: "Give each argument as a JSON value of its declared type.",
  java: 'Give each argument as a JSON string of Java 8 source: a literal of its declared type, such as `"5L"`, `"new int[]{1, 2}"`, `"new ArrayList<>(Arrays.asList(1, 2))"` or `"new HashMap<String, Object>() {{ put(\\"a\\", 1); }}"`, or a variable\'s name. Write a `String` or `char` with no quotes of its own.',
  javascript:
    'Give each argument as a JSON string of JavaScript source: a literal of its declared type, such as `"true"`, `"[1, 2]"` or `"{a: 1}"`, or a variable\'s name.',
};

export function functionCalls({
  messages,
  functions,
  language = "python",
  expected,
  ...task
}: FunctionCalls): TaskSpec {
  const isListed = typeof expected !== "string";
  const checks = `{"language":"${language}","functions":${JSON.stringify(functions)},"expected":${isListed ? expected.json : `"${expected}"`}}\n`;
  const solve = (flaw = "") => `python3 -I -S /solution/solve.py ${flaw}\n`;
  return {
    ...task,
    instruction: [
      "Decide which function calls answer this conversation. The functions cannot be run here.",
      ...messages.map(({ role, content }) => `## Message from the ${role}\n\n${content}`),
      `## Functions\n\n${fenced(JSON.stringify(functions, null, 2), "json")}`,
      `## Your answer\n\nWrite the calls to \`${RESULT_FILE}\` as a JSON array, \`[{"FUNCTION": {"PARAMETER": VALUE}}]\`, with one object for each call. If no function suits the request, write \`[]\`. ${ARGUMENTS[language]}`,
    ].join("\n\n"),
    image: PYTHON_IMAGE,
    submission: [RESULT_FILE],
    tests: {
      "test.sh": "#!/bin/sh\nexec python3 -I -S /tests/grade.py\n",
      "grade.py": CALLS_GRADER,
      "checks.json": checks,
    },
    precondition: requiring("python3"),
    solution: solve(),
    solutionFiles: { "solve.py": CALLS_ORACLE, "checks.json": checks },
    wrongSolutions: {
      "the wrong number of calls": solve("count"),
      ...(isListed && { "another function": solve("name"), "a wrong argument": solve("value") }),
    },
    agent: { timeout_sec: 300 },
  };
}
