import { resolve } from "node:path";
import { defineCommand, plural } from "@harbor/plugin-sdk";
import { lockJobFolder } from "@harbor/plugin-sdk/jobs";
import { listed } from "@harbor/plugin-sdk/versions";
import { exitCodeOf } from "./execute.ts";
import { pacingFlags } from "./flags.ts";
import { mergeShards } from "./merge.ts";
import { jobReport } from "./report.ts";

export const jobMerge = defineCommand({
  args: {
    "<job>": "The planned job's folder. The shards inside it are found.",
    "[shards...]": "Shards that lie elsewhere, or other machines' copies of the job's folder.",
  },
  flags: { strict: pacingFlags.strict },
  async run({ harbor, args, flags, report }) {
    const startedAt = Date.now();
    const [jobDir = "", ...others] = args.map((path) => resolve(harbor.cwd, path));
    const { config } = await harbor.loadJobConfig([resolve(jobDir, "config.json")]);
    using _lock = lockJobFolder(jobDir);
    const { copied, surplus, missing } = mergeShards(jobDir, others);
    harbor.log.info(`Copied ${plural(copied, "trial")} from the shards.`);
    if (surplus > 0) harbor.log.warn(`Left out ${plural(surplus, "trial")} that the job already had from another run.`);
    if (missing.length > 0) harbor.log.warn(`These shards are missing: ${listed(missing)}.`);
    const result = await harbor.rescoreJob(jobDir);
    report(result, jobReport(result, { jobDir, config }, new Map(), Date.now() - startedAt));
    return exitCodeOf(result, flags.strict);
  },
});
