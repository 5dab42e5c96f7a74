import { onAbort } from "./abort.ts";

// A longer delay overflows, and the timer fires at once.
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** One signal for both a time limit and cancellation, on a clock that can be stopped. */
export class Deadline implements Disposable {
  readonly #controller = new AbortController();
  readonly signal = this.#controller.signal;
  readonly #expiry: () => Error;
  readonly #link: Disposable;
  #remainingMs: number;
  #runningSince = 0;
  #pauses = 1;
  #timer: NodeJS.Timeout | undefined;

  constructor(ms: number | undefined, expiry: () => Error, cancel?: AbortSignal) {
    this.#remainingMs = ms ?? Infinity;
    this.#expiry = expiry;
    this.#link = onAbort(cancel, () => this.#controller.abort(cancel?.reason));
    this.#resume();
  }

  /** For a limit as tasks and configs give it, where null means none. */
  static inSeconds = (seconds: number | null, expiry: () => Error, cancel?: AbortSignal) =>
    new Deadline(seconds === null ? undefined : seconds * 1000, expiry, cancel);

  whilePaused = <T>(wait: () => Promise<T>): Promise<T> => {
    const resume = this.pause();
    return wait().finally(resume);
  };

  /** Stops the clock until the returned function is called. Pauses may overlap. */
  pause = (): (() => void) => {
    if (this.#pauses++ === 0) {
      clearTimeout(this.#timer);
      this.#remainingMs -= performance.now() - this.#runningSince;
    }
    let resumed = false;
    return () => {
      if (!resumed) this.#resume();
      resumed = true;
    };
  };

  #resume() {
    if (--this.#pauses > 0) return;
    this.#runningSince = performance.now();
    this.#timer = setTimeout(
      () => this.#controller.abort(this.#expiry()),
      Math.min(this.#remainingMs, LONGEST_TIMER_MS),
    );
  }

  [Symbol.dispose]() {
    this.pause();
    this.#link[Symbol.dispose]();
  }
}
