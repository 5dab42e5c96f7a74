import { configDefaults, defineConfig } from "vitest/config";
import { offlinePool } from "./test/support/offline-pool.mjs";

const OFFLINE = "{plugin-sdk,plugins/*}/test/**/*.offline.test.ts";

export default defineConfig({
  // Node 20 cannot parse `await using`.
  oxc: { target: "node20" },
  test: {
    env: { HARBOR_TEST_IMAGE: "harbor-test/busybox:1" },
    testTimeout: 120_000,
    hookTimeout: 600_000,
    maxWorkers: 2,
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
