import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  Deadline,
  type ExceptionInfo,
  type Logger,
  messageOf,
  type NetworkPolicy,
  type Pack,
  type PhaseContext,
  type PhaseLogs,
  type Sandbox,
  type TrialEvent,
  TrialFailure,
  type TrialResult,
  trialResultSchema,
  untilAborted,
} from "@harbor/plugin-sdk";
import { phaseLogs, writeJson } from "@harbor/plugin-sdk/files";
import { phaseStartLine, timestamp, writeTrialResult } from "@harbor/plugin-sdk/jobs";
import { stepFolder } from "@harbor/plugin-sdk/versions";
import { graceMs } from "../host.ts";
import type { Runner } from "../job/runner.ts";
import type { Supplies } from "../job/supplies.ts";
import type { Assignment, StepPlan } from "../plan/assignments.ts";
import { pluginVersions, trialLock } from "../plan/lock.ts";
import type { Job } from "../plan/plan.ts";
import { appendLine } from "../plan/workshop.ts";
import { diskFailure, makeRoomForResult } from "./disk.ts";
import { attribute } from "./failures.ts";
import { PHASES, type Phase, timeoutsSec } from "./phases.ts";
import { blankResult, conclude, exceptionInfo } from "./result.ts";
import { blankStep, type StepRun } from "./steps.ts";
import { type Role, TrialSandbox } from "./trial-sandbox.ts";

export type PhaseAccess = Pick<PhaseContext, "sandbox" | "signal" | "timeoutMs">;

/** The state of one attempt: its clocks, its sandboxes, its files and what has gone wrong. */
export class Trial {
  readonly job: Job;
  readonly assignment: Assignment;
  readonly supplies: Supplies;
  readonly cancel: AbortSignal;
  readonly event: TrialEvent;
  readonly result: TrialResult;
  readonly log: Logger;
  readonly graceMs: number;
  /** Every failure so far, those that a later grading cured included. */
  readonly exceptions = new Map<TrialFailure, ExceptionInfo>();
  /** The steps that were entered. */
  readonly steps: StepRun[] = [];
  /** The current step, or the first until it is entered. */
  step: StepRun;
  readonly sandboxes: TrialSandbox[] = [];
  agentPacks: readonly Pack[] = [];
  /** The sandbox whose diagnosis explains a failure. */
  active: TrialSandbox | undefined;
  agentStarted = false;
  /** Whether grading failed for a reason that running the agent again would not cure. */
  onlyGraderFailed = false;
  readonly #logs = new Map<string, PhaseLogs & Disposable>();
  #deadline: Deadline | undefined;
  #pinned: string | undefined;
  #closed = false;

  constructor({ job, supplies, cancel }: Runner, assignment: Assignment, name: string) {
    const { host, mask } = job.workshop;
    const trialDir = join(job.dir, name);
    this.job = job;
    this.assignment = assignment;
    this.supplies = supplies;
    this.cancel = cancel;
    this.graceMs = graceMs(host);
    this.event = { jobId: job.id, trialName: name, trialDir, trial: assignment };
    this.step = this.#stepRun(assignment.steps[0] as StepPlan);
    this.result = { ...blankResult(job, assignment, name, trialDir), timeouts_sec: this.timeouts };
    const level = (level: keyof Logger) => (message: string) => {
      appendLine(join(trialDir, "trial.log"), level, mask.text(message));
      if (level === "warn") this.result.warnings.push(mask.text(message));
      if (level === "warn") host.log.warn(`${name}: ${message}`);
    };
    this.log = { debug: level("debug"), info: level("info"), warn: level("warn") };
  }

  get timeouts() {
    return timeoutsSec(this.job.config, this.assignment, this.step.step);
  }

