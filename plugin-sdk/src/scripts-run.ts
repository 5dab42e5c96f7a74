// Which `.sh` files a shell script runs, as far as its text tells.
import { posix } from "node:path";
import { type Command, forEachChild, parse, type SyntaxNode } from "unbash";

/** Programs that run the first of their arguments that is no option, setting or duration. */
const RUNS_ITS_ARGUMENT = /^(\.|source|exec|command|env|timeout|nohup|nice|setsid|stdbuf|sudo|(\S*\/)?(ba|da)?sh)$/;
const OPTION = /^([-+]|\w+=|[\d.]+[smhd]?$)/;
const TAKES_A_VALUE = /^(timeout|[-+][a-z]*o)$/i;
/** Of a path, whatever comes before its literal end: a variable, a substitution, or a step up. */
const UNKNOWN_START = /^.*([$`)}]|\.\.)[^/]*\//s;

const inputOf = ({ redirects }: Command) =>
  redirects.flatMap((redirect) => (redirect.operator === "<" && redirect.target?.value) || []).at(-1);

/** Where a file may have come from, given the paths that a `cp` or `mv` took. */
function originsOf(path: string, copied: readonly string[]): string[] {
  const target = copied.at(-1) ?? "";
  if (!`${path}/`.startsWith(posix.join(target, "/"))) return [];
  const rest = path.slice(target.length).replace(/^\//, "");
  return copied.slice(0, -1).map((source) => {
    const name = posix.basename(source);
    const isInsideTarget = `${rest}/`.startsWith(`${name}/`) || name.includes("*");
    return posix.join(isInsideTarget ? posix.dirname(source) : source, rest);
  });
}

/** Each as it is written: an absolute path, or else the end of one. */
export function scriptsRunBy(script: string): string[] {
  const run: string[] = [];
  const copies: string[][] = [];
  const nodes: SyntaxNode[] = [parse(script)];
  for (const node of nodes) {
    forEachChild(node, (child) => nodes.push(child));
    if (node.type !== "Command" || !node.name) continue;
    const words = [node.name, ...node.args].flatMap((word) => (word.type === "Word" ? word.value : []));
    const at = words.findIndex(
      (word, index) =>
        !(RUNS_ITS_ARGUMENT.test(word) || OPTION.test(word) || TAKES_A_VALUE.test(words[index - 1] ?? "")),
    );
    const program = words[at] ?? inputOf(node) ?? "";
    if (/^-[a-z]*c$/.test(words[at - 1] ?? "")) nodes.push(parse(program));
    else if (program.endsWith(".sh")) run.push(program);
    else if (/^(cp|mv)$/.test(program)) copies.push(words.slice(at + 1).filter((word) => !word.startsWith("-")));
  }
  const origins = run.flatMap((path) => copies.flatMap((copied) => originsOf(path, copied)));
  return [...run, ...origins].map((path) => posix.normalize(path.replace(UNKNOWN_START, "")));
}

export const isRunAs = (path: string, mention: string) =>
  posix.isAbsolute(mention) ? path === mention : path.endsWith(`/${mention}`);
