import { existsSync, renameSync } from "node:fs";
import { join, resolve } from "node:path";
import { defineCommand, EXIT_CODES, flag, HarborError, parseInput, plural, printable, quote } from "@harbor/plugin-sdk";
import { draftFolder, writeTask } from "@harbor/plugin-sdk/adapters";
import { convertAll, describeFailure, resourcesSchema } from "./convert.ts";

export const migrate = defineCommand({
  flags: {
    input: flag.text("-i, --input <folder>", "A Terminal-Bench 1 task, or a folder of them."),
    output: flag.text("-o, --output <folder>", "Gets a folder for each task."),
    cpus: flag.number("--cpus <count>", "Give each task this many processors."),
    memoryMb: flag.number("--memory-mb <size>", "Give each task this much memory."),
    storageMb: flag.number("--storage-mb <size>", "Give each task this much disk."),
    gpus: flag.number("--gpus <count>", "Give each task this many GPUs."),
  },
  async run({ harbor, flags: { input, output, cpus, memoryMb, storageMb, gpus }, report, signal }) {
    if (!input || !output)
      throw new HarborError("USAGE", "It needs both --input and --output.", {
        hint: "Such as: harbor task migrate -i old -o tasks",
      });
    const resources = parseInput(
      resourcesSchema,
      { cpus, memory_mb: memoryMb, storage_mb: storageMb, gpus },
      { code: "USAGE", where: "The command line" },
    );
    const dir = resolve(harbor.cwd, output);
    const migrated: string[] = [];
    const failed: { task: string; problem: string }[] = [];
    const fail = (task: string, problem: string) => void failed.push({ task, problem });
    for await (const task of convertAll(resolve(harbor.cwd, input), resources, (name, error) =>
      fail(name, describeFailure(error)),
    )) {
      signal.throwIfAborted();
      const target = join(dir, task.id);
      if (existsSync(target)) fail(task.id, `${target} exists. Remove it, or give another --output.`);
      else {
        using draft = draftFolder(dir);
        renameSync(writeTask(draft.dir, task), target);
        migrated.push(task.id);
      }
    }
    const next = migrated.length > 0 ? ` Next:\n  harbor run -p ${quote(output)} -a oracle` : "";
    const lines = failed.map(({ task, problem }) => printable(`FAILED ${task}: ${problem}`));
    report(
      { dir, migrated, failed },
      [...lines, `Migrated ${plural(migrated.length, "task")} to ${output}.${next}`].join("\n"),
    );
    return failed.length > 0 ? EXIT_CODES.badInput : EXIT_CODES.done;
  },
});
