import fc from "fast-check";
import { expect, test } from "vitest";
import { average, estimateDifference, holm, spanOf, tasksNeeded } from "../../plugin-sdk/src/kits/statistics/index.ts";
import { POPULATIONS, randomFrom } from "./populations.ts";

const SIZES = [3, 5, 10, 20, 100];
const SIMULATIONS = 400;
const percent = (share) => `${(100 * share).toFixed(1)}%`;

/** One attempt each, at a task that B wins or loses with these chances. */
const discordant = (wins, losses) => ({
  truth: wins - losses,
  draw(random) {
    const chance = random();
    return chance < wins ? [0, 1] : chance < wins + losses ? [1, 0] : [1, 1];
  },
});

/** Tasks of uniform difficulty. B passes at A's rate raised to a power, with its own number of attempts. */
const attempts = (ofA, ofB, power) => ({
  truth: 1 / (power + 1) - 1 / 2,
  draw(random) {
    const rate = random();
    const mean = (count, chance) => average(Array.from({ length: count }, () => Number(random() < chance)));
    return [mean(ofA, rate), mean(ofB, rate ** power)];
  },
});

const independent = (a, b) => ({ truth: b.mean - a.mean, draw: (random) => [a.draw(random)[0], b.draw(random)[0]] });
const constant = (mean) => ({ mean, draw: () => [mean] });
const [partial, unbounded] = [POPULATIONS["partial rewards"], POPULATIONS["rewards outside 0 to 1"]];

const FAMILIES = {
  "one attempt, pass or fail": [
    ...[0.02, 0.15, 0.5].map((chance) => discordant(chance, chance)),
    ...[discordant(0.03, 0), discordant(0.3, 0.05), discordant(0.1, 0.6), discordant(0.95, 0.02)],
  ],
  "several attempts": [attempts(5, 5, 1), attempts(1, 8, 1), attempts(3, 3, 0.3), attempts(2, 5, 4)],
  // In the first two B is nearly always a little ahead, and makes up for it by a rare 0.
  "partial rewards": [
    ...[partial[3], partial[5]].map((b) => independent(constant(b.mean), b)),
    independent(partial[0], partial[2]),
  ],
  "rewards outside 0 to 1": [
    independent(unbounded[3], unbounded[3]),
    independent(constant(unbounded[4].mean), unbounded[4]),
    independent(unbounded[0], unbounded[3]),
  ],
};

function simulated({ draw }, n, random) {
  const tasks = Array.from({ length: n }, () => draw(random));
  const span = spanOf([Math.min(...tasks.flat()), Math.max(...tasks.flat())], n);
  return estimateDifference(
    tasks.map(([a, b]) => b - a),
    span,
  );
}

test.for(Object.keys(FAMILIES))(
  "the interval covers the true difference, and false alarms are rare: %s",
  async (family, { annotate }) => {
    const sizes = SIZES.filter((n) => n >= 10 || !family.includes("outside"));
    for (const n of sizes) {
      const [coverages, alarms] = [[], []];
      for (const population of FAMILIES[family]) {
        const random = randomFrom(20270102 + n);
        const runs = [];
        while (runs.length < SIMULATIONS) runs.push(await simulated(population, n, random));
        const share = (holds) => runs.filter(holds).length / SIMULATIONS;
        coverages.push(share(({ ci95 }) => ci95[0] <= population.truth && population.truth <= ci95[1]));
        if (population.truth === 0) alarms.push(share(({ p_value }) => p_value < 0.05));
      }
      await annotate(
        `${n} tasks: coverage ${percent(Math.min(...coverages))}, false alarms ${percent(Math.max(...alarms))}`,
      );
      expect(alarms.length).toBeGreaterThan(0);
      // So many simulations have a standard error of one point.
      expect(Math.min(...coverages)).toBeGreaterThanOrEqual(0.93);
      expect(Math.max(...alarms)).toBeLessThanOrEqual(0.07);
    }
  },
);

const factorial = (n) => (n > 1 ? n * factorial(n - 1) : 1);

