import { cpSync } from "node:fs";
import { join } from "node:path";
import { sharedDir } from "./needs.ts";

/** Puts the public files of one of upstream's runs back into a job's folder, and returns its trial's. */
export function upstreamJob(dir, run, { trial = run } = {}) {
  const copy = (kind, name, to) => cpSync(`${sharedDir}/corpus/${kind}/${name}.json`, join(dir, to));
  copy("job-config", run, "config.json");
  copy("job-result", run, "result.json");
  copy("lock", run, "lock.json");
  copy("trial-result", trial, `${trial}/result.json`);
  if (trial.startsWith("kaggle")) copy("trajectory", trial, `${trial}/agent/trajectory.json`);
  return join(dir, trial);
}
