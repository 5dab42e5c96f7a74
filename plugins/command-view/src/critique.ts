// What `harbor analyze` leaves in a trial's folder and in a job's.
import { join } from "node:path";
import { messageOf, z } from "@harbor/plugin-sdk";
import { readJsonFile } from "@harbor/plugin-sdk/files";
import { isFile } from "./disk/files.ts";

const critiqueSchema = z.object({
  trial_name: z.string().nullish(),
  summary: z.string().nullish(),
  error: z.string().nullish(),
  checks: z.record(z.string(), z.object({ outcome: z.string(), explanation: z.string() })).default({}),
});
export type Critique = z.output<typeof critiqueSchema>;

function analysisIn<Schema extends z.ZodType>(dir: string, schema: Schema) {
  const path = join(dir, "analysis.json");
  const about = { code: "REVIEW_INVALID", hint: "`harbor analyze` writes it anew." };
  return isFile(path) ? readJsonFile(path, schema, about) : undefined;
}

/** A file that cannot be read is a critique with an error, so that the rest of the trial still shows. */
export function trialCritique(dir: string): Critique | undefined {
  try {
    return analysisIn(dir, critiqueSchema);
  } catch (error) {
    return { error: messageOf(error), checks: {} };
  }
}

export const jobCritiques = (dir: string) =>
  analysisIn(dir, z.object({ trials: z.array(critiqueSchema) }))?.trials ?? [];
