import {
  Deadline,
  type Diagnosis,
  isDiskFull,
  messageOf,
  type NetworkPolicy,
  type Pack,
  type Sandbox,
  type SandboxAccess,
  TrialFailure,
  withinMs,
} from "@harbor/plugin-sdk";
import { NOT_REMOVED } from "@harbor/plugin-sdk/scores";
import { samePolicy } from "../plan/network.ts";
import { failedCall } from "./failures.ts";
import { type PhaseDefaults, phaseSandbox } from "./phase-sandbox.ts";
import type { Trial } from "./trial.ts";

/** Copying files may take this many grace periods. */
const TRANSFER_GRACES = 20;

export type Role = Pick<PhaseDefaults, "user" | "env"> & { service?: string | null };

/** One of a trial's sandboxes. Every call to it has a deadline. */
export class TrialSandbox {
  readonly raw: Sandbox;
  readonly packs: readonly Pack[];
  /** Whether it has died or stopped answering, so that nothing more should be asked of it. */
  unusable = false;
  readonly #trial: Trial;
  #network: NetworkPolicy;
  #heldBytes: number | undefined;
  #stopping: Promise<void> | undefined;

  constructor(trial: Trial, raw: Sandbox, network: NetworkPolicy, packs: readonly Pack[]) {
    this.#trial = trial;
    this.raw = raw;
    this.#network = network;
    this.packs = packs;
  }

  access(signal: AbortSignal, { service, ...role }: Role = { user: null, env: {} }) {
    const sidecar = service && service !== "main" ? this.raw.service?.(service) : undefined;
    return phaseSandbox(sidecar ?? this.raw, { ...role, signal, graceMs: this.#trial.graceMs });
  }

  /** For the calls that only Harbor makes. */
  call<T>(what: string, work: (signal: AbortSignal) => Promise<T> | undefined, graces = 1): Promise<T | undefined> {
    const late = () => new Error("It did not answer.");
    const limitMs = graces * this.#trial.graceMs;
    return withinMs(limitMs, async (signal) => work(signal), late).catch((cause) =>
      Promise.reject(failedCall(cause, what)),
    );
  }

  async useNetwork(policy: NetworkPolicy): Promise<void> {
    if (samePolicy(policy, this.#network)) return;
    await this.call("The network policy could not be changed.", (signal) => this.raw.setNetwork?.(policy, signal));
    this.#network = policy;
  }

  snapshot = () => this.call("No snapshot could be taken.", (signal) => this.raw.snapshot?.(signal), TRANSFER_GRACES);

  async diagnose(): Promise<Diagnosis> {
    const diagnosis = await this.call("", (signal) => this.raw.diagnose(signal)).catch(() => undefined);
    this.unusable ||= diagnosis?.state !== "running";
    return diagnosis ?? { state: "lost", outOfMemory: false, detail: "The environment did not answer." };
  }

  /** The most that it held while its disk was full, if that ever was. Once it is stopping, the last answer stands. */
  async heldOnFullDisk(): Promise<number | undefined> {
    if (this.#stopping || !this.raw.fullDisk) return this.#heldBytes;
    const found = await this.call("", (signal) => this.raw.fullDisk?.(signal), TRANSFER_GRACES).catch(() => undefined);
    this.#heldBytes = found?.heldBytes ?? this.#heldBytes;
    return this.#heldBytes;
  }

  /**
   * Copying out is best effort, and goes on briefly after a cancel so that a cancelled trial keeps its logs. But work
   * that an outside fault kept from its grader must not be graded as missing, so that fault is thrown.
   */
  transfer = async (
    what: string,
    work: (sandbox: SandboxAccess, signal: AbortSignal) => Promise<void>,
    service?: string | null,
  ) => {
    const { cancel, graceMs, log, step } = this.#trial;
    if (this.unusable || this.#stopping) return;
    const ms = cancel.aborted ? graceMs : TRANSFER_GRACES * graceMs;
    using deadline = new Deadline(
      ms,
      () => new Error(`It took more than ${ms / 1000} s.`),
      cancel.aborted ? undefined : cancel,
    );
    try {
      await work(this.access(deadline.signal, { user: null, env: {}, service }).access, deadline.signal);
    } catch (error) {
      const failure = failedCall(error);
      const isOutside = isDiskFull(error) || (TrialFailure.is(failure) && failure.name === "HostFileError");
      if (!step.record.verifier_result && isOutside) throw failure;
      if (!step.record.verifier_result && (await this.diagnose()).state !== "running") throw error;
      log.warn(`Could not copy ${what} out of the sandbox. ${messageOf(error)}`);
    }
  };

  get isStopping() {
    return this.#stopping !== undefined;
  }

  stop(): Promise<void> {
    const keep = !this.#trial.job.config.environment.delete;
    this.#stopping ??= this.call(NOT_REMOVED, (signal) => this.raw.stop({ keep, signal })).catch((error) =>
      this.#trial.log.warn(`${messageOf(error)} Run \`harbor cache clean\` later.`),
    );
    return this.#stopping;
  }
}
