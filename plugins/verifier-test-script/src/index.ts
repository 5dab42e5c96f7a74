import {
  definePlugin,
  defineVerifier,
  hasTaskFile,
  TrialFailure,
  type Verifier,
  type VerifierContext,
  type VerifierResult,
} from "@harbor/plugin-sdk";
import { inspectSandbox, type TamperBaseline, takeBaseline } from "@harbor/plugin-sdk/tamper";
import { voidIfToolsWereOutOfReach } from "./outage/index.ts";
import { readRewards } from "./reward-files.ts";
import { voidIfTaskIsBroken } from "./self-check.ts";
import { EMPTY_LOGS, OUTPUT, placeSuite, type Suite } from "./suite.ts";
import { expectNoReward, trapForgers } from "./trap.ts";

const NOT_FOUND = 127;

/** A forfeit is returned rather than thrown, since it may yet turn out to be no fault of the agent's. */
async function runTests(
  context: VerifierContext,
  { argv, interpreter }: Suite,
): Promise<VerifierResult | TrialFailure> {
  const output = context.logs.open(OUTPUT);
  const exitCode = await context.sandbox.exec({ argv, stdout: output.write, stderr: "stdout" });
  try {
    return { ...(await readRewards(context)), exit_code: exitCode };
  } catch (cause) {
    if (!TrialFailure.is(cause) || cause.blame !== "agent") throw cause;
    const advice =
      exitCode === NOT_FOUND && interpreter
        ? ` Its first line asks for ${interpreter}; check that the image has it.`
        : "";
    const evidence = `test.sh exited with status ${exitCode}.${advice} The end of its output:\n${output.tail() || "(none)"}`;
    return new TrialFailure(cause.name, `${cause.message} ${evidence}`, { blame: "agent" });
  }
}

function givesCredit({ rewards }: VerifierResult, { step }: VerifierContext): boolean {
  const lowest = step.verifier.forfeit_reward;
  return Object.entries(rewards).some(
    ([name, reward]) => reward > Math.max(0, typeof lowest === "number" ? lowest : (lowest[name] ?? 0)),
  );
}

const verifier: Verifier<TamperBaseline | undefined> = {
  refusals: ({ task, step, testsBundled }) =>
    testsBundled || step.testsFolders.some((folder) => hasTaskFile(task, `${folder}/test.sh`))
      ? []
      : [`It has no ${step.testsFolders.at(-1)}/test.sh. Write one, or pass --disable-verification.`],

  baseline: takeBaseline,

  async verify(context) {
    const { placed: suite, hasCompany } = await inspectSandbox(context, () => placeSuite(context, context.sandbox));
    if (hasCompany) await trapForgers(context);
    if (hasCompany === undefined) await expectNoReward(context);
    const verdict = await runTests(context, suite);
    if (hasCompany) {
      await context.logs.collect();
      await context.sandbox.upload([EMPTY_LOGS]);
      await trapForgers(context);
    }
    if (TrialFailure.is(verdict) || !givesCredit(verdict, context)) await voidIfToolsWereOutOfReach(context, suite);
    if (!TrialFailure.is(verdict)) return verdict;
    await voidIfTaskIsBroken(context);
    throw verdict;
  },
};

export default definePlugin({ verifiers: { "test-script": defineVerifier({ create: () => verifier }) } });
