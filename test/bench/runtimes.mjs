// What a trivial trial costs on Podman and on Apptainer, four at a time, against a bare run of the same program.
// Each figure is a whole `harbor run`, start-up included, divided by its trials. Rounds take turns, and the median counts.
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { inScratch, median, root, seconds } from "../support/bench.mjs";
import { startPodman } from "../support/podman.mjs";

const IMAGE = "harbor-test/busybox:1";
const [AT_ONCE, ROUNDS, TRIALS] = [4, 3, 32];

const FILES = {
  "harbor.config.json": JSON.stringify({
    plugins: ["podman", "apptainer"].map((name) => `${root}dist/catalogue/env-${name}`),
  }),
  "task/task.toml": `[environment]\ndocker_image = "${IMAGE}"\nnetwork_mode = "no-network"\nworkdir = "/app"\n`,
  "task/instruction.md": "Write ok to /app/answer.\n",
  "task/solution/solve.sh": "#!/bin/sh\necho ok >/app/answer\n",
  "task/tests/test.sh": "#!/bin/sh\ngrep -c ok /app/answer >/logs/verifier/reward.txt\n",
};

export default () =>
  inScratch(async ({ dir, write, harbor }) => {
    const { HARBOR_TEST_IMAGE_DIR: imageDir, HARBOR_TEST_TOOLS: toolsDir = "/usr/bin" } = process.env;
    if (!imageDir || process.geteuid() !== 0) return [];
    write(FILES);

    async function compare(name, flags, [program, ...args], env) {
      async function trials(count) {
        const ran = await harbor(["run", "-p", "task", ...flags, "-n", `${AT_ONCE}`, "-k", `${count}`, "--json"]);
        const [{ value, n_graded }] = JSON.parse(ran.stdout).scores;
        if (value !== 1 || n_graded !== count) throw new Error(`Not every trial passed on ${name}:\n${ran.stderr}`);
        return ran.seconds / count;
      }
      const inTurn = async () => {
        for (let n = 0; n < TRIALS / AT_ONCE; n++) await execa(program, args, { env, extendEnv: false });
      };
      await trials(AT_ONCE);
      const [ours, bare] = [[], []];
      for (let round = 0; round < ROUNDS; round++) {
        ours.push(await trials(TRIALS));
        bare.push((await seconds(() => Promise.all(Array.from({ length: AT_ONCE }, inTurn)))) / TRIALS);
      }
      return [
        { name: `a trial on ${name}`, value: 1000 * median(ours), unit: "ms" },
        { name: `a trial on ${name}, in its bare runs`, value: median(ours) / median(bare), unit: "×" },
      ];
    }

    const rows = [];
    const apptainer = join(toolsDir, "apptainer");
    if (existsSync(apptainer)) {
      const rootfs = join(dir, "rootfs");
      // A bare Apptainer makes no mount points.
      for (const folder of ["dev", "proc", "sys", "var/tmp"]) mkdirSync(join(rootfs, folder), { recursive: true });
      await execa("tar", ["-xf", `${imageDir}/busybox.tar`, "-C", rootfs]);
      const bare = [
        "unshare",
        "--user",
        "--map-root-user",
        apptainer,
        "exec",
        "--containall",
        "--writable-tmpfs",
        rootfs,
        "true",
      ];
      const flags = ["-e", "apptainer", "--ek", `program=${apptainer}`, "--ek", `rootfs=${rootfs}`];
      rows.push(...(await compare("Apptainer", flags, bare, { PATH: process.env.PATH, APPTAINER_CONFIGDIR: dir })));
    }
    if (existsSync("/usr/bin/podman")) {
      const podman = await startPodman();
      const bare = [...podman.enter(), "podman", "run", "--rm", "--network=none", `docker.io/${IMAGE}`, "true"];
      const measuring = compare("Podman", ["-e", "podman", "--ek", `host=${podman.host}`], bare, podman.env);
      rows.push(...(await measuring.finally(podman.stop)));
    }
    return rows;
  });
