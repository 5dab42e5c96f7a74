// What an installed agent costs a trial beyond its CLI's own time, on Docker and in the native sandbox.
// A real CLI's time varies by more than that, so the run phase is measured with a CLI that only calls its model once.
import { randomUUID } from "node:crypto";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { inScratch, median, ON_HOST, root } from "../support/bench.mjs";
import { task } from "../support/trial-cost.mjs";

const TRIALS = 11;
const FILES = {
  "harbor.config.json": JSON.stringify({ plugins: [`${root}dist/catalogue/agent-claude-code`] }),
  "model.json": JSON.stringify([{ shell: "true" }, { text: "Done." }]),
  ...task("task", {
    files: {
      "instruction.md": "Do nothing.\n",
      "environment/claude": `#!/bin/sh\ncurl -s -H "x-api-key: $ANTHROPIC_API_KEY" -d '{"max_tokens": 9, "messages": [{"role": "user", "content": "Hi"}]}' "$ANTHROPIC_BASE_URL/v1/messages"\n`,
      "tests/test.sh": "#!/bin/sh\necho 1 >/logs/verifier/reward.txt\n",
    },
  }),
};
const CLAUDE = ["-a", "claude-code", "--ak", "version=2.1.358", "-m", "scripted/model.json"];
const IN_ITS_PLACE = ["--ak", "skip_install=true", "--ae", "PATH=/app:/usr/bin:/bin"];

const seconds = ({ started_at, finished_at }) => (Date.parse(finished_at) - Date.parse(started_at)) / 1000;

export default () =>
  inScratch(async ({ dir, write, harbor, json }) => {
    write(FILES);
    async function measure(flags) {
      const job = randomUUID();
      await harbor(["run", "-p", "task", "-n", "1", "-k", `${TRIALS}`, "--job-name", job, ...flags]);
      const trials = readdirSync(join(dir, "jobs", job))
        .filter((name) => name.startsWith("task__"))
        .map((name) => json(`jobs/${job}/${name}/result.json`));
      const failed = trials.find((trial) => trial.exception_info);
      if (failed) throw new Error(failed.exception_info.exception_message);
      return {
        run: median(trials.map((trial) => seconds(trial.agent_execution))),
        rest: median(trials.map((trial) => seconds(trial) - seconds(trial.agent_execution))),
      };
    }

    const rows = [];
    const sandboxes = { ...(process.env.HARBOR_TEST_DOCKER_HOST && { docker: ["-e", "docker"] }), native: ON_HOST };
    for (const [name, sandbox] of Object.entries(sandboxes)) {
      const nop = await measure([...sandbox, "-a", "nop"]);
      const real = await measure([...sandbox, ...CLAUDE]);
      const empty = await measure([...sandbox, ...CLAUDE, ...IN_ITS_PLACE]);
      const [setup, launch] = [real.rest - nop.rest, empty.run - nop.run];
      rows.push(
        { name: `${name}: mounting packs, set-up and collecting logs`, value: setup, unit: "s", target: 0.3 },
        { name: `${name}: all that a trial adds to its CLI`, value: setup + launch, unit: "s", target: 0.5 },
      );
    }
    return rows;
  });
