#!/bin/sh
// 2>/dev/null; exec node -- "$0" "$@"
// A shell runs the line above. Without the `--`, Node would take Harbor's --env-file for its own.
import { existsSync } from "node:fs";

const cli = new URL("../dist/cli.js", import.meta.url);
if (existsSync(cli)) await import(cli);
else {
  console.error("Harbor is not built yet. Run `npm run setup` in its folder.");
  process.exitCode = 1;
}
