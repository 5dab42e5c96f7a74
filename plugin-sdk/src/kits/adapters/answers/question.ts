// What the families share whose agent writes one answer to a file.
import { z } from "zod";
import { mapValues } from "../../files/json-file.ts";
import { PYTHON_IMAGE, type TaskSpec, WORKDIR, writeFileCommand } from "../task.ts";

export const ANSWER_FILE = `${WORKDIR}/answer.txt`;

/** A field that must say something. Data sets often hold a number where text is meant. */
export const textField = z.preprocess(
  // A longer integer has lost digits by now.
  (value) =>
    typeof value === "boolean" || (typeof value === "number" && Math.abs(value) <= Number.MAX_SAFE_INTEGER)
      ? String(value)
      : value,
  z
    .string({ error: ({ input }) => (input == null ? "is missing or empty" : "must be text, in quotes") })
    .regex(/\S/, "is missing or empty"),
);

export interface Question extends Pick<TaskSpec, "id" | "startingFiles" | "metadata" | "agent" | "environment"> {
  question: string;
}

export interface Answers {
  right: string;
  /** By what is wrong with them. */
  wrong: Readonly<Record<string, string>>;
  /** Finishes "Write your answer to FILE:", such as `one number, and nothing else`. */
  format: string;
}

export function questionTask(
  { question, ...rest }: Question,
  { right, wrong, format }: Answers,
): Omit<TaskSpec, "tests"> {
  const write = (answer: string) => writeFileCommand(ANSWER_FILE, `${answer}\n`);
  return {
    ...rest,
    instruction: `${question.trim()}\n\nWrite your answer to \`${ANSWER_FILE}\`: ${format}.`,
    image: PYTHON_IMAGE,
    submission: [ANSWER_FILE],
    solution: write(right),
    wrongSolutions: mapValues(wrong, write),
  };
}
