// The lines of trial.log by which a running trial can be followed.

export const phaseStartLine = (phase: string, step: string | null) =>
  `Began ${phase}${step === null ? "" : ` of step ${step}`}.`;

const START = /^(\S+) debug Began (environment_setup|agent_setup|agent_execution|verifier)(?: of step (.+))?\.$/gm;

/** The starts of the four phases that a result times. Only the agent's and the verifier's belong to a step. */
export const phaseStartsIn = (log: string) =>
  [...log.matchAll(START)].flatMap(([, time = "", kind = "", step = null]) => {
    const startMs = Date.parse(time);
    return Number.isNaN(startMs) ? [] : { kind, step: kind.endsWith("_setup") ? null : step, startMs };
  });
