import { existsSync, mkdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { codeOf, HarborError } from "@harbor/plugin-sdk";
import { writeJson } from "@harbor/plugin-sdk/files";
import { lockJobFolder } from "@harbor/plugin-sdk/jobs";
import type { Job } from "../plan/plan.ts";

/** Makes the job's folder, with its config, and keeps other runners out of it. */
export function claimFolder(job: Job): Disposable {
  const [parent, name] = [dirname(job.dir), basename(job.dir)];
  let lock: Disposable | undefined;
  try {
    for (let n = 2; job.autoNamed && !mkdirSync(job.dir, { recursive: true, mode: 0o755 }); n++) {
      job.config.job_name = `${name}-${n}`;
      job.dir = join(parent, job.config.job_name);
    }
    mkdirSync(job.dir, { recursive: true, mode: 0o755 });
    lock = lockJobFolder(job.dir);
    if (!job.resumed && ["lock.json", "result.json"].some((file) => existsSync(join(job.dir, file))))
      throw new HarborError("JOB_CHANGED", `${job.dir} holds another job's files.`, {
        hint: "Give another --job-name.",
      });
    job.workshop.logFile = join(job.dir, "job.log");
    writeJson(join(job.dir, "config.json"), job.config);
    return lock;
  } catch (cause) {
    lock?.[Symbol.dispose]();
    if (HarborError.is(cause)) throw cause;
    const hint = "Choose another folder with -o.";
    throw new HarborError("JOB_UNWRITABLE", `Cannot write to ${job.dir} (${codeOf(cause)}).`, { hint, cause });
  }
}
