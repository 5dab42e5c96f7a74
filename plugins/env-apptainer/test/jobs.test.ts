import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync } from "node:fs";
import { execa } from "execa";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { exhaustive, pathWithTools } from "../../../test/support/needs.ts";
import { asOrdinaryUser, isRoot } from "../../../test/support/ordinary-user.ts";
import { project, rewardIf, until } from "../../../test/support/project.ts";
import { hasRegistry, registryIn } from "../../../test/support/registry.ts";
import { buildPacks, expectSameRewards, sameJobProject } from "../../../test/support/same-job.ts";
import { busybox, canRun, PLUGIN, program } from "./support.ts";

const FLAGS = ["-e", "apptainer", "--ek", `program=${program}`];

function apptainerProject(env = {}) {
  const user = project(env);
  user.write({ "harbor.config.json": { plugins: [PLUGIN] } });
  return user;
}

const outputs = ({ trials, stderr }) => {
  expect(trials, stderr).not.toEqual([]);
  return Object.fromEntries(
    trials.map((trial) => [
      trial.task_name,
      trial.exception_info?.exception_message ?? trial.read("verifier/test-stdout.txt"),
    ]),
  );
};
const printing = (script) => ({ test: `${script}\n${rewardIf("true")}` });

describe.skipIf(!canRun || !isRoot).concurrent("with Apptainer", () => {
  const images = project();
  const [sif, sandboxDir] = [images.path("made.sif"), images.path("made")];
  afterAll(() => images[Symbol.dispose]());
  beforeAll(() => {
    mkdirSync(images.path("base"));
    images.write({
      "made.def": `Bootstrap: localimage\nFrom: ${images.path("base")}\n%environment\nexport MADE=by-definition\n`,
    });
    const script = `tar -xf ${busybox} -C base; ${program} build --sandbox made made.def; ${program} build made.sif made.def; chmod -R a+rX .`;
    execFileSync("unshare", ["--user", "--map-root-user", "--net", "sh", "-ec", script], {
      cwd: images.dir,
      env: { ...images.env, PATH: pathWithTools },
      stdio: "pipe",
    });
  });

  test.each(["an ordinary user", ...(exhaustive ? ["root"] : [])])(
    "the same job gives the same rewards, for %s",
    async (who) => {
      using user = sameJobProject({ plugins: ["env-apptainer"] });
      await buildPacks(user, busybox);
      const under = who === "root" ? [] : asOrdinaryUser(user.dir);
      expectSameRewards(await user.run(["-c", "same.json", ...FLAGS, "--ek", `rootfs=${busybox}`], { under }));
    },
  );

  test("an ordinary user runs a SIF, a sandbox folder and a Dockerfile on them, with nothing of the host", async () => {
    using user = apptainerProject({ APPTAINERENV_LEAKED: "yes", APPTAINER_BIND: "/var", HOST_ONLY: "yes" });
    const look = `echo "$MADE $APPTAINER_COMMAND$LEAKED$HOST_ONLY"; ls -A /tmp; ls ${user.dir} /var/lib 2>/dev/null`;
    user.task("sif", { image: sif, ...printing(`${look}; head -c 100000000 /dev/zero >/tmp/large && echo roomy`) });
    user.task("folder", { image: sandboxDir, toml: '[verifier]\nuser = "1234"', ...printing(`${look}; id -u`) });
    const files = { "environment/Dockerfile": `FROM ${sif}\nENV MORE=added\nCOPY a /a\n`, "environment/a": "copied\n" };
    user.task("built", { image: "", files, ...printing('echo "$MADE $MORE"; cat /a') });
    const ran = await user.run(["-e", "singularity", ...FLAGS.slice(2)], {
      under: asOrdinaryUser(user.dir, { subordinateIds: true }),
    });
    expect(outputs(ran)).toEqual({
      sif: "by-definition exec\nroomy\n",
      folder: "by-definition exec\n1234\n",
      built: "by-definition added\ncopied\n",
    });
  });

  test("what cannot run is refused before any trial", async () => {
    using user = apptainerProject();
    user.task("folder", { image: "/etc" });
    user.task("runs", { image: "", files: { "environment/Dockerfile": `FROM ${sif}\nRUN true\n` } });
    user.task("gpu", { image: sif, environment: "gpus = 1" });
    const ran = await user.run(FLAGS, {
      env: { DOCKER_HOST: `unix://${user.path("no-engine.sock")}`, CUDA_VISIBLE_DEVICES: "" },
    });
    expect([ran.exitCode, ran.trials]).toEqual([1, []]);
    for (const reason of ["nor a sandbox folder at /etc", "RUN (line 2)", "NVIDIA GPU"])
      expect(ran.stderr).toContain(reason);
    expect((await user.run(["-e", "apptainer", "--ek", "program=absent"])).stderr).toContain("Apptainer is not at");
    expect((await user.harbor(["doctor", ...FLAGS])).stdout).toMatch(new RegExp(`^ok +Apptainer: ${program}`, "m"));
  });

  test("a snapshot does not run the start-up scripts that the agent left", async () => {
    using user = apptainerProject();
    const solve = "echo 'echo ran >/planted' >/.singularity.d/env/99-planted.sh; echo work >/app/a";
    const toml = '[verifier]\nenvironment_mode = "snapshot"';
    user.task("a", { image: sif, solve, toml, ...printing("cat /app/a /planted 2>/dev/null") });
    expect(outputs(await user.run(FLAGS))).toEqual({ a: "work\n" });
  });

  test("a task with a GPU gets the driver's device and programs, and one without gets neither", async () => {
    using user = apptainerProject({ CUDA_VISIBLE_DEVICES: "0" });
    const look = printing('ls /dev | grep nvidia; nvidia-smi 2>/dev/null; echo "[$CUDA_VISIBLE_DEVICES]"');
    user.task("with", { image: sif, environment: "gpus = 1", ...look });
    user.task("without", { image: sif, ...look });
    // A stand-in driver, in a /dev and a /usr/local/sbin of the test's own.
    const prepare = `mkdir dev; mount -t tmpfs -o mode=755 dev dev; mkdir dev/shm dev/pts; touch dev/nvidia0
      cp -a /dev/null /dev/zero /dev/full /dev/random /dev/urandom /dev/tty /dev/fd /dev/std* dev
      mount -t devpts -o newinstance,ptmxmode=666 pts dev/pts; ln -s pts/ptmx dev/ptmx; mount --move dev /dev
      mount -t tmpfs -o mode=755 programs /usr/local/sbin
      printf '#!/bin/sh\\necho driver\\n' >/usr/local/sbin/nvidia-smi; chmod 755 /usr/local/sbin/nvidia-smi`;
    const ran = await user.run(FLAGS, { under: asOrdinaryUser(user.dir, { prepare }) });
    expect(outputs(ran)).toEqual({ with: "nvidia0\ndriver\n[0]\n", without: "[]\n" });
  });

  test.skipIf(!hasRegistry)("a registry's image is kept as a SIF, which then needs no registry", async () => {
    using user = apptainerProject({ APPTAINER_NO_HTTPS: "true" });
    const { image, serving } = registryIn(user);
    const served = ["sh", "-ec", 'ip link set lo up; exec "$@"', "sh", ...serving];
    const toml = `[environment]\ndocker_image = "${image}"\nnetwork_mode = "no-network"\n`;
    user.task("a", { ...printing('echo "$GIVEN $PWD"'), files: { "task.toml": toml } });
    const cached = [...FLAGS, "--ek", "singularity_image_cache_dir=sifs"];
    const run = async (name, flags, under) => {
      const { stderr } = await user.harbor(["run", "-p", "tasks", "-r", "0", "--job-name", name, ...flags], {
        under: ["unshare", "--net", ...under],
      });
      return outputs({ stderr, trials: user.trials(`jobs/${name}`) }).a;
    };
    expect(await run("direct", FLAGS, served)).toBe("by-image /tmp\n");
    expect(await run("pulled", cached, served)).toBe("by-image /tmp\n");
    expect(readdirSync(user.path("sifs"))).toEqual(["127.0.0.1_5000_app_latest.sif"]);
    expect(await run("offline", cached, [])).toBe("by-image /tmp\n");
    expect(await run("forced", [...cached, "--ek", "singularity_force_pull=true"], [])).toContain("Could not pull");
  });

  test("a killed runner takes its container along", async () => {
    using user = apptainerProject();
    user.task("a", { image: sif, solve: "setsid sleep 173205 >/proc/1/fd/0 & wait" });
    const isRunning = async () => (await execa("ps", ["-eo", "args"])).stdout.split("\n").includes("sleep 173205");
    const runner = user.harbor(["run", "-p", "tasks", ...FLAGS], { under: asOrdinaryUser(user.dir) });
    await until(isRunning);
    runner.kill("SIGKILL");
    await until(async () => !(await isRunning()));
    expect((await runner).signal).toBe("SIGKILL");
  });
});
