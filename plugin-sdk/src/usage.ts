// What to say of a command or a flag that Harbor lacks.
import type { Manifest } from "./contract/plugin.ts";
import { closestName, printable } from "./input.ts";

type Packages = readonly { harbor: Manifest }[];

function refusal(packages: Packages, name: string, shown: string): string | undefined {
  const entry = packages.flatMap(({ harbor }) => harbor.unsupported ?? []).find(({ names }) => names.includes(name));
  return entry && `Error: \`harbor ${shown}\` is not supported.\n${entry.instead}\n`;
}

export function unknownCommand(packages: Packages, group: readonly string[], word: string, known: readonly string[]) {
  const path = [...group, word].join(" ");
  const refused = word.startsWith("-") ? undefined : refusal(packages, path, path);
  if (refused) return refused;
  const letters = (name: string) => [...name].sort().join("");
  const meant = closestName(word, known) ?? known.find((name) => letters(name) === letters(word));
  const parent = ["harbor", ...group].join(" ");
  const problem = `${parent} has no command "${printable(word)}".${meant ? ` Did you mean ${meant}?` : ""}`;
  return `Error: ${problem}\n\`${parent} --help\` lists them. Options go after the command.\n`;
}

/** Replaces the parser's complaint, if it is of a flag that a plugin knows to be unsupported. */
export function unsupportedFlag(packages: Packages, path: string, complaint: string): string | undefined {
  const [, name] = /^error: unknown option '([\w-]+)/.exec(complaint) ?? [];
  const given = `${path} ${name}`;
  return name && (refusal(packages, given, given) ?? refusal(packages, name, given));
}
