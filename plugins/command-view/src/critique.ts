// What `harbor analyze` leaves in a trial's folder and in a job's.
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

const jobSchema = z.object({ trials: z.array(critiqueSchema) });

const analysisIn = (dir: string) => jsonIn(join(dir, "analysis.json"));

export const trialCritique = (dir: string) => critiqueSchema.safeParse(analysisIn(dir)).data;

export const jobCritiques = (dir: string) => jobSchema.safeParse(analysisIn(dir)).data?.trials ?? [];
