import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { execa } from "execa";
import { expect, test } from "vitest";
import { root } from "../../../test/support/needs.ts";
import { bin, project, reward, until } from "../../../test/support/project.ts";
import { cluster, rootfs } from "./support.ts";

test.skipIf(!cluster)(
  "the example's array runs the shards on a Slurm cluster, and its last job merges them",
  async () => {
    using user = project(cluster.env);
    for (const [name, value] of Object.entries({ a: 1, b: 1, c: 0, d: 1 })) user.task(name, { test: reward(value) });
    user.write({ "bin/harbor": `#!/bin/sh\nexec ${process.execPath} ${bin} "$@"\n` });
    chmodSync(user.path("bin/harbor"), 0o755);
    const flags = ["-p", "tasks", "-a", "oracle", "-e", "native", "--ek", `rootfs=${rootfs}`];
    const env = { ...user.env, PATH: `${user.path("bin")}:${user.env.PATH}` };
    await execa(`${root}examples/slurm/submit.sh`, ["big", "2", ...flags], { cwd: user.dir, env, extendEnv: false });
    await until(async () => (await cluster.queue()).length === 0);

    const logs = readdirSync(user.dir).flatMap((name) =>
      name.endsWith(".log") ? readFileSync(user.path(name), "utf8") : [],
    );
    expect(await cluster.queue("%j %T", "--states=all"), logs.join("\n")).toEqual(
      expect.arrayContaining(["harbor-shard COMPLETED", "harbor-merge COMPLETED"]),
    );
    expect(["1-of-2", "2-of-2"].map((shard) => user.trials(`jobs/big/shards/${shard}`).length)).toEqual([2, 2]);
    expect(user.json("jobs/big/result.json").scores[0]).toMatchObject({ value: 0.75, n_graded: 4 });
  },
);
