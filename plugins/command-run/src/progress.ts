import { type JobResult, type Logger, printable, type RunOptions, type TrialEvent } from "@harbor/plugin-sdk";
import { agentOf, duration, figure, verdictOf } from "@harbor/plugin-sdk/results";
import type { createLogUpdate } from "log-update";

const FRAME_MS = 200;
const BAR_WIDTH = 24;
const MAX_TRIALS_SHOWN = 12;
const MAX_SCORES_SHOWN = 6;

/** Shows a job as it runs, on stderr: a live display on a terminal, and a line for each trial elsewhere. */
export class Progress implements Disposable {
  readonly #running = new Map<string, { phase: string; since: number }>();
  #live: ReturnType<typeof createLogUpdate> | undefined;
  #timer: NodeJS.Timeout | undefined;
  #summary: JobResult | undefined;
  #startedAt = Date.now();
  #counts = { total: 0, before: 0, done: 0 };

  /** A logger whose lines stay above the live display. */
  above(log: Logger, quiet: boolean): Logger {
    const level = (name: keyof Logger) => (message: string) => {
      if (quiet && name === "info") return;
      this.#live?.clear();
      log[name](message);
    };
    return { debug: level("debug"), info: level("info"), warn: level("warn") };
  }

  hooks(log: Logger): NonNullable<RunOptions["hooks"]> {
    const entering = (phase: string) => (event: TrialEvent) =>
      this.#running.set(event.trialName, { phase, since: Date.now() });
    return {
      onJobStart: async ({ plan, finished }) => {
        this.#counts = { total: plan.trials.length, before: finished, done: finished };
        this.#startedAt = Date.now();
        if (!process.stderr.isTTY || process.env.TERM === "dumb") return;
        this.#live = (await import("log-update")).createLogUpdate(process.stderr, { showCursor: true });
        this.#timer = setInterval(() => this.#live?.(this.#frame()), FRAME_MS);
      },
      onEnvironmentStart: entering("starting"),
      onAgentStart: entering("agent"),
      onAgentEnd: entering("collecting"),
      onVerificationStart: entering("verifying"),
      onJobProgress: (summary) => {
        this.#summary = summary;
      },
      onTrialEnd: (result, { willRetry }) => {
        this.#running.delete(result.trial_name);
        if (!willRetry) this.#counts.done++;
        if (this.#live && result.outcome === "graded") return;
        const { done, total } = this.#counts;
        const took = duration(Date.parse(result.finished_at ?? "") - Date.parse(result.started_at ?? ""));
        const agent = agentOf({ group: result.group, agent: result.agent_info.name });
        log.info(
          `[${willRetry ? "retry" : `${done}/${total}`}] ${result.trial_name}  ${agent}  ${verdictOf(result)}  ${took}`,
        );
      },
    };
  }

  #frame(): string {
    const { total, before, done } = this.#counts;
    const elapsed = Date.now() - this.#startedAt;
    const filled = Math.round((BAR_WIDTH * done) / Math.max(1, total));
    const left = done > before ? `, about ${duration((elapsed / (done - before)) * (total - done))} left` : "";
    const scores = (this.#summary?.scores ?? [])
      .filter(({ metric }) => !metric.startsWith("pass@"))
      .slice(0, MAX_SCORES_SHOWN);
    const running = [...this.#running].slice(0, MAX_TRIALS_SHOWN);
    const lines = [
      `${"█".repeat(filled)}${"░".repeat(BAR_WIDTH - filled)} ${done}/${total}  ${duration(elapsed)}${left}`,
      ...scores.map(
        (score) =>
          `  ${[agentOf(score), score.model, score.dimension, score.metric].filter(Boolean).join(" ")}: ${figure(score.value)} (${score.n_forfeit} forfeit, ${score.n_void} void)`,
      ),
      ...running.map(
        ([name, { phase, since }]) => `  ${phase.padEnd(10)} ${duration(Date.now() - since).padStart(11)}  ${name}`,
      ),
      ...(this.#running.size > running.length ? [`  and ${this.#running.size - running.length} more`] : []),
    ];
    return printable(lines.join("\n"));
  }

  [Symbol.dispose]() {
    clearInterval(this.#timer);
    this.#live?.clear();
    this.#live = undefined;
  }
}
