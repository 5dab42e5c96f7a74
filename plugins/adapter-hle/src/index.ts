import { definePlugin, z } from "@harbor/plugin-sdk";
import { defineBenchmark, judgeGraded, judgeOption, RIGHT_OR_WRONG, textField } from "@harbor/plugin-sdk/adapters";
import { calibrationError } from "./calibration.ts";

const DATA_URL = /^data:image\/([a-z]+);base64,/;

const rubric = {
  ...RIGHT_OR_WRONG,
  confidence: true,
  guidance:
    "Grade the final answer alone, and not the explanation. A numerical answer may be off by a small margin of error.",
};

export const hle = defineBenchmark({
  name: "hle",
  title: "Humanity's Last Exam",
  description: "Expert questions in many subjects, some with an image.",
  org: "cais",
  authors: ["Long Phan et al."],
  license: "gated; not to be republished",
  homepage: "https://huggingface.co/datasets/cais/hle",
  family: "judge-graded",
  splits: { test: { size: 2500, path: "data" }, "text-only": { path: "data" } },
  options: z.strictObject({ judge: judgeOption("openai/o3-mini") }),
  record: z.object({
    id: textField,
    question: textField,
    answer: textField,
    image: z
      .string()
      .refine((image) => image === "" || DATA_URL.test(image), "must be an image's data: URL")
      .nullish(),
    answer_type: z.string().nullish(),
    category: z.string().nullish(),
    raw_subject: z.string().nullish(),
  }),
  task({ id, question, answer, image, answer_type, category, raw_subject }, { split, options: { judge } }) {
    if (image && split === "text-only") return undefined;
    const file = `image.${DATA_URL.exec(image ?? "")?.[1]}`;
    return judgeGraded({
      id,
      question: image ? `${question}\n\nThe question's image is \`/app/${file}\`.` : question,
      startingFiles: image ? { [file]: Buffer.from(image.replace(DATA_URL, ""), "base64") } : {},
      answer,
      judge,
      rubric,
      format: 'three lines, which begin "Explanation:", "Answer:" and "Confidence:" (from 0% to 100%)',
      metadata: { category, subject: raw_subject, answer_type, difficulty: "hard" },
      agent: { timeout_sec: 3600 },
    });
  },
});

export default definePlugin({ adapters: { hle }, metrics: { "calibration-error": calibrationError } });
