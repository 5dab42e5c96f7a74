import { createHash } from "node:crypto";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { type Harbor, messageOf } from "@harbor/plugin-sdk";
import { writeAtomically } from "@harbor/plugin-sdk/files";
import { jsonIn, MAX_JSON_BYTES } from "./files.ts";

/** Raise it when the shape of what is cached changes. */
const FORMAT = 2;

/** What was worked out about a folder, kept under the Harbor home. Losing it costs only time. */
export function cacheFor<Value>(harbor: Harbor, dir: string, topic: string) {
  const folder = join(harbor.cacheDir, "view");
  const path = join(folder, `${createHash("sha256").update(dir).digest("hex").slice(0, 32)}.${topic}.json`);
  const version = `${harbor.version}/${FORMAT}`;
  return {
    read(): Value | undefined {
      const saved = jsonIn(path, MAX_JSON_BYTES) as { version?: string; value: Value } | null | undefined;
      return saved?.version === version ? saved.value : undefined;
    },
    write(value: Value): void {
      try {
        mkdirSync(folder, { recursive: true });
        writeAtomically(path, JSON.stringify({ version, value }), 0o600);
      } catch (error) {
        harbor.log.debug(`The viewer's index was not saved: ${messageOf(error)}`);
      }
    },
  };
}
