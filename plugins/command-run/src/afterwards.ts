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

export const uploadFlags = {
  upload: flag.toggle("--upload", "Afterwards, send the job to the hub, as `harbor upload` does."),
  public: flag.hidden(flag.toggle("--public", "As for `harbor upload`.", ["--private"])),
  org: flag.hidden(flag.text("--org <name>", "As for `harbor upload`.")),
};

/** Runs a job, which must show its plan to `notePlan`, and then `traces export` and `upload` if the flags ask. */
export async function withAfterwards(
  context: Omit<CommandContext, "flags"> & {
    flags: FlagValues<typeof exportFlags & typeof uploadFlags> & { envFile?: string[] };
  },
  runJob: (notePlan: (plan: Plan) => Plan) => Promise<number>,
): Promise<number> {
  const { harbor, flags, signal } = context;
  if (flags.exportPush)
    throw usageError(
      "Harbor does not upload to the Hugging Face Hub.",
      "Use --export-traces alone, and upload the file.",
    );
  if (!flags.upload && (flags.public !== undefined || flags.org))
    throw usageError("--public, --private and --org go only with --upload.", "Add it, or leave them out.");
  let planned: Plan | undefined;
  const status = await runJob((plan) => {
    planned = plan;
    return plan;
  });
  const dir = planned?.jobDir;
  if (signal.aborted || !dir || !existsSync(dir)) return status;
  const runOnJob = async (name: string, given: Record<string, unknown>) =>
    (await harbor.provider("command", name)).run({
      ...context,
      args: [dir],
      flags: given,
      // Stdout holds the job's result.
      report: (_, text) => harbor.log.info(text),
    });
  if (flags.exportTraces)
    await runOnJob("traces export", {
      output: shortPath(join(dir, "traces.jsonl")),
      sharegpt: flags.exportSharegpt,
      episodes: flags.exportEpisodes,
      instructionMetadata: flags.exportInstructionMetadata,
      verifierMetadata: flags.exportVerifierMetadata,
    });
  if (flags.upload) await runOnJob("upload", { public: flags.public, org: flags.org, envFile: flags.envFile });
  return status;
}
