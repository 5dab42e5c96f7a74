import { defineAdapter, definePlugin, z } from "@harbor/plugin-sdk";
import {
  badData,
  benchmarkAdapter,
  exactAnswer,
  judgeGraded,
  LETTERS,
  multipleChoice,
  type RawRecord,
  sameJson,
  sameNumber,
  sameText,
  sameWords,
  type TaskSpec,
  textField,
} from "@harbor/plugin-sdk/adapters";
import { answerCell, choicesMeant } from "./answers.ts";
import { type Options, optionsSchema } from "./options.ts";

const COMPARISONS = { text: sameWords, exact: sameText, number: sameNumber, json: sameJson };
const PLACEHOLDER = /\{\{|\}\}|\{([^{}]+)\}/g;

const optional = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess((cell) => (cell === null || cell === "" ? undefined : cell), schema.optional());

/** What each column must hold, and which of them a header must have. */
function layoutOf(options: Options) {
  const { id, question, prompt, answer, choices = [], metadata } = options;
  const asked = prompt ? [...prompt.matchAll(PLACEHOLDER)].flatMap(([, name]) => name ?? []) : [question];
  const each = (names: string[], schema: z.ZodType) => Object.fromEntries(names.map((name) => [name, schema]));
  const shape = {
    id: optional(textField),
    ...each(metadata, optional(z.union([z.array(textField), z.number(), textField]))),
    ...each(choices, choices.length === 1 ? z.array(textField, "must be a list of the choices") : optional(textField)),
    ...each([...asked, ...(id ? [id] : [])], textField),
    [answer]: answerCell(options),
  };
  const required = [...new Set([...asked, answer, ...choices, ...metadata, ...(id ? [id] : [])])];
  return { record: z.object(shape), columns: { required, optional: required.includes("id") ? [] : ["id"] } };
}

function taskOf(row: Record<string, unknown>, id: string, { where }: RawRecord, options: Options): TaskSpec {
  const { compare = "text", judge } = options;
  const filledIn = options.prompt?.replace(PLACEHOLDER, (mark, name) => (name ? String(row[name]) : mark.charAt(0)));
  const question = {
    id,
    question: filledIn ?? String(row[options.question]),
    metadata: Object.fromEntries(options.metadata.map((name) => [name, row[name]])),
    agent: { timeout_sec: options.timeout_sec },
    ...(options.network && { environment: { network_mode: "public" } }),
  };
  const answer = String(row[options.answer]).trim();
  if (!options.choices)
    return compare === "judge"
      ? judgeGraded({ ...question, answer, judge })
      : exactAnswer({ ...question, answer, compare: COMPARISONS[compare] });

  const cells = options.choices.flatMap((name) => row[name]) as (string | undefined)[];
  const choices = cells.slice(0, cells.findLastIndex(Boolean) + 1);
  if (!choices.every((choice) => choice !== undefined) || choices.length < 2 || choices.length > LETTERS.length)
    throw badData(
      `${where}: ${options.choices.join(", ")}: must hold 2 to 26 choices, with no gap.`,
      "Correct the record.",
    );
  const [correct, another] = choicesMeant(answer, choices, options.answer_is);
  if (correct !== undefined && another === undefined) return multipleChoice({ ...question, choices, correct });
  throw badData(
    `${where}: ${options.answer}: ${correct === undefined ? "names none of the choices" : "could mean more than one choice"}.`,
    "Correct it, or set the option answer_is to letter, text, index (from 0) or position (from 1).",
  );
}

export const table = defineAdapter({
  options: optionsSchema,
  create(options, context) {
    let hasIds: boolean | undefined;
    function idOf(row: Record<string, unknown>, index: number, { where }: RawRecord): string {
      const id = row[options.id ?? "id"];
      if (index === 0) hasIds = id !== undefined;
      if (hasIds === (id !== undefined)) return String(id ?? index + 1).trim();
      throw badData(`${where}: id: only some records have one.`, "Give each an id, or none.");
    }
    return benchmarkAdapter(
      {
        name: options.name,
        title: options.name,
        description: "Questions and answers from a table.",
        org: options.org,
        authors: [],
        license: "your own",
        homepage: "",
        family: "exact answer, multiple choice or judge-graded",
        splits: { all: {} },
        format: options.format,
        encoding: options.encoding,
        ...layoutOf(options),
        task: (row, { index, raw }) => taskOf(row, idOf(row, index, raw), raw, options),
      },
      options,
      context,
    );
  },
});

export default definePlugin({ adapters: { table } });
