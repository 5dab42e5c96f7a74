import { join } from "node:path";
import {
  type EnvironmentCapabilities,
  type EnvironmentEntry,
  hasTaskFile,
  type ImageSource,
  isRoot,
  type Resource,
  type SandboxSpec,
  type Task,
  type TaskDefinition,
} from "@harbor/plugin-sdk";
import { sha256 } from "@harbor/plugin-sdk/files";

export const COMPOSE_FILE = "docker-compose.yaml";

/** Where an image is defined: by name, or in one of the task's folders. */
export interface ImageDefinition {
  reference: string | null;
  folder: string | null;
}

function imageSource(task: Task, { reference, folder }: ImageDefinition, forceBuild: boolean): ImageSource {
  const buildable = folder !== null && hasTaskFile(task, `${folder}/Dockerfile`);
  if (reference && !(forceBuild && buildable)) return { type: "prebuilt", reference, key: sha256(reference) };
  const context = task.files
    .filter(({ path }) => path.startsWith(`${folder}/`))
    .map((file) => [
      file.path.slice(folder?.length),
      file.type === "file" ? [file.sha256, file.executable] : file.type === "symlink" && file.target,
    ]);
  const key = sha256(JSON.stringify(context));
  return buildable
    ? { type: "dockerfile", contextDir: join(task.dir, folder), rebuild: forceBuild, key }
    : { type: "none", key };
}

export interface SandboxRequest extends Pick<SandboxSpec, "task" | "network" | "env" | "mounts" | "snapshots"> {
  settings: TaskDefinition["environment"];
  image: ImageDefinition;
  users: (string | null)[];
  /** The run's Compose files, as absolute paths. */
  overlays: readonly string[];
}

/** What a task asks of a sandbox under this run's settings, and the reasons why the environment cannot give it. */
export function sandboxSpec(
  { settings, image, users, overlays, ...given }: SandboxRequest,
  entry: EnvironmentEntry,
  can: EnvironmentCapabilities,
) {
  const { task, network, mounts, snapshots } = given;
  const refusals: string[] = [];
  const need = (capability: keyof NonNullable<typeof can.remedies>, has: unknown, lack: string) =>
    has || refusals.push(`${lack}. ${can.remedies?.[capability] ?? "Choose another environment with -e."}`);

  function resource(
    name: keyof SandboxSpec["resources"],
    label: string,
    amount: number | null,
    policy: EnvironmentEntry["cpu_enforcement_policy"],
  ): Record<string, Resource> {
    const ways = can.resources[name];
    const strict = policy !== "auto" && policy !== "ignore";
    if (strict && amount === null)
      refusals.push(`The ${label} policy "${policy}" needs an amount. Set one in the task, or override it.`);
    else if (strict)
      need("resources", ways.includes(policy), `The environment cannot apply the ${label} policy "${policy}"`);
    return amount === null
      ? {}
      : { [name]: { amount, enforcement: strict ? policy : (policy === "auto" && ways[0]) || "unenforced" } };
  }

  const projectDir = join(task.dir, image.folder ?? "environment");
  const composeFiles = [
    ...(hasTaskFile(task, `${image.folder}/${COMPOSE_FILE}`) ? [join(projectDir, COMPOSE_FILE)] : []),
    ...overlays,
  ];
  const spec: SandboxSpec = {
    ...given,
    image: imageSource(task, image, entry.force_build),
    ...(composeFiles.length > 0 && { compose: { projectDir, files: composeFiles } }),
    resources: {
      ...resource("cpus", "CPU", entry.override_cpus ?? settings.cpus, entry.cpu_enforcement_policy),
      ...resource(
        "memoryMb",
        "memory",
        entry.override_memory_mb ?? settings.memory_mb,
        entry.memory_enforcement_policy,
      ),
      ...resource("storageMb", "storage", entry.override_storage_mb ?? settings.storage_mb, "auto"),
    },
    gpus: entry.override_gpus ?? settings.gpus ?? 0,
    users: [...new Set(users)].filter((user) => user !== null),
    workdir: settings.workdir ?? undefined,
  };

  for (const { mode } of [network, ...(network.later ?? [])])
    need("networkModes", can.networkModes.includes(mode), `The environment cannot enforce network_mode = "${mode}"`);
  need(
    "changesNetwork",
    can.changesNetwork || !network.later?.length,
    "Its network policy changes between phases, and the environment cannot do that",
  );
  need("compose", can.compose || !spec.compose, "It uses Docker Compose, and the environment cannot run that");
  need("snapshots", can.snapshots || !snapshots, "It is graded in a snapshot, and the environment cannot take one");
  need("gpus", can.gpus || spec.gpus === 0, "It needs a GPU, and the environment has none");
  for (const { type } of mounts ?? [])
    need("mounts", can.mounts?.includes(type), `The environment cannot make a ${type} mount`);
  for (const user of spec.users)
    need("users", can.users || isRoot(user), `It runs as the user "${user}", and the environment has only root`);
  if (settings.os === "windows") refusals.push('Windows tasks (os = "windows") are not supported.');
  if (settings.tpu) refusals.push("TPUs (environment.tpu) are not supported.");
  return { spec, refusals };
}
