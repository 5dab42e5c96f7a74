import { definePlugin, quote, z } from "@harbor/plugin-sdk";
import { defineCliAgent, flags, GNU_CPU, SLASH_COMMAND, vendorDownload } from "@harbor/plugin-sdk/cli-agent";

const REPOSITORY = "aaif-goose/goose";
const BEFORE_STATIC_BUILDS = /^1\.([12]?\d|3[0-5])\./;

const release = (isStatic: boolean) =>
  vendorDownload({
    name: "goose",
    latest: async (fetchText) =>
      /"tag_name":\s*"v([^"]+)"/.exec(
        await fetchText(`https://api.github.com/repos/${REPOSITORY}/releases/latest`),
      )?.[1],
    url({ version, cpu }) {
      const file = `goose-${GNU_CPU[cpu]}-unknown-linux-${isStatic ? "musl.tar.gz" : "gnu.tar.bz2"}`;
      return `https://github.com/${REPOSITORY}/releases/download/v${version}/${file}`;
    },
    archive: "tar",
    bin: "goose",
    builds: isStatic ? "static" : { glibc: { since: 28, libstdcxx: true } },
  });

const goose = defineCliAgent({
  name: "goose",
  bin: "goose",
  // Its glibc builds have at times needed newer libraries than many images have.
  install: ({ version }) => release(!BEFORE_STATIC_BUILDS.test(version ?? "")),
  commandStart: SLASH_COMMAND,
  protocols: ["openai_chat_completions"],
  options: { max_turns: z.int().positive().optional().describe("Stop after this many turns.") },
  capabilities: { mcp: ["stdio"], resume: true },
  launch: ({ options, model, instructionFile, mcpServers, resume }) => ({
    args: [
      ...["run", "-i", instructionFile, "-n", "harbor", ...(resume ? ["-r"] : [])],
      ...flags({
        "with-builtin": "developer",
        "with-extension": mcpServers.map(({ command, args }) => [command ?? "", ...args].map(quote).join(" ")),
      }),
    ],
    env: {
      GOOSE_PROVIDER: "openai",
      GOOSE_MODEL: model.name,
      GOOSE_MODE: "auto",
      GOOSE_MAX_TURNS: options.max_turns,
      GOOSE_CONTEXT_LIMIT: model.maxInputTokens,
      GOOSE_DISABLE_KEYRING: 1,
      OPENAI_HOST: model.baseUrl,
      OPENAI_API_KEY: model.token,
    },
  }),
});

export default definePlugin({ agents: { goose } });
