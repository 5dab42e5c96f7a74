// Runs the conformance kit on a hosted provider's live service, with the user's own credentials.
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { startVitest } from "vitest/node";
import config from "../../vitest.config.js";

const [name, options = "{}"] = process.argv.slice(2);
const root = fileURLToPath(new URL("../..", import.meta.url));
if (!existsSync(`${root}plugins/env-${name}`)) {
  console.error("Usage: npm run test:live -- NAME [OPTIONS_AS_JSON], where NAME is an environment such as e2b.");
  process.exit(2);
}

const test = {
  root,
  config: false,
  watch: false,
  include: ["test/live/environment.live.ts"],
  env: { HARBOR_LIVE_NAME: name, HARBOR_LIVE_OPTIONS: options },
  reporters: ["verbose"],
  testTimeout: 900_000,
  hookTimeout: 900_000,
  // Two checks hold two sandboxes each, and the smallest plans allow few.
  maxConcurrency: 3,
};
await startVitest("test", [], test, { oxc: config.oxc, plugins: config.plugins });