  #stepRun(plan: StepPlan): StepRun {
    const dir = stepFolder(this.event.trialDir, plan.step);
    return { ...plan, dir, record: blankStep(), failures: [] };
  }

  enterStep(plan: StepPlan): StepRun {
    if (this.steps.length > 0) this.step = this.#stepRun(plan);
    this.steps.push(this.step);
    return this.step;
  }

  /** Its pins are known from the start, unless it is among the first trials of its task. */
  writeLock(pins = this.supplies.pinsOf(this.assignment)): void {
    const pinned = JSON.stringify(pins ?? {});
    if (pinned === this.#pinned) return;
    const lock = trialLock(this.job, this.assignment, pins);
    writeJson(join(this.event.trialDir, "lock.json"), { ...lock, plugins: pluginVersions(this.job) });
    this.#pinned = pinned;
  }

  async begin(): Promise<void> {
    mkdirSync(this.event.trialDir, { recursive: true, mode: 0o755 });
    this.writeLock();
    writeJson(join(this.event.trialDir, "config.json"), this.result.config);
    this.log.info(`Started ${this.result.task_name} with ${this.result.agent_info.name}.`);
    const { hooks } = this.job.workshop;
    await hooks.onTrialStart.promise(this.event);
    const veto = await hooks.vetoTrial.promise(this.event);
    if (veto) throw new TrialFailure("TrialVetoedError", veto, { blame: "outside" });
  }

  /** Times a phase and gives it a deadline. Work that ignores the deadline is abandoned after a grace period. */
  async phase<T>(phase: Phase, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    this.cancel.throwIfAborted();
    const { limit, error, subject } = PHASES[phase];
    const seconds = this.timeouts[limit];
    const expiry = () => new TrialFailure(error, `${subject} timed out after ${seconds} s.`, { blame: "agent" });
    using deadline = Deadline.inSeconds(seconds, expiry, this.cancel);
    const timing = { started_at: timestamp(), finished_at: null as string | null };
    if (phase === "environment_setup" || phase === "agent_setup") this.result[phase] = timing;
    if (phase === "agent_execution" || phase === "verifier") this.step.record[phase] = timing;
    this.log.debug(phaseStartLine(phase, this.step.step.name));
    this.agentStarted ||= phase === "agent_execution";
    const outer = this.#deadline;
    this.#deadline = deadline;
    try {
      const value = await untilAborted(work(deadline.signal), deadline.signal, this.graceMs);
      deadline.signal.throwIfAborted();
      return value;
    } catch (thrown) {
      throw deadline.signal.aborted ? deadline.signal.reason : thrown;
    } finally {
      timing.finished_at = timestamp();
      this.#deadline = outer;
    }
  }

  /** A phase that runs commands. If it is cut short, they are all dead by the time that this returns. */
  async sandboxPhase<T>(
    phase: Phase,
    sandbox: TrialSandbox,
    role: Role,
    work: (access: PhaseAccess) => Promise<T>,
  ): Promise<T> {
    const seconds = this.timeouts[PHASES[phase].limit];
    let settle = async () => {};
    try {
      return await this.phase(phase, (signal) => {
        const guarded = sandbox.access(signal, role);
        settle = async () => void (signal.aborted && (await guarded.settle()));
        return work({ sandbox: guarded.access, signal, timeoutMs: seconds === null ? undefined : seconds * 1000 });
      });
    } catch (error) {
      await settle().catch((unresponsive) => {
        sandbox.unusable = true;
        throw unresponsive;
      });
      throw error;
    }
  }

  pauseClock = () => this.#deadline?.pause() ?? (() => {});

  offTheClock = <T>(wait: () => Promise<T>): Promise<T> => this.#deadline?.whilePaused(wait) ?? wait();

  get holdsSandbox() {
    return this.sandboxes.some((sandbox) => !sandbox.isStopping);
  }

  /** Takes charge of a sandbox, even one that arrives after the trial has given up on it. */
  adopt(raw: Sandbox, network: NetworkPolicy, packs: readonly Pack[]): TrialSandbox {
    const sandbox = new TrialSandbox(this, raw, network, packs);
    this.sandboxes.push(sandbox);
    this.active ??= sandbox;
    if (this.#closed) void sandbox.stop();
    if (this.#closed) throw new Error("The trial has ended.");
    return sandbox;
  }

  logsOf(role: "agent" | "verifier", { transfer }: TrialSandbox): PhaseLogs {
    const dir = join(this.step.dir, role);
    const filters = role === "agent" ? this.assignment.agent : this.job.config.verifier;
    const logs =
      this.#logs.get(dir) ??
      phaseLogs({ dir, source: `/logs/${role}`, filters, mask: this.job.workshop.mask, transfer, warn: this.log.warn });
    this.#logs.set(dir, logs);
    return logs;
  }

  /** Keeps a failed grading's files and exception, and clears the way for another. */
  setAsideGrading(ordinal: number): void {
    const dir = join(this.step.dir, "verifier");
    this.step.failures.pop();
    this.#logs.get(dir)?.[Symbol.dispose]();
    if (this.#logs.delete(dir)) renameSync(dir, `${dir}-attempt-${ordinal}`);
  }

  async fail(error: unknown): Promise<TrialFailure> {
    const { active, agentStarted, step } = this;
    const diagnose = async () => (await active?.diagnose()) ?? ({ state: "lost", outOfMemory: false } as const);
    const evidence = { agentStarted, diagnose, diskFailure: () => diskFailure(this, error) };
    const failure = await attribute(error, { ...evidence, cancelled: this.cancel.aborted });
    if (failure.name === "CancelledError" && step.failures.at(-1)?.name === failure.name) return failure;
    step.failures.push(failure);
    this.exceptions.set(failure, exceptionInfo(failure, this.job.workshop.mask));
    this.log.info(`${failure.name}: ${failure.message}`);
    return failure;
  }

  /** Lets go of everything. Nothing here can take away a reward that was earned. */
  async close(): Promise<void> {
    for (const logs of this.#logs.values()) {
      await logs
        .collect()
        .finally(() => logs[Symbol.dispose]())
        .catch((error) => this.log.warn(messageOf(error)));
    }
    this.#closed = true;
    makeRoomForResult(this);
    await Promise.all(this.sandboxes.map((sandbox) => sandbox.stop()));
  }

  async save(): Promise<{ result: TrialResult; failure: TrialFailure | undefined }> {
    const { hooks } = this.job.workshop;
    const failure = conclude(this);
    if (failure?.name === "CancelledError") await hooks.onTrialCancel.promise(this.event);
    let { result } = this;
    try {
      if (hooks.modifyResult.isUsed())
        result = trialResultSchema.parse(await hooks.modifyResult.promise(structuredClone(result)));
    } catch (error) {
      this.log.warn(messageOf(error));
    }
    const { trialDir } = this.event;
    if (result.exception_info)
      writeFileSync(join(trialDir, "exception.txt"), `${result.exception_info.exception_traceback}\n`, { mode: 0o644 });
    writeTrialResult(trialDir, result);
    return { result, failure };
  }
}
