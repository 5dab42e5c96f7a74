import { z } from "@harbor/plugin-sdk";

export const options = z.strictObject({
  region: z.string().min(1).optional().describe("Where sandboxes run. Replaces BL_REGION."),
  ttl: z
    .string()
    .regex(/^\d+[smhdw]$/, "must be a number and a unit, such as 24h")
    .default("24h")
    .describe("The longest that a sandbox may live."),
  sandbox_version: z
    .string()
    .regex(/^[\w.-]+$/)
    .default("latest")
    .describe("The version of Blaxel's daemon that is built into each image."),
  deployment_timeout_sec: z.number().positive().default(900).describe("How long a sandbox may take to be deployed."),
  dind_image: z
    .string()
    .min(1)
    .default("docker:28.3.3-dind")
    .describe("The image that runs Docker for the tasks that need it."),
  dind_extra_args: z
    .record(z.string(), z.string())
    .default({ iptables: "enabled" })
    .describe("The kernel features of a sandbox that runs Docker."),
});

export type BlaxelOptions = z.output<typeof options>;
