// A Dockerfile's quoting and variables. The parser leaves both to whoever knows the base image's variables.

export type Variables = Record<string, string | undefined>;

export class UnsupportedSyntax extends Error {}

const MAX_NESTING = 32;
const MAX_LENGTH = 1 << 20;

/** Splits at white space outside quotes, and leaves the quotes in. */
export const splitWords = (text: string): string[] => text.match(/(?:\\.|"(?:\\.|[^"\\])*"|'[^']*'|\S)+/g) ?? [];

/** Removes quotes and escapes, and replaces `$a`, `${a}`, `${a:-b}` and `${a:+b}`, with or without the colon. */
export function expand(text: string, variables: Variables): string {
  let at = 0;
  const take = (pattern: RegExp) => {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    at += match?.[0].length ?? 0;
    return match;
  };
  const lookUp = (name = "") => (Object.hasOwn(variables, name) ? variables[name] : undefined);

  function variable(depth: number): string {
    const plain = take(/(\d+|\w+)|\{(\w+)\}/y);
    if (plain) return lookUp(plain[1] ?? plain[2]) ?? "";
    if (text[at] !== "{") return "$";
    const [, name, colon, operator] = take(/\{(\w+)(:?)([-+])/y) ?? [];
    if (!operator || depth > MAX_NESTING) throw new UnsupportedSyntax(`the substitution $${text.slice(at, at + 20)}`);
    const [value, word] = [lookUp(name), until("}", depth + 1)];
    const isSet = colon ? !!value : value !== undefined;
    if (operator === "+") return isSet ? word : "";
    return isSet ? (value ?? "") : word;
  }

  function until(end: string | undefined, depth: number): string {
    let result = "";
    for (let char = text[at++]; char !== end; char = text[at++]) {
      if (char === undefined) throw new UnsupportedSyntax(`a missing ${end}`);
      if (char === "$" && end !== "'") result += variable(depth);
      else if (char === "\\" && end === '"') result += take(/["$\\]/y)?.[0] ?? char;
      else if (end === "'" || end === '"') result += char;
      else if (char === "\\") result += text[at++] ?? "";
      else result += char === "'" || char === '"' ? until(char, depth) : char;
      if (result.length > MAX_LENGTH) throw new UnsupportedSyntax("a value of over 1 MiB");
    }
    return result;
  }

  return until(undefined, 0);
}
