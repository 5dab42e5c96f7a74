// An adapter alone: from a file of records to task folders and their dataset.toml.
import { inScratch } from "../support/bench.mjs";

const TASKS = 10_000;

export default () =>
  inScratch(async ({ write, harbor }) => {
    const question = (n) => `${"A crate holds some apples, and a cart holds some crates. ".repeat(4)}What is ${n} + 1?`;
    const records = Array.from({ length: TASKS }, (_, n) => ({ question: question(n), answer: `#### ${n + 1}` }));
    write({ "records.jsonl": records.map((record) => JSON.stringify(record)).join("\n") });
    await harbor(["add-plugin", "-y", "adapter-gsm8k"]);
    const { seconds, peakMb, stdout } = await harbor([
      "adapter",
      "run",
      "gsm8k",
      "--source",
      "records.jsonl",
      "--json",
    ]);
    const { n_tasks } = JSON.parse(stdout);
    return [
      { name: `generating ${n_tasks} tasks`, value: seconds, unit: "s", target: 10 },
      { name: "peak memory in generating them", value: peakMb, unit: "MB" },
    ];
  });
