import { SANDBOX_PATHS } from "../../../contract/sandbox.ts";
import { requiring, type TaskSpec } from "../task.ts";
import type { Comparison } from "./comparisons.ts";
import { ANSWER_FILE, type Question, questionTask } from "./question.ts";

export interface ExactAnswer extends Question {
  answer: string;
  compare: Comparison;
  /** In place of the comparison's own wording. */
  format?: string;
}

/** The same for every task of a benchmark: a record's text is only ever in `expected.json`. */
const testScript = ({ python }: Comparison) => `#!/bin/sh
exec python3 -I -S - ${ANSWER_FILE} ${SANDBOX_PATHS.tests}/expected.json ${SANDBOX_PATHS.verifierLogs}/reward.txt <<'PYTHON'
import json, re, sys
${python}
answer_path, expected_path, reward_path = sys.argv[1:]
with open(expected_path, encoding="utf-8") as file:
    expected = json.load(file).strip()
try:
    with open(answer_path, encoding="utf-8-sig") as file:
        given = file.read(1 << 20)
        if file.read(1):
            raise ValueError("it is too long")
    print("The answer:", ascii(given[:200]))
    right = matches(given.strip(), expected)
except (OSError, ValueError, RecursionError) as error:
    print("No usable answer:", ascii(str(error)[:200]))
    right = False
print("Right." if right else "Wrong.")
with open(reward_path, "w") as file:
    file.write("1" if right else "0")
PYTHON
`;

/** A task whose answer is a short text, which a program compares with the expected one. */
export function exactAnswer({ answer, compare, format = compare.format, ...question }: ExactAnswer): TaskSpec {
  return {
    ...questionTask(question, { right: answer, wrong: compare.wrong(answer.trim()), format }),
    precondition: requiring("python3"),
    tests: { "test.sh": testScript(compare), "expected.json": `${JSON.stringify(answer.replace(/\r\n?/g, "\n"))}\n` },
  };
}
