import { z } from "@harbor/plugin-sdk";

const name = z.string().min(1);
const table = z.record(z.string(), z.string());
const seconds = z.number().positive().max(2_000_000);
const names = z.union([z.array(name), name.transform((text) => text.split(","))]);

const toleration = z
  .strictObject({
    key: z.string(),
    operator: z.enum(["Equal", "Exists"]),
    value: z.string(),
    effect: z.enum(["NoSchedule", "PreferNoSchedule", "NoExecute"]),
    tolerationSeconds: z.int(),
  })
  .partial();

export const options = z.strictObject({
  kubeconfig: name.optional().describe("The file to use, in place of KUBECONFIG and ~/.kube/config."),
  context: name.optional().describe("The context to use, in place of the current one."),
  namespace: name.optional().describe("Where pods go. By default, the context's namespace."),
  registry: name.optional().describe("The repository that built images are pushed to, such as example.com/team/tasks."),
  builder: name.default("docker").describe("The command that builds and pushes them: docker, podman or nerdctl."),
  platform: z.enum(["linux/amd64", "linux/arm64"]).default("linux/amd64").describe("That of the nodes and the builds."),
  image_pull_secrets: names.default([]).describe("Secrets that hold registry logins, with commas between."),
  node_selector: table.default({}).describe("Labels that a pod's node must have."),
  tolerations: z.array(toleration).default([]).describe("Taints that pods tolerate, as in a pod's spec."),
  labels: table.default({}).describe("Further labels for each pod."),
  annotations: table.default({}).describe("Further annotations for each pod."),
  service_account_name: name.optional().describe("The pods' service account. They never get its token."),
  priority_class_name: name.optional().describe("The pods' priority class."),
  runtime_class_name: name.optional().describe("The pods' runtime class."),
  gpu_resource: name.default("nvidia.com/gpu").describe("The resource that a task's `gpus` asks for."),
  gpu_type_label: name.default("nvidia.com/gpu.product").describe("The node label that tells a GPU's type."),
  gpu_types: table.default({}).describe("That label's value for each name in a task's `gpu_types`."),
  memory_limit_multiplier: z.number().min(1).default(1).describe("A memory limit, in multiples of the task's memory."),
  pack_cache: z
    .string()
    .regex(/^(node:\/|claim:)./, "Write node:/a/folder or claim:NAME.")
    .optional()
    .describe("Where agents are kept between pods: node:/a/folder on each node, or claim:NAME for a volume."),
  keeper_image: name.default("node:22-alpine").describe("An image with Node 20 or later and BusyBox."),
  network_isolation: z
    .enum(["auto", "namespace", "policy"])
    .default("auto")
    .describe("Close a pod's own network, or rely on NetworkPolicy. `auto` does the first where it is allowed."),
  expiry_sec: seconds.default(300).describe("A pod ends when it has not heard from its runner for this long."),
  lifetime_sec: seconds.default(86_400).describe("A pod ends at this age, whatever happens."),
  queue_timeout_sec: seconds.default(7_200).describe("How long a pod may wait for quota and a node."),
});

export const gkeOptions = options.extend({
  cluster_name: name.optional().describe("With `region` and the project, names the context that gcloud wrote."),
  region: name.optional().describe("The cluster's region or zone."),
  project_id: name.optional().describe("By default, GCP_PROJECT or GOOGLE_CLOUD_PROJECT."),
  registry_location: name.optional().describe("The location of the Artifact Registry repository."),
  registry_name: name.optional().describe("The repository that Cloud Build pushes built images to."),
  cloud_build_machine_type: name.optional().describe("Cloud Build's machine type."),
  cloud_build_disk_size_gb: z.int().positive().optional().describe("Cloud Build's disk size."),
  gpu_type_label: name.default("cloud.google.com/gke-accelerator").describe("The node label that tells a GPU's type."),
});

export const openshiftOptions = options.extend({
  service_account_name: name.default("harbor-task").describe("A service account that may use the anyuid constraint."),
});

export type Settings = z.output<typeof options> & {
  /** Replaces the commands that build an image and push it. */
  buildCommands?(image: string, contextDir: string): string[][];
  /** For clusters that refuse a pod which names a seccomp profile. */
  omitsSeccomp?: boolean;
};
