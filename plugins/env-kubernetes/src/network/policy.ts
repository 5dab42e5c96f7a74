import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { quote, untilAborted, withinMs } from "@harbor/plugin-sdk";
import { NetworkingV1Api, type V1LabelSelector, type V1NetworkPolicy } from "@kubernetes/client-node";
import type { Cluster } from "../cluster/cluster.ts";
import { LABELS } from "../cluster/labels.ts";
import type { Pods } from "../cluster/pods.ts";
import { ask, reasonOf } from "../cluster/requests.ts";
import { keeperPod } from "../manifest.ts";
import { type RunningPod, runPod } from "../running-pod.ts";
import { startFailure } from "../status.ts";

const PORT = 7070;
const PROOF_TIMEOUT_MS = 600_000;
/** Some network plugins apply a policy a little after a pod has started. */
const PATIENCE = { attempts: 20, pauseMs: 250 };
const LISTEN = `require("node:net").createServer((s) => s.destroy()).listen(${PORT}, () => console.log("listening"))`;
const DIAL = `const say = (word) => () => { console.log(word); process.exit(); };
require("node:net").connect({ host: process.argv[1], port: ${PORT}, timeout: 2000 })
  .on("connect", say("reached")).on("error", say("blocked")).on("timeout", say("blocked"))`;

function selects({ matchLabels = {}, matchExpressions = [] }: V1LabelSelector, labels: Record<string, string>) {
  const holds = ({ key, operator, values = [] }: (typeof matchExpressions)[number]) =>
    (/In$/.test(operator) ? values.includes(labels[key] as string) : key in labels) !== operator.includes("Not");
  return Object.entries(matchLabels).every(([key, value]) => labels[key] === value) && matchExpressions.every(holds);
}

/** Policies only ever add to what is allowed, so one blocked connection proves nothing of the others. */
export function faultsOf(policies: readonly V1NetworkPolicy[], labels: Record<string, string>): string[] {
  const inForce = policies.filter(
    ({ spec }) => spec?.policyTypes?.includes("Egress") && selects(spec.podSelector ?? {}, labels),
  );
  if (inForce.length === 0) return ["No NetworkPolicy closes Harbor's pods. Apply the one in the plugin's README."];
  return inForce
    .filter(({ spec }) => spec?.egress?.length)
    .map(
      ({ metadata }) =>
        `The NetworkPolicy ${metadata?.name} lets Harbor's closed pods out. Have it leave out ${LABELS.network}=closed.`,
    );
}

/** Tries that the cluster enforces NetworkPolicy, against a witness pod that open pods reach and closed ones must not. */
export function policyProof(cluster: Cluster, pods: Pods) {
  const { settings, namespace, config } = cluster;
  let witness: RunningPod | undefined;
  let proving: Promise<string[]> | undefined;

  async function reachesWitness({ keeper }: RunningPod, signal: AbortSignal) {
    const address = witness?.pod.latest.status?.podIP ?? "";
    const outcome = await keeper.script(`node -e ${quote(DIAL)} ${quote(address)}`, signal);
    // Nothing reaches a witness that has gone.
    await witness?.keeper.script(":", signal);
    return outcome === "reached";
  }

  async function comesTo(reach: boolean, pod: RunningPod, signal: AbortSignal) {
    for (let left = PATIENCE.attempts; left > 0; left--) {
      if ((await reachesWitness(pod, signal)) === reach) return true;
      await sleep(PATIENCE.pauseMs, undefined, { signal });
    }
    return false;
  }

  async function prove(signal: AbortSignal): Promise<string[]> {
    const { items } = await ask(() => config.makeApiClient(NetworkingV1Api).listNamespacedNetworkPolicy({ namespace }));
    const faults = faultsOf(items, { ...keeperPod(settings, "policy").metadata?.labels, [LABELS.role]: "sandbox" });
    if (faults.length > 0) return faults;
    const start = (isolation: "none" | "policy") =>
      runPod(cluster, pods, keeperPod(settings, isolation), { whileQueued: (wait) => wait(), signal });
    const behaves = async (isolation: "none" | "policy") => {
      await using pod = await start(isolation);
      return await comesTo(isolation === "none", pod, signal);
    };
    await witness?.stop().catch(() => {});
    witness = await start("none");
    const { stdout } = await witness.keeper.spawn(["node", "-e", LISTEN], signal);
    await once(stdout, "data", { signal });
    if (!(await behaves("none")))
      return ["Pods cannot reach one another here, so no probe can show that NetworkPolicy is enforced."];
    if (await behaves("policy")) return [];
    return [
      "The cluster ignores NetworkPolicy: a closed pod reached another. Use a network plugin that enforces it, " +
        "or a namespace whose pods may have NET_ADMIN.",
    ];
  }

  /** Why tasks that need no network cannot run. Tried once, and again if the witness is lost. */
  async function objections(): Promise<string[]> {
    const earlier = proving;
    if (earlier && (await earlier).length === 0 && witness?.ending() && proving === earlier) proving = undefined;
    proving ??= withinMs(PROOF_TIMEOUT_MS, prove, () => new Error("Its pods did not start in time.")).catch((error) => [
      `Whether the cluster enforces NetworkPolicy could not be tried. ${reasonOf(error)}`,
    ]);
    return proving;
  }

  return {
    objections,
    /** Resolves once this very pod is seen to be closed. */
    async confirm(pod: RunningPod, signal: AbortSignal) {
      const [objection] = await untilAborted(objections(), signal);
      if (objection) throw startFailure(objection, false);
      if (!(await comesTo(false, pod, signal)))
        throw startFailure("NetworkPolicy is not enforced on the pod's node.", true);
    },
    [Symbol.asyncDispose]: async () => void (await witness?.stop().catch(() => {})),
  };
}
