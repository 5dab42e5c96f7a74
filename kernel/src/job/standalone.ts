// Trials with no job's files around them. Each is planned as a job of one.

import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Harbor, JobConfigInput, TrialConfigInput, TrialSeries } from "@harbor/plugin-sdk";
import type { FoundTask } from "@harbor/plugin-sdk/files";
import { parseJobConfig, parseTrialConfig } from "../config/load.ts";
import { distribution, type Host } from "../host.ts";
import type { Assignment } from "../plan/assignments.ts";
import { asPlan, planJob } from "../plan/plan.ts";
import { startSandbox } from "../trial/start.ts";
import { Trial } from "../trial/trial.ts";
import { cancelSignal, openRunner } from "./runner.ts";
import { runTrial } from "./schedule.ts";

export function planTrial(host: Host, input: TrialConfigInput, series?: Pick<JobConfigInput, "plugins" | "retry">) {
  const { task, agent, trial_name, trials_dir, source_trial, job_id: _, ...settings } = parseTrialConfig(input);
  const config = {
    ...settings,
    ...series,
    tasks: [task],
    agents: [agent],
    jobs_dir: trials_dir,
    source_jobs: source_trial ? [source_trial] : [],
  };
  return planJob(host, config, { trialName: trial_name || null, tasksComeLater: series !== undefined });
}

function inSession(assignment: Assignment, sessionId: string | undefined): Assignment {
  const { model } = assignment.contestant;
  if (!model || !sessionId) return assignment;
  const openSession: typeof model.openSession = (request) => model.openSession({ ...request, sessionId });
  return { ...assignment, contestant: { ...assignment.contestant, model: { ...model, openSession } } };
}

export async function openSeries(
  host: Host,
  { plugins, retry, ...input }: Parameters<Harbor["openSeries"]>[0],
): Promise<TrialSeries> {
  const job = await planTrial(host, { ...input, task: {} }, { plugins, retry });
  const closing = new AbortController();
  const runner = openRunner(job, closing.signal);
  const running = new Set<Promise<unknown>>();
  return {
    environment: job.environment,
    async plan(task) {
      const tasks = await job.workshop.registry.findTasks(parseJobConfig({ tasks: [task] }));
      const { assignments, hostVariables } = await job.assign(tasks);
      return {
        task: (tasks[0] as FoundTask).task,
        hostVariables,
        async run({ signal, trialName, sessionId } = {}) {
          const name = parseTrialConfig({ task: {}, trial_name: trialName }).trial_name || undefined;
          using cancel = cancelSignal(runner.cancel, signal);
          const assignment = inSession(assignments[0] as Assignment, sessionId);
          const trial = runTrial({ ...runner, cancel }, { assignment, name });
          running.add(trial);
          const { result, trialDir, failure } = await trial.finally(() => running.delete(trial));
          return { result, trialDir, fault: failure?.blame === "outside" ? failure : undefined };
        },
      };
    },
    async [Symbol.asyncDispose]() {
      closing.abort();
      await Promise.allSettled(running);
      await runner[Symbol.asyncDispose]();
    },
  };
}

export async function startAlone(
  host: Host,
  input: TrialConfigInput,
  { signal, approve }: Parameters<Harbor["startSandbox"]>[1] = {},
) {
  const trials_dir = join(tmpdir(), `harbor-${randomUUID()}`);
  const agent = { name: distribution.defaults.idleAgent };
  const job = await planTrial(host, { ...input, trials_dir, install_only: true, agent });
  const runner = openRunner(job, signal);
  const trial = job.trials[0] && new Trial(runner, job.trials[0], "sandbox");
  const dispose = async () => {
    await trial?.close();
    await runner[Symbol.asyncDispose]();
    rmSync(trials_dir, { recursive: true, force: true });
  };
  try {
    if (!trial || (await approve?.(asPlan(job, true))) === false) return void (await dispose());
    await trial.begin();
    return Object.assign((await startSandbox(trial)).raw, {
      task: trial.assignment.task,
      [Symbol.asyncDispose]: dispose,
    });
  } catch (error) {
    await dispose();
    throw error;
  }
}
