import { realpathSync } from "node:fs";
import { dirname } from "node:path";
import { type CommandContext, quote } from "@harbor/plugin-sdk";
import { awaitsMerge, shardFolder, startedShards } from "@harbor/plugin-sdk/jobs";
import { interruptible, noTrials, type SavedTrial, shortPath, trialsIn } from "@harbor/plugin-sdk/results";

/** Reads the same trials anew each time that it is called, so that none need be held. */
export type Selection = () => AsyncIterable<SavedTrial>;

/** The trials at some paths, each once, though the paths overlap. */
export function selectTrials(
  { harbor, signal }: Pick<CommandContext, "harbor" | "signal">,
  paths: readonly string[],
  recursive?: boolean,
): Selection {
  for (const path of paths) if (trialsIn(harbor, path, { recursive }).next().done) throw noTrials(harbor, path);
  const checked = new Set<string>();

  function warnIfUnmerged(jobDir: string) {
    if (!checked.has(jobDir) && startedShards(jobDir).some((part) => awaitsMerge(shardFolder(jobDir, part))))
      harbor.log.warn(`Trials in shards are left out until you run \`harbor job merge ${quote(shortPath(jobDir))}\`.`);
    checked.add(jobDir);
  }

  function* trials() {
    // Whole jobs, and the trials that were reached by another way than through their job.
    const read = new Set<string>();
    const isNew = (dir: string) => !read.has(dir) && Boolean(read.add(dir));
    for (const path of paths) {
      let job: string | undefined;
      const enters = (dir: string) => {
        warnIfUnmerged(dir);
        job = dir;
        return isNew(realpathSync(dir));
      };
      for (const trial of trialsIn(harbor, path, { recursive, enters })) {
        const real = paths.length > 1 && realpathSync(trial.dir);
        if (!real || (dirname(trial.dir) === job ? !read.has(real) : !read.has(dirname(real)) && isNew(real)))
          yield trial;
      }
    }
  }
  return () => interruptible(trials(), signal);
}
