import { dirname, join, posix } from "node:path";
import { type Harbor, manifestEntrySchema, type TrialResult, z } from "@harbor/plugin-sdk";
import { withoutSecrets } from "@harbor/plugin-sdk/files";
import { trialFolders } from "@harbor/plugin-sdk/jobs";
import { agentSpend, stepFolders, verifierModeOf } from "@harbor/plugin-sdk/results";
import { trialCritique } from "../critique.ts";
import { isFile, jsonIn, notFound, statOf } from "../disk/files.ts";
import type { Folders } from "../disk/folders.ts";
import { hasRunner, type Job } from "../jobs/job.ts";
import { plannedIn, readRow, shownRow } from "../jobs/row.ts";
import { phasesOf, phasesSoFar } from "./phases.ts";

const MAX_LOCK_BYTES = 4 << 20;

const subfolders = (dir: string) => (statOf(dir)?.isDirectory() ? trialFolders(dir) : []);

/** A trial in a job or on its own, or an earlier attempt at one. */
export function openTrial(harbor: Harbor, folders: Folders, jobAt: (id: string) => Job, id: string) {
  const dir = folders.pathOf(id);
  const owner = folders.ownerOf(id);
  const shape = owner.kind === "job" ? /^(\/[^/]+)(\/attempts\/\d+)?$/ : /^()(\/attempts\/\d+)?$/;
  const match = owner.kind !== "task" && shape.exec(id.slice(owner.id.length));
  if (!match || !statOf(dir)?.isDirectory()) throw notFound(id);
  const [, inOwner, attempt] = match;
  const latestId = owner.id + inOwner;
  const job = owner.kind === "job" ? jobAt(owner.id) : undefined;
  // The runner is asked after first, or a trial that ends between the two questions would seem abandoned.
  const hasLiveRunner = !attempt && (job?.running ?? (hasRunner(dir) || hasRunner(dirname(dir))));
  const { row, result } = readRow(harbor, dir, posix.basename(latestId));
  // Until there is a result, only the folders tell of the steps.
  const begun = subfolders(join(dir, "steps")).map((step_name) => ({ step_name }));
  const step_results = result?.step_results ?? (begun.length > 0 ? (begun as TrialResult["step_results"]) : null);
  return { id, dir, latestId, job, result, step_results, row: shownRow(row, id, hasLiveRunner) };
}
export type OpenTrial = ReturnType<typeof openTrial>;

/** The result less what is bulky: token ids, and the config, which has a file of its own. */
function factsOf(result: TrialResult) {
  const { started_at, agent_info, isolation, sandbox, lineage, tamper_flags, network_refusals, warnings } = result;
  const inSteps = result.step_results?.flatMap(({ exception_info }) => exception_info ?? []) ?? [];
  const exceptions = [
    ...result.earlier_exceptions,
    ...inSteps,
    ...(result.exception_info ? [result.exception_info] : []),
  ];
  return {
    ...{ started_at, isolation, sandbox, lineage, tamper_flags, network_refusals, warnings },
    agentVersion: agent_info.version,
    verifierMode: verifierModeOf(result),
    spend: agentSpend(result),
    judgesCostUsd: result.verifier_usage?.cost_usd ?? null,
    exceptions: [...new Map(exceptions.map((each) => [each.exception_type + each.occurred_at, each])).values()],
  };
}

function stepsOf({ id, result, step_results }: OpenTrial, folders: Folders) {
  return stepFolders({ step_results }).map(({ step, folder }, index) => {
    const base = posix.join(id, folder);
    const existing = (path: string) => {
      try {
        return base.startsWith(id) && isFile(folders.pathOf(`${base}/${path}`)) ? `${base}/${path}` : undefined;
      } catch {
        return undefined;
      }
    };
    const json = (path: string) => existing(path) && jsonIn(folders.pathOf(`${base}/${path}`));
    const verdict = (result?.step_results?.[index] ?? result)?.verifier_result;
    return {
      step,
      id: base,
      rewards: verdict?.rewards,
      exitCode: verdict?.exit_code,
      testOutput: existing("verifier/test-stdout.txt"),
      rewardDetails: json("verifier/reward-details.json"),
      manifest: z.array(manifestEntrySchema).safeParse(json("artifacts/manifest.json")).data ?? [],
    };
  });
}

function attemptsOf(harbor: Harbor, folders: Folders, { latestId, job }: OpenTrial) {
  const latestDir = folders.pathOf(latestId);
  const numbers = subfolders(join(latestDir, "attempts")).filter((name) => /^\d+$/.test(name));
  if (numbers.length === 0) return [];
  const paths = [...numbers.sort((a, b) => Number(a) - Number(b)).map((number) => `/attempts/${number}`), ""];
  return paths.map((path) => {
    const { row } = readRow(harbor, latestDir + path, posix.basename(latestId));
    return shownRow(row, latestId + path, path === "" && Boolean(job?.running));
  });
}

export function trialDetail(harbor: Harbor, folders: Folders, trial: OpenTrial) {
  const { dir, row, result, job } = trial;
  const planned = plannedIn(dir, row.name);
  return {
    ...row,
    latestId: trial.latestId,
    jobId: job?.id,
    agent: result?.agent_info.name ?? planned.agent,
    model: result ? result.config.agent.model_name : planned.model,
    facts: result && factsOf(result),
    phases: result ? phasesOf(result) : row.outcome === "running" ? phasesSoFar(dir) : [],
    steps: stepsOf(trial, folders),
    attempts: attemptsOf(harbor, folders, trial),
    critique: trialCritique(dir),
    lock: withoutSecrets(jsonIn(join(dir, "lock.json"), MAX_LOCK_BYTES)),
    live: row.outcome === "running",
  };
}
