import { randomBytes } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { onAbort, type StartRequest, TrialFailure, untilAborted } from "@harbor/plugin-sdk";
import { makeInformer, type V1Pod } from "@kubernetes/client-node";
import type { Cluster } from "./cluster.ts";
import { LABELS, selectorOf } from "./labels.ts";
import { canNeverFit, isOverQuota } from "./quota.ts";
import { ask, isPassing, reasonOf, statusOf, unless } from "./requests.ts";

const REWATCH_MS = 1_000;
/** Others' pods free quota too, and the watch does not see them. */
const QUOTA_RETRY_MS = { first: 250, longest: 5_000 };
/** Long enough for a cluster to add a node. */
const DEADLOCK_MS = 300_000;

/** A pod as the watch last saw it. */
export class Pod extends EventEmitter<{ change: [] }> {
  readonly name: string;
  latest: V1Pod = {};
  isDeleted = false;

  constructor(name: string) {
    super();
    this.name = name;
  }

  update(latest: V1Pod | undefined) {
    if (latest) this.latest = latest;
    else this.isDeleted = true;
    this.emit("change");
  }

  /** Resolves with the first thing that `look` finds. */
  async until<T>(look: (pod: Pod) => T | undefined | false, signal: AbortSignal): Promise<T> {
    for (;;) {
      signal.throwIfAborted();
      const found = look(this);
      if (found) return found;
      await once(this, "change", { signal }).catch(() => {});
    }
  }
}

export type Pods = ReturnType<typeof podsOf>;
export type Placing = Pick<StartRequest, "whileQueued" | "holdsAnother" | "signal">;

