import { defineAdapter, definePlugin, HarborError, printable } from "@harbor/plugin-sdk";
import { convertAll, describeFailure, resourcesSchema } from "./convert.ts";
import { migrate } from "./migrate.ts";

const homepage = "https://github.com/laude-institute/terminal-bench";

const terminalBench = defineAdapter({
  options: resourcesSchema,
  create: (resources, { log }) => ({
    benchmark: {
      name: "terminal-bench-1",
      title: "Terminal-Bench 1",
      description: "Tasks in a terminal, converted from Terminal-Bench 1's format.",
      family: "each task's own tests",
      org: "terminal-bench",
      authors: ["The Terminal-Bench Team"],
      license: "Apache-2.0",
      homepage,
      splits: [{ name: "all", downloads: false }],
    },
    async *generate({ source, split = "all", image }) {
      if (!source)
        throw new HarborError("DATA_NOT_FOUND", "terminal-bench-1 needs its tasks, which it does not download.", {
          hint: `Get them from ${homepage}. Name their folder with --source, or in a job with --dk source=PATH.`,
        });
      if (image || split !== "all")
        throw new HarborError("USAGE", "terminal-bench-1 has no splits, and each task builds its own image.", {
          hint: "Leave out --split and --image.",
        });
      yield* convertAll(source, resources, (name, error) =>
        log.warn(printable(`${name} is left out. ${describeFailure(error)}`)),
      );
    },
  }),
});

export default definePlugin({ adapters: { "terminal-bench-1": terminalBench }, commands: { "task migrate": migrate } });
