import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { dockerHost, root } from "../../../test/support/needs.ts";
import { project, rewardIf, until } from "../../../test/support/project.ts";
import { expectSameRewards, sameJobProject } from "../../../test/support/same-job.ts";
import { docker } from "../../env-docker/test/support.ts";
import { cluster } from "./support.ts";

describe.skipIf(!cluster || !dockerHost)("with OpenSSH servers", () => {
  test.concurrent("the same job gives the same rewards, with a single slot", async () => {
    await cluster.host("single");
    using user = sameJobProject({ plugins: ["env-ssh"], env: { HOME: cluster.home } });
    expectSameRewards(await user.run(["-c", "same.json", "-e", "ssh", "--ek", "hosts=1/single"]));
  }, 300_000);

  test.concurrent("cutting a connection mid-job loses no result and leaves nothing, and the host is used again", async () => {
    const [, flaky] = await Promise.all(["bastion", "flaky"].map((name) => cluster.host(name)));
    await cluster.host("steady", { via: "bastion" });
    using user = project({ HOME: cluster.home });
    mkdirSync(user.path("board"));
    const solve = "touch /board/$(hostname); until [ -e /board/go ]; do sleep 0.1; done; touch /app/done";
    user.task("waits", { solve, test: rewardIf("[ -e /app/done ]") });
    user.write({
      "harbor.config.json": {
        plugins: [`${root}dist/catalogue/env-ssh`],
        environment: {
          type: "ssh",
          kwargs: { hosts: "steady,flaky", slots: 1 },
          mounts: [{ type: "bind", source: user.path("board"), target: "/board" }],
        },
      },
    });
    const begun = () => readdirSync(user.path("board"));
    const running = user.run(["-a", "oracle", "-k", "3", "-n", "3"]);
    await until(() => begun().length === 2);
    const ours = ["ps", "-aq", "--filter", `volume=${user.path("board")}`];
    const containers = async () => (await docker(...ours)).split("\n").filter(Boolean);
    expect(await containers()).toHaveLength(2);
    flaky.open = false;
    flaky.cut();
    await until(async () => (await containers()).length === 1);
    flaky.open = true;
    // The steady host's one slot is still taken.
    await until(() => begun().length === 3);
    writeFileSync(user.path("board/go"), "");

    const { exitCode, stderr, job, trials } = await running;
    expect(exitCode, stderr).toBe(0);
    expect(job.scores[0]).toMatchObject({ value: 1, n_graded: 3, n_void: 0 });
    const earlier = trials.filter(({ dir }) => existsSync(`${dir}/attempts`));
    expect(earlier.map(({ read }) => JSON.parse(read("attempts/1/result.json")))).toMatchObject([
      { outcome: "void", exception_info: { exception_type: "SandboxLostError" } },
    ]);
    expect(await containers()).toEqual([]);
  });
});
