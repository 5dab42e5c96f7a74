// One job that must give the same rewards in every environment.
import { expect } from "vitest";
import { SMALLEST_AGENT as agent } from "./agent-catalogue.ts";
import { projectWithPacks } from "./agent-project.ts";
import { IMAGES, root } from "./needs.ts";
import { rewardIf } from "./project.ts";

const ANSWER = "echo 42 > /app/answer";
const CHECK = rewardIf('[ "$(cat /app/answer)" = 42 ]');

/**
 * A project with the job in `same.json`: the oracle, nop and a real agent CLI on a scripted model, each on a task
 * with a shared verifier and one with a separate verifier. `plugins` are folders of `dist/catalogue`.
 */
export function sameJobProject({ plugins = [], image = IMAGES.debian, env = {}, network = "no-network" } = {}) {
  const user = projectWithPacks(env);
  const task = (name, toml) => {
    const environment = `${image ? `docker_image = "${image}"\n` : ""}network_mode = "${network}"\nworkdir = "/app"`;
    user.task(name, { solve: ANSWER, test: CHECK, files: { "task.toml": `${toml}\n[environment]\n${environment}\n` } });
  };
  task("shared", "");
  task("separate", 'artifacts = ["/app/answer"]\n[verifier]\nenvironment_mode = "separate"');
  user.write({
    "model.json": [{ shell: ANSWER }, { text: "Done." }],
    "same.json": {
      plugins: [agent.plugin, ...plugins].map((folder) => `${root}dist/catalogue/${folder}`),
      datasets: [{ path: "tasks" }],
      agents: [
        { name: "oracle" },
        { name: "nop" },
        { name: agent.name, model_name: "scripted/model.json", kwargs: { version: agent.version } },
      ],
    },
  });
  return user;
}

/** Builds any missing pack beforehand, for a run that may only read them or has no network. */
export async function buildPacks(user, rootfs, under = []) {
  const flags = ["-c", "same.json", "-o", "prefetched", "-e", "native", "--ek", `rootfs=${rootfs}`];
  const { exitCode, stderr } = await user.harbor(["job", "prefetch", ...flags], { under });
  expect(exitCode, stderr).toBe(0);
}

/** Takes what `run(["-c", "same.json", ...flags])` gave. */
export function expectSameRewards({ exitCode, stderr, trials }) {
  expect(exitCode, stderr).toBe(0);
  const found = trials.map(
    ({ agent_info, task_name, outcome, verifier_result, exception_info }) =>
      `${agent_info.name} ${task_name} ${outcome} ${exception_info?.exception_message ?? verifier_result.rewards.reward}`,
  );
  expect(found.sort()).toEqual([
    `${agent.name} separate graded 1`,
    `${agent.name} shared graded 1`,
    "nop separate graded 0",
    "nop shared graded 0",
    "oracle separate graded 1",
    "oracle shared graded 1",
  ]);
}
