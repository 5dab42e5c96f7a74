import { readdir } from "node:fs/promises";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Harbor } from "@harbor/plugin-sdk";
import { cacheFor } from "../disk/cache.ts";
import { stampOf } from "../disk/files.ts";
import { Refresher } from "./refresher.ts";
import { type Labels, labelsOf, type Row, readRow } from "./row.ts";

/** How long indexing may keep requests waiting. */
const SLICE_MS = 8;

type Entry = Row & { stamp: string };

interface Saved {
  /** Differs whenever any row does. */
  revision: string;
  entries: Entry[];
  labels: [task: string, labels: Labels][];
}

/** A row for each trial of one job. A refresh reads only the results that have changed. */
export class TrialIndex {
  readonly refresher: Refresher;
  /** By task. */
  readonly labels: Map<string, Labels>;
  readonly #harbor: Harbor;
  readonly #dir: string;
  readonly #stop: AbortSignal;
  readonly #cache;
  readonly #entries = new Map<string, Entry>();
  #rows: readonly Row[] | undefined;
  revision: string;

  constructor(harbor: Harbor, dir: string, stop: AbortSignal) {
    this.refresher = new Refresher(dir, () => this.#refresh());
    this.#harbor = harbor;
    this.#dir = dir;
    this.#stop = stop;
    this.#cache = cacheFor<Saved>(harbor, dir, "trials");
    const saved = this.#cache.read();
    for (const entry of saved?.entries ?? []) this.#entries.set(entry.name, entry);
    this.labels = new Map(saved?.labels);
    this.revision = saved?.revision ?? "";
  }

  /** The same array until something changes. */
  get rows(): readonly Row[] {
    this.#rows ??= [...this.#entries.values()];
    return this.#rows;
  }

  /** Whether the folder changed. */
  #update(name: string): boolean {
    const dir = `${this.#dir}/${name}`;
    const finished = stampOf(`${dir}/result.json`);
    const stamp = finished || stampOf(`${dir}/config.json`);
    if (stamp === (this.#entries.get(name)?.stamp ?? "")) return false;
    this.#rows = undefined;
    if (!stamp) return this.#entries.delete(name);
    const { row, result } = readRow(this.#harbor, dir, name);
    this.#entries.set(name, { ...row, stamp });
    if (result) this.labels.set(row.task, labelsOf(result.task_metadata));
    return true;
  }

  async #refresh(): Promise<void> {
    const found = await readdir(this.#dir, { withFileTypes: true }).catch(() => []);
    const names = new Set(found.filter((entry) => entry.isDirectory()).map(({ name }) => name));
    let changed = false;
    for (const name of this.#entries.keys()) {
      if (names.has(name)) continue;
      changed = this.#entries.delete(name);
      this.#rows = undefined;
    }
    let yieldAt = performance.now() + SLICE_MS;
    for (const name of names) {
      if (this.#update(name)) changed = true;
      if (performance.now() < yieldAt) continue;
      await nextTurn();
      if (this.#stop.aborted) break;
      yieldAt = performance.now() + SLICE_MS;
    }
    if (!changed) return;
    this.revision = crypto.randomUUID();
    this.#cache.write({ revision: this.revision, entries: [...this.#entries.values()], labels: [...this.labels] });
  }
}
