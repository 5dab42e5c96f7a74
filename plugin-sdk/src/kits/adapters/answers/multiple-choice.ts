import { HarborError } from "../../../errors.ts";
import type { TaskSpec } from "../task.ts";
import { exactAnswer } from "./exact-answer.ts";
import type { Question } from "./question.ts";

export const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

export interface MultipleChoice extends Question {
  /** In the order in which they are shown, with no letters. */
  choices: readonly string[];
  /** The right one's place among them, from 0. */
  correct: number;
}

const SAME_LETTER = `def matches(given, expected):
    return "".join(given.split()).upper() == expected`;

/** A task whose answer is the letter of one choice. */
export function multipleChoice({ question, choices, correct, ...rest }: MultipleChoice): TaskSpec {
  const letters = [...LETTERS.slice(0, choices.length)];
  const answer = letters[correct];
  if (!answer || choices.length < 2 || choices.length > LETTERS.length)
    throw new HarborError("DATA_INVALID", `The question ${rest.id} needs 2 to 26 choices, one of which is right.`, {
      hint: "Correct its record.",
    });
  const listed = choices.map((choice, index) => `${letters[index]}) ${choice.trim().replaceAll("\n", "\n   ")}`);
  return exactAnswer({
    ...rest,
    question: `${question.trim()}\n\n${listed.join("\n")}`,
    answer,
    compare: {
      format: `the letter of the right choice (${letters.join(", ")}), and nothing else`,
      python: SAME_LETTER,
      wrong: () => ({ "another letter": letters[correct + 1] ?? "A", "every letter": letters.join(" ") }),
    },
  });
}
