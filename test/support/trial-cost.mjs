// What the benchmarks of a trial's cost share: a trivial task, and timing it and a bare run, four at a time, in turns.
import { median, seconds } from "./bench.mjs";

export const IMAGE = "harbor-test/base:bookworm";
export const AT_ONCE = 4;
const ROUNDS = 3;

export const WORK = {
  "instruction.md": "Write ok to /app/answer.\n",
  "solution/solve.sh": "#!/bin/bash\necho ok >/app/answer\n",
  "tests/test.sh": "#!/bin/bash\nif grep -q ok /app/answer; then echo 1; else echo 0; fi >/logs/verifier/reward.txt\n",
};

export const under = (dir, files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${dir}/${path}`, content]));

export const task = (name, { toml = "", network = 'network_mode = "no-network"', files = WORK } = {}) =>
  under(name, {
    "task.toml": `${toml}\n[environment]\ndocker_image = "${IMAGE}"\nworkdir = "/app"\n${network}\n`,
    ...files,
  });

/** A whole `harbor run`, start-up included, divided by its trials, which must all pass. */
export const trialSeconds =
  (harbor, flags, usualCount) =>
  async (count = usualCount) => {
    const ran = await harbor(["run", ...flags, "-n", `${AT_ONCE}`, "-k", `${count}`, "--json"]);
    const [{ value, n_graded }] = JSON.parse(ran.stdout).scores;
    if (value !== 1 || n_graded !== count)
      throw new Error(`Not every trial of ${flags.join(" ")} passed:\n${ran.stderr}`);
    return ran.seconds / count;
  };

export const bareSeconds =
  (runOnce, usualCount) =>
  async (count = usualCount) => {
    async function lane() {
      for (let n = 0; n < count / AT_ONCE; n++) await runOnce();
    }
    return (await seconds(() => Promise.all(Array.from({ length: AT_ONCE }, lane)))) / count;
  };

/** Each contender's median. They warm up, and then take turns, so that a change in the machine's load falls on all. */
export async function inTurns(contenders, rounds = ROUNDS) {
  const entries = Object.entries(contenders).map(([name, measure]) => ({ name, measure, samples: [] }));
  for (const { measure } of entries) await measure(AT_ONCE);
  for (let round = 0; round < rounds; round++)
    for (const { measure, samples } of entries) samples.push(await measure());
  return Object.fromEntries(entries.map(({ name, samples }) => [name, median(samples)]));
}

export const inMs = (name, seconds) => ({ name, value: 1000 * seconds, unit: "ms" });
export const ratio = (name, value, target) => ({ name, value, unit: "×", target });
