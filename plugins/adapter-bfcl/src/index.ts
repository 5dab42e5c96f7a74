import { basename, dirname, join } from "node:path";
import { definePlugin, z } from "@harbor/plugin-sdk";
import {
  badData,
  callableFunction,
  defineBenchmark,
  functionCalls,
  githubFile,
  listFolder,
  parseRecord,
  readRecords,
} from "@harbor/plugin-sdk/adapters";
import { CATEGORIES, COMMIT } from "./categories.ts";
import { mended } from "./mend.ts";

const DATA = "berkeley-function-call-leaderboard/bfcl_eval/data";
const fileOf = (category: string) => `BFCL_v4_${category}.json`;
const pinned = (path: string, sha256: string) =>
  [path, { url: githubFile("ShishirPatil/gorilla", COMMIT, `${DATA}/${path}`), sha256 }] as const;

function split(names: string[]) {
  const chosen = Object.entries(CATEGORIES).filter(([name]) => names.includes(name));
  const files = chosen.flatMap(([name, { questions, answers }]) => [
    pinned(fileOf(name), questions),
    ...(answers ? [pinned(`possible_answer/${fileOf(name)}`, answers)] : []),
  ]);
  return { size: chosen.reduce((sum, [, { size }]) => sum + size, 0), origin: { files: Object.fromEntries(files) } };
}

const names = Object.keys(CATEGORIES);
const call = z
  .record(z.string(), z.record(z.string(), z.array(z.unknown())))
  .refine((call) => Object.keys(call).length === 1, "must name one function");
const answerRecord = z.object({ id: z.string(), ground_truth: z.array(call).min(1) });

const bfcl = defineBenchmark({
  name: "bfcl",
  title: "Berkeley Function Calling Leaderboard v4, single-turn",
  description: "Choose the function calls that answer a request.",
  family: "function calling",
  org: "gorilla",
  authors: ["Fanjia Yan et al."],
  license: "Apache-2.0",
  homepage: "https://github.com/ShishirPatil/gorilla",
  splits: { all: split(names), ...Object.fromEntries(names.map((name) => [name, split([name])])) },
  async *read({ source, split }) {
    const present = basename(source).endsWith(".json") ? [source] : listFolder(source);
    for (const category of split === "all" ? names : [split]) {
      const path = present.find((path) => basename(path) === fileOf(category));
      if (!path) continue;
      const answers = new Map<string, string | undefined>();
      const answerFile = CATEGORIES[category]?.answers && join(dirname(path), "possible_answer", basename(path));
      if (answerFile)
        for await (const raw of readRecords(answerFile)) answers.set(parseRecord(answerRecord, raw).id, raw.text);
      for await (const raw of readRecords(path)) {
        const answer = answers.get(parseRecord(z.object({ id: z.string() }), raw).id);
        if (answerFile && !answer)
          throw badData(`${raw.where} has no answer in ${answerFile}.`, "Take both files from one revision.");
        yield { ...raw, value: { ...(raw.value as object), category, answer } };
      }
    }
  },
  record: z.object({
    id: z.string(),
    question: z.tuple([z.array(z.object({ role: z.string(), content: z.string() }))], "must be one turn"),
    function: z.array(callableFunction),
    category: z.string(),
    answer: z.string().optional(),
  }),
  task({ id, question: [messages], function: given, category, answer: key = "" }) {
    const { functions, answer } = mended(id, given, key);
    return functionCalls({
      id,
      messages,
      functions,
      language: category === "simple_java" ? "java" : category === "simple_javascript" ? "javascript" : "python",
      expected: answer ? { json: answer } : category.endsWith("irrelevance") ? "none" : "any",
      metadata: { category, tags: ["function-calling"] },
    });
  },
});

export default definePlugin({ adapters: { bfcl } });
