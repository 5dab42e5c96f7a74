import { setTimeout as sleep } from "node:timers/promises";
import { type Logger, type ModelQuestion, TrialFailure, withinMs } from "@harbor/plugin-sdk";
import type { Backend, Call } from "./backend.ts";
import type { Reply } from "./conversation.ts";
import { exchange } from "./exchange.ts";
import { ProviderFault } from "./faults.ts";
import type { Holdback } from "./holdback.ts";
import { maskQuotedSecrets } from "./secrets.ts";
import type { Throttle } from "./throttle.ts";
import type { Wire } from "./wire/index.ts";

const RETRIES = { throttled: 10, other: 5, check: 2 };
const FIRST_BACKOFF_MS = 500;
const MAX_BACKOFF_MS = 30_000;
/** An agent that gives up after this long with no word may have been failed by the provider. */
const LONG_SILENCE_MS = 30_000;
const LAST_CHECK_MS = 8000;
const REVIEW_MS = 60_000;
/** A provider that is short of money or capacity still takes a tiny request. */
const SHORTAGES = [402, 429, 503, 529];
/** Past this much waiting on calls that only the agent's own requests made fail, the clock stops no more. */
const MAX_UNEXPLAINED_WAIT_MS = 60_000;

type Attempt = () => Promise<ProviderFault | undefined>;

export interface CallerSettings {
  backend: Backend;
  secrets: readonly string[];
  throttle: Throttle;
  holdback: Holdback;
  /** The names of the settings that the user adds to each request. */
  imposed: readonly string[];
  maxRetries: number | undefined;
  /** The protocol in which to check the provider. Absent where errors cannot depend on the request, as in a script. */
  checkWire: Wire | undefined;
  /** Whether the first request is one in which the model can have had no hand. */
  startsTrial: boolean;
  /** Aborts when the session closes. */
  ended: AbortSignal;
  log: Logger;
  pauseClock(): () => void;
  /** Told of each check, and of each attempt that another took the place of, since the provider bills those too. */
  onUnusedReply(reply: Reply): void;
}

export interface Outcome {
  reply: Reply;
  /** What to tell the agent. */
  fault?: ProviderFault;
  /** What to tell the kernel. */
  failure?: TrialFailure;
  /** A costly second look at `failure`, for when nothing has made it good. It returns a truer one, if any. */
  review?(): Promise<TrialFailure | undefined>;
}

const hasContent = (text: string) => /^[^:\r\n]/m.test(text);

const provoked = ({ message }: ProviderFault) =>
  new TrialFailure("BadRequestError", `The provider takes other requests, but not this one. ${message}`, {
    blame: "agent",
  });

export function questionCall(wire: Wire, question: ModelQuestion, signal: AbortSignal): Call {
  const body = wire.writeQuestion(question);
  const request = { headers: {}, query: new URLSearchParams(), length: JSON.stringify(body).length };
  return { wire, body, prompt: wire.readPrompt(body), stream: true, fromHost: true, signal, ...request };
}

/** Carries one trial's calls through the provider's faults, and settles who is to blame for those that remain. */
export class Caller {
  readonly #settings: CallerSettings;
  #active = 0;
  #waiting = 0;
  #resumeClock: (() => void) | undefined;
  #check: Promise<ProviderFault | undefined> | undefined;
  #unexplainedWaitMs = 0;
  /** The first request that was answered, and so is known to be well formed and of an ordinary size. */
  #opening: Call | undefined;
  #modelHasSpoken = false;
  retries = 0;
  waitedMs = 0;

  constructor(settings: CallerSettings) {
    this.#settings = settings;
  }

