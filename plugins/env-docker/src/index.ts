import { defineEnvironment, definePlugin, z } from "@harbor/plugin-sdk";
import { engineEnvironment } from "@harbor/plugin-sdk/engine";
import { readClientConfig, registryCredentials } from "@harbor/plugin-sdk/images";
import { findEngine } from "./client/endpoint.ts";

/** What SSH, credential helpers and builders commonly need. A Dockerfile cannot read them. */
const CLIENT_VARIABLES = [
  "PATH",
  "HOME",
  "DOCKER_CONFIG",
  "DOCKER_BUILDKIT",
  "SSH_AUTH_SOCK",
  "XDG_RUNTIME_DIR",
  "DBUS_SESSION_BUS_ADDRESS",
];

const docker = defineEnvironment({
  options: z.strictObject({
    host: z.string().min(1).optional().describe("The engine's address, written as for DOCKER_HOST."),
    context: z.string().min(1).optional().describe("The Docker context to use."),
    builder: z.enum(["auto", "classic"]).default("auto").describe("`auto` uses BuildKit where the engine has it."),
    gpus: z.boolean().optional().describe("Whether the engine has GPUs, if Harbor's guess is wrong."),
    keep_containers: z.boolean().default(false).describe("Stop containers after their trials, but keep them."),
    compose_env: z
      .union([z.array(z.string()), z.string().transform((names) => names.split(","))])
      .default([])
      .describe("The host's variables that a task's Compose file may read, with commas between."),
    compose_host_access: z
      .boolean()
      .default(false)
      .describe("Let a task's Compose file use privileged mode, the host's files and the like."),
    subnet_pool: z
      .cidrv4()
      .default("10.213.0.0/16")
      .describe("The range from which the networks of Compose tasks take their subnets."),
    auto_mounting: z.boolean().optional().describe("Accepted and without effect: logs are always copied."),
  }),
  async create(options, context) {
    const config = readClientConfig(context.env);
    // This also decides whether Docker is the default, so nothing heavy is loaded until an engine has answered.
    const transport = await findEngine(options, config, context.env);
    return engineEnvironment(transport, context, {
      credentials: registryCredentials(config, context),
      useBuildKit: options.builder === "auto",
      gpus: options.gpus,
      keepContainers: options.keep_containers,
      compose: {
        hostEnv: context.env,
        clientEnv: {
          ...Object.fromEntries(CLIENT_VARIABLES.map((name) => [name, context.env[name]])),
          ...transport.endpoint.variables,
        },
        sharedVariables: options.compose_env,
        allowsHostAccess: options.compose_host_access,
        subnetPool: options.subnet_pool,
      },
    });
  },
});

export default definePlugin({ environments: { docker } });
