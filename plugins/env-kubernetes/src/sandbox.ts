import { setTimeout as sleep } from "node:timers/promises";
import type { Diagnosis, Sandbox, SandboxInfo, StartRequest } from "@harbor/plugin-sdk";
import { connectShell } from "@harbor/plugin-sdk/shell-sandbox";
import type { Cluster } from "./cluster/cluster.ts";
import type { Pods } from "./cluster/pods.ts";
import { reasonOf } from "./cluster/requests.ts";
import type { PodImage } from "./images.ts";
import { BUSYBOX, CONTAINERS, LIFELINE } from "./keeper/program.ts";
import { sandboxPod } from "./manifest.ts";
import type { Network } from "./network/network.ts";
import { packCarrier } from "./packs.ts";
import { type RunningPod, runPod } from "./running-pod.ts";
import { startFailure } from "./status.ts";

/** How long a kubelet may take to report that a container has ended. */
const STATUS_LAG_MS = 10_000;

/** Waits up to three seconds for an entrypoint to hand over. Tasks start servers there, and count on being first. */
const AWAIT_ENTRYPOINT = `n=0; until [ /proc/1/fd/0 -ef ${LIFELINE} ] || [ $((n += 1)) -gt 30 ]; do ${BUSYBOX} sleep 0.1; done`;

export function sandboxStarter(cluster: Cluster, pods: Pods, network: Network) {
  const carryPacks = packCarrier(cluster);

  async function diagnose({ pod, ending, ended }: RunningPod, signal: AbortSignal): Promise<Diagnosis> {
    if (!ending()) {
      const tried = await cluster.run(pod.name, CONTAINERS.main, ["/bin/sh", "-c", ":"], signal).catch(() => undefined);
      if (tried?.status?.status !== "Success") await sleep(STATUS_LAG_MS, undefined, { signal: ended }).catch(() => {});
    }
    try {
      if (!ending()) await pods.refresh(pod, signal);
    } catch (error) {
      return (
        ending() ?? { state: "lost", outOfMemory: false, detail: `The cluster does not answer: ${reasonOf(error)}` }
      );
    }
    return ending() ?? { state: "running", outOfMemory: false };
  }

  return async (request: StartRequest<PodImage>): Promise<Sandbox> => {
    const { spec, image, signal } = request;
    const isolation = network.isolationOf(spec);
    const manifest = sandboxPod(cluster.settings, { ...request, image: image.reference, isolation });
    const running = await runPod(cluster, pods, manifest, request);
    const { cpus, memoryMb, storageMb } = spec.resources;
    const info: SandboxInfo = {
      workdir: spec.workdir ?? image.workdir,
      network: spec.network.mode,
      enforcement: { cpus: cpus?.enforcement, memoryMb: memoryMb?.enforcement, storageMb: storageMb?.enforcement },
    };
    try {
      const [shell, gate] = await Promise.all([
        connectShell(running.keeper.machine, { user: image.user, workdir: info.workdir, env: spec.env, signal }),
        network.enforce(running, request),
        carryPacks(running, request),
      ]);
      await shell.exec({ argv: ["/bin/sh", "-c", AWAIT_ENTRYPOINT], user: "0", signal });
      return {
        ...shell,
        info,
        async setNetwork(policy) {
          running.ended.throwIfAborted();
          if (!gate && policy.mode !== info.network) throw new Error(`The sandbox was not made for ${policy.mode}.`);
          gate?.setPolicy(policy);
          info.network = policy.mode;
        },
        diagnose: (signal) => diagnose(running, signal),
        stop: ({ signal }) => running.stop(signal),
      };
    } catch (error) {
      const ending = running.ending();
      await running.stop().catch(() => {});
      signal.throwIfAborted();
      throw ending ? startFailure(`The pod stopped as it started. ${ending.detail}`, ending.state === "lost") : error;
    }
  };
}
