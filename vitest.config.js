import { dirname, join } from "node:path";
import { configDefaults, defineConfig } from "vitest/config";
import { standaloneProgram } from "./scripts/build.mjs";
import { offlinePool } from "./test/support/offline-pool.mjs";

const OFFLINE = "{plugin-sdk,plugins/*}/test/**/*.offline.test.ts";

const [PREFIX, SUFFIX] = ["standalone:", ".text"];

/** As the build does, makes `standalone:./program.ts` the text of that program. */
const embedPrograms = {
  name: "standalone",
  enforce: "pre",
  resolveId: (id, importer) =>
    id.startsWith(PREFIX) ? `\0${PREFIX}${join(dirname(importer), id.slice(PREFIX.length))}${SUFFIX}` : undefined,
  async load(id) {
    if (!id.startsWith(`\0${PREFIX}`)) return undefined;
    return `export default ${JSON.stringify(await standaloneProgram(id.slice(1 + PREFIX.length, -SUFFIX.length)))}`;
  },
};

export default defineConfig({
  plugins: [embedPrograms],
  // Node 20 cannot parse `await using`.
  oxc: { target: "node20" },
  test: {
    env: { HARBOR_TEST_IMAGE: "harbor-test/busybox:1" },
    testTimeout: 120_000,
    hookTimeout: 600_000,
    // One more than CI has cores, since many tests wait on a timeout or a server.
    maxWorkers: 3,
    projects: [
      {
        extends: true,
        test: {
          name: "harbor",
          include: ["{plugin-sdk,kernel,plugins/*}/test/**/*.test.ts", "{test,examples/plugins}/**/*.test.ts"],
          exclude: [...configDefaults.exclude, OFFLINE],
        },
      },
      { extends: true, test: { name: "offline", include: [OFFLINE], pool: offlinePool, maxConcurrency: 8 } },
    ],
  },
});
