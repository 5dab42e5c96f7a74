import type { Duplex } from "node:stream";
import type { AgentTrial } from "../../contract/agent.ts";
import { messageOf, TrialFailure } from "../../errors.ts";
import { execAttached } from "./attach.ts";
import type { CliAgentDescription, Launch } from "./description.ts";
import { type Cli, commandFor } from "./long-arguments.ts";
import { preparationScript, withPrelude } from "./preparation.ts";
import { startRelay } from "./relay/relay.ts";
import { recordVendor } from "./vendor.ts";

const RUN_DIR = "/opt/harbor/run";
const INSTRUCTION_FILE = `${RUN_DIR}/instruction.md`;
/** Not executable; not found, or a library missing; an instruction that the CPU lacks. */
const CANNOT_RUN = [126, 127, 132];

export interface CliRun<Options> {
  description: Omit<CliAgentDescription<never, Options>, "options">;
  options: Options;
  reasoningEffort: string | undefined;
  noWeb: boolean;
  program: readonly string[];
  launcher: Cli["launcher"];
  relayProgram: readonly string[];
  ripgrep: string | undefined;
  instruction: string;
  /** For a CLI that does not use the gateway. */
  direct: { version: string; modelName: string | null; key: string | undefined };
}

/** Runs the CLI for one step of a task. */
export async function runCli<Options>(trial: AgentTrial, run: CliRun<Options>): Promise<void> {
  const { description, options, reasoningEffort, program, launcher, instruction, direct } = run;
  const { sandbox, signal, log, timeoutMs, model } = trial;
  const configDir = `${RUN_DIR}/${description.name}`;
  const timeoutSec = timeoutMs === undefined ? undefined : Math.ceil(timeoutMs / 1000);
  const output = trial.logs.open(description.outputLog ?? `${description.name}.txt`);
  const toLog = { stdout: (chunk: Buffer) => output.write(chunk), stderr: "stdout", signal } as const;

  let calledModel = false;
  const serve = (connection: Duplex) => {
    calledModel = true;
    model?.serve(connection);
  };
  const uploaded = sandbox.upload(
    [
      { type: "directory", path: RUN_DIR, mode: 0o777 },
      { type: "file", path: INSTRUCTION_FILE, mode: 0o644, content: instruction },
    ],
    signal,
  );
  // It runs while the relay starts, and is awaited once the relay is ours to dispose of.
  uploaded.catch(() => {});
  await using relay =
    model && (await beforeLaunch(trial, () => startRelay({ sandbox, program: run.relayProgram, serve, log, signal })));
  await beforeLaunch(trial, () => uploaded);

  const networkRestricted = sandbox.info.network !== "public";
  const launch = description.launch({
    options,
    model: {
      name: model?.modelName ?? direct.modelName?.replace(/^[^/]*\//, "") ?? "",
      protocol: model?.protocol ?? "openai_chat_completions",
      baseUrl: relay?.url ?? "",
      token: model?.token ?? direct.key ?? "",
      maxInputTokens: model?.maxInputTokens,
      maxOutputTokens: model?.maxOutputTokens,
    },
    program,
    instruction,
    instructionFile: INSTRUCTION_FILE,
    configDir,
    workdir: sandbox.info.workdir,
    timeoutSec,
    networkRestricted,
    noWeb: networkRestricted || run.noWeb,
    reasoningEffort,
    mcpServers: trial.mcpServers ?? [],
    resume: trial.resume ?? false,
    trajectory: trial.trajectory,
  });
  const command = commandFor({ name: description.name, program, launcher, configDir }, launch.args);
  const env = definedOnly({ HARBOR_AGENT_TIMEOUT_SEC: timeoutSec, ...launch.env });

  const { skillsDir, ripgrepPath, sessionLogs = {} } = description;
  const skills = trial.skillsDir && skillsDir ? { from: trial.skillsDir, to: skillsDir } : undefined;
  const programLinks = ripgrepPath && run.ripgrep ? { [ripgrepPath]: run.ripgrep } : {};
  const files = { ...launch.files, ...command.files };
  const script = preparationScript({ ...launch, files, configDir, sessionLogs, skills, programLinks });
  await beforeLaunch(trial, async () => {
    const status = await sandbox.exec({ argv: ["/bin/sh"], stdin: script, env, ...toLog });
    if (status !== 0) throw new Error(`Its preparation exited with status ${status}:\n${output.tail()}`);
  });

  // From its file, the instruction is all there at once. Some CLIs give up on a pipe that is empty for a moment.
  const fromFile = launch.stdin === instruction;
  const argv = withPrelude(configDir, command.argv, fromFile ? INSTRUCTION_FILE : undefined);
  const identity = { name: description.name, version: direct.version, model_name: direct.modelName };
  const recording = description.vendor && recordVendor(description.vendor, identity, trial, toLog.stdout);
  const attach = recording?.attach ?? launch.attach;
  const status = attach
    ? await execAttached(sandbox, { argv, env, stderr: toLog.stdout, signal }, (streams) => attach(streams, trial))
    : await sandbox.exec({ argv, stdin: fromFile ? undefined : launch.stdin, env, ...toLog });
  // Some CLIs end with 0 when their own set-up fails, or when they take the instruction for one of their commands.
  const skippedModel = model && !calledModel && !description.worksWithoutModel && isFirstStep(trial);
  if (status === 0 && !skippedModel) return;
  const ending = `exited with status ${status}. Its output ends:\n${output.tail()}`;
  // A model that was never called cannot have chosen the status.
  const neverBegan = recording
    ? !recording.hasBegun()
    : (!description.worksWithoutModel || CANNOT_RUN.includes(status)) && !calledModel;
  if (neverBegan && isFirstStep(trial))
    throw new TrialFailure(
      "AgentSetupError",
      `${description.name} ${CANNOT_RUN.includes(status) ? "cannot run on this image" : "did not begin"}, and ${ending}`,
      {
        blame: "outside",
      },
    );
  throw new TrialFailure("NonZeroAgentExitCodeError", `${description.name} ${ending}`, { blame: "agent" });
}

export const isFirstStep = ({ task, step }: AgentTrial) => step.name === task.steps[0].name;

/** Until the CLI first runs, no fault is the agent's. From the second step on, its earlier work may be the cause. */
async function beforeLaunch<T>(trial: AgentTrial, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    trial.signal.throwIfAborted();
    const first = isFirstStep(trial);
    if (TrialFailure.is(cause) && (!first || cause.blame === "outside")) throw cause;
    throw new TrialFailure("AgentSetupError", `The agent could not be started. ${messageOf(cause)}`, {
      blame: first ? "outside" : "agent",
      transient: first,
      cause,
    });
  }
}

const definedOnly = (env: NonNullable<Launch["env"]>) =>
  Object.fromEntries(Object.entries(env).flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]])));
