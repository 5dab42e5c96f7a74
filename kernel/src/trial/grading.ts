import { setTimeout as sleep } from "node:timers/promises";
import {
  type ModelSession,
  messageOf,
  type PhaseLogs,
  TrialFailure,
  type VerifierContext,
  type VerifierResult,
  verifierResultSchema,
} from "@harbor/plugin-sdk";
import { type CollectedArtifacts, deliver } from "@harbor/plugin-sdk/files";
import { agentResultOf, totalOf } from "@harbor/plugin-sdk/jobs";
import { backoffMs, mayRetry } from "../job/retry.ts";
import type { GradingPlan } from "../plan/grading.ts";
import { diskFailure } from "./disk.ts";
import { openSandbox } from "./start.ts";
import type { Trial } from "./trial.ts";
import type { TrialSandbox } from "./trial-sandbox.ts";

const MAX_FLAGS = 200;

const asVerifier = ({ step, env }: GradingPlan) => ({ user: step.verifier.user, env });

/** What the agent left. */
export interface Submission {
  /** Absent in a regrade by a separate verifier. */
  sandbox: TrialSandbox | undefined;
  baseline: unknown;
  artifacts: CollectedArtifacts;
}

/** Grades a step. If only the grader failed, and not through the agent's work, only grading is tried again. */
export async function grade(trial: Trial, grading: GradingPlan, submission: Submission): Promise<void> {
  const { retry } = trial.job.config;
  await trial.job.workshop.hooks.onVerificationStart.promise(trial.event);
  for (let retries = 0; ; retries++) {
    const failure = await gradeOnce(trial, grading, submission);
    // A full disk may have spoilt the agent's work too.
    const workStands =
      failure?.name !== "DiskFullError" && (grading.mode === "separate" || !submission.sandbox?.unusable);
    trial.onlyGraderFailed = failure?.blame === "outside" && workStands;
    if (!failure || !trial.onlyGraderFailed || !mayRetry(retry, failure, retries)) return;
    trial.setAsideGrading(retries + 1);
    await sleep(backoffMs(retry, retries), undefined, { signal: trial.cancel });
  }
}

/** A sandbox that the agent has never touched, so that a failure to start it cannot be the agent's. */
async function freshSandbox(trial: Trial, grading: GradingPlan): Promise<TrialSandbox> {
  try {
    const supplied = await trial.supplies.forGrading(trial.assignment, grading);
    const network = { ...grading.network, declared: supplied.spec.network.declared };
    const spec = grading.spec ?? { ...supplied.spec, network, mounts: [] };
    return await trial.phase("verifier_setup", (signal) =>
      openSandbox(trial, { ...supplied, spec }, signal, !grading.testsBundled),
    );
  } catch (cause) {
    const { name, transient } = TrialFailure.is(cause) ? cause : { name: "SandboxStartFailedError", transient: true };
    throw new TrialFailure(name, `A sandbox for grading did not start. ${messageOf(cause)}`, {
      blame: "outside",
      transient: transient || name.includes("Timeout"),
      cause,
    });
  }
}

async function gradingSandbox(trial: Trial, grading: GradingPlan, { sandbox }: Submission): Promise<TrialSandbox> {
  if (grading.mode === "separate" || !sandbox) {
    await sandbox?.heldOnFullDisk();
    // Not awaited: the two share nothing, and the trial waits for every stop at its end.
    if (grading.step === grading.task.steps.at(-1)) void sandbox?.stop();
    return freshSandbox(trial, grading);
  }
  await sandbox.useNetwork(grading.network);
  const copy = grading.mode === "snapshot" ? await sandbox.snapshot() : undefined;
  return copy ? trial.adopt(copy, grading.network, sandbox.packs) : sandbox;
}

/** Dimensions are named inside the sandbox, and the names are printed and saved. Those that gate a step are the task's own. */
function withMaskedNames({ job, step: { step } }: Trial, verdict: VerifierResult): VerifierResult {
  const masked = (name: string) => (Object.hasOwn(step.minReward, name) ? name : job.workshop.mask.text(name));
  return {
    ...verdict,
    rewards: Object.fromEntries(Object.entries(verdict.rewards).map(([name, value]) => [masked(name), value])),
    ...(verdict.integer_rewards && { integer_rewards: verdict.integer_rewards.map(masked) }),
  };
}

