import { createReadStream } from "node:fs";
import { onAbort, type SandboxSpec, type StartRequest } from "@harbor/plugin-sdk";
import { doorwayAddon, doorwayArguments, type Gate, needsGate, openGate } from "@harbor/plugin-sdk/network";
import type { Cluster } from "../cluster/cluster.ts";
import type { Pods } from "../cluster/pods.ts";
import type { Isolation } from "../manifest.ts";
import type { RunningPod } from "../running-pod.ts";
import { policyProof } from "./policy.ts";

const ADDON = "/tmp/koffi.node";

export type Network = ReturnType<typeof networkOf>;

/** Keeps pods to their tasks' policies, by the one means that the cluster allows. */
export function networkOf(cluster: Cluster, pods: Pods, means: Exclude<Isolation, "none">) {
  const proof = policyProof(cluster, pods);
  const isolationOf = ({ network }: SandboxSpec): Isolation =>
    network.mode === "public" && !needsGate(network) ? "none" : means;

  async function openGateOf({ keeper, end, ended }: RunningPod, { spec, onRefusal, signal }: StartRequest) {
    const isMusl = (await keeper.script("ls /lib", signal)).includes("ld-musl-");
    const addon = await doorwayAddon(cluster.settings.platform, isMusl, cluster.context, signal);
    await keeper.script(`cat >${ADDON}`, signal, createReadStream(addon));
    const doorway = await keeper.spawn(["node", ...doorwayArguments(ADDON)], signal);
    const gate = await openGate({ doorway, policy: spec.network, onRefusal, signal });
    void gate.lost.then((detail) => end({ state: "lost", outOfMemory: false, detail }));
    onAbort(ended, () => gate[Symbol.dispose]());
    return gate;
  }

  return {
    isolationOf,
    refusals: async (spec: SandboxSpec) => (isolationOf(spec) === "policy" ? proof.objections() : []),
    /** Resolves once the policy holds. A pod whose namespace is closed has had no way out from the start. */
    async enforce(running: RunningPod, request: StartRequest): Promise<Gate | undefined> {
      if (isolationOf(request.spec) === "policy") await proof.confirm(running, request.signal);
      else if (needsGate(request.spec.network)) return openGateOf(running, request);
    },
    [Symbol.asyncDispose]: proof[Symbol.asyncDispose],
  };
}
