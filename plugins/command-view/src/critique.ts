// What `harbor analyze` leaves in a trial's folder and in a job's. Upstream's files name the job's list `results`.
import { join } from "node:path";
import { z } from "@harbor/plugin-sdk";
import { jsonIn } from "./disk/files.ts";

const critiqueSchema = z.object({
  trial_name: z.string().nullish(),
  summary: z.string().nullish(),
  error: z.string().nullish(),
  checks: z.record(z.string(), z.object({ outcome: z.string(), explanation: z.string() })).default({}),
});
export type Critique = z.output<typeof critiqueSchema>;

const list = z.array(critiqueSchema).optional();
const jobSchema = z.object({ trials: list, results: list });

const analysisIn = (dir: string) => jsonIn(join(dir, "analysis.json"));

export const trialCritique = (dir: string) => critiqueSchema.safeParse(analysisIn(dir)).data;

export function jobCritiques(dir: string): Critique[] {
  const { trials, results } = jobSchema.safeParse(analysisIn(dir)).data ?? {};
  return trials ?? results ?? [];
}
