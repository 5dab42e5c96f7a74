import { z } from "@harbor/plugin-sdk";
import { judgeOption, slug } from "@harbor/plugin-sdk/adapters";

/** `--dk answer=2024` arrives as a number. */
const column = z.union([z.string().trim().min(1), z.number().transform(String)]);
const columns = z.preprocess((given) => (typeof given === "string" ? given.split(",") : given), z.array(column));
const namePart = z.string().refine(slug, "needs a letter from a to z, or a digit");

function isEncoding(label: string) {
  try {
    return Boolean(new TextDecoder(label));
  } catch {
    return false;
  }
}

export const optionsSchema = z
  .strictObject({
    name: namePart.default("table").describe("The benchmark's name, which begins each task's."),
    org: namePart.default("local").describe("Its owner."),
    id: column
      .optional()
      .describe("The column that names each task. Default: id if there is one, else the record's number."),
    question: column.default("question").describe("The column of the question. Default: question."),
    prompt: z
      .string()
      .regex(/\{[^{}]+\}/, "must name a {column}")
      .optional()
      .describe("In its place, a text in which each {column} is filled in. {{ and }} are braces."),
    answer: column.default("answer").describe("The column of the right answer. Default: answer."),
    compare: z
      .enum(["text", "exact", "number", "json", "judge"])
      .optional()
      .describe("How an answer is graded. Default: text."),
    choices: columns.optional().describe("For multiple choice: the choices' columns, or one that holds a list."),
    answer_is: z
      .enum(["letter", "text", "index", "position"])
      .optional()
      .describe("How the answer names its choice. An index is from 0, a position from 1. Default: letter or text."),
    decimal: z.enum([".", ","]).optional().describe("The decimal mark of numbers that are written with a comma."),
    judge: judgeOption("openai/gpt-4.1"),
    metadata: columns.default([]).describe("Columns to copy into each task's metadata."),
    format: z.enum(["csv", "json", "parquet"]).optional().describe("Default: by the file's name."),
    encoding: z
      .string()
      .refine(isEncoding, "is not a known encoding")
      .optional()
      .describe("Such as windows-1252. Default: UTF-8, or UTF-16 with its mark."),
    network: z.boolean().default(false).describe("Whether the agent may use the network."),
    timeout_sec: z.number().positive().default(600).describe("The agent's time."),
  })
  .refine(({ choices, compare }) => !(choices && compare), { path: ["compare"], error: "does not go with choices" });
export type Options = z.output<typeof optionsSchema>;