/** Makes and deletes one run's pods, and follows them all with one watch. */
export function podsOf(cluster: Cluster) {
  const { config, core, namespace, settings } = cluster;
  const own = { [LABELS.watcher]: randomBytes(8).toString("hex") };
  const labelSelector = selectorOf(own);
  const list = () => ask(() => core.listNamespacedPod({ namespace, labelSelector }));
  const informer = makeInformer(config, `/api/v1/namespaces/${namespace}/pods`, list, labelSelector);
  const pods = new Map<string, Pod>();
  const podOf = ({ metadata }: V1Pod) => pods.get(metadata?.name ?? "");
  const waitingWithRoom = new Set<Pod>();
  let watching: Promise<void> | undefined;
  let isClosed = false;
  let quotaQueue: Promise<unknown> = Promise.resolve();

  async function watch() {
    if (!isClosed) await informer.start().catch(watchAgain);
    if (isClosed) await informer.stop();
  }
  const watchAgain = () => void setTimeout(watch, REWATCH_MS).unref();
  informer.on("change", (pod) => podOf(pod)?.update(pod));
  informer.on("delete", (pod) => podOf(pod)?.update(undefined));
  informer.on("error", watchAgain);

  /** Resolves with the refusal if there is no quota for it just now. */
  async function create(body: V1Pod, signal: AbortSignal): Promise<string | undefined> {
    signal.throwIfAborted();
    try {
      await ask(() => core.createNamespacedPod({ namespace, body }), signal);
    } catch (cause) {
      const reason = reasonOf(cause);
      if (isOverQuota(cause) && !canNeverFit(reason)) return reason;
      // An earlier attempt arrived, though its answer did not.
      if (statusOf(cause) === 409) return;
      const failure = {
        blame: "outside",
        transient: isPassing(cause),
        stopsJob: statusOf(cause) === 401,
        cause,
      } as const;
      throw new TrialFailure("SandboxStartFailedError", `The cluster did not accept the pod: ${reason}`, failure);
    }
  }

  /** Only the pod at the head of the queue asks, however many wait. */
  function createInTurn(body: V1Pod, goesFirst: boolean, signal: AbortSignal): Promise<void> {
    const ahead = goesFirst ? Promise.resolve() : quotaQueue;
    const turn = (async () => {
      await untilAborted(ahead, signal);
      for (let ms = QUOTA_RETRY_MS.first; await create(body, signal); ms = Math.min(2 * ms, QUOTA_RETRY_MS.longest))
        await sleep(ms, undefined, { signal });
    })();
    quotaQueue = Promise.allSettled([quotaQueue, turn]).then(() => {});
    return turn;
  }

  /** When all the room is held by trials that wait for more, one must give its own up, and is retried. */
  function breakDeadlock(pod: Pod, giveUp: AbortController): Disposable {
    const holdsRoom = ({ latest }: Pod) =>
      latest.spec?.nodeName && latest.metadata?.labels?.[LABELS.role] === "sandbox";
    function check() {
      if (waitingWithRoom.size < [...pods.values()].filter(holdsRoom).length) return;
      waitingWithRoom.delete(pod);
      const message = "Every running trial is waiting for room for a second pod. Lower -n, or raise the quota.";
      giveUp.abort(new TrialFailure("SandboxStartFailedError", message, { blame: "outside", transient: true }));
    }
    waitingWithRoom.add(pod);
    const timer = setInterval(check, Math.min(DEADLOCK_MS, (1000 * settings.queue_timeout_sec) / 10));
    return { [Symbol.dispose]: () => void [clearInterval(timer), waitingWithRoom.delete(pod)] };
  }

  async function schedule(pod: Pod, body: V1Pod, { signal: cancel, holdsAnother = false }: Placing) {
    const giveUp = new AbortController();
    using _ = onAbort(cancel, () => giveUp.abort(cancel.reason));
    using _deadlock = holdsAnother ? breakDeadlock(pod, giveUp) : undefined;
    let overQuota: string | undefined;
    const timer = setTimeout(() => {
      const why = pod.latest.status?.conditions?.find(({ type }) => type === "PodScheduled")?.message ?? overQuota;
      const message = `The pod found no room within queue_timeout_sec (${settings.queue_timeout_sec}). ${why ?? ""}`;
      giveUp.abort(new TrialFailure("SandboxStartFailedError", message.trim(), { blame: "outside" }));
    }, 1000 * settings.queue_timeout_sec);
    try {
      overQuota = await create(body, giveUp.signal);
      if (overQuota) {
        cluster.tellOnce(
          "info",
          `Pods are waiting for the quota of the namespace ${namespace}, off the tasks' clocks.`,
        );
        await createInTurn(body, holdsAnother, giveUp.signal);
      }
      await pod.until(({ latest, isDeleted }) => {
        const unplaced = latest.status?.conditions?.find(({ reason }) => reason === "Unschedulable");
        if (unplaced) cluster.tellOnce("info", `A pod is waiting for a node: ${unplaced.message}`, "unschedulable");
        return latest.spec?.nodeName || isDeleted;
      }, giveUp.signal);
    } catch (error) {
      giveUp.signal.throwIfAborted();
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  async function remove({ name }: Pod, signal?: AbortSignal) {
    await cluster.deletePod(name, signal);
    pods.delete(name);
  }

  return {
    /** Makes a pod, and resolves once it has a node or has been deleted. If it rejects, no pod is left. */
    async place(manifest: V1Pod, placing: Placing): Promise<Pod> {
      const { generateName, labels, ...metadata } = manifest.metadata ?? {};
      // With a name of our own, a request that is repeated makes no second pod.
      const pod = new Pod(`${generateName}${randomBytes(6).toString("hex")}`);
      const body = { ...manifest, metadata: { ...metadata, name: pod.name, labels: { ...labels, ...own } } };
      watching ??= watch();
      await untilAborted(watching, placing.signal);
      pods.set(pod.name, pod);
      try {
        await placing.whileQueued(() => schedule(pod, body, placing));
        return pod;
      } catch (error) {
        await remove(pod).catch(() => {});
        throw error;
      }
    },
    remove,
    /** Catches up with the API server, which may be ahead of the watch. */
    async refresh(pod: Pod, signal: AbortSignal) {
      pod.update(await ask(() => core.readNamespacedPod({ namespace, name: pod.name }), signal).catch(unless(404)));
    },
    /** Tries again to delete the pods that could not be. */
    async [Symbol.asyncDispose]() {
      isClosed = true;
      await informer.stop();
      await Promise.allSettled([...pods.values()].map((pod) => remove(pod)));
    },
  };
}
