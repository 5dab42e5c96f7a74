import { definePlugin, z } from "@harbor/plugin-sdk";
import { badData, defineBenchmark, LETTERS, multipleChoice, textField } from "@harbor/plugin-sdk/adapters";

const TRANSLATIONS = "AR-XY BN-BD DE-DE ES-LA FR-FR HI-IN ID-ID IT-IT JA-JP KO-KR PT-BR SW-KE YO-NG ZH-CN".split(" ");
const size = 14_042;

/** A choice such as "None" becomes an empty cell in a table that has been through pandas. */
const choice = textField.nullish();

export const mmmlu = defineBenchmark({
  name: "mmmlu",
  title: "MMMLU",
  description: "Knowledge questions in English and 14 translations.",
  org: "openai",
  authors: ["Dan Hendrycks et al.", "OpenAI"],
  license: "MIT",
  homepage: "https://huggingface.co/datasets/openai/MMMLU",
  family: "multiple choice",
  splits: {
    "EN-US": { size, path: "mmlu.csv" },
    ...Object.fromEntries(TRANSLATIONS.map((language) => [language, { size, path: `test/mmlu_${language}.csv` }])),
  },
  record: z.object({
    Question: textField,
    A: choice,
    B: choice,
    C: choice,
    D: choice,
    Answer: z
      .string()
      .trim()
      .pipe(z.enum(["A", "B", "C", "D"])),
    Subject: z.string().nullish(),
  }),
  columns: { required: ["Question", "A", "B", "C", "D", "Answer"], optional: ["Subject"] },
  task({ Question, A, B, C, D, Answer, Subject }, { split, index, source }) {
    const language = /mmlu_([A-Z]{2}-[A-Z]{2})\.[\w.]+$/.exec(source)?.[1] ?? split;
    if (language !== split) throw badData(`${source} is not of the split ${split}.`, `Give the split ${language}.`);
    return multipleChoice({
      id: `${split}-${index}`,
      question: Question,
      choices: [A, B, C, D].map((text) => text ?? ""),
      correct: LETTERS.indexOf(Answer),
      metadata: { category: Subject, language: split },
    });
  },
});

export default definePlugin({ adapters: { mmmlu } });
