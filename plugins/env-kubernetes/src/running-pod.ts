import type { Diagnosis } from "@harbor/plugin-sdk";
import type { V1Pod } from "@kubernetes/client-node";
import type { Cluster } from "./cluster/cluster.ts";
import type { Placing, Pod, Pods } from "./cluster/pods.ts";
import { connectKeeper, type Keeper } from "./keeper/client.ts";
import { endOf, startFailure, throwIfStuck } from "./status.ts";

function hasStarted(pod: Pod): boolean {
  const ended = endOf(pod);
  if (ended) throw startFailure(`The pod stopped as it started. ${ended.detail}`, ended.state === "lost");
  throwIfStuck(pod);
  return pod.latest.status?.containerStatuses?.every(({ state }) => state?.running) ?? false;
}

export type RunningPod = Awaited<ReturnType<typeof runPod>>;

/** Starts a pod that has a keeper, and stays in touch with it. */
export async function runPod(cluster: Cluster, pods: Pods, manifest: V1Pod, placing: Placing) {
  const pod = await pods.place(manifest, placing);
  const contact = new AbortController();
  let ending: Diagnosis | undefined;
  let keeper: Keeper | undefined;
  const connect = () => (keeper ??= connectKeeper(cluster, pod.name, contact));

  /** Fails whatever is running in the pod. The first word on how it ended stands. */
  function end(how: Diagnosis) {
    ending ??= how;
    contact.abort(new Error(ending.detail));
  }
  contact.signal.addEventListener("abort", () =>
    end({ state: "lost", outOfMemory: false, detail: contact.signal.reason.message }),
  );
  pod.on("change", () => {
    const how = endOf(pod);
    if (how) end(how);
  });

  async function stop(signal?: AbortSignal) {
    end({ state: "lost", outOfMemory: false, detail: "The pod has been stopped." });
    await pods.remove(pod, signal);
  }

  // The keeper starts before the task's image is pulled, and must not expire meanwhile.
  const early = setTimeout(connect, (1000 * cluster.settings.expiry_sec) / 4);
  try {
    await pod.until(hasStarted, placing.signal);
  } catch (error) {
    await stop().catch(() => {});
    throw error;
  } finally {
    clearTimeout(early);
  }
  return {
    pod,
    keeper: connect(),
    ending: () => ending,
    ended: contact.signal,
    end,
    stop,
    [Symbol.asyncDispose]: stop,
  };
}
