// An adapter that makes a task of each record in a file, such as: {"id": "sum", "question": "1 + 1?", "answer": "2"}
import { definePlugin, z } from "@harbor/plugin-sdk";
import { defineBenchmark, exactAnswer, sameWords, textField } from "@harbor/plugin-sdk/adapters";

export const adapter = defineBenchmark({
  name: "questions",
  title: "Questions",
  description: "Short questions with one right answer.",
  org: "example",
  authors: ["The benchmark's authors"],
  license: "The data's licence",
  homepage: "https://example.com/questions",
  family: "exact answer",
  // With an `origin`, which is a URL and its SHA-256, users need no --source.
  splits: { test: { path: "test.jsonl" } },
  record: z.object({ id: textField, question: textField, answer: textField }),
  task: ({ id, question, answer }) => exactAnswer({ id, question, answer, compare: sameWords }),
});

export default definePlugin({ adapters: { questions: adapter } });
