import type { Leftover } from "@harbor/plugin-sdk";
import type { V1Pod } from "@kubernetes/client-node";
import type { Cluster } from "./cluster/cluster.ts";
import { ANNOTATIONS, LABELS, MANAGED, selectorOf } from "./cluster/labels.ts";
import { ask } from "./cluster/requests.ts";
import { CONTAINERS } from "./keeper/program.ts";
import { containerOf } from "./status.ts";

const PAGE_SIZE = 200;
/** Until then, a probe's runner may yet come for its output. */
const PROBE_LIFE_MS = 3_600_000;

async function* managedPods({ core, namespace }: Cluster): AsyncGenerator<V1Pod> {
  const query = { namespace, labelSelector: selectorOf(MANAGED), limit: PAGE_SIZE };
  let next: string | undefined;
  do {
    const page = await ask(() => core.listNamespacedPod({ ...query, _continue: next }));
    yield* page.items;
    next = page.metadata?._continue;
  } while (next);
}

export async function leftovers(cluster: Cluster): Promise<Leftover[]> {
  const found: Leftover[] = [];
  for await (const { metadata: { name = "", annotations = {} } = {} } of managedPods(cluster)) {
    const [jobId, runner] = [annotations[ANNOTATIONS.job], annotations[ANNOTATIONS.runner]];
    if (jobId !== undefined && runner)
      found.push({ jobId, runner, description: `pod ${name}`, remove: () => cluster.deletePod(name) });
  }
  return found;
}

/** A pod that has expired stays listed until someone deletes it, and its own runner never will. */
export async function deleteExpired(cluster: Cluster): Promise<void> {
  for await (const pod of managedPods(cluster)) {
    const { name = "", labels, annotations, creationTimestamp } = pod.metadata ?? {};
    const hasEnded =
      /Succeeded|Failed/.test(pod.status?.phase ?? "") || containerOf(pod, CONTAINERS.keeper)?.state?.terminated;
    const isAwaited = labels?.[LABELS.role] === "probe" && Date.now() - Number(creationTimestamp) < PROBE_LIFE_MS;
    if (annotations?.[ANNOTATIONS.runner] && hasEnded && !isAwaited) await cluster.deletePod(name);
  }
}
