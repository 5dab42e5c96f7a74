import { z } from "@harbor/plugin-sdk";
import { userLabels, withoutEffect } from "@harbor/plugin-sdk/hosted";

const name = z.string().min(1);

export const options = z.strictObject({
  app_name: name.default("__harbor__").describe("The Modal app that holds the sandboxes."),
  secrets: z.array(name).default([]).describe("Modal secrets whose variables each sandbox gets."),
  registry_secret: name.optional().describe("A Modal secret with REGISTRY_USERNAME and REGISTRY_PASSWORD."),
  volumes: z.record(z.string().startsWith("/"), name).default({}).describe("Modal volumes, by where they are mounted."),
  sandbox_timeout_secs: z.int().positive().default(86_400).describe("The longest that a sandbox may live."),
  sandbox_idle_timeout_secs: z.int().positive().default(900).describe("How long after its runner died a sandbox ends."),
  labels: userLabels().describe("Further tags for each sandbox."),
  region: name.optional().describe("Where sandboxes run."),
  modal_vm_runtime: z.boolean().optional().describe("Use a VM and not gVisor. By default, tasks that need Docker do."),
  dind_image: name.default("docker:28.3.3-dind").describe("The image that runs Docker for those tasks."),
  auto_labels: withoutEffect("clean-up depends on Harbor's tags"),
});

export type ModalOptions = z.output<typeof options>;
