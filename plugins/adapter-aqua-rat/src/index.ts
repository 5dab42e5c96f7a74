import { definePlugin, z } from "@harbor/plugin-sdk";
import { defineBenchmark, githubFile, LETTERS, multipleChoice, textField } from "@harbor/plugin-sdk/adapters";

const url = githubFile("google-deepmind/AQuA", "26b64ed1f22208c6742f47df547dfd65088ec30d", "test.json");
const sha256 = "de41581881ef95c5588c44ddc701c77fd480839241dd422a0d181262af24520c";

export const aquaRat = defineBenchmark({
  name: "aqua-rat",
  title: "AQuA-RAT",
  description: "Algebra word problems with five options.",
  org: "google-deepmind",
  authors: ["Wang Ling", "Dani Yogatama", "Chris Dyer", "Phil Blunsom"],
  license: "Apache-2.0",
  homepage: "https://github.com/google-deepmind/AQuA",
  family: "multiple choice",
  splits: {
    test: { size: 254, path: "test.json", origin: { files: { "test.json": { url, sha256 } } } },
    dev: { path: "dev.json" },
    train: { path: "train.json" },
  },
  record: z.object({
    question: textField,
    options: z
      .array(z.string())
      .length(5)
      .refine(
        (options) => options.every((option, index) => option.startsWith(`${LETTERS[index]})`)),
        'must begin "A)" to "E)", in order',
      ),
    correct: z.enum(["A", "B", "C", "D", "E"]),
  }),
  task: ({ question, options, correct }, { split, index }) =>
    multipleChoice({
      id: `${split}-${index}`,
      question,
      choices: options.map((option) => option.slice("A)".length)),
      correct: LETTERS.indexOf(correct),
      metadata: { category: "math" },
    }),
});

export default definePlugin({ adapters: { "aqua-rat": aquaRat } });
