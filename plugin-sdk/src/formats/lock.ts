import { z } from "zod";
import { fingerprintSchema } from "./fingerprint.ts";
import { lineageSchema } from "./lineage.ts";

/** The inputs of one trial. Settings are as in the trial's config, less the nulls. */
export const trialLockSchema = z.looseObject({
  task: z.looseObject({
    name: z.string(),
    digest: z.string(),
    source: z.string().optional(),
    /** Harbor's own. One of another format is as good as none. */
    fingerprint: fingerprintSchema.optional().catch(undefined),
  }),
  agent: z.looseObject({}),
  /** Harbor's own, as are the rest. */
  group: z.string().optional(),
  agent_name: z.string().optional(),
  agent_version: z.string().optional(),
  /** Whether the agent is given the task's solution. */
  uses_solution: z.boolean().optional(),
  lineage: lineageSchema.optional(),
  model_digest: z.string().optional(),
  /** Known once the image has been built or pulled. */
  image: z.object({ digest: z.string(), platform: z.string() }).optional(),
  /** The digests of the separate verifiers' images, in the order of the steps. */
  verifier_images: z.array(z.string()).optional(),
  packs: z.record(z.string(), z.string()).optional(),
});
export type TrialLock = z.output<typeof trialLockSchema>;

/** A job's `lock.json`: one entry for each planned trial. */
export const jobLockSchema = z.looseObject({
  created_at: z.string(),
  format_version: z.literal(1, "is newer than this Harbor can read").optional(),
  job_id: z.string().optional(),
  /** Present in a shard's lock. `plan_digest` identifies the inputs of the whole job. */
  shard: z.object({ part: z.string(), plan_digest: z.string() }).optional(),
  /** Where the job was started, which the config's relative paths start from. */
  working_dir: z.string().optional(),
  /** Versions by package name; a local file has its digest instead. */
  plugins: z.record(z.string(), z.string()).optional(),
  trials: z.array(trialLockSchema),
});
export type JobLock = z.output<typeof jobLockSchema>;