  /** `reply` is filled as the answer comes, for whoever needs to see how far it is. */
  async call(call: Call, forward: (text: string) => void, reply: Reply): Promise<Outcome> {
    const [startedAt, waitedBefore] = [Date.now(), this.waitedMs];
    let begun = false;
    let heardAt = startedAt;
    const attempt = async () => {
      // While the provider is being checked, this trial's own calls must not be what exhausts it.
      if (this.#check) await this.#check;
      using stream = this.#settings.holdback.open(reply, (text) => {
        // Neither comments that keep a connection alive nor words that nobody saw stand in the way of another attempt.
        begun ||= !call.fromHost && hasContent(text);
        this.#modelHasSpoken ||= begun;
        forward(text);
      });
      const fault = await this.#attempt(call, reply, (text) => {
        this.#settings.throttle.heardAt = Date.now();
        if (hasContent(text)) heardAt = Date.now();
        stream.add(text);
      });
      // Codex knows an overflow only as an event of a stream.
      if (!fault || fault.meaning.blame === "agent") stream.release();
      else if (fault.meaning.transient) stream.failed();
      return fault;
    };
    this.#count(1, 0);
    const outcome = await this.#settle(call, reply, attempt, () => begun)
      .catch(async (error): Promise<Outcome> => {
        if (!call.signal.aborted) throw error;
        const silent = Date.now() - heardAt >= LONG_SILENCE_MS;
        return { reply, failure: silent ? await this.#explainSilence() : undefined };
      })
      .finally(() => this.#count(-1, 0));
    if (reply.stop) this.#opening ??= call;
    else if (outcome.failure?.blame !== "outside") this.#unexplainedWaitMs += this.waitedMs - waitedBefore;
    return outcome;
  }

  async #settle(call: Call, reply: Reply, attempt: Attempt, hasBegun: () => boolean): Promise<Outcome> {
    const { checkWire, maxRetries, ended, startsTrial } = this.#settings;
    const failed = (fault: ProviderFault) => ({ reply, fault, failure: fault.toFailure() });
    let fault = await this.#retrying(attempt, call.signal, maxRetries, () => !hasBegun());
    if (!fault) return { reply };
    // Once the provider has taken a request on, to break off is its own doing, unless that request always does it.
    const brokeOff = ({ name, meaning }: ProviderFault) =>
      meaning.transient && hasBegun() && (reply.parts.length > 0 || name !== "ApiInternalServerError");
    const broken = (fault: ProviderFault) => ({ ...failed(fault), review: () => this.#reviewBreak(call) });
    if (fault.meaning.blame === "agent" || fault.name === "RecordingError" || !checkWire) return failed(fault);
    if (brokeOff(fault)) return broken(fault);
    const blameless = startsTrial && !this.#modelHasSpoken && !this.#opening;
    if (blameless && (SHORTAGES.includes(fault.status) || fault.name === "UnsupportedModelParametersError"))
      return failed(fault);

    this.#check ??= this.#checkInFull(ended).finally(() => {
      this.#check = undefined;
    });
    const ours = await this.#check;
    if (ours?.meaning.blame === "outside") return failed(ours);
    // It calls our own request malformed, and has answered no other.
    if (ours && !this.#opening) return failed(fault);
    if (fault.meaning.transient && !hasBegun()) fault = await attempt();
    if (!fault) return { reply };
    return brokeOff(fault) ? broken(fault) : { reply, fault, failure: provoked(fault) };
  }

  async #attempt(call: Call, reply: Reply, forward: (text: string) => void) {
    const { backend, secrets, imposed, onUnusedReply } = this.#settings;
    onUnusedReply(reply);
    Object.assign(reply, { parts: [], stop: undefined, usage: undefined, error: undefined, rollout: undefined });
    try {
      await exchange(backend, call, secrets, reply, forward);
      return undefined;
    } catch (error) {
      call.signal.throwIfAborted();
      if (!(error instanceof ProviderFault)) throw error;
      error.message = maskQuotedSecrets(secrets, error.message);
      return error.givenSettings(imposed);
    }
  }

  async #retrying(attempt: Attempt, signal: AbortSignal, maxRetries: number | undefined, canRepeat = () => true) {
    const { throttle, log } = this.#settings;
    for (let tries = 0; ; tries++) {
      for (let ms = throttle.waitMs; ms > 0; ms = throttle.waitMs) await this.#wait(ms, signal);
      const fault = await attempt();
      if (!fault?.meaning.transient || !canRepeat()) return fault;
      const throttled = fault.name === "ApiRateLimitError" || fault.name === "ApiOverloadedError";
      const ms = fault.retryAfterMs ?? Math.min(FIRST_BACKOFF_MS * 2 ** tries, MAX_BACKOFF_MS);
      const last = tries >= (maxRetries ?? (fault.name === "ApiRateLimitError" ? RETRIES.throttled : RETRIES.other));
      if (throttled && (!last || fault.retryAfterMs)) throttle.holdFor(ms);
      if (last) return fault;
      this.retries++;
      log.info(`Trying a model call again in ${(ms / 1000).toFixed(1)} s. ${fault.message}`);
      if (!throttled) await this.#wait(ms, signal);
    }
  }

  /** Sends a request in which the agent had no part. Only its failure is evidence against the provider. */
  async #checkProvider(signal: AbortSignal, retries?: number) {
    const { checkWire } = this.#settings;
    if (!checkWire) return undefined;
    const call = questionCall(
      checkWire,
      { messages: [{ role: "user", text: "Say OK." }], maxOutputTokens: 16 },
      signal,
    );
    return this.#probe(call, retries);
  }

  /** A tiny request may be turned down for its form, or fit where no real one does, so the opening one is better. */
  #checkInFull(signal: AbortSignal) {
    return this.#opening ? this.#probe({ ...this.#opening, signal }) : this.#checkProvider(signal);
  }

  /** Makes a call only to see whether it fails. */
  #probe(call: Call, retries = Math.min(RETRIES.check, this.#settings.maxRetries ?? Infinity)) {
    const attempt = () => {
      const reply: Reply = { parts: [] };
      return this.#attempt(call, reply, () => {}).finally(() => this.#settings.onUnusedReply(reply));
    };
    return retries === 0 ? attempt() : this.#retrying(attempt, call.signal, retries);
  }

  /** A request whose reply breaks off twice more, while others are answered, is itself the cause. Once may be chance. */
  #reviewBreak(call: Call) {
    const review = async (signal: AbortSignal) => {
      const faults = await Promise.all([1, 2].map(() => this.#probe({ ...call, signal }, 0)));
      const [again] = faults;
      if (!again || faults.some((fault) => !fault?.meaning.transient || SHORTAGES.includes(fault.status)))
        return undefined;
      return (await this.#checkInFull(signal))?.meaning.blame === "outside" ? undefined : provoked(again);
    };
    return withinMs(REVIEW_MS, review, () => new Error("The review took too long.")).catch(() => undefined);
  }

  async #explainSilence() {
    const stalled = new ProviderFault("ApiResponseStalledError", 504, "The provider stopped answering.");
    const fault = await withinMs(
      LAST_CHECK_MS,
      (signal) => this.#checkProvider(signal, 0),
      () => stalled,
    ).catch(() => (Date.now() - this.#settings.throttle.heardAt >= LONG_SILENCE_MS ? stalled : undefined));
    return fault?.meaning.blame === "outside" ? fault.toFailure() : undefined;
  }

  async #wait(ms: number, signal: AbortSignal) {
    const startedAt = Date.now();
    this.#count(0, 1);
    try {
      await sleep(ms, undefined, { signal });
    } finally {
      this.waitedMs += Date.now() - startedAt;
      this.#count(0, -1);
    }
  }

  /** The clock stops only while all of the agent's calls wait, or one held call would buy time for the others. */
  #count(active: number, waiting: number) {
    this.#active += active;
    this.#waiting += waiting;
    const excused = this.#unexplainedWaitMs < MAX_UNEXPLAINED_WAIT_MS;
    if (excused && this.#waiting > 0 && this.#waiting >= this.#active)
      this.#resumeClock ??= this.#settings.pauseClock();
    else {
      this.#resumeClock?.();
      this.#resumeClock = undefined;
    }
  }
}
