import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { codeOf, HarborError, messageOf, readText, stepsOf, type Task } from "../../index.ts";
import { readContents } from "./task-contents.ts";
import { readDefinition } from "./task-definition.ts";

const isCanary = (line: string) => /^(#|<!--.*-->$)/s.test(line.trim()) && /canary/i.test(line);

/** Canary lines mark a benchmark for crawlers to skip, and are not for the agent. */
function instructionText(fileText: string): string {
  const lines = fileText.replaceAll("\r\n", "\n").split("\n");
  const afterCanaries = lines.findIndex((line) => !isCanary(line));
  const start = afterCanaries < 0 ? -1 : lines.findIndex((line, index) => index >= afterCanaries && line.trim() !== "");
  return start < 0 ? "" : lines.slice(start).join("\n");
}

export const isTaskDir = (dir: string) => existsSync(join(dir, "task.toml"));

export function loadTask(dir: string): Task {
  if (!isTaskDir(dir)) {
    const problem = existsSync(dir) ? "is not a task: it has no task.toml" : "does not exist";
    throw new HarborError("TASK_NOT_FOUND", `${dir} ${problem}.`, {
      hint: "Check the path, or start a task with `harbor init NAME`.",
    });
  }
  const { definition, warnings } = readDefinition(join(dir, "task.toml"));
  const instructionOf = (name: string | null) => {
    const path = join(dir, name === null ? "" : `steps/${name}`, "instruction.md");
    if (existsSync(path)) return instructionText(readText(path));
    throw new HarborError("TASK_INVALID", `${path} is missing.`, { hint: "Write there what the agent should do." });
  };
  try {
    const contents = readContents(dir);
    return {
      name: definition.task?.name ?? basename(dir),
      dir,
      ...contents,
      definition,
      steps: stepsOf(definition, contents.files, instructionOf),
      warnings,
    };
  } catch (cause) {
    if (HarborError.is(cause) || !codeOf(cause)) throw cause;
    throw new HarborError("TASK_INVALID", `The task ${dir} cannot be read: ${messageOf(cause)}.`, {
      hint: "Check that file's name and permissions.",
      cause,
    });
  }
}
