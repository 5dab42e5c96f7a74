import { printable } from "./input.ts";

/** Lines up rows under a header. Columns of numbers go to the right. */
export function formatTable(header: readonly string[], rows: readonly (readonly (string | number)[])[]): string {
  const cells = [header, ...rows].map((row) => row.map((cell) => printable(String(cell)).replace(/[\n\t]+/g, " ")));
  const columns = header.map((_, index) => ({
    width: cells.reduce((width, row) => Math.max(width, row[index]?.length ?? 0), 0),
    numeric: cells.slice(1).every((row) => /^[-\d.]*$/.test(row[index] ?? "")),
  }));
  const line = (row: string[]) =>
    columns.map(({ width, numeric }, index) => (row[index] ?? "")[numeric ? "padStart" : "padEnd"](width));
  return cells.map((row) => line(row).join("  ").trimEnd()).join("\n");
}

/** Such as `1 trial` and `2 trials`. */
export const plural = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Escapes markup, and the marks by which renderers turn bare addresses into links and `$…$` into formulas. */
export const markdownText = (text: string) =>
  printable(text)
    .replace(/\s+/g, " ")
    .replace(/[\\`*_[\]<>|&~#$@]|:(?=\S)|(?<=www)\./gi, "\\$&");

/** Spreadsheets run a cell that starts like a formula, even in quotes, unless an apostrophe comes first. */
export function csvCell(value: string | number | boolean | null | undefined): string {
  if (typeof value !== "string") return String(value ?? "");
  return `"${printable(value)
    .replace(/^(?=\s*[=+\-@＝＋－＠]|[\t\n])/, "'")
    .replaceAll('"', '""')}"`;
}
