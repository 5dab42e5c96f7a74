import { HarborError, isTable, type JobConfig } from "../../index.ts";
import { mapValues } from "./json-file.ts";

type Variables = Readonly<Record<string, string | undefined>>;

const SECRET_NAME = /KEY(?!BOARD|WORD|MAP)|SECRET|TOKEN(?!IZER)|PASS(WORD|WD|PHRASE)|CREDENTIAL|AUTH(?!OR(?!I))/i;
const NAMES_A_PLACE = /_(PATH|FILE|DIR|NAME|URL|HOST)$/i;
const URL_PASSWORD = /^[a-z][\w+.-]*:\/\/[^/:@]*:([^/@]+)@/i;
const TEMPLATE = /^\$\{([^}:]+)(?::-(.*))?\}$/s;
/** How upstream saves a secret: the value is gone, so only the host's variable can supply it. */
const UPSTREAM_MASK = /^.{0,4}\*{4}.{0,3}$/;

/** The part of a variable's value that must never be written down, if any. */
export function secretIn(name: string, value: string): string | undefined {
  // Such as `Authorization: Bearer …`, where the telling name is within the value.
  if (/_HEADERS$/i.test(name) && SECRET_NAME.test(value)) return value;
  const password = URL_PASSWORD.exec(value)?.[1];
  if (password || !SECRET_NAME.test(name) || NAMES_A_PLACE.test(name)) return password;
  const isSetting =
    /^(true|false|yes|no|on|off|none|null|\d?)$/i.test(value) ||
    (/^[\d.]{1,9}$/.test(value) && !/PASS|SECRET/i.test(name));
  return isSetting ? undefined : value;
}

export function parseTemplate(value: unknown): { variable: string; fallback: string | undefined } | undefined {
  const [, variable, fallback] = (typeof value === "string" && TEMPLATE.exec(value)) || [];
  return variable === undefined ? undefined : { variable, fallback };
}

function mapText(value: unknown, name: string, change: (text: string, name: string) => string): unknown {
  if (typeof value === "string") return change(value, name);
  if (Array.isArray(value)) return value.map((item) => mapText(item, name, change));
  return isTable(value) ? mapValues(value, (item, key) => mapText(item, key, change)) : value;
}

/** For showing settings that were saved by others, who may have left a secret in them. */
export const withoutSecrets = <Value>(value: Value) =>
  mapText(value, "", (text, name) =>
    parseTemplate(text) || secretIn(name, text) === undefined ? text : "****",
  ) as Value;

/**
 * Replaces each secret in a config with a `${NAME}` reference, which is all that is ever saved or printed.
 * `literals` holds the values that are not in the host's environment.
 */
export function withSecretReferences(config: JobConfig, hostEnv: Variables) {
  const literals: Record<string, string> = {};
  const refer = (value: string, key: string) => {
    if (/\$\{[^}]+\}$/.test(value) || secretIn(key, value) === undefined) return value;
    const base = key.toUpperCase().replace(/\W/g, "_");
    if (UPSTREAM_MASK.test(value)) return `\${${base}}`;
    // A name that already means something else would make a resumed job use the wrong secret.
    let name = base;
    for (let n = 2; (literals[name] ?? hostEnv[name] ?? value) !== value; n++) name = `${base}_${n}`;
    literals[name] = value;
    return `\${${name}}`;
  };
  const within = (value: unknown): unknown =>
    Array.isArray(value)
      ? value.map(within)
      : isTable(value)
        ? mapValues(value, (item, key) =>
            /^(env|kwargs|options|headers|base_url)$/.test(key) ? mapText(item, key, refer) : within(item),
          )
        : value;
  return { config: within(config) as JobConfig, literals };
}

/** Fills in `${NAME}` and `${NAME:-default}` values, and reports the secrets among them. */
export function resolveTemplates<Table extends Record<string, unknown>>(
  table: Table,
  variables: Variables,
  where: string,
  onSecret: (secret: string) => void,
): Table {
  return mapText(table, "", (text, key) => {
    const template = parseTemplate(text);
    if (!template) return text;
    const value = Object.hasOwn(variables, template.variable) ? variables[template.variable] : undefined;
    const secret = value && (secretIn(key, value) ?? secretIn(template.variable, value));
    if (secret) onSecret(secret);
    const resolved = value ?? template.fallback;
    if (resolved !== undefined) return resolved;
    throw new HarborError(
      "VARIABLE_UNSET",
      `${where} needs the variable ${template.variable} for ${key}, and it is not set.`,
      {
        hint: "Export it, or put it in a file and pass --env-file.",
      },
    );
  }) as Table;
}
