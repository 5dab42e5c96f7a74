import { extname } from "node:path";
import { parse as parseToml } from "smol-toml";
import {
  didYouMean,
  fieldName,
  HarborError,
  isTable,
  type Logger,
  messageOf,
  parseInput,
  readText,
  type z,
} from "../../index.ts";

const MAX_NESTING = 64;
const MAX_VALUES = 2_000_000;
// Its parser takes a hundred times the text's size in memory.
const MAX_YAML_LENGTH = 1 << 20;

/** YAML 1.1 as upstream reads it: `yes` and `off` are booleans, but `y`, `n` and dates are text. */
async function parseYaml(text: string): Promise<unknown> {
  if (text.length > MAX_YAML_LENGTH) throw new Error("over 1 MiB is too large for YAML, so write it as JSON");
  const { parse } = (await import("yaml")).default;
  const bool = (test: RegExp, value: boolean) => ({
    tag: "tag:yaml.org,2002:bool",
    default: true,
    test,
    resolve: () => value,
  });
  return parse(text, {
    version: "1.1",
    logLevel: "error",
    maxAliasCount: 10_000,
    customTags: (tags) => [
      // The library would take these for numbers, and give NaN.
      {
        tag: "tag:yaml.org,2002:str",
        default: true,
        test: /^[-+]?(\._*|(\._*)?[eE][-+]?\d+)$/,
        resolve: (text: string) => text,
      },
      ...tags.filter((tag) => typeof tag === "string" || !/:(bool|timestamp)$/.test(tag.tag)),
      bool(/^([Yy]es|YES|[Tt]rue|TRUE|[Oo]n|ON)$/, true),
      bool(/^([Nn]o|NO|[Ff]alse|FALSE|[Oo]ff|OFF)$/, false),
    ],
  });
}

export const readToml = (text: string): Record<string, unknown> => parseToml(text, { integersAsBigInt: "asNeeded" });

/** Parses a config by its file's extension. Anything but JSON and TOML is YAML. */
export async function parseDocument(where: string, text: string): Promise<Record<string, unknown>> {
  const extension = extname(where).toLowerCase();
  try {
    const parser = extension === ".json" ? JSON.parse : extension === ".toml" ? readToml : parseYaml;
    return asTable(where, text.trim() === "" ? {} : await parser(text));
  } catch (error) {
    throw syntaxError(where, error, text);
  }
}

export function parseJson(where: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw syntaxError(where, error, text);
  }
}

export const readJsonFile = <Schema extends z.ZodType>(
  where: string,
  schema: Schema,
  about: { code: string; hint?: string },
) => parseInput(schema, parseJson(where, readText(where)), { ...about, where });

/** What copying from a page or a chat leaves in a file, which a parser's own message does not make plain. */
const LIKELY_CAUSES: [RegExp, string][] = [
  [/^```/m, "It has a Markdown code fence: remove that."],
  [/\r(?!\n)/, "It has a carriage return with no line feed: save it with LF or CRLF line endings."],
  [/[\u00A0\u200B\u202F]/, "It has a no-break or zero-width space: retype that as an ordinary one."],
  [
    /^\s*\/\/|,\s*[}\]]\s*$|:\s*(NaN|-?Infinity)\b/m,
    "If it is JSON, it may have no comments, trailing commas, NaN or Infinity.",
  ],
  [/[“”‘’]/, "It has curly quotes: if they are around a value, retype them as straight ones."],
];

export function syntaxError(where: string, error: unknown, text = ""): HarborError {
  if (HarborError.is(error)) return error;
  // Parsers quote the source, which may hold a key; the position is enough.
  const [summary = ""] = messageOf(error)
    .replace(/, (\.\.\.)?".*is not valid JSON$/s, "")
    .replace("Maximum call stack size exceeded", `it is nested more than ${MAX_NESTING} deep`)
    .replace(/at position (\d+).*/, (_, at) => `at line ${text.slice(0, Number(at)).split("\n").length}`)
    .split("\n");
  const position = isTable(error) && "line" in error ? ` at line ${error.line}, column ${error.column}` : "";
  return new HarborError("SYNTAX", `${where} cannot be parsed: ${summary.replace(/:$/, "")}${position}.`, {
    hint: LIKELY_CAUSES.find(([sign]) => sign.test(text))?.[1] ?? "Correct the file.",
  });
}

/** A copy that JSON can hold, within the limits of nesting and size. */
export function asTable(where: string, document: unknown): Record<string, unknown> {
  const refuse = (problem: string) =>
    new HarborError("SYNTAX", `${where} ${problem}.`, { hint: "Check that it is the right file." });
  let values = 0;
  const copy = (value: unknown, depth: number): unknown => {
    if (depth > MAX_NESTING) throw refuse(`is nested more than ${MAX_NESTING} deep`);
    if (++values > MAX_VALUES) throw refuse(`has more than ${MAX_VALUES} values`);
    if (Array.isArray(value)) return value.map((item) => copy(item, depth + 1));
    if (isTable(value))
      return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copy(item, depth + 1)]));
    return value instanceof Date ? value.toISOString() : typeof value === "bigint" ? String(value) : value;
  };
  const table = copy(document ?? {}, 0);
  if (!isTable(table)) throw refuse("must hold a table of settings, not a list or a single value");
  return table;
}

/** A message for each key that parsing dropped. Every known key has a default, so the result shows what exists. */
export function unknownKeys(where: string, given: unknown, parsed: unknown, path: PropertyKey[] = []): string[] {
  if (Array.isArray(given) && Array.isArray(parsed))
    return given.flatMap((item, index) => unknownKeys(where, item, parsed[index], [...path, index]));
  if (!isTable(given) || !isTable(parsed)) return [];
  return Object.keys(given).flatMap((key) =>
    Object.hasOwn(parsed, key)
      ? unknownKeys(where, given[key], parsed[key], [...path, key])
      : [`${where}: unknown key "${fieldName([...path, key])}" has no effect.${didYouMean(key, Object.keys(parsed))}`],
  );
}

/** A run that lacks a misspelt setting is not the one that was meant. A key that is like none of ours may be a newer upstream's. */
export function reportUnknownKeys(messages: readonly string[], log: Logger, strict = false): void {
  const refused = messages.filter((message) => strict || / Did you mean "\w+"\?$/.test(message));
  if (refused.length > 0)
    throw new HarborError("CONFIG_INVALID", refused.join("\n"), { hint: "Correct or remove it." });
  for (const message of messages) log.warn(message);
}
