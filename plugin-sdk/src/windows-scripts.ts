// Shell scripts that were saved on Windows. One that is to be written back is read as Latin-1, which keeps every other byte.
import { posix } from "node:path";

const UTF8_BOM = /^(\xEF\xBB\xBF|\uFEFF)/;
const KEYWORDS = new Set(["if", "then", "elif", "else", "while", "until", "do", "exec", "!", "{", "("]);
/** The start of a command whose first `.sh` file is run. With `dirname`, the path itself has a space in it. */
const RUNS_A_SCRIPT = /^(\.|source|(\S*\/)?(ba)?sh|"?\$\(dirname)$/;

export const asUnixScript = (text: string) => text.replace(UTF8_BOM, "").replaceAll("\r\n", "\n");
export const savedOnWindows = (text: string) => UTF8_BOM.test(text) || /^[^\n]*\r\n/.test(text);

/** The names of the `.sh` files that a script sources or runs. */
const namesRunBy = (script: string) =>
  script.split(/[\n;&|]/).flatMap((command) => {
    const words = command.split(/\s+/).filter((word) => word && !KEYWORDS.has(word));
    const paths = RUNS_A_SCRIPT.test(words[0] ?? "") ? words : words.slice(0, 1);
    const path = paths.map((word) => word.replace(/["')]/g, "")).find((word) => word.endsWith(".sh"));
    return path ? posix.basename(path) : [];
  });

/**
 * Which of the `.sh` files beside an entry script need Unix line endings: all if it does itself, and otherwise those that it
 * runs, directly or not. Any other may be the tests' data.
 */
export function scriptsToMend(entryText: string, textsByPath: ReadonlyMap<string, string>): string[] {
  if (savedOnWindows(entryText)) return [...textsByPath.keys()];
  const fromWindows = [...textsByPath].flatMap(([path, text]) => (savedOnWindows(text) ? path : []));
  if (fromWindows.length === 0) return [];
  const textsByName = new Map<string, string>();
  for (const [path, text] of textsByPath)
    textsByName.set(posix.basename(path), `${textsByName.get(posix.basename(path)) ?? ""}\n${text}`);
  const run = new Set(namesRunBy(entryText));
  for (const name of run) for (const next of namesRunBy(textsByName.get(name) ?? "")) run.add(next);
  return fromWindows.filter((path) => run.has(posix.basename(path)));
}
