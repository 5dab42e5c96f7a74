import { createInterface } from "node:readline/promises";
import { inspect } from "node:util";
import { setFlagsFromString } from "node:v8";
import {
  type CommandContext,
  codeOf,
  EXIT_CODES,
  type Harbor,
  HarborError,
  type Logger,
  printable,
  TrialFailure,
} from "@harbor/plugin-sdk";
import { CommanderError } from "commander";
import { createHarbor } from "../harbor.ts";
import { parseArguments } from "./arguments.ts";
import { offerToInstall } from "./missing-plugin.ts";

/** How long a plugin's stray timer or socket may keep the process alive after its command has ended. */
const EXIT_GRACE_MS = 1000;

const say = (text: string) => void process.stderr.write(`${printable(text)}\n`);

/** The first signal asks the command to wind down. The second ends the process at once. */
function interruptions(): AbortSignal {
  const controller = new AbortController();
  let firstAt = 0;
  const interrupt = () => {
    // One Ctrl-C can arrive twice: from the terminal, and passed on by npm.
    if (controller.signal.aborted && Date.now() - firstAt > 100) process.exit(EXIT_CODES.interrupted);
    if (controller.signal.aborted) return;
    firstAt = Date.now();
    say("\nStopping. Press Ctrl-C again to quit at once.");
    controller.abort(new HarborError("INTERRUPTED", "Interrupted."));
  };
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, interrupt);
  return controller.signal;
}

async function ask(question: string, signal: AbortSignal): Promise<boolean> {
  if (!process.stdin.isTTY)
    throw new HarborError("CONFIRMATION_NEEDED", question, {
      hint: "There is no terminal to ask on. Add -y to agree.",
    });
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  lines.on("SIGINT", () => process.kill(process.pid, "SIGINT"));
  try {
    return /^(y|yes|)$/i.test((await lines.question(`${printable(question)} [Y/n] `, { signal })).trim());
  } finally {
    lines.close();
  }
}

/** Loads one command, runs it, and turns how it ended into an exit status. Only this file prints errors. */
export async function runCommand(path: string, summary: string, argv: readonly string[]): Promise<number> {
  // A reader that has gone, such as `head`, must not take a running job with it.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  // Nor must a plugin's stray error. A trial that was waiting on it ends at its deadline.
  process.on("uncaughtException", (error) => say(`Warning: an error that nothing handled: ${error?.stack ?? error}`));
  // By default V8 lets the heap grow to several times what is live, which in a long job is mostly garbage.
  setFlagsFromString("--heap-growing-percent=30");
  // A bundled library's use of an old API is nothing that a user can act on. Node's own flag makes this read-only.
  process.noDeprecation ||= !argv.includes("--debug");
  const signal = interruptions();
  let debug = false;
  // The command's own plugin may have to be installed before its flags can be parsed.
  let yes = argv.includes("-y") || argv.includes("--yes");
  try {
    const log: Logger = {
      debug: (message) => void (debug && say(message)),
      info: say,
      warn: (message) => say(`Warning: ${message}`),
    };
    const confirm = async (question: string) => yes || ask(question, signal);
    const harbor: Harbor = createHarbor({ log, onMissingPlugin: (wanted) => offerToInstall(wanted, base()) });
    const base = () => ({ harbor, signal, confirm, yes, debug });
    const command = await harbor.provider("command", path);
    const parsed = parseArguments(path, summary, command, argv);
    ({ debug, yes } = parsed);
    const context: CommandContext = {
      ...base(),
      ...parsed,
      report(value, text) {
        const output = parsed.json ? JSON.stringify(value, null, 2) : text;
        if (output) process.stdout.write(`${output}\n`);
      },
    };
    const status = (await command.run(context)) ?? EXIT_CODES.done;
    return signal.aborted ? EXIT_CODES.interrupted : status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT_CODES.done : EXIT_CODES.usage;
    if (signal.aborted) return EXIT_CODES.interrupted;
    const expected = HarborError.is(error) || TrialFailure.is(error) || (error instanceof Error && "syscall" in error);
    say(
      expected && !debug
        ? `Error: ${error.message}`
        : `${expected ? "" : "This is a bug in Harbor or a plugin.\n"}${inspect(error)}`,
    );
    if (HarborError.is(error) && error.hint) say(error.hint);
    return codeOf(error) === "USAGE" ? EXIT_CODES.usage : EXIT_CODES.badInput;
  } finally {
    process.stdout.write("", () => setTimeout(() => process.exit(), EXIT_GRACE_MS).unref());
  }
}
