// One runner with a thousand simulated sandboxes, none of which lets its agent finish until all are alive.
import { inScratch, root } from "../support/bench.mjs";

const SANDBOXES = 1000;

export default () =>
  inScratch(async ({ write, harbor }) => {
    const toml = `[metadata]\ngather = ${SANDBOXES}\n[agent]\ntimeout_sec = 120\n`;
    for (let n = 0; n < SANDBOXES; n++) write({ [`tasks/t${n}/task.toml`]: toml, [`tasks/t${n}/instruction.md`]: "" });
    const config = {
      plugins: [`${root}test/support/simulated.ts`],
      environment: { type: "simulated" },
      verifier: { type: "simulated" },
      agents: [{ name: "simulated" }],
    };
    write({ "harbor.config.json": JSON.stringify(config) });

    const { stdout, peakMb } = await harbor(["run", "-p", "tasks", "-n", `${SANDBOXES}`, "--json"]);
    const { n_outcomes, stats } = JSON.parse(stdout);
    if (n_outcomes.graded !== SANDBOXES || stats.n_errored_trials > 0)
      throw new Error("The sandboxes were never all alive at once.");
    return [{ name: `peak memory with ${SANDBOXES} sandboxes alive at once`, value: peakMb, unit: "MB", target: 500 }];
  });
