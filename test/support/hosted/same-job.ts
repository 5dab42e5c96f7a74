import { cpSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { exhaustive, IMAGES, root } from "../needs.ts";
import { buildPacks, expectSameRewards, sameJobProject } from "../same-job.ts";
import { canStandIn, standInCloud } from "./cloud.ts";

/** The job that every environment runs, through the built plugin. It is slow, so only `inCi` or `npm run test:all` runs it. */
export function testSameJob(name, standIn, { inCi = false } = {}) {
  if (!inCi && !exhaustive) return;
  const title = `the job that every environment runs gives its rewards on ${name}`;
  test.skipIf(!canStandIn)(title, { timeout: 600_000 }, async () => {
    await using cloud = standInCloud();
    const api = await standIn(cloud);
    using _ = { [Symbol.dispose]: api.close };
    const prefix = api.usesTestEngine ? "" : (await cloud.registry()).prefix;
    using user = sameJobProject({ env: api.env, image: `${prefix}${IMAGES.debian}`, network: api.networkMode });

    // Packs come from a registry, so they are fetched in the runner's network, before any vendor's plugin is there.
    await buildPacks(user, "host", ["nsenter", `--net=/proc/${process.ppid}/ns/net`]);

    cpSync(`${root}dist/catalogue/env-${name}`, user.path("plugin"), { recursive: true });
    symlinkSync(`${root}plugins/env-${name}/node_modules`, user.path("plugin/node_modules"));
    const config = user.json("same.json");
    const environment = { type: name, kwargs: api.options };
    user.write({ "same.json": { ...config, plugins: [...config.plugins, user.path("plugin")], environment } });
    expectSameRewards(await user.run(["-c", "same.json", "-n", "6"]));
    expect(cloud.live()).toEqual([]);
  });
}
