import { readBoard, standingsOf } from "@harbor/command-leaderboard";
import { messageOf } from "@harbor/plugin-sdk";
import type { Folders } from "./disk/folders.ts";
import { headlines } from "./jobs/headlines.ts";
import type { Job } from "./jobs/job.ts";
import { costsOf } from "./jobs/tables.ts";

/** The boards of `harbor leaderboard`, ranked by its own rules. */
export const savedBoards = (folders: Folders) =>
  Promise.all(
    folders.list("board").map(async (id) => {
      try {
        return { id, standings: await standingsOf(readBoard(folders.pathOf(id, "board"))), problem: undefined };
      } catch (error) {
        return { id, standings: undefined, problem: messageOf(error) };
      }
    }),
  );

/** Each group's main score in a job, with what one of its trials cost. */
export async function entrantsOf(job: Job, dimension?: string) {
  const [{ summary, name, live }] = await Promise.all([job.overview(), job.index.refresher.briefly()]);
  const costs = costsOf(job.index.rows);
  const entrants = headlines(summary?.scores ?? [], dimension).map((score) => ({
    ...score,
    jobId: job.id,
    jobName: name,
    trialCostUsd: costs.get(score.group) ?? null,
  }));
  return { entrants, live: live || job.index.refresher.behind };
}
