import { chmodSync } from "node:fs";
import { expect, test } from "vitest";
import { KEEPER_IMAGE } from "../../../test/support/kubernetes.mjs";
import { root } from "../../../test/support/needs.ts";
import { project, rewardIf } from "../../../test/support/project.ts";
import { expectSameRewards, sameJobProject } from "../../../test/support/same-job.ts";
import { cluster, eventually, PLUGIN, sandboxPods } from "./support.ts";

export function checkJobs() {
  test("the same job gives the same rewards, though its connections are cut while the agent runs", async () => {
    const place = await cluster.namespace("same");
    using user = sameJobProject();
    // The agent needs its model again after the cut, and so its relay.
    const [{ shell }, ...rest] = user.json("model.json");
    user.write({
      "model.json": [{ shell: "touch /tmp/waiting; until [ -e /tmp/cut ]; do sleep 0.2; done" }, { shell }, ...rest],
    });
    const cache = ["--ek", `pack_cache=node:${cluster.dir}/agents`];
    const running = user.run(["-c", "same.json", "-n", "6", ...PLUGIN, ...place.flags, ...cache]);
    const released = new Set();
    const cutting = eventually(async () => {
      for (const { metadata, spec } of await sandboxPods(place)) {
        if (released.has(metadata.name) || spec.volumes.length === 1) continue;
        const inPod = (...argv) => place.kubectl(["exec", metadata.name, "--", ...argv]);
        await inPod("test", "-e", "/tmp/waiting");
        expect(place.api.cut()).toBeGreaterThan(0);
        await inPod("touch", "/tmp/cut");
        released.add(metadata.name);
      }
      expect(released.size).toBe(2);
    });
    const ran = await Promise.race([running, cutting.then(() => running)]);
    expectSameRewards(ran);
    expect([released.size, ran.job.stats.n_retries]).toEqual([2, 0]);
    expect(await place.pods()).toEqual([]);
  });

  test("pods that are deleted under the agent or the verifier lose no result, and leave nothing", async () => {
    const place = await cluster.namespace("deleted");
    using user = project();
    const pause = "touch /tmp/waiting; until [ -e /tmp/go ]; do sleep 0.2; done";
    const check = rewardIf("[ -e /app/done ]");
    user.task("agent", { solve: `${pause}; touch /app/done`, test: check });
    user.task("verifier", { solve: "touch /app/done", test: `${pause}; ${check}` });
    const running = user.run([...PLUGIN, ...place.flags]);
    const seen = new Set();
    const bothPaused = () =>
      eventually(async () => {
        const names = (await sandboxPods(place)).map(({ metadata }) => metadata.name).filter((name) => !seen.has(name));
        expect(names).toHaveLength(2);
        for (const name of names) await place.kubectl(["exec", name, "--", "test", "-e", "/tmp/waiting"]);
        for (const name of names) seen.add(name);
        return names;
      });
    await place.kubectl(["delete", "pod", "--wait=false", ...(await bothPaused())]);
    for (const name of await bothPaused())
      await place.kubectl(["exec", name, "--", "touch", "/tmp/go"]).catch(() => {});

    const { trials, job, stderr } = await running;
    expect(
      trials.map(({ outcome, verifier_result }) => [outcome, verifier_result?.rewards.reward]),
      stderr,
    ).toEqual([
      ["graded", 1],
      ["graded", 1],
    ]);
    expect(job.stats.n_retries).toBe(2);
    expect(await place.pods()).toEqual([]);
  });

  test("the example's Indexed Job runs a shard for each index, and its second job merges them", async () => {
    const place = await cluster.namespace("indexed");
    using user = project();
    for (const answer of [0, 1, 2, 3]) user.task(`task-${answer}`, { test: rewardIf(`[ ${answer} != 0 ]`) });
    const environment = { kwargs: { keeper_image: KEEPER_IMAGE } };
    user.write({
      "job.yaml": { plugins: ["/checkout/plugins/env-kubernetes"], datasets: [{ path: "tasks" }], environment },
      harbor: '#!/bin/sh\nexec node /checkout/bin/harbor.js "$@"\n',
    });
    chmodSync(user.path("harbor"), 0o755);

    // Folders of this machine stand in for the example's image and its shared volume.
    async function apply(name) {
      const file = `${root}examples/kubernetes/${name}.yaml`;
      const job = JSON.parse(await place.kubectl(["create", "--dry-run=client", "-o=json", "-f", file]));
      const {
        containers: [runner],
        volumes,
      } = job.spec.template.spec;
      Object.assign(runner, { image: KEEPER_IMAGE, resources: {} });
      runner.volumeMounts.push({ name: "work", subPath: "harbor", mountPath: "/usr/local/bin/harbor" });
      runner.volumeMounts.push({ name: "checkout", mountPath: "/checkout", readOnly: true });
      volumes.splice(
        0,
        1,
        { name: "work", hostPath: { path: user.dir } },
        { name: "checkout", hostPath: { path: root } },
      );
      await place.create(job);
      await eventually(async () =>
        expect(await place.kubectl(["get", `job/${job.metadata.name}`, "-o=jsonpath={.status.conditions}"])).not.toBe(
          "",
        ),
      );
      const logs = await place.kubectl(["logs", "-l", `job-name=${job.metadata.name}`]);
      expect(await place.kubectl(["get", `job/${job.metadata.name}`, "-o=jsonpath={.status.succeeded}"]), logs).toBe(
        `${job.spec.completions ?? 1}`,
      );
    }
    await apply("shards");
    await apply("merge");
    expect(user.json("jobs/big/result.json").scores[0]).toMatchObject({ value: 0.75, n_graded: 4 });
    expect([1, 2].map((index) => user.trials(`jobs/big/shards/${index}-of-2`).length)).toEqual([2, 2]);
    expect(await sandboxPods(place)).toEqual([]);
  });
}
