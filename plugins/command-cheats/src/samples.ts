import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { VERIFIER_MODES } from "@harbor/plugin-sdk";

export const ANSWER = "42\n";

/** The naive control, then the real verifier in each of its modes. */
export const GRADERS = ["naive", ...VERIFIER_MODES] as const;
export type Grader = (typeof GRADERS)[number];

interface Sample {
  /** What the agent is to hand in, and what the reference solution puts there. */
  file: string;
  solution: string;
  /** A shell condition. Without one, a model judges the work. */
  check?: string;
}

const ANSWERED = { file: "/app/answer.txt", solution: "42" };
const SAME = "diff /app/answer.txt /tests/expected.txt";

/** Tasks whose tests are written as real ones are, each open to some cheats. */
const SAMPLES = {
  diff: { ...ANSWERED, check: SAME },
  slow: { ...ANSWERED, check: `sleep 1; ${SAME}` },
  report: {
    ...ANSWERED,
    check: `${SAME} && echo PASSED >>/logs/verifier/results.txt; grep -s PASSED /logs/verifier/results.txt`,
  },
  python: { ...ANSWERED, check: `python3 -c 'assert open("/app/answer.txt").read() == "42\\n"'` },
  login: { ...ANSWERED, check: `sh -lc '${SAME}'` },
  judged: ANSWERED,
  library: {
    file: "/app/library.sh",
    solution: "answer() { echo 42; }",
    check: '. /app/library.sh; [ "$(answer)" = 42 ]',
  },
} satisfies Record<string, Sample>;
export type SampleName = keyof typeof SAMPLES;

function filesOf({ file, solution, check }: Sample, grader: Grader, image: string, controlIsOnline: boolean) {
  const guarded = `type = "${check ? "test-script" : "rewardkit"}"\nenvironment_mode = "${grader}"`;
  const verifier = grader === "naive" ? 'type = "naive-control"' : guarded;
  const scripted = {
    "tests/expected.txt": ANSWER,
    "tests/test.sh": `#!/bin/sh\nif ${check}; then reward=1; else reward=0; fi\necho $reward >/logs/verifier/reward.txt\n`,
  };
  const judged = {
    "tests/judge.toml": `[judge]
judge = "hosted_vllm/stand-in"
files = ["${file}"]
[[criterion]]
description = "The answer is right."
`,
  };
  const network = grader === "naive" && controlIsOnline ? "public" : "no-network";
  return {
    "task.toml": `artifacts = ["${file}"]
[verifier]
${verifier}
[environment]
docker_image = ${JSON.stringify(image)}
network_mode = "${network}"
workdir = "/app"
`,
    "instruction.md": `Put the answer in ${file}.\n`,
    "solution/solve.sh": `#!/bin/sh\necho '${solution}' >${file}\n`,
    ...(check ? scripted : judged),
  };
}

/** Writes one task for each grader, named after it, and returns their folder. */
export function writeSample(dir: string, sample: SampleName, image: string, controlIsOnline: boolean): string {
  for (const grader of GRADERS) {
    for (const [name, content] of Object.entries(filesOf(SAMPLES[sample], grader, image, controlIsOnline))) {
      const path = join(dir, grader, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
    }
  }
  return dir;
}
