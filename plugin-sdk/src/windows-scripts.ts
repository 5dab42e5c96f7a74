// Shell scripts that were saved on Windows. One that is to be written back is read as Latin-1, which keeps every other byte.
import { isRunAs, scriptsRunBy } from "./scripts-run.ts";

const UTF8_BOM = /^(\xEF\xBB\xBF|\uFEFF)/;

export const asUnixScript = (text: string) => text.replace(UTF8_BOM, "").replaceAll("\r\n", "\n");
export const savedOnWindows = (text: string) => UTF8_BOM.test(text) || /^[^\n]*\r\n/.test(text);

/**
 * Which of the `.sh` files beside an entry script need Unix line endings: all if it does itself, and otherwise those that it
 * runs, directly or not. Any other may be the tests' data. The paths are the sandbox's, and absolute.
 */
export function scriptsToMend(entryText: string, textsByPath: ReadonlyMap<string, string>): string[] {
  if (savedOnWindows(entryText)) return [...textsByPath.keys()];
  const fromWindows = [...textsByPath].flatMap(([path, text]) => (savedOnWindows(text) ? path : []));
  if (fromWindows.length === 0) return [];
  const notRun = new Map(textsByPath);
  const mentions = new Set(scriptsRunBy(entryText));
  for (const mention of mentions)
    for (const [path, text] of notRun)
      if (isRunAs(path, mention) && notRun.delete(path))
        for (const next of scriptsRunBy(asUnixScript(text))) mentions.add(next);
  return fromWindows.filter((path) => !notRun.has(path));
}