/** What a verifier may do besides running commands. The model sessions that it opens are added to `sessions`. */
function verifierServices(trial: Trial, grading: GradingPlan, logs: PhaseLogs, sessions: ModelSession[]) {
  const { result, log, pauseClock } = trial;
  return {
    logs,
    log,
    pauseClock,
    flag({ kind, detail }) {
      const flag = { kind, detail: trial.job.workshop.mask.text(detail).slice(0, 1000) };
      const known = result.tamper_flags.some((other) => other.kind === kind && other.detail === flag.detail);
      if (!known && result.tamper_flags.length < MAX_FLAGS) result.tamper_flags.push(flag);
    },
    async inFreshSandbox(work) {
      const fresh = await trial.offTheClock(() => freshSandbox(trial, grading));
      return work(fresh.access(trial.cancel, asVerifier(grading)).access).finally(() => fresh.stop());
    },
    async openModel(modelName) {
      const model = grading.models.get(modelName);
      if (!model) throw new Error(`The verifier did not list ${modelName} among its models.`);
      const agent = { name: "judge", version: "1" };
      const session = await model.openSession({ agent, logs, log, networkRestricted: true, pauseClock });
      sessions.push(session);
      return session;
    },
  } satisfies Partial<VerifierContext>;
}

async function runVerifier(
  trial: Trial,
  grading: GradingPlan,
  submission: Submission,
  sandbox: TrialSandbox,
  sessions: ModelSession[],
) {
  const { task, step, mode, testsBundled, hasUsers, verifier, network } = grading;
  const [separate, unprivileged] = [mode === "separate", verifier.unprivilegedWorker === true];
  trial.step.record.isolation = {
    verifier_mode: mode,
    agent_network: trial.step.agentNetworkInForce ?? trial.step.agentNetwork.mode,
    verifier_network: sandbox.raw.info.network,
    artifact_whitelist: separate,
    unprivileged_worker: unprivileged,
  };
  const context = {
    ...{ task, step, mode, testsBundled, hasUsers, network, baseline: submission.baseline },
    ...verifierServices(trial, grading, trial.logsOf("verifier", sandbox), sessions),
    packs: (await trial.supplies.forGrading(trial.assignment, grading)).packs,
    inspection: separate ? undefined : submission.sandbox?.raw.inspection,
  };
  const verdict = await trial.sandboxPhase("verifier", sandbox, asVerifier(grading), async (access) => {
    if (separate) await deliver(access.sandbox, submission.artifacts(sandbox.raw.info.workdir), unprivileged);
    return verifier.verify({ ...context, ...access });
  });
  const parsed = verifierResultSchema.safeParse(verdict).data;
  if (parsed && Object.keys(parsed.rewards).length > 0) return withMaskedNames(trial, parsed);
  throw new TrialFailure("VerifierOutputParseError", "The verifier gave no table of finite rewards.", {
    blame: "agent",
  });
}

async function gradeOnce(
  trial: Trial,
  grading: GradingPlan,
  submission: Submission,
): Promise<TrialFailure | undefined> {
  const { result, log, step } = trial;
  const sessions: ModelSession[] = [];
  let sandbox: TrialSandbox | undefined;
  try {
    sandbox = await gradingSandbox(trial, grading, submission);
    trial.active = sandbox;
    const verdict = await runVerifier(trial, grading, submission, sandbox, sessions);
    // Whatever the reward: to run only the failures again would raise the score.
    const fullDisk = await diskFailure(trial);
    if (fullDisk?.blame === "outside") throw fullDisk;
    step.record.verifier_result = verdict;
    return undefined;
  } catch (error) {
    return await trial.fail(error);
  } finally {
    for (const session of sessions)
      result.verifier_usage = totalOf([result.verifier_usage, agentResultOf(await session.close())]);
    // The verdict is in, so not even a lost sandbox changes it now.
    const logs = sandbox && trial.logsOf("verifier", sandbox);
    await logs?.collect().catch((error) => log.warn(messageOf(error)));
    if (sandbox !== submission.sandbox) await sandbox?.stop();
    trial.active = submission.sandbox;
  }
}
