import { existsSync } from "node:fs";
import { join } from "node:path";
import { type CommandContext, type FlagValues, flag, type Plan } from "@harbor/plugin-sdk";
import { shortPath } from "@harbor/plugin-sdk/results";
import { usageError } from "./apply-flags.ts";

const switchOf = (name: string, description: string) =>
  flag.toggle(`--export-${name}`, description, [`--no-export-${name}`]);
const passedOn = (name: string) => flag.hidden(switchOf(name, `As --${name} of \`harbor traces export\`.`));

export const exportFlags = {
  exportTraces: switchOf("traces", "Afterwards, write the job's conversations to traces.jsonl in its folder."),
  exportSharegpt: passedOn("sharegpt"),
  exportInstructionMetadata: passedOn("instruction-metadata"),
  exportVerifierMetadata: passedOn("verifier-metadata"),
  exportEpisodes: flag.hidden(flag.choice("--export-episodes <which>", "Which answers get a row.", ["all", "last"])),
  exportPush: passedOn("push"),
  exportRepo: flag.hidden(flag.text("--export-repo <name>", "The dataset to upload to.")),
};

/** Runs a job, which must show its plan to `notePlan`, and then `traces export` if the flags ask for it. */
export async function withExport(
  context: Omit<CommandContext, "flags"> & { flags: FlagValues<typeof exportFlags> },
  runJob: (notePlan: (plan: Plan) => Plan) => Promise<number>,
): Promise<number> {
  const { harbor, flags, signal } = context;
  if (flags.exportPush)
    throw usageError(
      "Harbor does not upload to the Hugging Face Hub.",
      "Use --export-traces alone, and upload the file.",
    );
  let planned: Plan | undefined;
  const status = await runJob((plan) => {
    planned = plan;
    return plan;
  });
  const dir = planned?.jobDir;
  if (!flags.exportTraces || signal.aborted || !dir || !existsSync(dir)) return status;
  const command = await harbor.provider("command", "traces export");
  await command.run({
    ...context,
    args: [dir],
    flags: {
      output: shortPath(join(dir, "traces.jsonl")),
      sharegpt: flags.exportSharegpt,
      episodes: flags.exportEpisodes,
      instructionMetadata: flags.exportInstructionMetadata,
      verifierMetadata: flags.exportVerifierMetadata,
    },
    // Stdout holds the job's result.
    report: (_, text) => harbor.log.info(text),
  });
  return status;
}
