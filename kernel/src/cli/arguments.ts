import { type Command, type Flag, flag, HarborError, messageOf, unsupportedFlag } from "@harbor/plugin-sdk";
import { Help, Option, Command as Parser } from "commander";
import { distribution } from "../host.ts";

const FLAG_WIDTH = 28;

const COMMON_FLAGS = {
  json: flag.toggle("--json", "Print JSON, and nothing else, on stdout."),
  yes: flag.toggle("-y, --yes", "Answer yes to every question."),
  debug: flag.toggle("--debug", "Log more, and show the stack of an error."),
};

/** Parses a command's arguments. Help and usage errors are printed here, and end in a `CommanderError`. */
export function parseArguments(path: string, summary: string, command: Command, argv: readonly string[]) {
  const parser = new Parser(`harbor ${path}`)
    .description(summary)
    .helpOption("-h, --help", "Show help.")
    .configureOutput({ outputError: (text, write) => write(unsupportedFlag(distribution.plugins, path, text) ?? text) })
    .exitOverride();
  for (const [name, description] of Object.entries(command.args ?? {})) parser.argument(name, description);

  const values: Record<string, unknown> = {};
  const declared: Record<string, Flag<unknown>> = { ...command.flags, ...COMMON_FLAGS };
  const shown = new Map<Option, string>();
  for (const [key, { names, valueName, description, hidden, parse }] of Object.entries(declared)) {
    const spell = (name: string) => `${name}${valueName ? ` <${valueName}>` : ""}`;
    // An option to each name, since commander allows one only two.
    for (const name of names) {
      const option = new Option(spell(name), description).hideHelp(
        hidden === true || name !== names.find((each) => each.startsWith("--")),
      );
      shown.set(option, spell(names.slice(0, 2).join(", ")));
      parser.addOption(option).on(`option:${option.name()}`, (text = "") => {
        try {
          values[key] = parse(text, values[key], name);
        } catch (cause) {
          throw new HarborError("USAGE", `The value of ${name} is not valid.`, { hint: messageOf(cause), cause });
        }
      });
    }
  }
  parser
    .configureHelp({
      optionTerm: (option) => shown.get(option) ?? option.flags,
      // A long flag has a line of its own, so that it does not squeeze every description.
      padWidth: (parser, help) => Math.min(Help.prototype.padWidth(parser, help), FLAG_WIDTH),
      formatItem: (term, width, text, help) =>
        term.length > width
          ? `  ${term}\n${Help.prototype.formatItem("", width, text, help)}`
          : Help.prototype.formatItem(term, width, text, help),
    })
    .parse(argv, { from: "user" });
  const { json, yes, debug, ...flags } = values;
  return { args: parser.args, flags, json: json === true, yes: yes === true, debug: debug === true };
}
