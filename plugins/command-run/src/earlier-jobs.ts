import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { type Harbor, PACKAGE_NAME, userPath } from "@harbor/plugin-sdk";

/** `org/name[@ref]`, unless there is a folder `org` here, as with a mistyped `jobs/NAME`. */
export const isHubJob = (harbor: Harbor, job: string) =>
  PACKAGE_NAME.test(job.split("@")[0] ?? "") && !existsSync(dirname(userPath(harbor, job)));

/** The folder of a job that `--diff` names. One from the hub is read in the cache. */
export async function earlierJobFolder(harbor: Harbor, job: string): Promise<string> {
  if (!isHubJob(harbor, job)) return job;
  const { Hub, parseReference } = await import("@harbor/plugin-sdk/hub");
  return (await new Hub(harbor).fetch(parseReference(job), ["job"])).dir;
}
