import { setTimeout as sleep } from "node:timers/promises";
import { untilAborted } from "../../abort.ts";
import type { SandboxSpec } from "../../contract/environment.ts";
import type { ShellConnection } from "./connection.ts";

const REACHED = "harbor: the entrypoint is done";
const IDLE_ARGV = ["/bin/sh", "-c", `echo ${REACHED}; exec sleep 2147483647`];
/** For an entrypoint that never runs its arguments. A task that needs longer has a health check. */
const HEAD_START_MS = 1000;

/** Runs the image's ENTRYPOINT, and its CMD if the task asks, beside the commands that will come. */
export async function startMainProcess(
  { exec }: Pick<ShellConnection, "exec">,
  { entrypoint, command }: { entrypoint: readonly string[]; command: readonly string[] },
  { task }: SandboxSpec,
  signal: AbortSignal,
  headStartMs = HEAD_START_MS,
) {
  const keepsCommand = task.definition.environment.use_image_command && command.length > 0;
  if (!entrypoint[0] && !keepsCommand) return;
  const argv = [...(entrypoint[0] ? entrypoint : []), ...(keepsCommand ? command : IDLE_ARGV)];
  const settled = new Promise((resolve) => {
    const stdout = (chunk: Buffer) => void (chunk.includes(REACHED) && resolve(undefined));
    exec({ argv, stdout }).then(resolve, resolve);
  });
  await untilAborted(Promise.race([settled, sleep(headStartMs, undefined, { ref: false })]), signal);
}
