// Whether two locks describe the same job.
import type { JobLock, TrialLock } from "../../index.ts";
import { sha256 } from "../files/index.ts";
import { differingInputs, type Inputs, inputsOf } from "./inputs.ts";

/** Each agent entry is the same for every task, so the first task's trials stand for all. */
function summarise(trials: Iterable<TrialLock>) {
  const tasks = new Map<string, Set<string>>();
  const agents = new Map<string, Inputs>();
  for (const trial of trials) {
    const name = [trial.task.source, trial.task.name].filter(Boolean).join("/");
    tasks.set(name, (tasks.get(name) ?? new Set<string>()).add(trial.task.digest));
    const identity = JSON.stringify([trial.agent, trial.group?.match(/#\d+/)]);
    if (!agents.has(identity)) agents.set(identity, inputsOf(trial));
  }
  return { tasks, agents: [...agents.values()] };
}

/** Each way in which the tasks and the agent entries of these trials are not those of the lock. */
export function inputDifferences(saved: JobLock, trials: Iterable<TrialLock>): Set<string> {
  const [before, now] = [summarise(new Set(saved.trials)), summarise(trials)];
  const differences = new Set<string>();

  for (const name of new Set([...before.tasks.keys(), ...now.tasks.keys()])) {
    const [old, current] = [before, now].map(
      ({ tasks }) => tasks.get(name) && [...(tasks.get(name) ?? [])].sort().join(" "),
    );
    if (old !== current)
      differences.add(`the task ${name} ${!old ? "is new" : !current ? "is gone" : "has been edited"}`);
  }
  if (before.agents.length !== now.agents.length)
    differences.add(`there were ${before.agents.length} agent entries, and are now ${now.agents.length}`);
  else {
    for (const [index, old] of before.agents.entries()) {
      const current = now.agents[index] ?? old;
      for (const field of differingInputs(old, current, !saved.format_version)) {
        differences.add(`${field} was ${old.get(field) ?? "not set"}, and is now ${current.get(field) ?? "not set"}`);
      }
    }
  }
  return differences;
}

/** Equal for two plans of the same job, wherever and whenever each was made. */
export function planDigest({ trials }: JobLock): string {
  const { tasks, agents } = summarise(new Set(trials));
  const inputs = [
    [...tasks].map(([name, digests]) => [name, ...[...digests].sort()]).sort(),
    agents.map((agent) => [...agent].sort()).sort(),
  ];
  return `sha256:${sha256(JSON.stringify([trials.length, inputs]))}`;
}
