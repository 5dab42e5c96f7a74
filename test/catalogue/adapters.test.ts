// `vitest run test/catalogue/adapters -u` writes the page's last table again.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { create } from "../../plugin-sdk/src/testing/provider.ts";
import { plugins } from "../../scripts/workspace.mjs";
import { markdownTable } from "../support/markdown.ts";
import { root } from "../support/needs.ts";

const MAX_SPLITS_SHOWN = 3;

async function describeAdapter(folder, name, verified) {
  const provider = (await import(`${root}plugins/${folder}/src/index.ts`)).default.adapters[name];
  await using adapter = await create({ provider }, {});
  const { family = "", license = "", splits = [] } = adapter.instance.benchmark ?? {};
  const shown = splits
    .slice(0, MAX_SPLITS_SHOWN)
    .map(({ name, size }) => (size ? `${name} (${size.toLocaleString("en")})` : name));
  return [
    `[\`${name}\`](../plugins/${folder}/README.md)`,
    family,
    shown.join(", ") + (splits.length > shown.length ? ` and ${splits.length - shown.length} more` : ""),
    splits[0]?.downloads ? "downloaded" : "`--source`",
    license,
    verified,
  ];
}

test("the adapters' page lists what the plugins declare", async () => {
  const rows = await Promise.all(
    plugins.flatMap(({ folder, json: { harbor } }) =>
      (harbor.adapters ?? []).map((name) => describeAdapter(folder, name, harbor.verified)),
    ),
  );
  const page = `${root}docs/adapters.md`;
  const table = markdownTable(["Adapter", "Family", "Splits (tasks)", "Data", "Data's licence", "Tested"], rows);
  await expect(
    readFileSync(page, "utf8").replace(/^\| Adapter +\| Family(.*\n)+?(?!\|)/m, () => `${table}\n`),
  ).toMatchFileSnapshot(page);
});
