// What a trivial trial costs on Podman and on Apptainer, against a bare run of the same program.
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { inScratch, root } from "../support/bench.mjs";
import { startPodman } from "../support/podman.mjs";
import { bareSeconds, inMs, inTurns, ratio, trialSeconds } from "../support/trial-cost.mjs";

const IMAGE = "harbor-test/busybox:1";
const TRIALS = 32;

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
      const { ours, bare } = await inTurns({
        ours: trialSeconds(harbor, ["-p", "task", ...flags], TRIALS),
        bare: bareSeconds(() => execa(program, args, { env, extendEnv: false }), TRIALS),
      });
      return [inMs(`a trial on ${name}`, ours), ratio("the same, in its bare runs", ours / bare)];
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
