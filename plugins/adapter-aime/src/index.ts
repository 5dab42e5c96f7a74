import { statSync } from "node:fs";
import { join } from "node:path";
import { definePlugin, z } from "@harbor/plugin-sdk";
import {
  defineBenchmark,
  exactAnswer,
  githubFile,
  readRecords,
  sameNumber,
  textField,
} from "@harbor/plugin-sdk/adapters";

const COMMIT = "7011a9eae7c4b78071f27b6f77f618d65608cfb0";
const CONTESTS = {
  "2024": { size: 30, sha256: "a0f7eb9915f60f70fdaa9375414869d101eab639a67acf652cde98166efcd1cc" },
  "2025-I": { size: 15, sha256: "fcdf97fe9bf3768e586c4f3b3d34d98a763893847e72234aa41e1ed5c67d977a" },
  "2025-II": { size: 15, sha256: "69d966f7badd83a681d30efa9b4d587b4c692e4892b6ea5dc57d11d3934bf79a" },
};
const SPLITS = { all: ["2024", "2025-I", "2025-II"], aime2024: ["2024"], aime2025: ["2025-I", "2025-II"] } as const;
type Contests = readonly (keyof typeof CONTESTS)[];

const fileOf = (contest: string) => `test${contest}.jsonl`;

function splitOf(contests: Contests) {
  const files = contests.map((contest) => {
    const url = githubFile("GAIR-NLP/AIME-Preview", COMMIT, `eval/data/aime/${fileOf(contest)}`);
    return [fileOf(contest), { url, sha256: CONTESTS[contest].sha256 }];
  });
  const size = contests.reduce((total, contest) => total + CONTESTS[contest].size, 0);
  return { size, path: "eval/data/aime", origin: { files: Object.fromEntries(files) } };
}

export const aime = defineBenchmark({
  name: "aime",
  title: "AIME",
  description: "Contest maths of 2024 and 2025, with integer answers.",
  org: "aime",
  authors: ["Mathematical Association of America", "GAIR-NLP"],
  license: "the contest's own",
  homepage: "https://github.com/GAIR-NLP/AIME-Preview",
  family: "exact answer",
  splits: { all: splitOf(SPLITS.all), aime2024: splitOf(SPLITS.aime2024), aime2025: splitOf(SPLITS.aime2025) },
  record: z.object({
    id: textField,
    problem: textField,
    answer: textField.pipe(
      z
        .string()
        .trim()
        .regex(/^\d{1,3}$/, "must be an integer from 0 to 999"),
    ),
  }),
  async *read({ source, split }) {
    const contests: Contests = SPLITS[split as keyof typeof SPLITS];
    const paths = statSync(source).isDirectory() ? contests.map((contest) => join(source, fileOf(contest))) : [source];
    for (const path of paths) yield* readRecords(path);
  },
  task: ({ id, problem, answer }) =>
    exactAnswer({
      id,
      question: problem,
      answer,
      compare: sameNumber,
      format: "one integer from 0 to 999, and nothing else",
      metadata: { category: "math", difficulty: "hard" },
      agent: { timeout_sec: 3000 },
    }),
});

export default definePlugin({ adapters: { aime } });
