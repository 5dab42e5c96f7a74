import { HarborError, type ImageSource, lastBytes, type PrepareRequest } from "@harbor/plugin-sdk";
import { buildArguments, pullOrBuildFailure } from "@harbor/plugin-sdk/images";
import { execa } from "execa";
import type { Cluster } from "./cluster/cluster.ts";

const REPORTED_OUTPUT_BYTES = 4000;

/** Through the user's own command, which knows their engines, builders and logins. */
export async function buildAndPush(
  { settings, context }: Pick<Cluster, "settings" | "context">,
  image: string,
  { contextDir, rebuild }: ImageSource & { type: "dockerfile" },
  { output, signal }: Pick<PrepareRequest, "output" | "signal">,
): Promise<void> {
  const { builder, platform, buildCommands } = settings;
  const { build, remove } = buildArguments(builder, "kubernetes", image, rebuild);
  const commands = buildCommands?.(image, contextDir) ?? [
    [builder, ...build, `--platform=${platform}`, contextDir],
    [builder, "push", image],
    // The registry has it now, and nothing would ever clean it out of the engine.
    [builder, ...remove],
  ];
  for (const [program = "", ...args] of commands) {
    const how = { env: context.env, extendEnv: false, cwd: context.cwd, cancelSignal: signal, reject: false };
    const child = execa(program, args, { ...how, stdin: "ignore", all: true, buffer: false });
    const tail = lastBytes(REPORTED_OUTPUT_BYTES);
    for await (const chunk of child.all) {
      tail.add(chunk);
      await output(chunk);
    }
    const { failed, code } = await child;
    signal.throwIfAborted();
    if (code === "ENOENT")
      throw new HarborError(
        "INSTALLER_MISSING",
        `${image} is not in the registry, and there is no ${program} to build it.`,
        {
          hint: "Install it, or run the task once from a machine that has it.",
        },
      );
    if (!failed || args[0] === "rmi") continue;
    const lines = `${tail.bytes()}`.trim().split("\n");
    const evidence = { reason: lines.pop() ?? "", answered: true, output: lines.join("\n") };
    throw pullOrBuildFailure(`${program} ${args[0]} failed for ${contextDir}`, evidence);
  }
}
