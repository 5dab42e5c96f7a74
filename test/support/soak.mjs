// A long job of real native trials, with a census of its runner early and late. Each way for a trial to end is in it.
import { fileURLToPath } from "node:url";

const reward = "echo 1 >/logs/verifier/reward.txt";
const LINGERING = `86400.${process.pid}`;
const TASKS = {
  passes: { solve: "echo done >/logs/artifacts/out" },
  crashes: { solve: "exit 1" },
  forfeits: { test: "true" },
  lingers: { solve: `setsid sleep ${LINGERING} >/dev/null 2>&1 &` },
  apart: { toml: '[verifier]\nenvironment_mode = "separate"' },
};

/** Files for a project in which `harbor run` does `trials` trials and leaves `census.json`. */
export function soakFiles(trials) {
  const options = { early: trials / 5, late: trials, mark: LINGERING };
  const config = {
    job_name: "job",
    plugins: [{ name: fileURLToPath(new URL("census.mjs", import.meta.url)), options }],
    environment: { type: "native", kwargs: { rootfs: "host" } },
    datasets: [{ path: "tasks" }],
    n_attempts: trials / Object.keys(TASKS).length,
    n_concurrent_trials: 4,
  };
  const files = Object.entries(TASKS).flatMap(([name, { solve = "true", test = reward, toml = "" }]) => [
    [`tasks/${name}/task.toml`, `${toml}\n[environment]\nnetwork_mode = "no-network"\n`],
    [`tasks/${name}/instruction.md`, "Do it.\n"],
    [`tasks/${name}/solution/solve.sh`, `#!/bin/sh\n${solve}\n`],
    [`tasks/${name}/tests/test.sh`, `#!/bin/sh\n${test}\n`],
  ]);
  return { ...Object.fromEntries(files), "harbor.config.json": JSON.stringify(config) };
}

export const HELD = ["descriptors", "processes", "mounts", "cgroups"];
