import { defineEnvironment, definePlugin, z } from "@harbor/plugin-sdk";
import { commonSettings, engineEnvironment, engineOptions } from "@harbor/plugin-sdk/engine";
import { readClientConfig } from "@harbor/plugin-sdk/images";
import { findEngine } from "./client/endpoint.ts";

const docker = defineEnvironment({
  options: z.strictObject({
    host: z.string().min(1).optional().describe("The engine's address, written as for DOCKER_HOST."),
    context: z.string().min(1).optional().describe("The Docker context to use."),
    builder: z.enum(["auto", "classic"]).default("auto").describe("`auto` uses BuildKit where the engine has it."),
    gpus: z.boolean().optional().describe("Whether the engine has GPUs, if Harbor's guess is wrong."),
    ...engineOptions.shape,
  }),
  async create(options, context) {
    const config = readClientConfig(context.env);
    // This also decides whether Docker is the default, so nothing heavy is loaded until an engine has answered.
    const transport = await findEngine(options, config, context.env);
    return engineEnvironment(transport, context, {
      ...commonSettings(options, transport, config, context),
      useBuildKit: options.builder === "auto",
      gpus: options.gpus,
    });
  },
});

export default definePlugin({ environments: { docker } });
