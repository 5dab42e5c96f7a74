import { definePlugin, z } from "@harbor/plugin-sdk";
import { defineCliAgent, fitsInArgument, flags, vendorDownload } from "@harbor/plugin-sdk/cli-agent";
import { convert } from "./events.ts";

const cursorCli = defineCliAgent({
  name: "cursor-cli",
  bin: "cursor-agent",
  install: vendorDownload({
    name: "Cursor CLI",
    latest: async (fetchText) =>
      /downloads\.cursor\.com\/lab\/([\w.-]+)\//.exec(await fetchText("https://cursor.com/install"))?.[1],
    url: ({ version, cpu }) => `https://downloads.cursor.com/lab/${version}/linux/${cpu}/agent-cli-package.tar.gz`,
    archive: "tar",
    bin: "dist-package/cursor-agent",
    // A script that starts a Node of its own, so a glibc that Harbor brought would not help.
    builds: "static",
  }),
  requires: ["bash"],
  protocols: () => [],
  vendor: { hosts: ["*.cursor.sh"], keyVariable: "CURSOR_API_KEY", convert },
  options: { mode: z.enum(["plan", "ask"]).optional().describe("Only plan, or only answer.") },
  capabilities: { resume: true },
  launch: ({ options, model, instruction, resume }) => ({
    args: [
      ...flags({
        print: true,
        force: true,
        trust: true,
        "output-format": "stream-json",
        model: model.name || undefined,
        mode: options.mode,
        continue: resume,
      }),
      ...(fitsInArgument(instruction) ? ["--", instruction] : []),
    ],
    // Cursor documents only the argument, but reads stdin when there is none.
    stdin: fitsInArgument(instruction) ? undefined : instruction,
    env: { CURSOR_API_KEY: model.token },
  }),
});

export default definePlugin({ agents: { "cursor-cli": cursorCli } });
