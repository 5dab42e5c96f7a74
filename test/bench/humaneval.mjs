// HumanEval from file to score: generating its 164 tasks, and running the oracle on them in the native sandbox.
import { existsSync } from "node:fs";
import { inScratch, root } from "../support/bench.mjs";

const LOCAL_COPY = `${root}../shared/data/humaneval/HumanEval.jsonl.gz`;

export default () =>
  inScratch(async ({ harbor }) => {
    await harbor(["add-plugin", "adapter-humaneval"]);
    const generate = ["adapter", "run", "humaneval", ...(existsSync(LOCAL_COPY) ? ["--source", LOCAL_COPY] : [])];
    // Any download happens here, off the clock.
    await harbor([...generate, "--limit", "1", "--output-dir", "first"]);
    const generated = await harbor(generate);
    const ran = await harbor(["run", "-p", "datasets/humaneval", "-a", "oracle", "-e", "native", "--json"]);
    const [{ value, n_graded }] = JSON.parse(ran.stdout).scores;
    if (value !== 1 || n_graded !== 164) throw new Error(`Not every task passed:\n${ran.stderr}`);
    return [
      { name: "HumanEval from file to score", value: generated.seconds + ran.seconds, unit: "s", target: 30 },
      { name: "generating its tasks", value: generated.seconds, unit: "s" },
    ];
  });
