import { existsSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { didYouMean, type Harbor, HarborError } from "@harbor/plugin-sdk";
import {
  interruptible,
  noTrials,
  type SavedTrial,
  trialsIn,
  type Verdict,
  verifierModeOf,
} from "@harbor/plugin-sdk/results";
import { agentKey } from "@harbor/plugin-sdk/versions";

/** The little of a trial that is kept in memory. */
export interface Attempt extends Verdict {
  dir: string;
  secondTry: boolean;
}

/** One version of a task, as one side met it. */
export interface TaskRuns {
  name: string;
  digest: string | null;
  checksum: string;
  image: string | undefined;
  verifierMode: string | null;
  attempts: Attempt[];
}

/** One agent entry of one job, on all the datasets that it ran. */
export interface Side {
  name: string;
  jobDir: string;
  /** Such as `codex#2__some-model`. */
  label: string;
  groups: Set<string>;
  dimensions: Set<string>;
  /** Stands for the rest in all that does not depend on the task. */
  sample: SavedTrial;
  /** A name has several versions if two datasets use it. */
  tasks: Map<string, TaskRuns[]>;
}

const MAX_SIDES = 50;

/** Upstream's results have no digest. */
export const sameContent = (a: Pick<TaskRuns, "digest" | "checksum">, b: Pick<TaskRuns, "digest" | "checksum">) =>
  a.digest && b.digest ? a.digest === b.digest : a.checksum === b.checksum;

const labelOf = ({ group, source }: SavedTrial) => group.slice(0, -`__${source ?? "adhoc"}`.length);

function add(side: Side, trial: SavedTrial) {
  const { task_name: name, outcome, forfeit_reward, verifier_result, dir } = trial;
  side.groups.add(trial.group);
  if (outcome === "graded") for (const dimension in verifier_result?.rewards) side.dimensions.add(dimension);
  // One that never got a sandbox knows less.
  if (side.sample.outcome === "void") side.sample = trial;
  const content = { digest: trial.task_digest, checksum: trial.task_checksum };
  const versions = side.tasks.get(name) ?? [];
  side.tasks.set(name, versions);
  const known = versions.find((version) => sameContent(version, content));
  const task = known ?? { name, ...content, image: undefined, verifierMode: null, attempts: [] };
  if (!known) versions.push(task);
  task.image ??= trial.sandbox?.image_digest;
  task.verifierMode ??= verifierModeOf(trial);
  const secondTry = trial.earlier_attempts.some((earlier) => earlier.outcome !== "void");
  task.attempts.push({ outcome, forfeit_reward, verifier_result, dir, secondTry });
}

/** `JOB` or `JOB:WHICH`. A folder's own name may hold a colon, and so may a model's. */
function splitArgument(cwd: string, argument: string): [path: string, which?: string] {
  if (existsSync(resolve(cwd, argument))) return [argument];
  const at = [...argument.matchAll(/:/g)].findLast(({ index }) => existsSync(resolve(cwd, argument.slice(0, index))));
  return at ? [argument.slice(0, at.index), argument.slice(at.index + 1)] : [argument];
}

function namesOf(trial: SavedTrial): string[] {
  const [label, { model_name }] = [labelOf(trial), trial.config.agent];
  const model = trial.agent_info.model_info?.name;
  return [trial.group, label, label.split("__")[0], model_name, model].filter((name) => typeof name === "string");
}

async function sidesAt(harbor: Harbor, argument: string, signal: AbortSignal): Promise<Side[]> {
  const [path, which] = splitArgument(harbor.cwd, argument);
  const sides = new Map<string, Side>();
  const known = new Set<string>();
  for await (const trial of interruptible(trialsIn(harbor, path, { recursive: false }), signal)) {
    const names = namesOf(trial);
    for (const name of names) known.add(name);
    if (which !== undefined && !names.includes(which)) continue;
    const label = labelOf(trial);
    // Upstream gives one name to entries that differ only in their options.
    const key = trial.task_digest ? label : label + agentKey(trial.config.agent);
    const jobDir = dirname(trial.dir);
    const blank = { name: "", jobDir, label, groups: new Set<string>(), dimensions: new Set<string>() };
    const side = sides.get(key) ?? { ...blank, sample: trial, tasks: new Map() };
    sides.set(key, side);
    add(side, trial);
  }
  if (sides.size > 0) return [...sides].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, side]) => side);
  if (known.size === 0) throw noTrials(harbor, path);
  throw new HarborError("GROUP_NOT_FOUND", `${path} has no group, agent or model "${which}".`, {
    hint: `${didYouMean(which ?? "", known)} It has: ${[...known].sort().join(", ")}.`.trim(),
  });
}

/** The shortest names that tell the sides apart. */
function nameSides(sides: readonly Side[]) {
  const job = ({ jobDir }: Side) => basename(jobDir);
  const oneJob = sides.every(({ jobDir }) => jobDir === sides[0]?.jobDir);
  const namings = [
    oneJob ? (side: Side) => side.label : job,
    (side: Side) => `${job(side)}:${side.label}`,
    (side: Side) => `${side.jobDir}:${side.label}`,
  ];
  const distinct = namings.find((naming) => new Set(sides.map(naming)).size === sides.length);
  for (const [index, side] of sides.entries())
    side.name = distinct?.(side) ?? `${job(side)}:${side.label} (${index + 1})`;
}

/** In the order of the arguments, and within a job by name. */
export async function readSides(harbor: Harbor, args: readonly string[], signal: AbortSignal): Promise<Side[]> {
  const sides: Side[] = [];
  for (const argument of args) sides.push(...(await sidesAt(harbor, argument, signal)));
  if (sides.length < 2)
    throw new HarborError("NOTHING_TO_COMPARE", `${args[0]} has only one agent, ${sides[0]?.label}.`, {
      hint: "Give a second job.",
    });
  if (sides.length > MAX_SIDES)
    throw new HarborError("TOO_MANY_SIDES", `These jobs hold ${sides.length} agents, and the limit is ${MAX_SIDES}.`, {
      hint: "Choose some, as JOB:AGENT or JOB:MODEL.",
    });
  nameSides(sides);
  return sides;
}
