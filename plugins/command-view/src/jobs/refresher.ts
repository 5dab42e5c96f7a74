import { setTimeout as sleep } from "node:timers/promises";
import { stampOf } from "../disk/files.ts";

/** How long a request waits for fresh figures before it makes do with the last ones. */
const PATIENCE_MS = 200;
/** Work that took longer than that rests for this many times as long, and for longer than the page waits to ask again. */
const REST_FACTOR = 4;
const MIN_REST_MS = 2500;

/** Runs slow work on a job's folder on demand, one run at a time. `work` must not reject. */
export class Refresher {
  readonly #work: () => Promise<void>;
  readonly #dir: string;
  #run: Promise<void> | undefined;
  #seen: string | undefined;
  #restUntil = 0;

  constructor(dir: string, work: () => Promise<void>) {
    this.#dir = dir;
    this.#work = work;
  }

  /** Whether a run is under way, or the job has written its result since the last one began. */
  get behind(): boolean {
    return this.#run !== undefined || (this.#seen !== undefined && this.#seen !== this.#stamp());
  }

  #stamp = () => stampOf(`${this.#dir}/result.json`);

  async complete(): Promise<void> {
    const startedAt = performance.now();
    if (!this.#run) this.#seen = this.#stamp();
    this.#run ??= this.#work().finally(() => {
      const tookMs = performance.now() - startedAt;
      this.#restUntil = tookMs > PATIENCE_MS ? performance.now() + Math.max(MIN_REST_MS, REST_FACTOR * tookMs) : 0;
      this.#run = undefined;
    });
    await this.#run;
  }

  /** Returns when the work is done, or soon if it is slow. Only the request that starts a run waits for it. */
  async briefly(): Promise<void> {
    if (this.#run || performance.now() < this.#restUntil) return;
    await Promise.race([this.complete(), sleep(PATIENCE_MS)]);
  }
}
