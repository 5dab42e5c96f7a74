// Commands are found from manifests, so `--help` and `--version` load no plugin, no parser and little of the kernel.
import { distribution, hostOf } from "../host.ts";
import { knownPlugins } from "../plugins/catalogue.ts";

const USAGE_ERROR = 2;

// A command that waits in the catalogue is offered too, unless an installed plugin has one of that name.
const plugins = knownPlugins(hostOf({})).sort((a, b) => Number(a.installed) - Number(b.installed));
const summaries = new Map(plugins.flatMap(({ manifest }) => Object.entries(manifest.commands ?? {})));

/** The words that may follow the given ones. */
function nextWords(words: readonly string[]): string[] {
  const prefix = [...words, ""].join(" ");
  const paths = [...summaries.keys()].filter((path) => path.startsWith(prefix));
  return [...new Set(paths.map((path) => path.split(" ")[words.length] ?? ""))].sort();
}

/** The leading arguments that name a command or a group of them. A group also answers to its plural. */
function commandWords(argv: readonly string[]): string[] {
  const words: string[] = [];
  for (const given of argv) {
    const known = nextWords(words);
    const isPlural = (word: string) =>
      `${word.replace(/y$/, "ie")}s` === given && nextWords([...words, word]).length > 0;
    const word = known.includes(given) ? given : known.find(isPlural);
    if (!word) break;
    words.push(word);
  }
  return words;
}

function help(words: readonly string[]): string {
  const names = nextWords(words);
  const width = Math.max(...names.map((name) => name.length));
  const rows = names.map((name) => {
    const summary = summaries.get([...words, name].join(" ")) ?? nextWords([...words, name]).join(", ");
    return `  ${name.padEnd(width)}  ${summary}`;
  });
  const usage = `Usage: ${["harbor", ...words].join(" ")} <command> [options]`;
  const commands = `Commands:\n${rows.join("\n")}\n\nGive --help to any command for its options.`;
  if (words.length > 0) return `${usage}\n\n${commands}\n`;
  const about = "Evaluate any agent with any model on any task in any sandbox.";
  const start = "Start with: harbor init my-task && harbor run -p my-task";
  return `${usage}\n\n${about}\n\n${commands} --version prints Harbor's version.\n${start}\n`;
}

async function dispatch(argv: readonly string[]): Promise<number> {
  const words = commandWords(argv);
  const [path, rest] = [words.join(" "), argv.slice(words.length)];
  const summary = summaries.get(path);
  if (summary !== undefined) return (await import("./run-command.ts")).runCommand(path, summary, rest);

  const [next = ""] = rest;
  if (argv.length === 0 || ["-h", "--help"].includes(next)) process.stdout.write(help(words));
  else if (words.length === 0 && ["-v", "--version"].includes(next)) process.stdout.write(`${distribution.version}\n`);
  else {
    const { unknownCommand } = await import("@harbor/plugin-sdk");
    process.stderr.write(next ? unknownCommand(distribution.plugins, words, next, nextWords(words)) : help(words));
    return USAGE_ERROR;
  }
  return 0;
}

process.exitCode = await dispatch(process.argv.slice(2));
