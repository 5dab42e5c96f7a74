import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { type Harbor, HarborError, readText } from "../../index.ts";

type Variables = Record<string, string | undefined>;

const MAX_ENV_FILE_BYTES = 1 << 20;
const BLANK = /[^\S\n]*(?:#.*)?(?:\n|$)/y;
const ASSIGNMENT =
  /[^\S\n]*(?:export +)?([A-Za-z_][\w.-]*)[^\S\n]*=(?:[^\S\n]*(?:'((?:\\[\s\S]|[^'\\])*)'|"((?:\\[\s\S]|[^"\\])*)")[^\S\n]*(?:#.*)?|(?![^\S\n]*['"“‘])(.*))(?:\n|$)/y;
const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

/**
 * Reads a dotenv file as upstream's Python library does. Node's libraries differ: they cut a key at any `#`, leave
 * `${NAME}` unfilled, and skip a line that they cannot read, so that the run would go on with some other key or server.
 */
export function parseEnvFile(where: string, content: string, outer: Variables = {}): Record<string, string> {
  const text = content.replace(/\r\n?/g, "\n");
  const values = new Map<string, string>();
  let [at, size] = [0, 0];
  const refuse = (problem: string, hint: string) =>
    new HarborError("SYNTAX", `${where}: line ${text.slice(0, at).split("\n").length} ${problem}.`, { hint });
  const filled = (value: string) =>
    value.replace(/\$\{(\w+)(?::-([^${}]*))?\}/g, (_, name: string, fallback = "") => {
      const found = values.get(name) ?? (Object.hasOwn(outer, name) ? outer[name] : undefined) ?? fallback;
      size += found.length;
      if (size > MAX_ENV_FILE_BYTES) throw refuse("fills in more than 1 MiB of variables", "Shorten the values.");
      return found;
    });

  while (at < text.length) {
    BLANK.lastIndex = ASSIGNMENT.lastIndex = at;
    const [line, name, single, double, bare = ""] = BLANK.exec(text) ?? ASSIGNMENT.exec(text) ?? [];
    // The line may hold a key, so it is not quoted.
    if (!line) throw refuse("is not NAME=VALUE", "Check its name, and that any quotes are straight and closed.");
    const value =
      single?.replace(/\\([\\'])/g, "$1") ??
      filled(double?.replace(/\\([\\'"nrt])/g, (_, code) => ESCAPES[code] ?? code) ?? bare.replace(/\s#.*/, "").trim());
    if (name) values.set(name, value);
    at += line.length;
  }
  return Object.fromEntries(values);
}

/** `.env.local` lies under the shell's variables, and each `--env-file` over them. */
export async function withEnvFiles(harbor: Harbor, files: readonly string[] = []): Promise<Harbor> {
  const hasLocal = existsSync(resolve(harbor.cwd, ".env.local"));
  if (!hasLocal && files.length === 0) return harbor;
  const read = (file: string, outer: Variables) =>
    parseEnvFile(file, readText(resolve(harbor.cwd, file), MAX_ENV_FILE_BYTES), outer);
  const shell = { ...(hasLocal && read(".env.local", harbor.env)), ...harbor.env };
  return harbor.with({ env: files.reduce((env, file) => Object.assign(env, read(file, env)), shell) });
}
