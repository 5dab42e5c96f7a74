// What a trivial trial costs, four at a time, against a bare `docker run --rm` of the same image with the same network.
// Each figure is a whole `harbor run`, start-up included, divided by its trials. Rounds take turns, and the median counts.
import { randomUUID } from "node:crypto";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { execa, parseCommandString } from "execa";
import { inScratch, median, seconds } from "../support/bench.mjs";

export const IMAGE = "harbor-test/base:bookworm";
export const AT_ONCE = 4;
export const ROUNDS = 3;
const TRIALS = { docker: 48, native: 240, peer: 12 };

export const task = (name, toml = "") => ({
  [`${name}/task.toml`]: `${toml}\n[environment]\ndocker_image = "${IMAGE}"\nnetwork_mode = "no-network"\nworkdir = "/app"\n`,
  [`${name}/instruction.md`]: "Write ok to /app/answer.\n",
  [`${name}/solution/solve.sh`]: "#!/bin/bash\necho ok >/app/answer\n",
  [`${name}/tests/test.sh`]:
    "#!/bin/bash\nif grep -q ok /app/answer; then echo 1; else echo 0; fi >/logs/verifier/reward.txt\n",
});

/** The same work, spelled as older CLIs need it: they want a Dockerfile, make no working directory, and have no network modes. */
const PEER_TASK = {
  ...task("peer"),
  "peer/task.toml": `[environment]\ndocker_image = "${IMAGE}"\nallow_internet = false\n`,
  "peer/environment/Dockerfile": `FROM ${IMAGE}\n`,
  "peer/solution/solve.sh": "#!/bin/bash\nmkdir -p /app; echo ok >/app/answer\n",
};

export default ({ peer } = {}) =>
  inScratch(async ({ dir, env, write, harbor, json }) => {
    write({
      ...task("shared"),
      ...PEER_TASK,
      ...task("separate", 'artifacts = ["/app/answer"]\n[verifier]\nenvironment_mode = "separate"'),
    });
    const hasEngine = Boolean(process.env.HARBOR_TEST_DOCKER_HOST);

    const trial =
      (name, sandbox) =>
      async (count = TRIALS[sandbox]) => {
        const flags = [
          "-p",
          name,
          "-e",
          sandbox,
          "-n",
          `${AT_ONCE}`,
          "-k",
          `${count}`,
          ...(hasEngine ? [] : ["--ek", "rootfs=host"]),
        ];
        const ran = await harbor(["run", ...flags, "--json"]);
        const [{ value, n_graded }] = JSON.parse(ran.stdout).scores;
        if (value !== 1 || n_graded !== count) throw new Error(`Not every trial passed on ${sandbox}:\n${ran.stderr}`);
        return ran.seconds / count;
      };
    async function bare(count = TRIALS.docker) {
      const runs = async () => {
        for (let n = 0; n < count / AT_ONCE; n++)
          await execa("docker", ["run", "--rm", "--network=none", IMAGE, "true"], { env });
      };
      return (await seconds(() => Promise.all(Array.from({ length: AT_ONCE }, runs)))) / count;
    }
    async function peerTrial(count = TRIALS.peer) {
      const [program, ...args] = parseCommandString(peer);
      const job = randomUUID();
      const flags = ["-p", "peer", "-n", `${AT_ONCE}`, "-k", `${count}`, "--job-name", job];
      // Upstream's CLI removes a task's image after each trial, unless a container holds it.
      const holder = hasEngine && (await execa("docker", ["create", IMAGE, "true"], { env })).stdout;
      const taken = await seconds(() => execa(program, [...args, "run", ...flags], { cwd: dir, env })).finally(
        () => holder && execa("docker", ["rm", holder], { env }),
      );
      const passed = readdirSync(join(dir, "jobs", job)).filter(
        (name) =>
          name.startsWith("peer__") && json(`jobs/${job}/${name}/result.json`).verifier_result?.rewards.reward === 1,
      );
      if (passed.length !== count) throw new Error(`Only ${passed.length} of the peer's ${count} trials passed.`);
      return taken / count;
    }

    const contenders = {
      native: trial("shared", "native"),
      ...(hasEngine && { bare, docker: trial("shared", "docker"), separate: trial("separate", "docker") }),
      ...(peer && { peer: peerTrial }),
    };
    const samples = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
    for (const measure of Object.values(contenders)) await measure(AT_ONCE);
    for (let round = 0; round < ROUNDS; round++) {
      for (const [name, measure] of Object.entries(contenders)) samples[name].push(await measure());
    }

    const cost = (name) => median(samples[name]);
    const ms = (name, key) => ({ name, value: 1000 * cost(key), unit: "ms" });
    const ratio = (name, value, target) => ({ name, value, unit: "×", target });
    return [
      ms("a native trial", "native"),
      hasEngine && [
        ms("a Docker trial", "docker"),
        ms("a bare docker run --rm", "bare"),
        ratio("a Docker trial, in bare runs", cost("docker") / cost("bare"), 1.5),
        ratio("a native trial, in bare runs", cost("native") / cost("bare"), 0.2),
        ratio(
          "what a separate verifier adds on Docker, in bare runs",
          (cost("separate") - cost("docker")) / cost("bare"),
          1,
        ),
      ],
      peer && [
        ms("a trial of the peer", "peer"),
        ratio("the peer's cost, in our Docker trials", cost("peer") / cost(hasEngine ? "docker" : "native")),
      ],
    ].flatMap((rows) => rows || []);
  });
