import { messageOf } from "../../../errors.ts";
import { printable } from "../../../input.ts";
import { badData, MAX_RECORD_CHARACTERS, type RawRecord, type ReadOptions } from "./record.ts";
import { readTextChunks } from "./text.ts";

const MAX_DEPTH = 200;
const HINT = "The file must hold one JSON object on each line, or one JSON array of objects.";

/** Finds where each object begins and ends, and leaves the parsing of it to `JSON.parse`. */
export async function* splitJson(chunks: AsyncIterable<string> | Iterable<string>, path: string) {
  let array = "unknown" as "unknown" | "none" | "open" | "closed";
  let [line, firstLine, depth, inString, escaped, held] = [1, 1, 0, false, false, ""];
  const refuse = (problem: string, at = firstLine) => badData(`${path} line ${at} ${problem}.`, HINT);

  function record(text: string): RawRecord {
    try {
      return { value: JSON.parse(text), text, path, where: `${path} line ${firstLine}` };
    } catch (error) {
      throw refuse(`is not valid JSON: ${printable(messageOf(error))}`);
    }
  }

  function betweenRecords(character: string) {
    if (character === "[" && array === "unknown") array = "open";
    else if (character === "]" && array === "open") array = "closed";
    else if (!(character === "," && array === "open") && character.trim())
      throw refuse(`has ${JSON.stringify(character)} where a record should begin`, line);
  }

  for await (const chunk of chunks) {
    let start = 0;
    for (let at = 0; at < chunk.length; at++) {
      const character = chunk.charAt(at);
      if (character === "\n") line++;
      if (inString) {
        if (character === "\n") throw refuse("has a string that does not end on its line", line - 1);
        if (escaped) escaped = false;
        else if (character === "\\") escaped = true;
        else if (character === '"') inString = false;
      } else if (depth === 0) {
        if (character !== "{" || array === "closed") betweenRecords(character);
        else [depth, start, firstLine, array] = [1, at, line, array === "open" ? "open" : "none"];
      } else if (character === '"') inString = true;
      else if (character === "{" || character === "[") {
        if (++depth > MAX_DEPTH) throw refuse(`nests more than ${MAX_DEPTH} deep`);
      } else if ((character === "}" || character === "]") && --depth === 0) {
        yield record(held + chunk.slice(start, at + 1));
        held = "";
      }
    }
    if (depth > 0) held += chunk.slice(start);
    if (held.length > MAX_RECORD_CHARACTERS) throw refuse(`begins a record of over ${MAX_RECORD_CHARACTERS >> 20} MiB`);
  }
  if (depth > 0) throw refuse("begins a record that is never closed");
  if (array === "open") throw refuse("ends before the array does", line);
}

export const readJson = (path: string, { encoding }: ReadOptions) => splitJson(readTextChunks(path, encoding), path);
