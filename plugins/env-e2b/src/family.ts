import { defineEnvironment, z } from "@harbor/plugin-sdk";
import { hostedEnvironment, requiredVariable } from "@harbor/plugin-sdk/hosted";
import type { Sdk } from "./sdk.ts";

export type { Sdk };

const options = z.strictObject({
  dind_image: z
    .string()
    .min(1)
    .default("ubuntu:24.04")
    .describe("The image that runs Docker for Compose tasks. If it has none, `apt-get` installs it."),
});

/** An environment on an SDK that is laid out as E2B's is. `prefix` starts the names of its variables. */
export function defineE2bLike({ title, prefix, load }: { title: string; prefix: string; load(): Promise<Sdk> }) {
  const keyRemedy = `Set ${prefix}_API_KEY to a key from ${title}'s dashboard.`;
  return defineEnvironment({
    options,
    async create({ dind_image }, context) {
      const connection = {
        apiKey: requiredVariable(context, `${prefix}_API_KEY`, keyRemedy),
        domain: context.env[`${prefix}_DOMAIN`],
        apiUrl: context.env[`${prefix}_API_URL`],
        sandboxUrl: context.env[`${prefix}_SANDBOX_URL`],
        // Its own retries would repeat a create.
        retries: 0,
        requestTimeoutMs: 600_000,
      };
      const [sdk, { e2bVendor }] = await Promise.all([load(), import("./vendor.ts")]);
      const install = "command -v docker || { apt-get update && apt-get install -y docker.io; }";
      const docker = { image: dind_image, install };
      return hostedEnvironment({ ...e2bVendor(sdk, connection, context), title, keyRemedy, docker }, context);
    },
  });
}
