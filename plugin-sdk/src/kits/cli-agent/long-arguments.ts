// Linux bounds each argument of a new process. An interpreter can be given a script's arguments in a file instead.
import { TrialFailure } from "../../errors.ts";
import type { ProgramSource } from "../packs/index.ts";

const MAX_ARGUMENT_BYTES = 128 * 1024 - 1;

export const fitsInArgument = (text: string) => Buffer.byteLength(text) <= MAX_ARGUMENT_BYTES;

export interface Cli {
  name: string;
  /** If it has a launcher, its script comes last. */
  program: readonly string[];
  launcher: ProgramSource["launcher"];
  configDir: string;
}

/** What starts a CLI with arguments of any length, and the files to write first. */
export function commandFor({ name, program, launcher, configDir }: Cli, args: readonly string[]) {
  if (args.every(fitsInArgument)) return { argv: [...program, ...args], files: {} };
  if (!launcher) {
    const message = `${name} takes its instruction or an option as an argument, which Linux limits to 128 KiB. Shorten it.`;
    throw new TrialFailure("AgentSetupError", message, { blame: "outside" });
  }
  const path = `${configDir}/harbor-launcher.${launcher.extension}`;
  return { argv: program.with(-1, path), files: { [path]: launcher.text([...program.slice(-1), ...args]) } };
}
