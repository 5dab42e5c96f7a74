import { capture, codeOf, defineAgent, definePlugin, type Pack, PROTOCOLS, TrialFailure } from "@harbor/plugin-sdk";
import { ALL_TRANSPORTS } from "@harbor/plugin-sdk/cli-agent";
import { packPath, packProgram } from "@harbor/plugin-sdk/packs";
import { runLoop } from "./loop.ts";
import { optionsSchema } from "./options.ts";
import { closeIdleTerminals } from "./tidy.ts";
import { TMUX_VERSION, tmuxSource } from "./tmux.ts";

const NAME = "terminus-2";
/** Raise it with any change to the prompts or the loop, since either can move a score. */
const VERSION = "2.0.0-harbor.1";
const IMAGE_PATHS = ["/usr/bin/tmux", "/usr/local/bin/tmux", "/bin/tmux"];

const keyOf = (packs: readonly Pack[]) => packs.map(({ digest }) => digest).join();

const terminus = defineAgent({
  options: optionsSchema,
  create(options, context) {
    const programs = new Map<string, string[]>();
    const tmuxFor = (packs: readonly Pack[]) => programs.get(keyOf(packs)) ?? ["tmux"];
    return {
      version: VERSION,
      capabilities: {
        protocols: PROTOCOLS.filter((protocol) => protocol !== "bedrock_converse"),
        mcp: ALL_TRANSPORTS,
        skills: true,
      },
      async packs(image, signal) {
        for (const path of IMAGE_PATHS) if (await image.hasFile(path, signal)) return [];
        try {
          const tmux = { name: "tmux", source: tmuxSource, version: TMUX_VERSION };
          const { packs, argv } = await packProgram(tmux, image, context, signal);
          programs.set(keyOf(packs), argv.length > 1 ? ["env", `LOCPATH=${packPath("tmux")}/locale`, ...argv] : argv);
          return packs;
        } catch (error) {
          // The image may yet have one elsewhere on its PATH, which `setup` finds out.
          if (error instanceof Error && codeOf(error.cause) === "INSTALLER_MISSING") return [];
          throw error;
        }
      },
      async setup({ sandbox, packs }) {
        const { exitCode, stderr } = await capture(sandbox, {
          argv: ["/bin/sh", "-c", '"$@" -V', "sh", ...tmuxFor(packs)],
        });
        if (exitCode === 0) return;
        const remedy = "Add tmux to the image, or install micromamba on this machine, with which Harbor brings one.";
        throw new TrialFailure("AgentSetupError", `${NAME} needs tmux, and none runs here. ${remedy}\n${stderr}`, {
          blame: "outside",
        });
      },
      run: (trial) =>
        runLoop(
          trial,
          options,
          { name: NAME, version: VERSION, model_name: context.entry.model_name },
          tmuxFor(trial.packs),
        ),
      tidy: ({ sandbox, packs }) => closeIdleTerminals(sandbox, tmuxFor(packs)),
    };
  },
});

export default definePlugin({ agents: { [NAME]: terminus } });
