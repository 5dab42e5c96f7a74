import { setTimeout as sleep } from "node:timers/promises";
import { capture } from "./capture.ts";
import type { SandboxAccess } from "./contract/sandbox.ts";
import { Deadline } from "./deadline.ts";
import { TrialFailure } from "./errors.ts";
import type { Healthcheck } from "./formats/task.ts";
import { shellCommand } from "./quote.ts";

/** Docker's rules: failures in the start period are free, and after it `retries` of them are the end. */
export async function awaitHealthy(sandbox: SandboxAccess, check: Healthcheck, signal: AbortSignal): Promise<void> {
  const startPeriodEndsAt = Date.now() + check.start_period_sec * 1000;
  for (let failures = 0; ; ) {
    const free = Date.now() < startPeriodEndsAt;
    using deadline = Deadline.inSeconds(
      check.timeout_sec,
      () => new Error(`No answer in ${check.timeout_sec} s.`),
      signal,
    );
    const { exitCode, stdout, stderr } = await capture(sandbox, {
      argv: shellCommand(check.command),
      signal: deadline.signal,
    }).catch((error) => {
      if (signal.aborted || !deadline.signal.aborted) throw error;
      return { exitCode: 124, stdout: "", stderr: error.message };
    });
    if (exitCode === 0) return;
    if (!free && ++failures >= check.retries) {
      const message = `The health check failed ${failures} times, last with status ${exitCode}. ${(stdout + stderr).trim().slice(-1000)}`;
      throw new TrialFailure("HealthcheckError", message.trim(), { blame: "agent" });
    }
    await sleep((free ? check.start_interval_sec : check.interval_sec) * 1000, undefined, { signal });
  }
}
