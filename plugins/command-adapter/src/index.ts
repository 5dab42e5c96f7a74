import { defineCommand, definePlugin, flag } from "@harbor/plugin-sdk";
import { list } from "./list.ts";
import { parity } from "./parity/command.ts";
import { run } from "./run.ts";
import { verify } from "./verify.ts";

const init = defineCommand({
  args: { "<name>": "What users will call it." },
  flags: {
    output: flag.text("-o, --output-dir <folder>", "A new or empty folder. Default: the package's name."),
    packageName: flag.text("--package <name>", "The package's name. Default: harbor-adapter-NAME."),
  },
  async run(context) {
    const scaffold = await context.harbor.provider("command", "plugin init");
    await scaffold.run({ ...context, args: ["adapter", ...context.args] });
  },
});

export default definePlugin({
  commands: {
    "adapter run": run,
    "adapter list": list,
    "adapter verify": verify,
    "adapter parity": parity,
    "adapter init": init,
  },
});
