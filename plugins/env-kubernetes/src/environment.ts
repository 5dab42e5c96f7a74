import type { Environment, ProviderContext, SandboxSpec } from "@harbor/plugin-sdk";
import { admittedIsolation } from "./admission.ts";
import { checkup } from "./checkup.ts";
import { openCluster } from "./cluster/cluster.ts";
import { podsOf } from "./cluster/pods.ts";
import { reasonOf } from "./cluster/requests.ts";
import { imagePreparer, type PodImage } from "./images.ts";
import { deleteExpired, leftovers } from "./leftovers.ts";
import { gpuLabelsOf } from "./manifest.ts";
import { networkOf } from "./network/network.ts";
import type { Settings } from "./options.ts";
import { sandboxStarter } from "./sandbox.ts";

const NEEDS_NET_ADMIN =
  "This needs a namespace whose pods may have NET_ADMIN, and `network_isolation` not set to `policy`.";

function refusalsOf(spec: SandboxSpec, settings: Settings): string[] {
  const types = spec.gpus > 0 ? spec.task.definition.environment.gpu_types : undefined;
  return [
    spec.image.type === "none" && "It names no image. Add environment/Dockerfile, or set docker_image.",
    spec.image.type === "dockerfile" &&
      !settings.registry &&
      "Its image must be built, and pushed where the cluster can pull it. Pass `--ek registry=HOST/REPOSITORY`.",
    Boolean(types?.length) &&
      gpuLabelsOf(spec, settings).length === 0 &&
      `It needs a GPU of type ${types?.join(" or ")}. Give the nodes' ${settings.gpu_type_label} for it in the option gpu_types.`,
  ].filter((refusal) => refusal !== false);
}

export async function openEnvironment(
  settings: Settings,
  context: ProviderContext,
): Promise<Environment<PodImage> & AsyncDisposable> {
  const cluster = openCluster(settings, context);
  const means = await admittedIsolation(cluster);
  const pods = podsOf(cluster);
  const network = networkOf(cluster, pods, means);
  const prepare = imagePreparer(cluster, pods);
  let sweeping: Promise<void> | undefined;

  return {
    capabilities: {
      networkModes: ["public", "no-network", ...(means === "namespace" ? ["allowlist" as const] : [])],
      changesNetwork: means === "namespace",
      gpus: true,
      users: true,
      resources: {
        cpus: ["guarantee", "request", "limit"],
        memoryMb: ["guarantee", "request", "limit"],
        storageMb: ["request", "guarantee", "limit"],
      },
      remedies: { networkModes: NEEDS_NET_ADMIN, changesNetwork: NEEDS_NET_ADMIN },
    },
    refusals: async (spec) => [...refusalsOf(spec, settings), ...(await network.refusals(spec))],
    prepare(request) {
      sweeping ??= deleteExpired(cluster).catch((error) =>
        context.log.warn(`Expired pods could not be deleted: ${reasonOf(error)}`),
      );
      return prepare(request);
    },
    start: sandboxStarter(cluster, pods, network),
    leftovers: () => leftovers(cluster),
    checkup: (signal) => checkup(cluster, means, signal),
    async [Symbol.asyncDispose]() {
      await Promise.all([sweeping, network[Symbol.asyncDispose]()]);
      await pods[Symbol.asyncDispose]();
    },
  };
}
