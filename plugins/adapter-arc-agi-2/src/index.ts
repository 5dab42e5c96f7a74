import { basename } from "node:path";
import { definePlugin, z } from "@harbor/plugin-sdk";
import { defineBenchmark, exactAnswer, sameJson } from "@harbor/plugin-sdk/adapters";

const homepage = "https://github.com/arcprize/ARC-AGI-2";
const origin = { git: `${homepage}.git`, commit: "f3283f727488ad98fe575ea6a5ac981e4a188e49" };

const grid = z.array(z.array(z.int().min(0).max(9)).min(1)).min(1);
const pairs = z.array(z.object({ input: grid, output: grid })).min(1);

const gridText = (rows: number[][]) => `[${rows.map((row) => JSON.stringify(row)).join(",\n ")}]`;
const block = (title: string, rows: number[][]) => `${title}:\n\`\`\`json\n${gridText(rows)}\n\`\`\``;

export const arcAgi2 = defineBenchmark({
  name: "arc-agi-2",
  title: "ARC-AGI-2",
  description: "Grid puzzles to solve from a few examples.",
  org: "arcprize",
  authors: ["Francois Chollet et al."],
  license: "Apache-2.0",
  homepage,
  family: "exact answer",
  splits: {
    evaluation: { size: 167, path: "data/evaluation", origin },
    training: { size: 1076, path: "data/training", origin },
  },
  record: z.object({ train: pairs, test: pairs }),
  task: ({ train, test }, { raw }) =>
    test.map(({ input, output }, index) =>
      exactAnswer({
        id: `${basename(raw.path, ".json")}_${index}`,
        question: [
          "One rule turns each input grid into its output grid. Each digit is a colour. Find the rule, and apply it to the test input. The same grids are in `/app/puzzle.json`.",
          ...train.flatMap((pair, at) => [
            block(`Example ${at + 1}, input`, pair.input),
            block(`Example ${at + 1}, output`, pair.output),
          ]),
          block("Test input", input),
        ].join("\n\n"),
        startingFiles: { "puzzle.json": `${JSON.stringify({ train, test: [{ input }] })}\n` },
        answer: gridText(output),
        compare: sameJson,
        format: "the test's output grid as a JSON array of rows, and nothing else",
        metadata: { category: "reasoning", puzzle: basename(raw.path, ".json") },
        agent: { timeout_sec: 1800 },
      }),
    ),
});

export default definePlugin({ adapters: { "arc-agi-2": arcAgi2 } });
