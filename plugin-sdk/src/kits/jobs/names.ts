// How jobs, trials, groups and times are spelled in a job's files. All of it follows upstream.
import { randomInt } from "node:crypto";
import { basename } from "node:path";

const NAME_ALPHABET = "23456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz";

/** Local time with no offset, as upstream writes a job's times. */
export const localTime = (date = new Date()) =>
  new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().replace("Z", "000");

export const timestampName = () => localTime().slice(0, 19).replace("T", "__").replaceAll(":", "-");

export function newTrialName(taskDir: string): string {
  const suffix = Array.from({ length: 7 }, () => NAME_ALPHABET[randomInt(NAME_ALPHABET.length)]).join("");
  return `${[...basename(taskDir)]
    .slice(0, 32)
    .join("")
    .replace(/[_-]+$/, "")}__${suffix}`;
}

/** UTC with microseconds, as upstream writes it. */
export const timestamp = () => new Date().toISOString().replace("Z", "000Z");

/** Split at the first slash, as upstream does. */
export function splitModelName(modelName: string): { name: string; provider: string | null } {
  const at = modelName.indexOf("/");
  return { name: modelName.slice(at + 1), provider: at < 0 ? null : modelName.slice(0, at) };
}

export const groupName = (label: string, dataset: string | null) => `${label}__${dataset ?? "adhoc"}`;

export const agentLabel = (name: string, modelName: string | null, ordinal = 1) =>
  `${name}${ordinal > 1 ? `#${ordinal}` : ""}${modelName ? `__${splitModelName(modelName).name}` : ""}`;
