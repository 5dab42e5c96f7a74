import { resolve } from "node:path";
import { z } from "zod";
import { capture } from "../../capture.ts";
import type { Agent, AgentContext, AgentTrial } from "../../contract/agent.ts";
import type { Pack } from "../../contract/environment.ts";
import type { Provider } from "../../contract/provider.ts";
import { TrialFailure } from "../../errors.ts";
import { packProgram, packsOf, resolveVersion } from "../packs/index.ts";
import { notAsCommand } from "./command-start.ts";
import type { CliAgentDescription } from "./description.ts";
import { loadPromptTemplate } from "./prompt-template.ts";
import { packRelay } from "./relay/relay.ts";
import { ripgrep } from "./ripgrep.ts";
import { type CliRun, runCli } from "./run.ts";
import { vendorCredential } from "./vendor.ts";

const versionOption = (fallback: string) =>
  z.string().default(fallback).describe("An exact version, a tag or a range. It is fixed when the job starts.");

const commonOptions = z.strictObject({
  version: versionOption("latest"),
  prompt_template_path: z
    .string()
    .optional()
    .describe("A file in which `{{ instruction }}` stands for the instruction."),
  skip_install: z.boolean().default(false).describe("Use the CLI that the task's image already has."),
});

type OptionsOf<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape & typeof commonOptions.shape>> &
  z.output<typeof commonOptions> & { reasoning_effort?: string; disable_web_search?: boolean };

/** The version in the lock under `skip_install`, where the image's digest pins the CLI. */
const PREINSTALLED = "preinstalled";
/** A template changes what the agent is told, so its digest is part of the version that the lock pins. */
const TEMPLATE_MARK = "+template.";

const keyOf = (packs: readonly Pack[]) => packs.map(({ digest }) => digest).join();

/** Makes an agent of a command-line program that calls its model over HTTP. */
export function defineCliAgent<Shape extends z.ZodRawShape = Record<never, never>>(
  description: CliAgentDescription<Shape, OptionsOf<Shape>>,
): Provider<Agent, AgentContext, OptionsOf<Shape>> {
  const { name, bin, install, protocols, reasoningEfforts, skillsDir, capabilities, vendor } = description;
  const effort = reasoningEfforts && {
    reasoning_effort: z.enum(reasoningEfforts).optional().describe("How hard the model should think."),
  };
  const web = description.webTools && {
    disable_web_search: z.boolean().default(false).describe("Take away the web tools even with a public network."),
  };
  const pinned = description.defaultVersion && { version: versionOption(description.defaultVersion) };
  const schema: z.ZodType = commonOptions.extend({ ...pinned, ...effort, ...web, ...description.options });

  return {
    options: schema as z.ZodType<OptionsOf<Shape>>,
    async create(options, context) {
      const { skip_install: preinstalled, prompt_template_path: templatePath } = options;
      const credential = vendor && vendorCredential(name, vendor, context);
      const spoken = typeof protocols === "function" ? protocols(options) : protocols;
      const source = typeof install === "function" ? install(options) : install;
      const template = templatePath ? await loadPromptTemplate(resolve(context.cwd, templatePath)) : undefined;
      const version =
        preinstalled || !source
          ? PREINSTALLED
          : (context.pinnedVersion?.split(TEMPLATE_MARK)[0] ??
            (await resolveVersion(source, options.version, context)));
      // How the CLI starts depends on the image, which a trial knows only by its packs.
      const programs = new Map<string, Pick<CliRun<never>, "program" | "relayProgram" | "ripgrep">>();

      return {
        version: template ? `${version}${TEMPLATE_MARK}${template.digest}` : version,
        capabilities: {
          ...capabilities,
          protocols: spoken,
          skills: skillsDir !== undefined,
        },
        allowedHosts: vendor?.hosts,
        credential,
        async packs(image, signal) {
          const cli =
            preinstalled || !source
              ? { packs: [], argv: [bin] }
              : await packProgram({ name, source, version }, image, context, signal);
          if (description.needsImageLibc && cli.packs.some((pack) => pack.name === "glibc")) {
            const message = `${name} cannot run on the C library of this image. Use an image with glibc and libstdc++.`;
            throw new TrialFailure("AgentSetupError", message, { blame: "outside" });
          }
          const relay = spoken.length > 0 ? await packRelay(image, context, signal) : { packs: [], argv: [] };
          const search = description.ripgrepPath ? [await packProgram(ripgrep, image, context, signal)] : [];
          const packs = packsOf(cli, relay, ...search);
          programs.set(keyOf(packs), { program: cli.argv, relayProgram: relay.argv, ripgrep: search[0]?.argv[0] });
          return packs;
        },
        async setup(trial) {
          if (preinstalled) await requireOnPath(bin, "Add it to the image, or drop skip_install.", trial);
          for (const program of description.requires ?? [])
            await requireOnPath(program, `Add it to the image: ${name} cannot work without it.`, trial);
        },
        async run(trial) {
          const packed = programs.get(keyOf(trial.packs));
          if (!packed) throw new Error(`${name} was run without its packs.`);
          const filled = template?.fill(trial.instruction) ?? trial.instruction;
          const instruction = notAsCommand(filled, trial.instruction, description.commandStart);
          const { reasoning_effort: reasoningEffort, disable_web_search: noWeb = false } = options;
          const direct = { version, modelName: context.entry.model_name, key: credential?.value };
          const launcher = preinstalled ? undefined : source?.launcher;
          await runCli(trial, {
            description,
            options,
            reasoningEffort,
            noWeb,
            ...packed,
            launcher,
            instruction,
            direct,
          });
        },
      };
    },
  };
}

async function requireOnPath(program: string, remedy: string, { sandbox }: AgentTrial) {
  const { exitCode } = await capture(sandbox, { argv: ["/bin/sh", "-c", 'command -v "$0"', program] });
  if (exitCode !== 0)
    throw new TrialFailure("AgentSetupError", `The image has no ${program} on its PATH. ${remedy}`, {
      blame: "outside",
    });
}
