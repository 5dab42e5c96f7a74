import { expect, test } from "vitest";
import { HELD, soakFiles } from "../support/soak.mjs";
import { canInjectFaults, watchedProject } from "./support.ts";

test.skipIf(!canInjectFaults)(
  "a runner holds no more after 100 native trials than after 20",
  { timeout: 300_000 },
  async () => {
    await using p = watchedProject("native");
    p.write(soakFiles(100));
    const { stdout, stderr } = await p.harbor(["run", "--json"]);
    expect(JSON.parse(stdout).n_outcomes, stderr).toMatchObject({ graded: 80, forfeit: 20 });
    const [early, late] = p.json("census.json").map((counts) => HELD.map((what) => [what, counts[what]]));
    expect(late).toEqual(early);
    await p.expectNothingLeft();
  },
);
