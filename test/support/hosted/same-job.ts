import { cpSync, symlinkSync } from "node:fs";
import { execa } from "execa";
import { expect, test } from "vitest";
import { exhaustive, IMAGES, root } from "../needs.ts";
import { bin, NATIVE } from "../project.ts";
import { expectSameRewards, sameJobProject } from "../same-job.ts";
import { canStandIn, standInCloud } from "./cloud.ts";

/** The job that every environment runs, through the built plugin. It is slow, so only `inCi` or `npm run test:all` runs it. */
export function testSameJob(name, standIn, { inCi = false } = {}) {
  if (!inCi && !exhaustive) return;
  const title = `the job that every environment runs gives its rewards on ${name}`;
  test.skipIf(!canStandIn)(title, { timeout: 600_000 }, async () => {
    await using cloud = standInCloud();
    const api = await standIn(cloud);
    using _ = { [Symbol.dispose]: api.close };
    using user = sameJobProject({ env: api.env, image: `${(await cloud.registry()).prefix}${IMAGES.debian}` });

    // Packs come from a registry, so they are fetched in the runner's network, before any vendor's plugin is there.
    const prefetch = [process.execPath, bin, "job", "prefetch", "-c", "same.json", "--job-name", "packs", ...NATIVE];
    await execa("nsenter", [`--net=/proc/${process.ppid}/ns/net`, ...prefetch], {
      cwd: user.dir,
      env: user.env,
      extendEnv: false,
    });

    cpSync(`${root}dist/catalogue/env-${name}`, user.path("plugin"), { recursive: true });
    symlinkSync(`${root}plugins/env-${name}/node_modules`, user.path("plugin/node_modules"));
    const config = user.json("same.json");
    const environment = { type: name, kwargs: api.options };
    user.write({ "same.json": { ...config, plugins: [...config.plugins, user.path("plugin")], environment } });
    expectSameRewards(await user.run(["-c", "same.json", "-n", "6"]));
    expect(cloud.live()).toEqual([]);
  });
}
