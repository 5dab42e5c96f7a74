// How the commands that read tasks grow, from 1,000 tasks to 10,000.
import { inScratch } from "../support/bench.mjs";

const SIZES = [1000, 10_000];

/** Each returns how many tasks it covered. */
const COMMANDS = {
  "planning, which lists, checks and hashes": [
    ["run", "-p", "tasks", "-e", "native", "--ek", "rootfs=host", "--dry-run"],
    ({ n_tasks }) => n_tasks,
  ],
  linting: [["lint", "tasks"], ({ n_tasks }) => n_tasks],
};

const measure = (count) =>
  inScratch(async ({ write, harbor }) => {
    for (let n = 0; n < count; n++) {
      write({
        [`tasks/t${n}/task.toml`]: `artifacts = ["/app/out"]\n[task]\nname = "bench/t${n}"\n[verifier]\nenvironment_mode = "separate"\n[environment]\nnetwork_mode = "no-network"\n`,
        [`tasks/t${n}/instruction.md`]: `Write ${n} to /app/out.\n`,
        [`tasks/t${n}/tests/test.sh`]: `#!/bin/sh\ngrep -cx ${n} /app/out >/logs/verifier/reward.txt\n`,
        [`tasks/t${n}/solution/solve.sh`]: `#!/bin/sh\necho ${n} >/app/out\n`,
        [`tasks/t${n}/environment/Dockerfile`]: "FROM debian:12\n",
      });
    }
    const runs = {};
    for (const [name, [args, covered]] of Object.entries(COMMANDS)) {
      runs[name] = await harbor([...args, "--json"]);
      if (covered(JSON.parse(runs[name].stdout)) !== count)
        throw new Error(`Not all of ${count} tasks were in ${name}.`);
    }
    return runs;
  });

export default async function tasks() {
  const [small, large] = [await measure(SIZES[0]), await measure(SIZES[1])];
  return Object.keys(COMMANDS).flatMap((name) => [
    { name: `${name}: 10,000 tasks`, value: large[name].seconds, unit: "s" },
    { name: "  its time, against 1,000", value: large[name].seconds / small[name].seconds, unit: "×", target: 11 },
    { name: "  its peak memory", value: large[name].peakMb, unit: "MB" },
  ]);
}
