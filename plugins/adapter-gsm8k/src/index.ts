import { definePlugin, z } from "@harbor/plugin-sdk";
import {
  type Comparison,
  defineBenchmark,
  exactAnswer,
  githubFile,
  textField,
  wrongNumbers,
} from "@harbor/plugin-sdk/adapters";

const FINAL_NUMBER = /#### (-?[\d.,]+)/;

function split(path: string, size: number, sha256: string) {
  const url = githubFile(
    "openai/grade-school-math",
    "3101c7d5072418e28b9008a6636bde82a006892c",
    `grade_school_math/data/${path}`,
  );
  return { path, size, origin: { files: { [path]: { url, sha256 } } } };
}

/** The authors' rule: the first number after `#### `, less its commas, as text. A bare number will do too. */
const sameDigits: Comparison = {
  format: "the final number alone, in digits, with no unit, and with no decimal point if it is whole",
  python: `def matches(given, expected):
    marked = re.search(r"#### (-?[0-9.,]+)", given)
    return (marked[1] if marked else given).replace(",", "") == expected`,
  wrong: wrongNumbers,
};

export const gsm8k = defineBenchmark({
  name: "gsm8k",
  title: "GSM8K",
  description: "Grade-school maths word problems.",
  org: "openai",
  authors: ["Karl Cobbe et al."],
  license: "MIT",
  homepage: "https://github.com/openai/grade-school-math",
  family: "exact answer",
  splits: {
    test: split("test.jsonl", 1319, "3730d312f6e3440559ace48831e51066acaca737f6eabec99bccb9e4b3c39d14"),
    train: split("train.jsonl", 7473, "17f347dc51477c50d4efb83959dbb7c56297aba886e5544ee2aaed3024813465"),
  },
  record: z.object({ question: textField, answer: z.string().regex(FINAL_NUMBER, 'must hold "#### " and a number') }),
  task: ({ question, answer }, { split, index }) =>
    exactAnswer({
      id: `${split}-${index}`,
      question,
      answer: FINAL_NUMBER.exec(answer)?.[1]?.replaceAll(",", "") ?? "",
      compare: sameDigits,
      metadata: { category: "math" },
    }),
});

export default definePlugin({ adapters: { gsm8k } });
