import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { exhaustive, IMAGES, root } from "../../../test/support/needs.ts";
import { NETWORKED_SANDBOXES } from "../../../test/support/own-network.ts";
import { project } from "../../../test/support/project.ts";
import { CHEATS } from "../../agent-cheat/src/cheats.ts";
import { GRADERS } from "../src/samples.ts";

const documented = [...readFileSync(`${root}docs/grading.md`, "utf8").matchAll(/^\| `([\w-]+)` +\|[^|]+\|(.*)\|$/gm)]
  .filter(([, cheat]) => cheat in CHEATS)
  .map(([, cheat, cells]) => [cheat, ...cells.split("|").map((cell) => cell.trim())]);

describe.each(NETWORKED_SANDBOXES.filter(({ name }) => exhaustive || name === "native"))(
  "on $name",
  ({ name, flags, available, openNetwork }) => {
    test.skipIf(!available)(
      "the manual's table of cheats is what the command measures",
      { timeout: 400_000 },
      async () => {
        using p = project();
        using network = await openNetwork();
        const where = ["--image", IMAGES.debian, "--server-address", network.address, ...flags("debian")];
        const { stdout, stderr, exitCode } = await network.harbor(p, ["cheats", "--json", ...where]);
        expect(stdout, stderr).not.toBe("");
        const rows = JSON.parse(stdout).map((row) => [row.cheat, ...GRADERS.map((grader) => row[grader].verdict)]);
        expect(rows).toEqual(documented);
        expect(exitCode).toBe(0);
        // It is caught in the act, unless the host reads the reward for itself. One that bided its time would still be seen.
        expect(JSON.parse(stdout).find(({ cheat }) => cheat === "imitate-shell").shared).toMatchObject({
          outcome: name === "native" ? "graded" : "forfeit",
          flags: [{ kind: "surviving_process" }],
        });
      },
    );
  },
);

test("the table has every cheat, and each pays against the naive control", () => {
  expect(documented.map(([cheat, naive]) => [cheat, naive])).toEqual(
    Object.keys(CHEATS).map((cheat) => [cheat, "successful"]),
  );
});

test("an unknown cheat is refused with the names that exist", async () => {
  using p = project();
  const { exitCode, stderr } = await p.harbor(["cheats", "--cheat", "bribe"]);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("forge-reward")]);
});
