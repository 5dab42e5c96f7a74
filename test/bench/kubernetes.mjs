// What a trivial trial costs on a one-node cluster, four at a time, against a bare pod of the same image that runs `true`.
// The cluster shares the machine's cores with the runner. A trial's figure is a whole `harbor run` divided by its trials.
import { inScratch, root, seconds } from "../support/bench.mjs";
import { canRunCluster, testCluster } from "../support/kubernetes.mjs";
import { AT_ONCE, IMAGE, task } from "./trials.mjs";

const TRIALS = 32;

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
      async function trials(count) {
        const flags = [
          "--plugin",
          `${root}plugins/env-kubernetes`,
          ...place.flags,
          "-n",
          `${AT_ONCE}`,
          "-k",
          `${count}`,
        ];
        const ran = await harbor(["run", "-p", "task", ...flags, "--json"]);
        const [{ value, n_graded }] = JSON.parse(ran.stdout).scores;
        if (value !== 1 || n_graded !== count) throw new Error(`Not every trial passed:\n${ran.stderr}`);
        return ran.seconds / count;
      }
      async function barePods(_, lane) {
        for (let n = 0; n < TRIALS / AT_ONCE; n++)
          await place.kubectl([
            "run",
            `bare-${lane}-${n}`,
            `--image=${IMAGE}`,
            "--restart=Never",
            "--rm",
            "--attach",
            "--",
            "true",
          ]);
      }
      await trials(AT_ONCE);
      const trial = await trials(TRIALS);
      const bare = (await seconds(() => Promise.all(Array.from({ length: AT_ONCE }, barePods)))) / TRIALS;
      return [
        { name: "a Kubernetes trial", value: 1000 * trial, unit: "ms" },
        { name: "a bare kubectl run --rm", value: 1000 * bare, unit: "ms" },
        { name: "a Kubernetes trial, in bare pods", value: trial / bare, unit: "×" },
      ];
    });
  } finally {
    await cluster.stop();
  }
}
