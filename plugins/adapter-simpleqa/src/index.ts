import { definePlugin, z } from "@harbor/plugin-sdk";
import { defineBenchmark, judgeGraded, judgeOption, type Rubric, textField } from "@harbor/plugin-sdk/adapters";

const rubric: Rubric = {
  grades: {
    CORRECT: {
      meaning: "It holds all that matters of the reference and contradicts none of it. It may hedge.",
      rewards: { reward: 1, attempted: 1 },
    },
    INCORRECT: {
      meaning:
        "Something in it contradicts the reference, even if that is hedged or offered as one of several guesses.",
      rewards: { reward: 0, attempted: 1 },
    },
    NOT_ATTEMPTED: {
      meaning: "It neither gives what matters of the reference nor contradicts it.",
      rewards: { reward: 0, attempted: 0 },
    },
  },
  unanswered: "NOT_ATTEMPTED",
  guidance:
    "Go by meaning: case, punctuation, order, and a slip in spelling what is plainly the same name do not count. The answer needs only the part of the reference that was asked for, and may leave out what the question implies, such as a unit. A number must agree to the reference's last significant figure; a vague range that includes it is not an attempt.",
};

/** `metadata` is a Python dict, as text. */
const entryOf = (dict: string, key: string) => new RegExp(`['"]${key}['"]: (['"])(.*?)\\1`).exec(dict)?.[2];

export const simpleqa = defineBenchmark({
  name: "simpleqa",
  title: "SimpleQA",
  description: "Short factual questions.",
  org: "openai",
  authors: ["Jason Wei et al."],
  license: "MIT",
  homepage: "https://github.com/openai/simple-evals",
  family: "judge-graded",
  splits: { test: { size: 4326, path: "simple_qa_test_set.csv" } },
  options: z.strictObject({ judge: judgeOption("openai/gpt-4.1") }),
  record: z.object({ problem: textField, answer: textField, metadata: z.string().default("") }),
  task: ({ problem, answer, metadata }, { index, options: { judge } }) =>
    judgeGraded({
      id: index,
      question: problem,
      answer,
      judge,
      rubric,
      metadata: { category: entryOf(metadata, "topic"), answer_type: entryOf(metadata, "answer_type") },
      agent: { timeout_sec: 3000 },
    }),
});

export default definePlugin({ adapters: { simpleqa } });
