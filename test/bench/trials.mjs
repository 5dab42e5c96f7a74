// What a trivial trial costs against a bare `docker run --rm` of the same image with the same network.
import { randomUUID } from "node:crypto";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { execa, parseCommandString } from "execa";
import { inScratch, seconds } from "../support/bench.mjs";
import { AT_ONCE, bareSeconds, IMAGE, inMs, inTurns, ratio, task, trialSeconds } from "../support/trial-cost.mjs";

const TRIALS = { docker: 48, native: 240, peer: 12 };
/** The bare run's network, for each of a task's. */
const NETWORKS = { "no-network": "none", public: "bridge" };
/** As Harbor makes one: on the default bridge, trials would reach each other. */
const OWN_BRIDGE = ["-o", "com.docker.network.bridge.enable_icc=false"];

/** The same work, spelled as older CLIs need it: they want a Dockerfile, make no working directory, and have no network modes. */
const PEER_TASK = {
  ...task("peer"),
  "peer/task.toml": `[environment]\ndocker_image = "${IMAGE}"\nallow_internet = false\n`,
  "peer/environment/Dockerfile": `FROM ${IMAGE}\n`,
  "peer/solution/solve.sh": "#!/bin/bash\nmkdir -p /app; echo ok >/app/answer\n",
};

export default ({ peer } = {}) =>
  inScratch(async ({ dir, env, write, harbor, json }) => {
    const hasEngine = Boolean(process.env.HARBOR_TEST_DOCKER_HOST);
    const docker = async (...args) => (await execa("docker", args, { env })).stdout;
    const trial = (path, sandbox) =>
      trialSeconds(harbor, ["-p", path, "-e", sandbox, ...(hasEngine ? [] : ["--ek", "rootfs=host"])], TRIALS[sandbox]);

    async function peerTrial(count = TRIALS.peer) {
      const [program, ...args] = parseCommandString(peer);
      const job = randomUUID();
      const flags = ["-p", "peer", "-n", `${AT_ONCE}`, "-k", `${count}`, "--job-name", job];
      // Upstream's CLI removes a task's image after each trial, unless a container holds it.
      const holder = hasEngine && (await docker("create", IMAGE, "true"));
      const taken = await seconds(() => execa(program, [...args, "run", ...flags], { cwd: dir, env })).finally(
        () => holder && docker("rm", holder),
      );
      const passed = readdirSync(join(dir, "jobs", job)).filter(
        (name) =>
          name.startsWith("peer__") && json(`jobs/${job}/${name}/result.json`).verifier_result?.rewards.reward === 1,
      );
      if (passed.length !== count) throw new Error(`Only ${passed.length} of the peer's ${count} trials passed.`);
      return taken / count;
    }

    async function measure([mode, engineNetwork]) {
      const network = `network_mode = "${mode}"`;
      const toml = 'artifacts = ["/app/answer"]\n[verifier]\nenvironment_mode = "separate"';
      write({ ...task("shared", { network }), ...task("separate", { network, toml }), ...PEER_TASK });
      const bareOn = (name) =>
        bareSeconds(() => docker("run", "--rm", `--network=${name}`, IMAGE, "true"), TRIALS.docker);
      const bridge = hasEngine && mode === "public" && (await docker("network", "create", ...OWN_BRIDGE, randomUUID()));
      const { native, bare, bridged, shared, separate, theirs } = await inTurns({
        native: trial("shared", "native"),
        ...(hasEngine && {
          bare: bareOn(engineNetwork),
          shared: trial("shared", "docker"),
          separate: trial("separate", "docker"),
        }),
        ...(bridge && { bridged: bareOn(bridge) }),
        ...(peer && mode === "no-network" && { theirs: peerTrial }),
      }).finally(() => bridge && docker("network", "rm", bridge));
      return [
        inMs("a native trial", native),
        hasEngine && [
          inMs("a Docker trial", shared),
          inMs("a bare docker run --rm", bare),
          ratio("a Docker trial, in bare runs", shared / bare, 1.5),
          ratio("a native trial, in bare runs", native / bare, 0.2),
          ratio("what a separate verifier adds on Docker, in bare runs", (separate - shared) / bare, 1),
        ],
        bridged && ratio("a bare run on a bridge that keeps containers apart, in bare runs", bridged / bare),
        theirs && [
          inMs("a trial of the peer", theirs),
          hasEngine && ratio("the peer's cost, in our Docker trials", theirs / shared),
          ratio("the peer's cost, in our native trials", theirs / native),
        ],
      ]
        .flat()
        .flatMap((row) => (row ? { ...row, name: `${mode}: ${row.name}` } : []));
    }

    const rows = [];
    for (const network of Object.entries(NETWORKS)) rows.push(...(await measure(network)));
    return rows;
  });
