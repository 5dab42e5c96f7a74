import { z } from "@harbor/plugin-sdk";
import { userLabels } from "@harbor/plugin-sdk/hosted";

const name = z.string().min(1);

export const options = z.strictObject({
  region: name.optional().describe("Where instances run. Replaces AWS_REGION."),
  aws_profile: name.optional().describe("A profile from your AWS config."),
  launch_mode: z
    .literal("ephemeral", { error: "must be ephemeral. For an instance that already runs, use -e ssh" })
    .optional()
    .describe("Each trial has an instance of its own."),
  ami_id: name.optional().describe("An x86-64 image with cloud-init. By default, Canonical's newest Ubuntu 24.04."),
  instance_type: name.default("m7i-flex.large").describe("It must have room for the task's CPUs and memory."),
  subnet_id: name.optional().describe("By default, a subnet of the default VPC."),
  security_group_ids: z
    .union([name.transform((list) => list.split(",")), z.array(name)])
    .optional()
    .describe("They must let this machine reach `ssh_port`."),
  use_public_ip: z.boolean().default(true).describe("Whether to give each instance a public address, and go to that."),
  root_volume_size_gb: z.int().positive().default(32).describe("The least disk. It grows to fit the task's storage."),
  iam_instance_profile: name.optional().describe("The name or ARN of a profile for the instance."),
  tags: userLabels().describe("Further tags for each instance and its disk."),
  key_name: name.optional().describe("A key pair of yours that may log in too."),
  ssh_key_path: name.optional().describe("Its private key, for an image that ignores the one that Harbor makes."),
  ssh_user: z
    .string()
    .regex(/^\w[\w.-]*$/)
    .default("ubuntu")
    .describe("The image's default user."),
  ssh_port: z.int().min(1).max(65_535).default(22).describe("Where the image's SSH server listens."),
  bootstrap_docker: z.boolean().default(true).describe("Install Docker if the image lacks it."),
  ssh_ready_timeout_sec: z.number().positive().default(600).describe("How long an instance may take to be ready."),
});

export type Ec2Options = z.output<typeof options>;
