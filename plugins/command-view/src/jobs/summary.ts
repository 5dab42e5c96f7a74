import { z } from "@harbor/plugin-sdk";
import { withoutSecrets } from "@harbor/plugin-sdk/files";

const figure = z.number().nullable();

const scoreSchema = z.object({
  group: z.string(),
  agent: z.string(),
  model: z.string().nullable(),
  options: z.record(z.string(), z.unknown()).transform((options) => withoutSecrets(options)),
  dataset: z.string(),
  dimension: z.string(),
  metric: z.string(),
  value: figure,
  ci95: z.tuple([z.number(), z.number()]).nullable(),
  n_tasks: z.number(),
  n_graded: z.number(),
  n_forfeit: z.number(),
  n_void: z.number(),
  value_with_voids_as_zero: figure.optional(),
  n_second_tries: z.number().optional(),
});
export type ShownScore = z.output<typeof scoreSchema>;

/** The part of a job's result that is shown. Upstream's files do not have it all. */
export const summarySchema = z.object({
  format_version: z.literal(1),
  started_at: z.string(),
  finished_at: z.string().nullable(),
  n_total_trials: z.number(),
  stats: z.object({
    n_completed_trials: z.number(),
    n_running_trials: z.number(),
    n_retries: z.number(),
    n_input_tokens: figure,
    n_cache_tokens: figure,
    n_output_tokens: figure,
    cost_usd: figure,
    cost_is_partial: z.boolean(),
  }),
  unscored: z.string(),
  n_outcomes: z.object({ graded: z.number(), forfeit: z.number(), void: z.number(), ungraded: z.number() }),
  stopped: z.string().nullable(),
  notes: z.array(z.string()),
  scores: z.array(scoreSchema),
});
export type Summary = z.output<typeof summarySchema>;
