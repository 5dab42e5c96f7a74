// Which `.sh` files a shell script runs, as far as its text tells.
import { posix } from "node:path";
import { forEachChild, parse, type SyntaxNode } from "unbash";

/** Programs that run the first of their arguments that is no option, setting or duration. */
const RUNS_ITS_ARGUMENT = /^(\.|source|exec|command|env|timeout|nohup|nice|setsid|stdbuf|sudo|(\S*\/)?(ba|da)?sh)$/;
const OPTION = /^([-+]|\w+=|[\d.]+[smhd]?$|pipefail$)/;
/** Of a path, whatever comes before its literal end: a variable, a substitution, or a step up. */
const UNKNOWN_START = /^.*([$`)}]|\.\.)[^/]*\//s;

/** Each as it is written: an absolute path, or else the end of one. */
export function scriptsRunBy(script: string): string[] {
  const mentions: string[] = [];
  const nodes: SyntaxNode[] = [parse(script)];
  for (const node of nodes) {
    forEachChild(node, (child) => nodes.push(child));
    if (node.type !== "Command" || !node.name) continue;
    const words = [node.name, ...node.args].flatMap((word) => (word.type === "Word" ? word.value : []));
    const at = words.findIndex(
      (word, index) => !(RUNS_ITS_ARGUMENT.test(word) || OPTION.test(word) || words[index - 1] === "timeout"),
    );
    const program = words[at] ?? "";
    if (/^-[a-z]*c$/.test(words[at - 1] ?? "")) nodes.push(parse(program));
    else if (program.endsWith(".sh")) mentions.push(posix.normalize(program.replace(UNKNOWN_START, "")));
  }
  return mentions;
}

export const isRunAs = (path: string, mention: string) =>
  posix.isAbsolute(mention) ? path === mention : path.endsWith(`/${mention}`);
