// What a trivial trial costs on a one-node cluster, against a bare pod of the same image that runs `true`.
// The cluster shares the machine's cores with the runner.
import { inScratch, root } from "../support/bench.mjs";
import { canRunCluster, testCluster } from "../support/kubernetes.mjs";
import { bareSeconds, IMAGE, inMs, inTurns, ratio, task, trialSeconds } from "../support/trial-cost.mjs";

const [TRIALS, ROUNDS] = [32, 1];

export default async function measure() {
  if (!canRunCluster) {
    console.error("Nothing is measured on Kubernetes: it needs root, and HARBOR_TEST_TOOLS as .ci/run sets it.");
    return [];
  }
  const cluster = testCluster();
  try {
    await cluster.start();
    const place = await cluster.namespace("bench");
    return await inScratch(async ({ write, harbor }) => {
      write(task("task"));
      const flags = ["-p", "task", "--plugin", `${root}plugins/env-kubernetes`, ...place.flags];
      let pods = 0;
      const barePod = () =>
        place.kubectl([
          "run",
          `bare-${pods++}`,
          `--image=${IMAGE}`,
          "--restart=Never",
          "--rm",
          "--attach",
          "--",
          "true",
        ]);
      const contenders = { trial: trialSeconds(harbor, flags, TRIALS), bare: bareSeconds(barePod, TRIALS) };
      const { trial, bare } = await inTurns(contenders, ROUNDS);
      return [
        inMs("a Kubernetes trial", trial),
        inMs("a bare kubectl run --rm", bare),
        ratio("a Kubernetes trial, in bare pods", trial / bare),
      ];
    });
  } finally {
    await cluster.stop();
  }
}
