// What each of a task's features adds to the trivial trial of trials.mjs, on Docker and in the native sandbox.
import { delimiter } from "node:path";
import { execa } from "execa";
import { inScratch } from "../support/bench.mjs";
import { IMAGE, inMs, inTurns, ratio, task, trialSeconds, under, WORK } from "../support/trial-cost.mjs";

const TRIALS = { docker: 16, native: 40 };
const STEPS = ["one", "two", "three"];
const cases = Array.from({ length: 1000 }, (_, n) => [`tests/cases/${n}.txt`, `Case ${n}.\n`]);

const KINDS = {
  "the trivial trial": {},
  "three steps": {
    toml: STEPS.map((name) => `[[steps]]\nname = "${name}"\n`).join(""),
    files: Object.assign({}, ...STEPS.map((name) => under(`steps/${name}`, WORK))),
  },
  "1,000 files of tests": { files: { ...WORK, ...Object.fromEntries(cases) } },
  "a 50 MB artifact": {
    toml: 'artifacts = ["/app/large"]',
    files: { ...WORK, "solution/solve.sh": `${WORK["solution/solve.sh"]}head -c 50000000 /dev/zero >/app/large\n` },
  },
  "a snapshot verifier": { toml: '[verifier]\nenvironment_mode = "snapshot"' },
  "an allowlist": { network: 'network_mode = "allowlist"\nallowed_hosts = ["192.0.2.1"]' },
  "a Compose sidecar": {
    needsCompose: true,
    network: 'network_mode = "public"',
    files: {
      ...WORK,
      "environment/docker-compose.yaml": `services:\n  side:\n    image: ${IMAGE}\n    command: [sleep, infinity]\n`,
    },
  },
};

export default () =>
  inScratch(async ({ env, write, harbor }) => {
    const { HARBOR_TEST_DOCKER_HOST: engine, HARBOR_TEST_TOOLS: tools, PATH } = process.env;
    if (!engine) return [];
    env.PATH = tools ? `${PATH}${delimiter}${tools}` : PATH;
    const hasCompose = !(await execa("docker-compose", ["version"], { env, reject: false })).failed;
    if (!hasCompose) console.error("Nothing is measured with Compose: it needs HARBOR_TEST_TOOLS as .ci/run sets it.");
    const kinds = Object.entries(KINDS).map(([name, kind], index) => ({ name, path: `task-${index}`, ...kind }));
    for (const kind of kinds) write(task(kind.path, kind));

    const rows = [];
    for (const [sandbox, count] of Object.entries(TRIALS)) {
      const contenders = kinds
        .filter(({ needsCompose }) => !needsCompose || (hasCompose && sandbox === "docker"))
        .map(({ name, path }) => [name, trialSeconds(harbor, ["-p", path, "-e", sandbox], count)]);
      const [[plainName, plain], ...others] = Object.entries(await inTurns(Object.fromEntries(contenders)));
      rows.push(
        inMs(`${sandbox}: ${plainName}`, plain),
        ...others.map(([name, seconds]) => ratio(`${sandbox}: with ${name}, against that`, seconds / plain)),
      );
    }
    return rows;
  });
