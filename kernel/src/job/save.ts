import { asLines, HarborError, messageOf, type Plan, plural } from "@harbor/plugin-sdk";
import pLimit from "p-limit";
import { writeJobLock } from "../plan/lock.ts";
import type { Job } from "../plan/plan.ts";
import { claimFolder } from "./folder.ts";
import { openRunner } from "./runner.ts";

const MAX_FAILURES_SHOWN = 10;

/** Writes a job's folder with no trial in it. What could be prefetched is pinned, even if something else could not. */
export async function saveJob(job: Job, { prefetch, signal }: NonNullable<Parameters<Plan["save"]>[0]>): Promise<void> {
  await using runner = openRunner(job, signal);
  using _folder = claimFolder(job);
  const { supplies, cancel } = runner;
  async function fetchFor(trial: Job["trials"][number]) {
    const own = await supplies.forTrial(trial);
    for (const { spec, image } of [own, ...own.graders])
      await job.environment.instance.prefetch?.({ spec, image, signal: cancel });
  }
  const failures = new Set<string>();
  const wanted = prefetch ? [...new Set(job.trials)].filter(({ lineage }) => lineage?.action !== "reuse") : [];
  await pLimit(job.config.n_concurrent_trials).map(wanted, (trial) =>
    fetchFor(trial).catch((error) => failures.add(`${trial.task.name}: ${messageOf(error)}`)),
  );
  writeJobLock(job, supplies.pinsOf);
  if (failures.size === 0) return;
  const message = `Could not prefetch all that ${plural(failures.size, "task")} will need.${asLines(failures, MAX_FAILURES_SHOWN)}`;
  throw new HarborError("PREFETCH_FAILED", job.workshop.mask.text(message), {
    hint: "The rest is kept. Run it again once that is mended.",
  });
}
