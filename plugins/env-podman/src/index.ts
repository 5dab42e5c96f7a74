import { defineEnvironment, definePlugin, z } from "@harbor/plugin-sdk";
import { engineOptions } from "@harbor/plugin-sdk/engine";
import { readClientConfig } from "@harbor/plugin-sdk/images";
import { openEnvironment } from "./environment.ts";
import { ownService, runningService } from "./service.ts";

const options = engineOptions.pick({ keep_containers: true, auto_mounting: true }).extend({
  host: z.string().min(1).optional().describe("A running service's socket, written as for CONTAINER_HOST."),
});

export type PodmanOptions = z.output<typeof options>;

export const podman = defineEnvironment({
  options,
  async create(chosen, context) {
    const config = readClientConfig(context.env);
    const host = chosen.host ?? context.env.CONTAINER_HOST;
    const service = await (host ? runningService(host) : ownService(context));
    return openEnvironment(service, chosen, config, context).catch(async (error) => {
      service.transport.agent.destroy();
      await service[Symbol.asyncDispose]();
      throw error;
    });
  },
});

export default definePlugin({ environments: { podman } });
