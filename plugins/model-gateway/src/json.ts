// Requests and replies are read leniently: a field of an unexpected shape counts as absent, and the provider is the
// judge of what is malformed.
export type Json = Record<string, unknown>;

export const isObject = (value: unknown): value is Json =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const object = (value: unknown): Json => (isObject(value) ? value : {});
export const array = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const objects = (value: unknown): Json[] => array(value).filter(isObject);
export const string = (value: unknown): string => (typeof value === "string" ? value : "");
export const strings = (value: unknown): string[] => [value].flat().filter((item) => typeof item === "string");
export const number = (value: unknown): number | undefined => (typeof value === "number" ? value : undefined);
export const tokens = (value: unknown): number => Math.max(0, Math.round(number(value) ?? 0));

/** Undefined for text that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The fields that have a value. */
export const defined = (fields: Json): Json =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
