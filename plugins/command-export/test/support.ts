import { readFileSync } from "node:fs";
import { runCommand } from "../../../plugin-sdk/src/testing/index.ts";
import plugin from "../src/index.ts";

export const jsonLinesOf = (text) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** Exports the project's `job` to a file, by default JSON Lines, and reads it back. */
export async function exported(p, name, { output = "out.jsonl", path = "job", ...flags } = {}) {
  const harbor = await p.library();
  const { reports } = await runCommand({
    command: plugin.commands[name],
    args: [path].flat(),
    flags: { output, ...flags },
    harbor,
  });
  const text = readFileSync(p.path(output), "utf8");
  return {
    ...reports[0].value,
    text,
    warnings: harbor.warnings,
    rows: output.endsWith(".jsonl") ? jsonLinesOf(text) : undefined,
  };
}
