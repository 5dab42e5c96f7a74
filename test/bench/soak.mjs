// Whether a runner holds more at the end of a long job of real native trials than it did a fifth of the way through.
import { inScratch } from "../support/bench.mjs";
import { HELD, soakFiles } from "../support/soak.mjs";

const TRIALS = Number(process.env.HARBOR_BENCH_SOAK_TRIALS ?? 10_000);

export default () =>
  inScratch(async ({ write, harbor, json }) => {
    write(soakFiles(TRIALS));
    const { seconds, peakMb } = await harbor(["run", "-q"]);
    const { graded, forfeit } = json("jobs/job/result.json").n_outcomes;
    if (graded !== 0.8 * TRIALS || forfeit !== 0.2 * TRIALS)
      throw new Error(`${graded} trials were graded and ${forfeit} forfeited.`);
    const [early, late] = json("census.json");
    const mb = (bytes) => (bytes / 2 ** 20).toFixed(1);
    return [
      { name: `${TRIALS} native trials`, value: seconds, unit: "s" },
      ...HELD.map((what) => ({
        name: `more ${what} (${early[what]}, then ${late[what]})`,
        value: late[what] - early[what],
        unit: "",
        target: 0,
      })),
      {
        name: `more live memory for each trial (${mb(early.liveBytes)} MB, then ${mb(late.liveBytes)})`,
        value: (late.liveBytes - early.liveBytes) / (0.8 * TRIALS) / 1024,
        unit: "kB",
        target: 1,
      },
      {
        name: `peak memory (resident: ${mb(early.rss)} MB, then ${mb(late.rss)})`,
        value: peakMb,
        unit: "MB",
        target: 300,
      },
    ];
  });
