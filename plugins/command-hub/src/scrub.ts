// Harbor masks secrets as it writes a job. This also covers upstream's jobs, and files that were added or edited since.
import { createReadStream, existsSync, mkdirSync, statSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { type Harbor, isTable, readText } from "@harbor/plugin-sdk";
import { Mask, parseJson, secretIn } from "@harbor/plugin-sdk/files";
import { chunksOf, listTree, readLogins, type TreeEntry, writeChunks } from "@harbor/plugin-sdk/hub";
import { isBriefsFile } from "@harbor/plugin-sdk/jobs";
import { interruptible } from "@harbor/plugin-sdk/results";
import { markMasked } from "@harbor/plugin-sdk/versions";

const HOLDS_SETTINGS = /^(env|kwargs|options|headers|base_url)$/;
const MAX_NESTING = 64;

/** Secrets that a saved config spells out. */
function secretsInConfig(value: unknown, name = "", inSettings = false, depth = 0): string[] {
  if (typeof value === "string")
    return inSettings && !value.includes("****") && !/\$\{[^}]+\}$/.test(value) ? [secretIn(name, value) ?? ""] : [];
  if (depth > MAX_NESTING || !(isTable(value) || Array.isArray(value))) return [];
  return Object.entries(value).flatMap(([key, item]) =>
    secretsInConfig(item, isTable(value) ? key : name, inSettings || HOLDS_SETTINGS.test(key), depth + 1),
  );
}

function knownSecrets(harbor: Harbor, entries: readonly TreeEntry[]): Mask {
  const configs = entries.flatMap((entry) =>
    entry.type === "file" && /^([^/]+\/)?config\.json$/.test(entry.path) ? entry.hostPath : [],
  );
  const secrets = [
    ...Object.entries(harbor.env).map(([name, value = ""]) =>
      // Such as SSH_AUTH_SOCK, which only says where something is.
      isAbsolute(value) && existsSync(value) ? "" : (secretIn(name, value) ?? ""),
    ),
    ...readLogins(harbor.home).map(({ token }) => token),
    ...configs.flatMap((path) => secretsInConfig(parseJson(path, readText(path)))),
  ];
  const mask = new Mask();
  for (const secret of new Set(secrets)) mask.add(secret);
  return mask;
}

/** A step of a pipeline that masks what passes, and tells whether that changed anything. */
function masking(mask: Mask) {
  const stream = mask.stream();
  async function* step(chunks: AsyncIterable<Buffer>) {
    for await (const chunk of chunks) yield stream.push(chunk);
    yield stream.end();
  }
  return { step, changed: stream.altered };
}

async function hidesSecret(path: string, mask: Mask): Promise<boolean> {
  if (!/\.t?gz$/.test(path)) return false;
  const { step, changed } = masking(mask);
  const sink = new Writable({ write: (_chunk, _encoding, done) => done() });
  // What cannot be read cannot be shown to be clean.
  return await pipeline(createReadStream(path), createGunzip(), step, sink).then(changed, () => true);
}

/** Copies a job's files with every known secret masked. The job itself is not touched. */
export async function scrubbedCopy(harbor: Harbor, jobDir: string, copy: string, signal: AbortSignal) {
  // The cache is of no use in a copy, and keeps what has since been taken out of the results.
  const entries = listTree(jobDir).filter(({ path }) => !isBriefsFile(path));
  const mask = knownSecrets(harbor, entries);
  const scrubbed: string[] = [];
  const leftOut: string[] = [];
  const renamed: string[] = [];
  for await (const entry of interruptible(entries, signal)) {
    const path = mask.text(entry.path);
    if (path !== entry.path) renamed.push(path);
    if (entry.type === "directory") mkdirSync(join(copy, path), { recursive: true });
    else if (entry.type === "symlink" || (await hidesSecret(entry.hostPath, mask))) leftOut.push(path);
    else {
      const { step, changed } = masking(mask);
      const mode = statSync(entry.hostPath).mode & 0o100 ? 0o755 : 0o644;
      await writeChunks(join(copy, path), step(chunksOf(entry.hostPath)), { flag: "w", mode });
      if (changed()) scrubbed.push(path);
    }
  }
  for (const path of [...scrubbed, ...leftOut, ...renamed]) markMasked(copy, path);
  return { scrubbed, leftOut };
}
