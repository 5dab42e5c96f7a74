import { opendirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { unset } from "../../formats/fields.ts";
import {
  codeOf,
  isTable,
  parseInput,
  type TrialLock,
  type TrialResult,
  trialLockSchema,
  trialResultSchema,
  z,
} from "../../index.ts";
import { asFloat, mapValues, withCurrentSpellings, writeJson } from "../files/index.ts";
import { causeOf, upstreamOutcome } from "./causes.ts";
import { agentLabel, groupName } from "./names.ts";

export function readJsonIfWhole(path: string): Record<string, unknown> | undefined {
  try {
    const value = JSON.parse(readFileSync(path, "utf8"));
    return isTable(value) ? value : undefined;
  } catch (error) {
    if (error instanceof SyntaxError || ["ENOENT", "ENOTDIR"].includes(codeOf(error) ?? "")) return undefined;
    throw error;
  }
}

const upstreamResultSchema = trialResultSchema.omit({ outcome: true, reward_valid: true, group: true });

/** Undefined if the trial did not finish. Upstream's results are given what ours add. */
export function readTrialResult(trialDir: string): TrialResult | undefined {
  const where = join(trialDir, "result.json");
  const json = readJsonIfWhole(where);
  if (!json?.trial_name) return undefined;
  if (json.format_version) return parseInput(trialResultSchema, json, { code: "JOB_INVALID", where });

  const config = isTable(json.config) ? withCurrentSpellings(json.config) : json.config;
  const result = parseInput(upstreamResultSchema, { ...json, config }, { code: "JOB_INVALID", where });
  const type = result.exception_info?.exception_type;
  const agentStarted = Boolean(result.agent_execution ?? result.step_results?.length);
  const hasReward = Object.keys(result.verifier_result?.rewards ?? {}).length > 0;
  const outcome = upstreamOutcome(type, agentStarted, hasReward, !result.config.verifier.disable);
  const group = groupName(agentLabel(result.agent_info.name, result.config.agent.model_name), result.source);
  return {
    ...result,
    outcome,
    group,
    reward_valid: outcome === "graded",
    failure_cause: type ? causeOf(type, agentStarted) : null,
  };
}

// Without rollouts' tokens and exceptions' text, which can be most of a result.
const { agent_result, exception_info } = trialResultSchema.shape;
const spent = unset(agent_result.unwrap().unwrap().omit({ model_usage: true, rollout_details: true, metadata: true }));

export const briefSchema = trialResultSchema
  .pick({
    id: true,
    trial_name: true,
    task_name: true,
    source: true,
    task_checksum: true,
    task_digest: true,
    task_metadata: true,
    format_version: true,
    group: true,
    outcome: true,
    verifier_result: true,
    forfeit_reward: true,
    earlier_attempts: true,
    tamper_flags: true,
    sandbox: true,
    lineage: true,
    warnings: true,
  })
  .extend({
    exception_info: unset(exception_info.unwrap().unwrap().pick({ exception_type: true })),
    agent_result: spent,
    step_results: unset(z.array(z.object({ agent_result: spent }))),
    verifier_usage: spent,
    agent_info: z.object({ name: z.string() }),
    config: z.object({
      task: z.object({ path: z.string().nullable() }),
      agent: z.object({ model_name: z.string().nullable(), kwargs: z.record(z.string(), z.unknown()) }),
    }),
  });
/** What scoring and resuming need of a result. */
export type TrialBrief = z.output<typeof briefSchema>;

/** As `readTrialResult`, but quicker, since it checks no more than it returns. */
export function readTrialBrief(trialDir: string): TrialBrief | undefined {
  const json = readJsonIfWhole(join(trialDir, "result.json"));
  return json && (briefSchema.safeParse(json).data ?? readTrialResult(trialDir));
}

/** Undefined if it is missing or damaged. Old releases of upstream wrote none. */
export const readTrialLock = (trialDir: string): TrialLock | undefined =>
  trialLockSchema.safeParse(readJsonIfWhole(join(trialDir, "lock.json"))).data;

export function writeTrialResult(trialDir: string, result: TrialResult): void {
  const verdict = result.verifier_result;
  const rewards =
    verdict &&
    mapValues(verdict.rewards, (value, name) => (verdict.integer_rewards?.includes(name) ? value : asFloat(value)));
  writeJson(join(trialDir, "result.json"), { ...result, verifier_result: verdict && { ...verdict, rewards } });
}

/** Sorted, and without links. Entries are read one by one, so that nothing but the names is held. */
export function trialFolders(dir: string): string[] {
  const names: string[] = [];
  const folder = opendirSync(dir);
  try {
    for (let entry = folder.readSync(); entry; entry = folder.readSync())
      if (entry.isDirectory()) names.push(entry.name);
  } finally {
    folder.closeSync();
  }
  return names.sort();
}
