// How jobs, trials, groups and times are spelled in a job's files. All of it follows upstream.
import { randomInt } from "node:crypto";
import { basename } from "node:path";
import type { PlannedTrial, TrialLock } from "../../index.ts";

const NAME_ALPHABET = "23456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz";

/** Local time with no offset, as upstream writes a job's times. */
export const localTime = (date = new Date()) =>
  new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().replace("Z", "000");

export const timestampName = () => localTime().slice(0, 19).replace("T", "__").replaceAll(":", "-");

export function newTrialName(taskDir: string): string {
  const suffix = Array.from({ length: 7 }, () => NAME_ALPHABET[randomInt(NAME_ALPHABET.length)]).join("");
  return `${[...basename(taskDir)]
    .slice(0, 32)
    .join("")
    .replace(/[_-]+$/, "")}__${suffix}`;
}

/** UTC with microseconds, as upstream writes it. */
export const timestamp = () => new Date().toISOString().replace("Z", "000Z");

/** Split at the first slash, as upstream does. */
export function splitModelName(modelName: string): { name: string; provider: string | null } {
  const at = modelName.indexOf("/");
  return { name: modelName.slice(at + 1), provider: at < 0 ? null : modelName.slice(0, at) };
}

export const groupName = (label: string, dataset: string | null) => `${label}__${dataset ?? "adhoc"}`;

export const agentLabel = (name: string, modelName: string | null, ordinal = 1) =>
  `${name}${ordinal > 1 ? `#${ordinal}` : ""}${modelName ? `__${splitModelName(modelName).name}` : ""}`;

/** What the attempts of one agent entry at one version of a task share, in a plan and in a lock alike. */
export const attemptsKey = ({
  group,
  task,
  lineage,
}: Pick<TrialLock, "group" | "lineage"> & { task: { name: string; digest: string | null } }) =>
  `${task.name} ${task.digest} ${group} ${lineage?.source?.trial_id}`;

export const plannedKey = ({ group, task, lineage }: PlannedTrial) =>
  attemptsKey({ group, task: { name: basename(task.dir), digest: task.digest }, lineage });
