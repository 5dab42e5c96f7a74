import {
  type AgentTrial,
  awaitHealthy,
  capture,
  hasTaskFile,
  type ModelSession,
  SANDBOX_PATHS,
  shellCommand,
  TrialFailure,
  taskScript,
  type UploadEntry,
} from "@harbor/plugin-sdk";
import { agentResultOf } from "@harbor/plugin-sdk/jobs";
import type { PhaseAccess, Trial } from "./trial.ts";
import type { TrialSandbox } from "./trial-sandbox.ts";

const asAgent = ({ assignment, step }: Trial) => ({ user: step.step.agent.user, env: assignment.contestant.env });

function agentTrial(trial: Trial, sandbox: TrialSandbox, access: PhaseAccess, model?: ModelSession): AgentTrial {
  const { task, contestant, solutionEnv, context, agent } = trial.assignment;
  const { step, record } = trial.step;
  const first = step === task.steps[0];
  return {
    ...access,
    task,
    step,
    logs: trial.logsOf("agent", sandbox),
    log: trial.log,
    instruction: [step.instruction, ...trial.job.extraInstructions.map(({ text }) => text)].join("\n\n"),
    model,
    packs: trial.agentPacks,
    solutionEnv,
    env: contestant.env,
    mcpServers: context.mcpServers,
    skillsDir: context.skillsDir,
    trajectory: first ? context.trajectory : undefined,
    resume: !first && agent.resume_trajectory,
    reportUsage(usage) {
      record.agent_result = agentResultOf({ usage });
    },
  };
}

export function setUpAgent(trial: Trial, sandbox: TrialSandbox): Promise<void> {
  const { context, contestant } = trial.assignment;
  return trial.sandboxPhase("agent_setup", sandbox, asAgent(trial), async (access) => {
    if (context.skillFiles.length > 0) await access.sandbox.upload(context.skillFiles);
    await contestant.agent.setup?.(agentTrial(trial, sandbox, access));
  });
}

/** Readies the sandbox for a step, and returns what the verifier noted of it before the agent could touch it. */
export async function setUpStep(trial: Trial, sandbox: TrialSandbox): Promise<unknown> {
  const { task, spec, agent } = trial.assignment;
  const { step, grading } = trial.step;
  const folder = `steps/${step.name}/workdir`;
  // The last step's tests and their output would give away answers.
  const stale = [
    SANDBOX_PATHS.tests,
    SANDBOX_PATHS.verifierLogs,
    SANDBOX_PATHS.solution,
    ...(agent.resume_trajectory ? [] : [SANDBOX_PATHS.agentLogs]),
  ];
  const emptied =
    step === task.steps[0]
      ? []
      : stale.map((path): UploadEntry => ({ type: "directory", path, mode: 0o777, empty: true }));
  const files = [...emptied, ...taskScript(task, [folder], "setup.sh", sandbox.raw.info.workdir).files];

  await sandbox.useNetwork(spec.network);
  return trial.sandboxPhase("step_setup", sandbox, { user: step.agent.user, env: {} }, async (access) => {
    if (files.length > 0) await access.sandbox.upload(files);
    if (hasTaskFile(task, `${folder}/setup.sh`)) {
      const run = 'shell=$(command -v bash || echo sh); exec "$shell" "$PWD/setup.sh"';
      const { exitCode, stdout, stderr } = await capture(access.sandbox, { argv: shellCommand(run) });
      const message = `${folder}/setup.sh exited with status ${exitCode}.\n${(stdout + stderr).slice(-2000)}`;
      if (exitCode !== 0) throw new TrialFailure("StepSetupError", message.trim(), { blame: "agent" });
    }
    if (step.healthcheck) await awaitHealthy(sandbox.access(access.signal).access, step.healthcheck, access.signal);
    return grading?.spec
      ? undefined
      : grading?.verifier.baseline?.({ ...grading, ...access, inspection: sandbox.raw.inspection });
  });
}

export async function runAgent(trial: Trial, sandbox: TrialSandbox): Promise<void> {
  const { hooks } = trial.job.workshop;
  const { agent, name, model, limit } = trial.assignment.contestant;
  const { record, agentNetwork, failures } = trial.step;
  const logs = trial.logsOf("agent", sandbox);

  await limit(async () => {
    await sandbox.useNetwork(agentNetwork);
    trial.step.agentNetworkInForce = sandbox.raw.info.network;
    const networkRestricted = sandbox.raw.info.network !== "public";
    const session = await model?.openSession({
      agent: { name, version: agent.version },
      trial,
      logs,
      log: trial.log,
      networkRestricted,
      pauseClock: trial.pauseClock,
    });
    await hooks.onAgentStart.promise(trial.event);
    await trial
      .sandboxPhase("agent_execution", sandbox, asAgent(trial), (access) =>
        agent.run(agentTrial(trial, sandbox, access, session)),
      )
      .catch((error) => trial.fail(error));

    const report = await session?.close();
    const tidy = (signal: AbortSignal) =>
      agent.tidy?.({ sandbox: sandbox.access(signal, asAgent(trial)).access, packs: trial.agentPacks });
    if (agent.tidy && !sandbox.unusable) await sandbox.call("", tidy).catch(() => {});
    record.agent_result = report ? agentResultOf(report) : (record.agent_result ?? agentResultOf({ usage: {} }));
    // What the wire showed explains a bare exit status, but a timeout stays a timeout.
    const explained = failures.some((failure) => failure.name !== "NonZeroAgentExitCodeError");
    if (report?.failure && (report.failure.blame === "outside" || !explained)) await trial.fail(report.failure);
  });
  await hooks.onAgentEnd.promise(trial.event);
  await logs.collect();
}
