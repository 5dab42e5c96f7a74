import { z } from "@harbor/plugin-sdk";
import { withoutEffect } from "@harbor/plugin-sdk/hosted";

const INSTALL_DOCKER =
  "command -v dockerd || { apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y docker.io; }";
const name = z.string().min(1);

export const options = z.strictObject({
  project_name: name.optional().describe("The project's name or id. Replaces VERCEL_PROJECT_ID."),
  task_image: name
    .optional()
    .describe("Start each task from this image in Vercel's registry, without Docker. `{name}` is the task's name."),
  image: name.optional().describe("The same as `task_image`."),
  host_image: name.default("vercel/sandbox/ubuntu").describe("The image that runs Docker for all other tasks."),
  host_bootstrap: name.default(INSTALL_DOCKER).describe("Shell code that installs Docker there, as root."),
  sandbox_lifetime_seconds: z.int().min(60).default(86_400).describe("The longest that a sandbox is renewed for."),
  ports: z.array(z.int().min(1).max(65_535)).max(15).default([]).describe("Ports to publish on the internet."),
  builder_image: withoutEffect("an image is built where it runs"),
  create_timeout_sec: withoutEffect("the task's own limit applies"),
  transfer_timeout_sec: withoutEffect("a transfer that stalls is repeated"),
  destroy_timeout_sec: withoutEffect("a removal that stalls is repeated"),
});

export type VercelOptions = z.output<typeof options>;
