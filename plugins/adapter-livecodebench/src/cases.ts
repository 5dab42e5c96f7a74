import { inflateSync } from "node:zlib";
import { messageOf, z } from "@harbor/plugin-sdk";

const MAX_BYTES = 256 << 20;
const [PROTOCOL, FRAME] = [0x80, 0x95];
/** Pickle's three instructions for a string, and the width of each one's length. */
const WIDTHS: Record<number, number> = { 140: 1, 88: 4, 141: 8 };

/** Reads a pickle of one string. A general unpickler would run whatever the data told it to. */
export function unpickleString(bytes: Buffer): string {
  const at = bytes[2] === FRAME ? 11 : 2;
  const width = WIDTHS[bytes[at] ?? 0];
  if (bytes[0] !== PROTOCOL || !width) throw new Error("it is not a pickle of one string");
  const start = at + 1 + width;
  const end = start + bytes.readUIntLE(at + 1, Math.min(width, 6));
  if (end >= bytes.length) throw new Error("its pickle is cut short");
  return bytes.toString("utf8", start, end);
}

const unpack = (text: string) =>
  /^\s*[[{]/.test(text)
    ? text
    : unpickleString(inflateSync(Buffer.from(text, "base64"), { maxOutputLength: MAX_BYTES }));

/** JSON text, which may be pickled, compressed and in base64. */
export const packedJson = z.string().transform((text, context): unknown => {
  try {
    return JSON.parse(unpack(text));
  } catch (error) {
    context.addIssue({ code: "custom", message: `must be JSON text, plain or packed (${messageOf(error)})` });
    return z.NEVER;
  }
});

export const cases = packedJson.pipe(z.array(z.object({ input: z.string(), output: z.string() })));
