// Metadata follows Kubernetes' rules for labels. A value that breaks them is written in hex, over `KEY.0`, `KEY.1` and so on.
import type { Labels } from "@harbor/plugin-sdk/hosted";

const FITS = /^[a-z\d]([\w.-]{0,61}[a-z\d])?$/i;

export function toMetadata(labels: Labels): Record<string, string> {
  const entries = Object.entries(labels).flatMap(([key, value]) => {
    const pieces =
      Buffer.from(value)
        .toString("hex")
        .match(/.{1,62}/g) ?? [];
    return FITS.test(value) ? [[key, value]] : pieces.map((piece, n) => [`${key}.${n}`, piece]);
  });
  return Object.fromEntries(entries);
}

export function fromMetadata(metadata: Labels = {}): Labels {
  const hexOf = (key: string, n = 0): string =>
    `${key}.${n}` in metadata ? metadata[`${key}.${n}`] + hexOf(key, n + 1) : "";
  const entries = Object.entries(metadata).flatMap(([key, value]) => {
    const [, whole, n] = /^(.*)\.(\d+)$/.exec(key) ?? [];
    if (!whole) return [[key, value]];
    return n === "0" ? [[whole, Buffer.from(hexOf(whole), "hex").toString()]] : [];
  });
  return Object.fromEntries(entries);
}
