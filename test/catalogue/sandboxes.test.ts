// `vitest run test/catalogue/sandboxes -u` writes the page again.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { markdownTable } from "../support/markdown.ts";
import { root } from "../support/needs.ts";

const COLUMNS = {
  dockerfile: "Builds",
  compose: "Compose",
  "no-network": "Offline",
  allowlist: "Allowlist",
  "changing-network": "By phase",
  users: "Users",
  gpus: "GPUs",
  limits: "Limits",
  mounts: "Mounts",
  snapshots: "Snapshots",
};

test("the sandboxes' page says what the plugins declare", async () => {
  const rows = readdirSync(`${root}plugins`).flatMap((folder) => {
    const { environments, supports, verified } = JSON.parse(
      readFileSync(`${root}plugins/${folder}/package.json`, "utf8"),
    ).harbor;
    if (!environments) return [];
    expect(Object.keys(COLUMNS), folder).toEqual(expect.arrayContaining(supports));
    const [name, ...aliases] = environments.map((each) => `\`${each}\``);
    const title = [`[${name}](../plugins/${folder}/README.md)`, ...aliases].join(", ");
    return [[title, ...Object.keys(COLUMNS).map((feature) => (supports.includes(feature) ? "✓" : "")), verified]];
  });

  await expect(`# Sandboxes

Choose one with \`-e NAME\`, and give its options with \`--ek NAME=VALUE\`. \`docker\` and \`native\` are installed, and a run offers to
add any other. \`harbor doctor -e NAME\` checks one on your machine and says how to mend it.

Each passes the same conformance kit, starts prebuilt images, and carries packs and the gateway, so every agent runs on it
with no key inside. A task that needs what its sandbox lacks is refused before any trial starts.

${markdownTable(["Sandbox", ...Object.values(COLUMNS), "Tested"], rows)}

"Builds" means a task's Dockerfile. "Offline", "Allowlist" and "By phase" are [network policies](network.md). A mark may rest on
a program, an option or a permission, which the sandbox's own page names. No test has a GPU.

Upstream's other backends have no plugin here. [Writing one](plugins.md) takes a few functions.
`).toMatchFileSnapshot(`${root}docs/sandboxes.md`);
});
