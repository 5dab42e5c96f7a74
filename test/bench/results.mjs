// How the commands that read finished jobs grow, from 10,000 trials to 100,000.
import { join } from "node:path";
import { inScratch } from "../support/bench.mjs";
import { answered, called, said, trajectoryOf, writeJob } from "../support/saved-job.mjs";

const TRIALS = Number(process.env.HARBOR_BENCH_TRIALS ?? 100_000);
const SIZES = [TRIALS / 10, TRIALS];
const [FEW, MANY] = SIZES.map((size) => `${size.toLocaleString("en-US")} trials`);
const ATTEMPTS = 10;

/** Two harnesses of one model, so that `compare` reads every trajectory too. */
function* trialsOf(count) {
  const ids = Array.from({ length: 50 }, (_, id) => id);
  const rollout_details = [
    { prompt_token_ids: [ids], completion_token_ids: [ids], logprobs: [ids.map((id) => -id / 64)] },
  ];
  const trajectory = trajectoryOf([
    said("Count the lines."),
    called("bash", { command: "wc -l" }, "3"),
    answered("Three."),
  ]);
  for (let n = 0; n < count; n++) {
    const task = `task-${Math.floor(n / 2 / ATTEMPTS)}`;
    yield {
      task,
      agent: "ab"[n % 2],
      reward: Number(n % 7 < 4),
      trajectory,
      agent_result: { n_input_tokens: n, rollout_details },
    };
  }
}

const COMMANDS = {
  compare: ["compare", "job"],
  "export to CSV": ["export", "job", "-o", "out.csv"],
  "export to JSON Lines": ["export", "job", "-o", "out.jsonl"],
  "export to Parquet": ["export", "job", "-o", "out.parquet"],
  "export of conversations": ["traces", "export", "-p", "job", "-o", "out.jsonl"],
  "export of rollouts": ["traces", "export", "-p", "job", "-f", "rollouts", "-o", "out.jsonl"],
};

const measure = (count) =>
  inScratch(async ({ dir, harbor }) => {
    writeJob(join(dir, "job"), trialsOf(count));
    const runs = {};
    for (const [name, args] of Object.entries(COMMANDS)) {
      runs[name] = await harbor([...args, "--json"]);
      const { n_rows, pairs } = JSON.parse(runs[name].stdout);
      const covered = n_rows ?? pairs[0].n_tasks * 2 * ATTEMPTS;
      if (covered !== count) throw new Error(`The ${name} covered ${covered} of ${count} trials.`);
    }
    return runs;
  });

export default async function results() {
  const [small, large] = [await measure(SIZES[0]), await measure(SIZES[1])];
  return Object.keys(COMMANDS).flatMap((name) => [
    { name: `${name} of ${MANY}`, value: large[name].seconds, unit: "s" },
    {
      name: `  its time, against ${FEW}`,
      value: large[name].seconds / small[name].seconds,
      unit: "×",
      target: 11,
    },
    { name: "  its peak memory", value: large[name].peakMb, unit: "MB" },
    {
      name: `  its peak memory, against ${FEW}`,
      value: large[name].peakMb / small[name].peakMb,
      unit: "×",
      // A comparison keeps a little of every trial.
      target: name === "compare" ? undefined : 1.3,
    },
  ]);
}
