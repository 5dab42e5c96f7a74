// How publishing and downloading grow, against Harbor's own registry on loopback.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { growth, inScratch, root, TRIALS, taskFiles } from "../support/bench.mjs";
import { answered, trajectoryOf, writeJob } from "../support/saved-job.mjs";

const fresh = ({ packages }) => packages.filter((one) => one.fresh).length;

async function manyTasks({ write, harbor, command }, count) {
  for (let n = 0; n < count; n++) write(taskFiles("tasks", `t${n}`));
  await harbor(["dataset", "init", "bench/all", "-o", "tasks"]);
  await command("publish", ["publish", "tasks"], (sent) => fresh(sent) - 1);
  await command("publish, with nothing new", ["publish", "tasks"], (sent) => sent.packages.length - fresh(sent) - 1);
  await command("download", ["download", "bench/all"], ({ tasks }) => tasks.length);
  await command("download, once cached", ["download", "bench/all", "--cache"], ({ tasks }) => tasks.length);
  await command("dataset list --hub", ["dataset", "list", "--hub"], (datasets) => datasets.length * count);
}

async function largeTask({ write, command }, count) {
  write(taskFiles("tasks", "t", { "environment/data": randomBytes(count << 20) }));
  await command("publish", ["publish", "tasks"], (sent) => fresh(sent) * count);
  await command("download", ["download", "bench/t"], ({ dir }) => statSync(join(dir, "environment/data")).size >> 20);
}

async function largeJob({ dir, command }, count) {
  const trial = (_, n) => ({ task: `task-${n}`, trajectory: trajectoryOf([answered(`It is ${n}.`)]) });
  writeJob(join(dir, "job"), Array.from({ length: count }, trial));
  await command("upload", ["upload", "job"], (sent) => sent.fresh && count);
  const trialsIn = ({ dir }) => readdirSync(dir).filter((name) => name.startsWith("task-")).length;
  await command("job download", ["job", "download", "bench/job"], trialsIn);
}

export default () =>
  inScratch(async (owner) => {
    await owner.harbor(["add-plugin", "command-registry"]);
    /** Gives a scenario an empty registry, and a login to it. */
    const withHub = (scenario) => async (scratch, count) => {
      const folder = ["--dir", join(scratch.dir, "registry"), "--json"];
      const { password } = JSON.parse((await owner.harbor(["registry", "add-user", "bench", ...folder])).stdout);
      const serve = [join(root, "bin/harbor.js"), "registry", "serve", "-p", "0", ...folder];
      const server = execa(process.execPath, serve, { env: owner.env, reject: false });
      try {
        const { url } = JSON.parse((await once(server.stdout, "data"))[0]);
        await scratch.harbor(["auth", "login", "--registry", url, "-u", "bench", "--password-stdin"], {
          input: password,
        });
        await scenario(scratch, count);
      } finally {
        server.kill("SIGINT");
        await server;
      }
    };
    return [
      ...(await growth(1000, "tasks", withHub(manyTasks))),
      ...(await growth(200, "MiB in a task", withHub(largeTask))),
      ...(await growth(TRIALS / 2, "trials", withHub(largeJob))),
    ];
  });
