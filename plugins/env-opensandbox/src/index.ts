import { defineEnvironment, definePlugin, z } from "@harbor/plugin-sdk";
import { hostedEnvironment } from "@harbor/plugin-sdk/hosted";

const options = z.strictObject({
  domain: z.string().min(1).optional().describe("The server, as `host:port` or a URL. Replaces OPEN_SANDBOX_DOMAIN."),
  protocol: z.enum(["http", "https"]).default("http").describe("How to reach it, unless it is named by a URL."),
  use_server_proxy: z
    .boolean()
    .default(false)
    .describe("Reach sandboxes through the server, where this machine has no route to them."),
});

export const opensandbox = defineEnvironment({
  options,
  async create({ domain, protocol, use_server_proxy: useServerProxy }, context) {
    const { OPEN_SANDBOX_DOMAIN, OPEN_SANDBOX_API_KEY: apiKey = "" } = context.env;
    const server = { domain: domain ?? (OPEN_SANDBOX_DOMAIN || "localhost:8080"), protocol, apiKey, useServerProxy };
    const { openSandboxVendor } = await import("./vendor.ts");
    return hostedEnvironment(openSandboxVendor(server), context);
  },
});

export default definePlugin({ environments: { opensandbox } });
