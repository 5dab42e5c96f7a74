// What a pod's status says. The kubelet and the API server write it, so nothing in a sandbox can forge it.

import { type Diagnosis, TrialFailure } from "@harbor/plugin-sdk";
import { pullOrBuildFailure } from "@harbor/plugin-sdk/images";
import type { V1Pod } from "@kubernetes/client-node";
import { ANNOTATIONS } from "./cluster/labels.ts";
import type { Pod } from "./cluster/pods.ts";
import { amountOf } from "./cluster/quota.ts";
import { CONTAINERS, EXPIRED } from "./keeper/program.ts";

type Seen = Pick<Pod, "latest" | "isDeleted">;

/** The kubelet's words when a pod is evicted for exceeding its own limit, rather than for the state of its node. */
const OWN_STORAGE = /ephemeral local storage usage exceeds|exceeded its local ephemeral storage limit/;

/**
 * A node that runs short evicts the innocent too. For memory and disk it says what each container that was past its
 * request was using. For processes and inodes it gives no figure, but takes the pod that has the most.
 */
function exhaustedByPod({ latest }: Seen, disruption: string): string | undefined {
  const [, resource] = /low on resource: ([\w-]+)/.exec(disruption) ?? [];
  if (resource !== "memory" && resource !== "ephemeral-storage")
    return resource === "pids" || resource === "inodes" ? resource : undefined;
  const [, used] = /Container main was using (\w+)/.exec(disruption) ?? [];
  const allowed = latest.metadata?.annotations?.[ANNOTATIONS[resource]];
  return used && allowed && amountOf(used) > amountOf(allowed) ? resource : undefined;
}

export const containerOf = ({ status }: V1Pod, name: string) =>
  status?.containerStatuses?.find((container) => container.name === name);

/** Why the cluster has taken a pod away, if it has. */
export function disruptionOf({ latest: { metadata, status }, isDeleted }: Seen): string | undefined {
  const target = status?.conditions?.find(({ type, status }) => type === "DisruptionTarget" && status === "True");
  const isGoing = isDeleted || metadata?.deletionTimestamp;
  if (status?.phase === "Failed" && status.reason)
    return `The pod was ended (${status.reason}). ${status.message ?? ""}`.trim();
  // The condition comes first, and an eviction may yet be called off.
  if (target && (isGoing || target.reason === "TerminationByKubelet"))
    return `The pod was evicted (${target.reason}). ${target.message ?? ""}`.trim();
  return isGoing ? "The pod was deleted from outside." : undefined;
}

/** How a sandbox ended, or undefined while it runs. */
export function endOf(pod: Seen): Diagnosis | undefined {
  const disruption = disruptionOf(pod);
  if (disruption) {
    const exhausted = exhaustedByPod(pod, disruption);
    const state = exhausted || OWN_STORAGE.test(disruption) ? "exited" : "lost";
    return { state, outOfMemory: exhausted === "memory", detail: disruption };
  }
  const [keeper, main] = [CONTAINERS.keeper, CONTAINERS.main].map(
    (name) => containerOf(pod.latest, name)?.state?.terminated,
  );
  // The keeper buffers what the sandbox sends, so its running out of memory counts as the sandbox's.
  const outOfMemory = [keeper, main].some((ended) => ended?.reason === "OOMKilled");
  if (keeper && !outOfMemory) {
    const why =
      keeper.exitCode === EXPIRED
        ? "had not heard from Harbor within expiry_sec"
        : `ended with status ${keeper.exitCode}`;
    return { state: "lost", outOfMemory, detail: `The pod's keeper ${why}. ${keeper.message ?? ""}`.trim() };
  }
  const ended = main ?? keeper;
  if (!ended) return undefined;
  const detail = `The container's main process ended with status ${ended.exitCode}. ${ended.message ?? ""}`.trim();
  return { state: "exited", outOfMemory, detail };
}

export const startFailure = (message: string, transient: boolean) =>
  new TrialFailure("SandboxStartFailedError", message, { blame: "outside", transient });

/** Throws if a container cannot be made. The kubelet would go on trying. */
export function throwIfStuck({ latest }: Seen): void {
  for (const { image, state } of latest.status?.containerStatuses ?? []) {
    const { reason = "", message = "" } = state?.waiting ?? {};
    // A back-off gives its cause only from Kubernetes 1.32 on. Before that, the next attempt does.
    if (/ErrImage|InvalidImageName/.test(`${reason} ${message}`)) {
      const answered = !/QPS exceeded/.test(message);
      throw pullOrBuildFailure(`The cluster could not pull the image ${image}`, { reason: message, answered });
    }
    if (/Error$/.test(reason))
      throw startFailure(`A container could not be made: ${message}`, reason !== "CreateContainerConfigError");
  }
}
