import { join } from "node:path";
import type { TrialResult } from "@harbor/plugin-sdk";
import { phaseStartsIn } from "@harbor/plugin-sdk/jobs";
import { excerptOf, isFile } from "../disk/files.ts";

export function phasesOf(result: TrialResult) {
  const steps = result.step_results ?? [{ ...result, step_name: null }];
  const phases = [
    { kind: "environment_setup", step: null, timing: result.environment_setup },
    { kind: "agent_setup", step: null, timing: result.agent_setup },
    ...steps.flatMap(({ step_name: step, agent_execution, verifier }) => [
      { kind: "agent_execution", step, timing: agent_execution },
      { kind: "verifier", step, timing: verifier },
    ]),
  ];
  return phases.flatMap(({ timing, ...phase }) => {
    const startMs = Date.parse(timing?.started_at ?? "");
    const endMs = Date.parse(timing?.finished_at ?? result.finished_at ?? "");
    return endMs >= startMs ? { ...phase, startMs, endMs } : [];
  });
}

/** Until a trial has a result, its log tells when each phase began. Each is taken to last until the next. */
export function phasesSoFar(trialDir: string): ReturnType<typeof phasesOf> {
  const path = join(trialDir, "trial.log");
  const starts = phaseStartsIn((isFile(path) && excerptOf(path).text) || "");
  return starts.map((start, index) => ({ ...start, endMs: starts[index + 1]?.startMs ?? Date.now() }));
}
