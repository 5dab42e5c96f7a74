// How long `harbor --help` takes beside bare Node, with the whole catalogue installed.
import { execFileSync } from "node:child_process";
import { inScratch, median, root } from "../support/bench.mjs";

const ROUNDS = 31;

export default () =>
  inScratch(async ({ env, harbor }) => {
    const plugins = JSON.parse((await harbor(["plugins", "--json"])).stdout);
    env.HARBOR_REGISTRY = "";
    await harbor(["add-plugin", ...plugins.filter(({ installed }) => !installed).map(({ name }) => name)]);
    function timeMs(args) {
      const start = performance.now();
      // Node reads extra certificates as it starts, which would add the same to both sides and flatter the ratio.
      execFileSync(process.execPath, args, { env: { PATH: process.env.PATH, HARBOR_HOME: env.HARBOR_HOME } });
      return performance.now() - start;
    }
    // In pairs, so that a change in the machine's load falls on both.
    const ratios = Array.from(
      { length: ROUNDS },
      () => timeMs([`${root}bin/harbor.js`, "--help"]) / timeMs(["-e", ""]),
    );
    return [{ name: `--help with ${plugins.length} plugins`, value: median(ratios), unit: "× bare Node", target: 2 }];
  });
