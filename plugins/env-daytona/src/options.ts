import { z } from "@harbor/plugin-sdk";
import { userLabels, withoutEffect } from "@harbor/plugin-sdk/hosted";

export const options = z.strictObject({
  snapshot_template_name: z
    .string()
    .includes("{name}")
    .optional()
    .describe("Start each task from this snapshot of yours, where `{name}` is the task's name."),
  labels: userLabels().describe("Further labels for each sandbox."),
  auto_stop_interval_mins: z
    .int()
    .min(0)
    .default(15)
    .describe("How long after its runner died a sandbox stops. 0 is never."),
  auto_delete_interval_mins: z
    .int()
    .min(-1)
    .default(15)
    .describe("How long a stopped sandbox is kept. -1 is for ever."),
  ttl_minutes: z.int().min(0).default(1440).describe("The longest that a sandbox may live. 0 is no limit."),
  secrets: z
    .record(z.string(), z.string())
    .default({})
    .describe("Variables to fill from Daytona's vault, each with its secret's name."),
  expose_sandbox_id: z.boolean().default(false).describe("Log each sandbox's id."),
  dind_image: z.string().min(1).default("docker:28.3.3-dind").describe("The image that runs Docker for Compose tasks."),
  dind_snapshot: z.string().min(1).optional().describe("A snapshot of yours that does so instead."),
  dockerd_wait_sec: z.number().positive().default(60).describe("How long Docker may take to start."),
  registry_mirrors: z.array(z.url()).default([]).describe("Mirrors of Docker Hub for that Docker."),
  auto_snapshot: withoutEffect("every image is kept as a snapshot"),
  auto_labels: withoutEffect("clean-up depends on Harbor's labels"),
  assume_global_snapshot: withoutEffect("a snapshot of yours is never looked up first"),
  connection_pool_maxsize: withoutEffect("connections are not limited"),
});

export type DaytonaOptions = z.output<typeof options>;
