import type { Cluster } from "./cluster/cluster.ts";
import { unavailable } from "./cluster/config.ts";
import { isOverQuota } from "./cluster/quota.ts";
import { askOnce, reasonOf, statusOf } from "./cluster/requests.ts";
import { type Isolation, keeperPod, packVolume } from "./manifest.ts";

const FIRST_ANSWER_MS = 15_000;

/** Asks, by a dry run, whether the namespace takes Harbor's pods, and by what means they can be kept from the network. */
export async function admittedIsolation({
  core,
  namespace,
  server,
  settings,
}: Cluster): Promise<"namespace" | "policy"> {
  async function objectionTo(isolation: Isolation) {
    const body = keeperPod(settings, isolation);
    body.spec?.volumes?.push(packVolume(settings));
    try {
      await askOnce(() => core.createNamespacedPod({ namespace, body, dryRun: "All" }), FIRST_ANSWER_MS);
    } catch (cause) {
      const status = statusOf(cause);
      // A quota is the last thing to be checked.
      if (isOverQuota(cause)) return;
      if (status === 401)
        throw unavailable(`The cluster at ${server} refused the login.`, "Log in to it again.", cause);
      if (status && status < 500) return reasonOf(cause);
      const message = `The cluster at ${server} does not answer: ${reasonOf(cause)}`;
      throw unavailable(message, "Check it with `kubectl cluster-info`.", cause);
    }
  }

  const { network_isolation: wanted } = settings;
  let objection: string | undefined;
  for (const isolation of wanted === "auto" ? (["namespace", "policy"] as const) : [wanted]) {
    objection = await objectionTo(isolation);
    if (!objection) return isolation;
  }
  const hint = "Check `--ek namespace=…`, and what the README of @harbor/env-kubernetes says that a namespace needs.";
  throw unavailable(`The namespace ${namespace} does not take Harbor's pods: ${objection}`, hint);
}
