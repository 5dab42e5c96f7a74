import { HarborError } from "@harbor/plugin-sdk";
import { average, estimateMean } from "@harbor/plugin-sdk/statistics";

/** One run's score on each task, by the benchmark's own id. */
export type Run = ReadonlyMap<string, number>;

const TOLERANCE = 1e-9;

const standardError = async (values: readonly number[]) => (await estimateMean(values)).stderr ?? null;

async function summarise(runs: readonly Run[], ids: readonly string[]) {
  const byTask = ids.map((id) => average(runs.map((run) => run.get(id) ?? Number.NaN)));
  const byRun = runs.map((run) => average(ids.map((id) => run.get(id) ?? Number.NaN)));
  const figures = {
    mean: average(byRun),
    stderr_over_tasks: await standardError(byTask),
    stderr_over_runs: await standardError(byRun),
    runs: byRun,
  };
  return { byTask, figures };
}

/** Only tasks that every run of both sides scored are compared, so that the two means are of the same tasks. */
export async function compareRuns(originalRuns: readonly Run[], harborRuns: readonly Run[]) {
  const idsOf = (runs: readonly Run[]) => [...new Set(runs.flatMap((run) => [...run.keys()]))];
  const isWhole = (runs: readonly Run[], id: string) => runs.every((run) => run.has(id));
  const every = idsOf([...originalRuns, ...harborRuns]);
  const ids = every.filter((id) => isWhole(originalRuns, id) && isWhole(harborRuns, id));
  if (ids.length === 0)
    throw new HarborError("NO_TASKS", "No task has a score in every run of both sides.", {
      hint: `The original's ids are such as ${idsOf(originalRuns)[0]}, and the jobs' such as ${idsOf(harborRuns)[0]}.`,
    });
  const [original, harbor] = [await summarise(originalRuns, ids), await summarise(harborRuns, ids)];
  const disagreements = ids
    .map((task, index) => ({ task, original: original.byTask[index] ?? 0, harbor: harbor.byTask[index] ?? 0 }))
    .filter((pair) => Math.abs(pair.original - pair.harbor) > TOLERANCE);
  const reaches = (best: number[], worst: number[]) => Math.max(...best) >= Math.min(...worst) - TOLERANCE;
  const [theirs, ours] = [original.figures.runs, harbor.figures.runs];
  return {
    /** Upstream's rule. Null with fewer than two runs a side. */
    ranges_overlap: Math.min(theirs.length, ours.length) < 2 ? null : reaches(theirs, ours) && reaches(ours, theirs),
    n_compared: ids.length,
    n_agreeing: ids.length - disagreements.length,
    agreement: 1 - disagreements.length / ids.length,
    original: original.figures,
    harbor: harbor.figures,
    disagreements,
    missing_in_original: every.filter((id) => !isWhole(originalRuns, id)),
    missing_in_harbor: every.filter((id) => !isWhole(harborRuns, id)),
  };
}
export type Comparison = Awaited<ReturnType<typeof compareRuns>>;
