import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { commandFor } from "../src/kits/cli-agent/long-arguments.ts";
import { npmScript } from "../src/kits/packs/index.ts";

const ARGS = ["--flag", "", `- ${"'quoted' \"twice\" \\n $HOME é 🦆 \0 \u2028\r\n".repeat(9000)}`];
const PRINT = "console.log(JSON.stringify(process.argv.slice(1)));";

test.for([
  ["cli.cjs", `if (require.main === module) ${PRINT}`],
  ["cli.mjs", `await 0; ${PRINT}`],
])("%s gets arguments that Linux would refuse", async ([name, source]) => {
  const configDir = mkdtempSync(join(tmpdir(), "harbor-test-"));
  onTestFinished(() => rmSync(configDir, { recursive: true }));
  const entry = join(configDir, name);
  const { launcher } = npmScript({ package: "acme", bin: name });
  const { argv, files } = commandFor({ name, program: [process.execPath, entry], launcher, configDir }, ARGS);
  for (const [path, text] of Object.entries({ ...files, [entry]: source })) writeFileSync(path, text);

  const { stdout } = await execa(argv[0], argv.slice(1));

  expect(stdout === JSON.stringify([entry, ...ARGS])).toBe(true);
});
