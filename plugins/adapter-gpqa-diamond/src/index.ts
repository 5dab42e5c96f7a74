import { definePlugin, z } from "@harbor/plugin-sdk";
import { defineBenchmark, multipleChoice, textField } from "@harbor/plugin-sdk/adapters";
import { shuffledAsPython } from "./shuffle.ts";

const CHOICES = ["Correct Answer", "Incorrect Answer 1", "Incorrect Answer 2", "Incorrect Answer 3"] as const;

export const gpqaDiamond = defineBenchmark({
  name: "gpqa-diamond",
  title: "GPQA Diamond",
  description: "Graduate science questions with four options.",
  org: "gpqa",
  authors: ["David Rein et al."],
  license: "gated; not to be republished",
  homepage: "https://huggingface.co/datasets/Idavidrein/gpqa",
  family: "multiple choice",
  splits: { diamond: { size: 198, path: "gpqa_diamond.csv" } },
  record: z.object({
    Question: textField,
    "Correct Answer": textField,
    "Incorrect Answer 1": textField,
    "Incorrect Answer 2": textField,
    "Incorrect Answer 3": textField,
    Subdomain: z.string().nullish(),
    "High-level domain": z.string().nullish(),
  }),
  task(record, { index }) {
    // Upstream's seed, so that each question has the same letters there and here.
    const order = shuffledAsPython(CHOICES, 42 + index);
    return multipleChoice({
      id: index,
      question: record.Question,
      choices: order.map((column) => record[column]),
      correct: order.indexOf("Correct Answer"),
      metadata: { category: record["High-level domain"], subdomain: record.Subdomain, difficulty: "hard" },
      agent: { timeout_sec: 3600 },
    });
  },
});

export default definePlugin({ adapters: { "gpqa-diamond": gpqaDiamond } });
