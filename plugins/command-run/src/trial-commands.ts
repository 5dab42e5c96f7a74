import { join } from "node:path";
import {
  defineCommand,
  EXIT_CODES,
  type FlagValues,
  flag,
  type Harbor,
  HarborError,
  printable,
  SANDBOX_PATHS,
  type TrialConfigInput,
  type TrialResult,
  taskUpload,
} from "@harbor/plugin-sdk";
import { reportUnknownKeys, withEnvFiles } from "@harbor/plugin-sdk/files";
import { shortPath, verdictOf } from "@harbor/plugin-sdk/results";
import { agentsFromFlags, changed, taskAt, usageError, withTrialFlags } from "./apply-flags.ts";
import { execute, mayReadVariables } from "./execute.ts";
import { environmentFlags, gitTaskFlags, sessionFlags, trialFlags } from "./flags.ts";

const path = flag.text("-p, --path <folder>", "The task.");

export const trialStartFlags = {
  path,
  ...gitTaskFlags,
  config: flag.list("-c, --config <file>", "A trial config; later ones are laid over earlier ones."),
  trialName: flag.text("--trial-name <name>", "The trial's folder."),
  trialsDir: flag.text("--trials-dir <folder>", "Where it goes. Default: trials."),
  agentTimeout: flag.number("--agent-timeout <seconds>", "Replace the task's limit for the agent."),
  agentSetupTimeout: flag.number("--agent-setup-timeout <seconds>", "Replace the limit for the agent's set-up."),
  verifierTimeout: flag.number("--verifier-timeout <seconds>", "Replace the task's limit for the verifier."),
  ...trialFlags,
};

/** The config files with the flags over them, which need not name a task. */
export async function trialSettingsOf(
  harbor: Harbor,
  flags: FlagValues<typeof trialStartFlags>,
): Promise<TrialConfigInput> {
  if ((flags.model?.length ?? 0) > 1) throw usageError("A trial has one model.", "Use `harbor run` for several.");
  const { config, unknownKeys } = await harbor.loadTrialConfig(flags.config ?? []);
  reportUnknownKeys(unknownKeys, harbor.log);
  const trial = withTrialFlags(config, flags);
  const [agent] = await agentsFromFlags([config.agent ?? {}], flags);
  return changed(trial, {
    task: taskAt(flags.path, flags),
    trial_name: flags.trialName,
    trials_dir: flags.trialsDir,
    agent: changed(agent, {
      override_timeout_sec: flags.agentTimeout,
      override_setup_timeout_sec: flags.agentSetupTimeout,
    }),
    verifier: changed(trial.verifier, { override_timeout_sec: flags.verifierTimeout }),
  });
}

export async function trialConfigOf(...args: Parameters<typeof trialSettingsOf>): Promise<TrialConfigInput> {
  const config = await trialSettingsOf(...args);
  if (!config.task) throw usageError("No task was named.", "Give its folder with -p.");
  return config;
}

/** Runs one trial and reports it. Resolves with undefined if the user declines. */
export async function executeTrial(...args: Parameters<typeof execute>): Promise<TrialResult | undefined> {
  const ran = await execute(...args);
  if (!ran) return undefined;
  const result = ran.lastTrial;
  if (!result) throw new HarborError("TRIAL_LOST", ran.result.stopped ?? "The trial did not run.");
  const written = `Results written to ${shortPath(join(ran.plan.jobDir, result.trial_name, "result.json"))}`;
  const lines = [`${result.task_name}: ${verdictOf(result)}`, result.exception_info?.exception_message, written];
  args[0].report(result, printable(lines.filter(Boolean).join("\n")));
  return result;
}

export const trialStart = defineCommand({
  flags: trialStartFlags,
  async run(context) {
    const result = await executeTrial(context, async (harbor) =>
      harbor.planTrial(await trialConfigOf(harbor, context.flags)),
    );
    return result?.outcome === "void" ? EXIT_CODES.incomplete : EXIT_CODES.done;
  },
});

const SHELL = ["/bin/sh", "-c", "command -v bash >/dev/null && exec bash; exec sh"];

export const startEnv = defineCommand({
  flags: {
    path,
    all: flag.toggle("-a, --all", "Also upload the tests and the solution."),
    interactive: flag.toggle(
      "-i, --interactive",
      "Open a shell (the default), or only check that the sandbox starts.",
      ["--non-interactive"],
    ),
    ...environmentFlags,
    envFile: sessionFlags.envFile,
  },
  async run(context) {
    const { flags, signal } = context;
    if (!flags.path) throw usageError("No task was named.", "Give its folder with -p.");
    const harbor = await withEnvFiles(context.harbor, flags.envFile);
    const config = withTrialFlags<TrialConfigInput>({ task: { path: flags.path } }, flags);
    await using sandbox = await harbor.startSandbox(config, {
      signal,
      approve: async (plan) => mayReadVariables(context, plan),
    });
    if (!sandbox) return EXIT_CODES.done;

    const { task, info } = sandbox;
    if (flags.all)
      await sandbox.upload(
        [...taskUpload(task, "tests", SANDBOX_PATHS.tests), ...taskUpload(task, "solution", SANDBOX_PATHS.solution)],
        signal,
      );
    if (flags.interactive === false) {
      context.report({ task: task.name, ...info }, `The sandbox of ${task.name} started.`);
      return EXIT_CODES.done;
    }
    const user = task.definition.agent.user ?? undefined;
    if (process.stdin.isTTY && sandbox.attach) {
      harbor.log.info(`This is the sandbox of ${task.name}. It is removed when you exit.`);
      return await sandbox.attach({ argv: SHELL, user });
    }
    const to = (stream: NodeJS.WriteStream) => (chunk: Buffer) =>
      new Promise<void>((resolve) => stream.write(chunk, () => resolve()));
    return await sandbox.exec({
      argv: SHELL,
      user,
      stdin: process.stdin,
      stdout: to(process.stdout),
      stderr: to(process.stderr),
      signal,
    });
  },
});
