// npm run test:unprivileged [-- VITEST-ARGUMENT…]
// Runs the native sandbox's suite as `nobody`: first as the sandbox's only user, then with subordinate ids. It needs root.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { execa } from "execa";

// Node 20 cannot import TypeScript.
const source = new URL("support/ordinary-user.ts", import.meta.url);
const { outputFiles } = await build({
  entryPoints: [fileURLToPath(source)],
  define: { "import.meta.url": JSON.stringify(source) },
  ...{ bundle: true, write: false, platform: "node", format: "esm" },
});
const { asOrdinaryUser, isRoot } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
if (!isRoot) throw new Error("You are an ordinary user already: run `npx vitest run plugins/env-native`.");

const chosen = process.argv.length > 2 ? process.argv.slice(2) : ["plugins/env-native"];
// With these flags it writes nothing in the checkout.
const vitest = ["node_modules/vitest/vitest.mjs", "run", "--configLoader=native", "--no-cache", ...chosen];

for (const subordinateIds of [false, true]) {
  console.log(`\nAs nobody, ${subordinateIds ? "with" : "without"} subordinate ids`);
  const home = mkdtempSync(join(tmpdir(), "harbor-nobody-"));
  const [program, ...args] = asOrdinaryUser(home, { subordinateIds });
  // The test engine is root's, and so are the folders in the settings that `npm run` passes on.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_registry)|HARBOR_TEST_DOCKER_)/.test(name),
  );
  const env = { ...Object.fromEntries(inherited), HOME: home, TMPDIR: home };
  const options = { env, extendEnv: false, stdio: "inherit", reject: false };
  const { exitCode = 1 } = await execa(program, [...args, process.execPath, ...vitest], options);
  process.exitCode ||= exitCode;
  rmSync(home, { recursive: true, force: true });
}
