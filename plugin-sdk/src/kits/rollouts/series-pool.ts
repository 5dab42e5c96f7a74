import type { Harbor, SeriesTrial, TaskEntry, TrialSeries } from "../../index.ts";

export type SeriesConfig = Parameters<Harbor["openSeries"]>[0];

const MAX_IDLE = 4;
/** A series remembers every task that it has run, so after this many a new one takes over. */
const MAX_TASKS = 1000;

interface Entry {
  key: string;
  series: Promise<TrialSeries>;
  plans: Map<string, Promise<SeriesTrial>>;
  users: number;
}

/** Keeps a series open for each config in use, and for the last few that were. */
export class SeriesPool {
  readonly #harbor: Harbor;
  /** From the least recently used. */
  readonly #entries = new Set<Entry>();

  constructor(harbor: Harbor) {
    this.#harbor = harbor;
  }

  /** Calls `work` with the planned task, whose series stays open meanwhile. */
  async use<T>(config: SeriesConfig, task: TaskEntry, work: (trial: SeriesTrial) => Promise<T>): Promise<T> {
    const taskKey = JSON.stringify(task);
    const entry = this.#entryFor(config, taskKey);
    const plan = entry.plans.get(taskKey) ?? entry.series.then((series) => series.plan(task));
    entry.plans.set(taskKey, plan);
    entry.users++;
    try {
      // A task that could not be read is read again next time.
      plan.catch(() => entry.plans.delete(taskKey));
      return await work(await plan);
    } finally {
      entry.users--;
      if (this.#entries.delete(entry)) this.#entries.add(entry);
      await this.#close([...this.#entries].filter(({ users }) => users === 0).slice(0, -MAX_IDLE));
    }
  }

  #entryFor(config: SeriesConfig, taskKey: string): Entry {
    const key = JSON.stringify(config);
    const open = [...this.#entries].find(
      (entry) => entry.key === key && (entry.plans.has(taskKey) || entry.plans.size < MAX_TASKS),
    );
    if (open) return open;
    const entry = { key, series: this.#harbor.openSeries(config), plans: new Map(), users: 0 };
    entry.series.catch(() => this.#entries.delete(entry));
    this.#entries.add(entry);
    return entry;
  }

  async #close(entries: readonly Entry[]) {
    for (const entry of entries) this.#entries.delete(entry);
    await Promise.allSettled(entries.map(async ({ series }) => (await series)[Symbol.asyncDispose]()));
  }

  close = () => this.#close([...this.#entries]);
}