test.for([3, 5, 10, 20, 50])(
  "summed over every outcome of %i tasks that pass or fail, the levels hold",
  async (n, { annotate }) => {
    const outcomes = [];
    for (let wins = 0; wins <= n; wins++) {
      for (let losses = 0; wins + losses <= n; losses++) {
        const differences = Array.from({ length: n }, (_, task) => (task < wins ? 1 : task < wins + losses ? -1 : 0));
        const ways = factorial(n) / factorial(wins) / factorial(losses) / factorial(n - wins - losses);
        outcomes.push({ wins, losses, ways, ...(await estimateDifference(differences, 1)) });
      }
    }
    let [coverage, alarms] = [1, 0];
    for (let [win, step] = [0, 40]; win <= step; win++) {
      for (let loss = 0; loss <= Math.min(win, step - win); loss++) {
        const chanceOf = ({ wins, losses, ways }) =>
          ways * (win / step) ** wins * (loss / step) ** losses * ((step - win - loss) / step) ** (n - wins - losses);
        const total = (holds) => outcomes.reduce((sum, outcome) => sum + (holds(outcome) ? chanceOf(outcome) : 0), 0);
        const truth = (win - loss) / step;
        coverage = Math.min(
          coverage,
          total(({ ci95 }) => ci95[0] <= truth && truth <= ci95[1]),
        );
        if (truth === 0)
          alarms = Math.max(
            alarms,
            total(({ p_value }) => p_value < 0.05),
          );
      }
    }
    await annotate(`coverage ${percent(coverage)}, false alarms ${percent(alarms)}`);
    // With ties the beta distribution is an approximation.
    expect(coverage).toBeGreaterThanOrEqual(0.945);
    expect(alarms).toBeLessThanOrEqual(0.05);
  },
);

test("with no ties it is the exact sign test", async () => {
  const pOf = async (wins, losses) =>
    (await estimateDifference([...Array(wins).fill(1), ...Array(losses).fill(-1)], 1)).p_value;
  expect(await pOf(5, 0)).toBeCloseTo(2 / 32, 8);
  expect(await pOf(0, 6)).toBeCloseTo(2 / 64, 8);
  expect(await pOf(9, 1)).toBeCloseTo((2 * 11) / 1024, 8);
  expect(await pOf(4, 4)).toBe(1);
});

test("the test and the interval agree, and swapping the sides only turns the signs", () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.integer({ min: -2, max: 4 }), { minLength: 1, maxLength: 40, size: "max" }),
      async (quarters) => {
        const one = await estimateDifference(
          quarters.map((value) => value / 4),
          1,
        );
        const other = await estimateDifference(
          quarters.map((value) => -value / 4),
          1,
        );
        expect(one.p_value < 0.05).toBe(one.ci95[0] > 0 || one.ci95[1] < 0);
        expect(other.p_value).toBeCloseTo(one.p_value, 9);
        expect(other.ci95[0]).toBeCloseTo(-one.ci95[1], 9);
      },
    ),
    { seed: 1, numRuns: 200 },
  ));

test("Holm's correction keeps the order, and passes over what was not tested", () => {
  expect(holm([0.04, null, 0.01, 0.03, 0.5])).toEqual([0.09, null, 0.04, 0.09, 0.5]);
});

test("among eight equal agents, a winner is seldom named once the pairs are corrected for", async ({ annotate }) => {
  const random = randomFrom(20270102);
  const alarms = { plain: 0, corrected: 0 };
  for (let run = 0; run < 100; run++) {
    const agents = Array.from({ length: 8 }, () => Array.from({ length: 60 }, () => Number(random() < 0.5)));
    const pairs = agents.flatMap((a, index) =>
      agents.slice(index + 1).map((b) => b.map((value, task) => value - a[task])),
    );
    const pValues = (await Promise.all(pairs.map((each) => estimateDifference(each, 1)))).map(({ p_value }) => p_value);
    alarms.plain += Number(Math.min(...pValues) < 0.05);
    alarms.corrected += Number(Math.min(...holm(pValues)) < 0.05);
  }
  await annotate(`${alarms.plain}% without the correction, ${alarms.corrected}% with it`);
  expect(alarms.plain).toBeGreaterThan(20);
  expect(alarms.corrected).toBeLessThanOrEqual(5);
});

test.for([
  [4, 2, 14],
  [3, 0, 7],
  [8, 5, 7],
])(
  "as many tasks as are called for after %i wins, %i losses and %i ties settle it about four times in five",
  async ([wins, losses, ties], { annotate }) => {
    const seen = [...Array(wins).fill(1), ...Array(losses).fill(-1), ...Array(ties).fill(0)];
    const n = await tasksNeeded(seen, { effect: average(seen), span: 1, level: 0.05 });
    const random = randomFrom(20270102);
    let settled = 0;
    for (let run = 0; run < 300; run++)
      settled += Number(
        (await simulated(discordant(wins / seen.length, losses / seen.length), n, random)).p_value < 0.05,
      );
    await annotate(`${n} tasks: ${percent(settled / 300)}`);
    expect(settled / 300).toBeGreaterThan(0.72);
    expect(settled / 300).toBeLessThan(0.92);
  },
);
