// A forfeit's result does not say which reward dimensions its task has. The graded trials beside it do.
import { dirname } from "node:path";
import { HarborError } from "@harbor/plugin-sdk";
import { lacksDimension, mainDimension, type SavedTrial } from "@harbor/plugin-sdk/results";
import type { Selection } from "./selection.ts";

const MAX_DIMENSIONS = 1000;

const groupKey = ({ dir, group }: SavedTrial) => `${dirname(dir)}\0${group}`;
const taskKey = (trial: SavedTrial) => `${groupKey(trial)}\0${trial.task_name}`;

/** The dimensions that graded trials have, by a key, and the keys under which they vary. */
async function dimensionsBy(trials: AsyncIterable<SavedTrial>, keyOf: (trial: SavedTrial) => string | undefined) {
  const dimensions = new Map<string, Set<string>>();
  const varying = new Set<string>();
  for await (const trial of trials) {
    const key = trial.outcome === "graded" ? keyOf(trial) : undefined;
    if (key === undefined) continue;
    const names = Object.keys(trial.verifier_result?.rewards ?? {});
    const known = dimensions.get(key) ?? new Set(names);
    if (known.size !== names.length || names.some((name) => !known.has(name))) varying.add(key);
    for (const name of names) known.add(name);
    dimensions.set(key, known);
    if (known.size > MAX_DIMENSIONS) throw tooManyDimensions();
  }
  return { dimensions, varying };
}

const tooManyDimensions = () =>
  new HarborError(
    "TOO_MANY_DIMENSIONS",
    `The trials have more than ${MAX_DIMENSIONS} reward dimensions between them.`,
    {
      hint: "Export fewer jobs at once, or read each trial's result.json.",
    },
  );

export async function readDimensions(trials: Selection) {
  const { dimensions: ofGroups, varying } = await dimensionsBy(trials(), groupKey);
  const inVarying = (trial: SavedTrial) => (varying.has(groupKey(trial)) ? taskKey(trial) : undefined);
  const ofTasks = varying.size > 0 ? (await dimensionsBy(trials(), inVarying)).dimensions : undefined;
  const names = [...new Set([...ofGroups.values()].flatMap((each) => [...each]))].sort();
  if (names.length > MAX_DIMENSIONS) throw tooManyDimensions();
  return {
    names,
    /** Those of the trial's task, else of its group. Undefined if no trial of the group was graded. */
    of: (trial: SavedTrial) => ofTasks?.get(taskKey(trial)) ?? ofGroups.get(groupKey(trial)),
  };
}
export type Dimensions = Awaited<ReturnType<typeof readDimensions>>;

/**
 * Says which dimension holds a trial's one reward: undefined to let the trial tell, and null if its task lacks the one
 * asked for. The trials are read an extra time only where a forfeit could otherwise be given another dimension's minimum.
 */
export async function dimensionChooser(trials: Selection, asked: string | undefined) {
  let known = asked === undefined ? undefined : await readDimensions(trials);
  if (asked !== undefined && known?.names.length && !known.names.includes(asked))
    throw lacksDimension("The trials", asked, known.names);
  return async (trial: SavedTrial) => {
    if (trial.outcome === "void" || trial.outcome === "ungraded") return asked;
    if (asked === undefined && (trial.outcome === "graded" || typeof trial.forfeit_reward === "number")) return asked;
    known ??= await readDimensions(trials);
    const ofTask = known.of(trial);
    if (asked === undefined) return ofTask && mainDimension([...ofTask]);
    return (ofTask?.has(asked) ?? true) ? asked : null;
  };
}
