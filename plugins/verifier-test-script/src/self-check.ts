import { capture, hasTaskFile, messageOf, SANDBOX_PATHS, TrialFailure, type VerifierContext } from "@harbor/plugin-sdk";
import { offTheClock } from "@harbor/plugin-sdk/tamper";
import { placeSuite } from "./suite.ts";

const SELF_CHECK = "harbor-selfcheck.sh";

/** Call it when the tests gave no reward. It voids the trial if the task's own check fails where no agent has been. */
export async function voidIfTaskIsBroken(context: VerifierContext): Promise<void> {
  const { task, step, testsBundled, timeoutMs = 600_000 } = context;
  if (testsBundled || !step.testsFolders.some((folder) => hasTaskFile(task, `${folder}/${SELF_CHECK}`))) return;
  const result = await offTheClock(context, timeoutMs, (bounded) =>
    bounded.inFreshSandbox(async (fresh) => {
      await placeSuite(context, fresh);
      return capture(fresh, { argv: ["/bin/sh", `${SANDBOX_PATHS.tests}/${SELF_CHECK}`] });
    }),
  ).catch((error) => {
    context.signal.throwIfAborted();
    context.log.warn(`${SELF_CHECK} could not be run. ${messageOf(error)}`);
  });
  if (!result?.exitCode) return;
  const message = `The task cannot grade anyone: its ${SELF_CHECK} fails in a fresh sandbox. Mend the task, or leave it out.`;
  throw new TrialFailure("BrokenTaskError", `${message}\n${(result.stdout + result.stderr).slice(-2000)}`.trim(), {
    blame: "outside",
  });
}
