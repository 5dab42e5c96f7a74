// Reading the cell that holds the right answer. Where it could mean two things, the user is asked to say which.
import { z } from "@harbor/plugin-sdk";
import { LETTERS, textField } from "@harbor/plugin-sdk/adapters";
import type { Options } from "./options.ts";

const PLAIN_NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,4})?$/i;
const GROUPED = { ".": /^[-+]?[1-9]\d{0,2}([,\s']\d{3})+(?=\.|$)/, ",": /^[-+]?[1-9]\d{0,2}([.\s']\d{3})+(?=,|$)/ };

function plainNumber(cell: string, decimal: Options["decimal"]): string | undefined {
  const signed = cell.trim().replace("\u2212", "-");
  const text = decimal ? signed.replace(GROUPED[decimal], (digits) => digits.replace(/[.,\s']/g, "")) : signed;
  if (decimal === "," && text.includes(".")) return undefined;
  return PLAIN_NUMBER.exec(decimal === "," ? text.replace(",", ".") : text)?.[0];
}

const numberCell = (decimal: Options["decimal"]) =>
  z.preprocess(
    (cell) => (typeof cell === "string" ? (plainNumber(cell, decimal) ?? Number.NaN) : cell),
    z
      .unknown()
      .refine((cell) => !Number.isNaN(cell) && typeof cell !== "boolean", {
        error: `must be a number with no unit${decimal ? `, and "${decimal}" as its decimal mark` : '; for one such as 1,5 or 1,000 set the option decimal to "," or "."'}`,
      })
      .pipe(textField),
  );

function isJson(text: string) {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

const jsonCell = z.preprocess(
  (cell) => (typeof cell === "object" && cell !== null ? JSON.stringify(cell) : cell),
  textField.refine(isJson, "must be JSON"),
);

export const answerCell = ({ compare, decimal }: Options) =>
  compare === "number" ? numberCell(decimal) : compare === "json" ? jsonCell : textField;

/** The places, from 0, of the choices that the cell could mean. */
export function choicesMeant(cell: string, choices: readonly string[], way: Options["answer_is"]): number[] {
  const answer = cell.trim();
  const number = /^\d+$/.test(answer) ? Number(answer) : Number.NaN;
  const withText = (fold: (text: string) => string) =>
    choices.flatMap((choice, index) => (fold(choice.trim()) === fold(answer) ? index : []));
  const [exactly, inAnyCase] = [withText(String), withText((text) => text.toLowerCase())];
  const readings = {
    letter: /^[a-z]$/i.test(answer) ? [LETTERS.indexOf(answer.toUpperCase())] : [],
    text: exactly.length > 0 ? exactly : inAnyCase,
    index: [number],
    position: [number - 1],
  };
  // Among choices that are numbers, "2" may as well be an index or a position.
  const asNumber = readings.text.length > 0 ? [number, number - 1] : [];
  const places = way ? readings[way] : [...readings.letter, ...readings.text, ...asNumber];
  return [...new Set(places)].filter((place) => place >= 0 && place < choices.length);
}
