// Reading one run of each side.
import { resolve } from "node:path";
import { type Harbor, HarborError, isTable, type TrialResult, z } from "@harbor/plugin-sdk";
import { badData, parseRecord, readRecords } from "@harbor/plugin-sdk/adapters";
import { rewardOf, trialsIn } from "@harbor/plugin-sdk/results";
import { average } from "@harbor/plugin-sdk/statistics";
import type { Run } from "./compare.ts";

const ID_FIELDS = ["task_id", "instance_id", "question_id", "id"];
const SCORE_FIELDS = ["score", "reward", "passed", "resolved", "is_correct", "correct"];

const id = z.union([z.string().trim().min(1), z.number().transform(String)], "must be the task's id");
const score = z
  .union(
    [
      z.number(),
      z.boolean(),
      z.string().trim().pipe(z.stringbool()),
      z
        .string()
        .trim()
        .regex(/^\d*\.?\d+$/),
    ],
    "must be a number, true or false",
  )
  .transform(Number);

/** Several scores of one task, as from several samples, count as their mean. */
function runOf(scores: Iterable<readonly [id: string, score: number]>): Run {
  const byTask = new Map<string, number[]>();
  for (const [task, value] of scores) byTask.set(task, [...(byTask.get(task) ?? []), value]);
  return new Map([...byTask].map(([task, values]) => [task, average(values)]));
}

export async function readOriginalRun(path: string, fields: { idField?: string; scoreField?: string }): Promise<Run> {
  const [ids, scores] = [
    fields.idField ? [fields.idField] : ID_FIELDS,
    fields.scoreField ? [fields.scoreField] : SCORE_FIELDS,
  ];
  const pairs: [string, number][] = [];
  let schema: z.ZodType<[string, number]> | undefined;
  for await (const raw of readRecords(path, { columns: { required: [], optional: [...ids, ...scores] } })) {
    const pick = (names: string[], flag: string) => {
      const found = names.find((name) => isTable(raw.value) && Object.hasOwn(raw.value, name));
      if (found) return found;
      throw badData(`${raw.where} has no field named ${names.join(" or ")}.`, `Name the field with ${flag}.`);
    };
    if (!schema) {
      const [idField, scoreField] = [pick(ids, "--id-field"), pick(scores, "--score-field")];
      schema = z
        .object({ [idField]: id, [scoreField]: score })
        .transform((record) => [String(record[idField]), Number(record[scoreField])]);
    }
    pairs.push(parseRecord(schema, raw));
  }
  if (pairs.length === 0) throw badData(`${path} has no records.`, "Give a file with one record for each task.");
  return runOf(pairs);
}

/** A forfeit counts as it does in a score, and a void trial is left out. */
export function readHarborRun(harbor: Harbor, dir: string, dimension: string | undefined) {
  const pairs: [string, number][] = [];
  const contestants = new Map<string, TrialResult["agent_info"]>();
  let date = "";
  for (const trial of trialsIn(harbor, dir, { recursive: false })) {
    contestants.set(trial.group, trial.agent_info);
    date ||= trial.started_at?.slice(0, 10) ?? "";
    const reward = rewardOf(trial, dimension);
    if (reward !== null) pairs.push([String(trial.task_metadata.original_id ?? trial.task_name), reward]);
  }
  const [contestant] = contestants.values();
  const refuse = (problem: string, hint: string) =>
    new HarborError("JOB_INVALID", `${resolve(harbor.cwd, dir)} ${problem}.`, { hint });
  if (contestants.size > 1) throw refuse("has several agents, models or datasets", "Give a job that has one of each.");
  if (!contestant || pairs.length === 0)
    throw refuse("has no trial with a score", "Give a finished job, and check --dimension.");
  const { name, version, model_info } = contestant;
  return { run: runOf(pairs), agent: `${name}@${version}`, model: model_info?.name ?? "None", date };
}
