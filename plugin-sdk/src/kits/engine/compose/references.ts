import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { isNode, parseAllDocuments, visit } from "yaml";
import { messageOf } from "../../../index.ts";

const MAX_FILE_BYTES = 1 << 20;
const MAX_FILES = 100;
const KNOWN_TAGS = /^(!reset|!override|tag:yaml\.org,2002:(str|int|float|bool|null|map|seq|merge))$/;

/** With links followed, as far as the path exists. */
const realPath = (path: string): string =>
  existsSync(path) ? realpathSync.native(path) : join(realPath(dirname(path)), basename(path));

export const isWithin = (dir: string, path: string) => `${realPath(path)}${sep}`.startsWith(`${realPath(dir)}${sep}`);

const listOf = (value: unknown): unknown[] => (value === undefined || value === null ? [] : [value].flat());
const field = (value: unknown, name: string): unknown => Reflect.get(Object(value), name);

/**
 * Names each file outside the task that Compose would read while it loads these files. This must come first: what
 * Compose prints holds their contents, and no longer says where they came from.
 */
export function outsideReferences(taskDir: string, projectDir: string, files: readonly string[]): string[] {
  const found: string[] = [];
  const seen = new Set<string>();

  /** The path that a field names, if that is certain to be the task's own. */
  function own(where: string, base: string, value: unknown): string | undefined {
    // Not a variable, a home folder, or the address of a repository or registry.
    const isPlain = typeof value === "string" && !/[$:]|^~|^(git@|github\.com\/)/.test(value);
    if (isPlain && isWithin(taskDir, resolve(base, value))) return resolve(base, value);
    found.push(`${where} (${JSON.stringify(value)}) may lie outside the task`);
    return undefined;
  }

  function check(file: string | undefined, base: string) {
    if (!file || !existsSync(file) || seen.has(`${base}\0${file}`)) return;
    if (seen.add(`${base}\0${file}`).size > MAX_FILES) throw new Error(`it refers to over ${MAX_FILES} files`);
    for (const document of documentsOf(file)) {
      for (const entry of listOf(field(document, "include"))) {
        const paths = listOf(field(entry, "path") ?? entry).map((path) => own("include", base, path));
        const dir = own("include", base, field(entry, "project_directory") ?? dirname(paths[0] ?? file));
        if (!dir) continue;
        own("include's .env", dir, ".env");
        // Versions of Compose differ over which folder these start from.
        for (const from of new Set([base, projectDir]))
          for (const path of listOf(field(entry, "env_file"))) own("include.env_file", from, path);
        for (const path of paths) check(path, dir);
      }
      for (const [name, service] of Object.entries(Object(field(document, "services")))) {
        for (const key of ["env_file", "label_file"])
          for (const entry of listOf(field(service, key)))
            own(`services.${name}.${key}`, base, field(entry, "path") ?? entry);
        const extended = field(field(service, "extends"), "file");
        const path = extended === undefined ? undefined : own(`services.${name}.extends`, base, extended);
        if (path) check(path, dirname(path));
      }
    }
  }

  own("the .env file", projectDir, ".env");
  for (const file of files) check(own("the Compose file", projectDir, basename(file)) && file, projectDir);
  return found;
}

function documentsOf(file: string): unknown[] {
  try {
    if (statSync(file).size > MAX_FILE_BYTES) throw new Error("it is larger than 1 MiB");
    return parseAllDocuments(readFileSync(file, "utf8"), { merge: true, logLevel: "silent" }).map((document) => {
      if (document.errors[0]) throw document.errors[0];
      visit(document, (_, node) => {
        // Such as `!!binary`, with which Compose could read a key that is not seen here.
        if (isNode(node) && node.tag && !KNOWN_TAGS.test(node.tag)) throw new Error(`it uses the tag ${node.tag}`);
      });
      return document.toJS({ maxAliasCount: 10_000 });
    });
  } catch (error) {
    throw new Error(`${basename(file)} cannot be read: ${messageOf(error).split("\n")[0]}`);
  }
}
