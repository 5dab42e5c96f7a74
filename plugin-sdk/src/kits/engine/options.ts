import { type ProviderContext, z } from "../../index.ts";
import { type ClientConfig, registryCredentials } from "../images/index.ts";
import type { EngineSettings } from "./engine.ts";
import type { Transport } from "./transport.ts";

/** What SSH, credential helpers and builders commonly need. A Dockerfile cannot read them. */
const CLIENT_VARIABLES = [
  "PATH",
  "HOME",
  "DOCKER_CONFIG",
  "DOCKER_AUTH_CONFIG",
  "DOCKER_BUILDKIT",
  "SSH_AUTH_SOCK",
  "XDG_RUNTIME_DIR",
  "DBUS_SESSION_BUS_ADDRESS",
];

/** The options that mean the same on every engine. */
export const engineOptions = z.strictObject({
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
});

export const commonSettings = (
  options: z.output<typeof engineOptions>,
  transport: Transport,
  config: ClientConfig,
  context: ProviderContext,
): Omit<EngineSettings, "useBuildKit" | "gpus"> => ({
  credentials: registryCredentials(config, context),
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
