// Values as JSON. Every array on the wire starts with a tag, so no data can pass for a function or an error.
import { HarborError, TrialFailure } from "../../../errors.ts";

export type Callable = (...args: never[]) => unknown;

/** What stays with its owner, and is only referred to. */
export interface Lender {
  lend(callable: Callable): number;
  watch(signal: AbortSignal): void;
}

export interface Borrower {
  borrow(id: number): Callable;
  signal(): AbortSignal;
}

type ErrorRecord = Pick<TrialFailure, "name" | "message" | "stack"> &
  Partial<Pick<HarborError, "code" | "hint"> & Pick<TrialFailure, "blame" | "transient" | "stopsJob">> & {
    forUser: boolean;
  };

const mapValues = (table: object, map: (value: unknown) => unknown) =>
  Object.fromEntries(Object.entries(table).map(([name, value]) => [name, map(value)]));

function recordOf(error: Error): ErrorRecord {
  const { name, message, stack, code, hint, blame, transient, stopsJob } = error as Error & Partial<ErrorRecord>;
  return { name, message, stack, code, hint, blame, transient, stopsJob, forUser: HarborError.is(error) };
}

function errorOf({ name, message, stack, code, hint, blame, forUser, ...options }: ErrorRecord): Error {
  if (forUser) return new HarborError(code ?? "", message, { hint });
  if (blame) return new TrialFailure(name, message, { blame, ...options });
  return Object.assign(new Error(message), { name, stack }, code && { code });
}

export function encodeValue(root: unknown, lender?: Lender) {
  const parts: Uint8Array[] = [];
  let length = 0;
  function encode(value: unknown): unknown {
    if (value === undefined) return ["undefined"];
    if (typeof value === "function") return lender ? ["function", lender.lend(value as Callable)] : ["undefined"];
    if (typeof value === "bigint") return String(value);
    if (typeof value !== "object" || value === null || value instanceof Date) return value;
    if (Array.isArray(value)) return ["array", value.map(encode)];
    if (value instanceof Error) return ["error", recordOf(value)];
    if (value instanceof AbortSignal) {
      lender?.watch(value);
      return ["signal"];
    }
    if (!(value instanceof Uint8Array)) return mapValues(value, encode);
    parts.push(value);
    length += value.length;
    return ["bytes", length - value.length, length];
  }
  return { json: encode(root), parts };
}

export function decodeValue(root: unknown, bytes: Buffer, borrower?: Borrower): unknown {
  function decode(json: unknown): unknown {
    if (typeof json !== "object" || json === null) return json;
    if (!Array.isArray(json)) return mapValues(json, decode);
    const [tag, first, second] = json;
    if (tag === "array") return first.map(decode);
    if (tag === "bytes") return bytes.subarray(first, second);
    if (tag === "error") return errorOf(first);
    if (tag === "function") return borrower?.borrow(first);
    return tag === "signal" ? borrower?.signal() : undefined;
  }
  return decode(root);
}
