import { readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { type Harbor, HarborError, lockHolder, messageOf } from "@harbor/plugin-sdk";
import { awaitsMerge } from "@harbor/plugin-sdk/jobs";
import { cacheFor } from "../disk/cache.ts";
import { checkPlain, jsonIn, MAX_JSON_BYTES, stampOf, statOf } from "../disk/files.ts";
import { Refresher } from "./refresher.ts";
import { type Summary, summarySchema } from "./summary.ts";
import { TrialIndex } from "./trial-index.ts";

const SHARD = /\/shards\/(\d+)-of-(\d+)$/;
const JOB_FILES = ["config.json", "lock.json", "result.json"];
/** Upstream's runner holds no lock, so its job counts as running while it has written this lately. */
const UPSTREAM_SILENCE_MS = 30 * 60_000;

interface Derived {
  stamp: string;
  summary?: Summary;
  problem?: string;
}

export const hasRunner = (dir: string) =>
  Boolean(statOf(join(dir, ".runner"))?.isSymbolicLink() && lockHolder(join(dir, ".runner")));

/** One job's folder. Its scores are those of its own result where that is up to date, else those of `harbor.readJob`. */
export class Job {
  readonly id: string;
  readonly dir: string;
  readonly #harbor: Harbor;
  readonly #stop: AbortSignal;
  readonly #cache;
  readonly #deriving: Refresher;
  #index: TrialIndex | undefined;
  #derived: Derived | undefined;
  #saved: { stamp: string; summary?: Summary; unfinishedUpstream: boolean } | undefined;
  #folders: { stamp: string; count: number } | undefined;

  constructor(harbor: Harbor, id: string, dir: string, stop: AbortSignal) {
    this.id = id;
    this.dir = dir;
    this.#deriving = new Refresher(dir, () => this.#derive());
    this.#harbor = harbor;
    this.#stop = stop;
    this.#cache = cacheFor<Derived>(harbor, dir, "summary");
  }

  get index(): TrialIndex {
    this.#index ??= new TrialIndex(this.#harbor, this.dir, this.#stop);
    return this.#index;
  }

  #result() {
    const path = join(this.dir, "result.json");
    const stamp = stampOf(path);
    if (this.#saved?.stamp !== stamp) {
      const json = Object(jsonIn(path, MAX_JSON_BYTES));
      const unfinishedUpstream = !json.format_version && json.finished_at === null;
      this.#saved = { stamp, summary: summarySchema.safeParse(json).data, unfinishedUpstream };
    }
    return this.#saved;
  }

  get running(): boolean {
    const writtenMs = statOf(join(this.dir, "result.json"))?.mtimeMs ?? 0;
    return hasRunner(this.dir) || (this.#result().unfinishedUpstream && Date.now() - writtenMs < UPSTREAM_SILENCE_MS);
  }

  /** For a shard, the id of the job that it is part of. */
  get wholeId(): string | undefined {
    return SHARD.test(this.id) ? this.id.replace(SHARD, "") : undefined;
  }

  /** Whether this job has taken in what a shard of it has to show. */
  hasMerged(shard: Job): boolean {
    const { summary } = this.#result();
    return summary !== undefined && !shard.running && (summary.finished_at !== null || !awaitsMerge(shard.dir));
  }

  #countFolders(): number {
    const stamp = stampOf(this.dir);
    if (this.#folders?.stamp !== stamp) {
      const count = readdirSync(this.dir, { withFileTypes: true }).filter(
        (entry) => entry.isDirectory() && entry.name !== "shards",
      ).length;
      this.#folders = { stamp, count };
    }
    return this.#folders.count;
  }

  async #derive(): Promise<void> {
    await this.index.refresher.complete();
    const paths = JOB_FILES.map((name) => join(this.dir, name));
    const stamp = [this.index.revision, ...paths.map(stampOf)].join();
    if (stamp === this.#derived?.stamp || this.#stop.aborted) return;
    try {
      paths.forEach(checkPlain);
      const problem = this.index.rows.find((row) => row.problem)?.problem;
      if (problem) throw new HarborError("JOB_INVALID", problem);
      this.#derived = { stamp, summary: summarySchema.parse((await this.#harbor.readJob(this.dir)).result) };
      this.#cache.write(this.#derived);
    } catch (error) {
      this.#derived = { stamp, problem: messageOf(error) };
    }
  }

  async #summary(running: boolean): Promise<Omit<Derived, "stamp"> & { behind?: boolean }> {
    const { summary } = this.#result();
    // A runner that was killed, or a trial that was removed, leaves a result that no longer tells of the trials.
    if (summary && (running || summary.stats.n_completed_trials === this.#countFolders())) return { summary };
    this.#derived ??= this.#cache.read();
    await this.#deriving.briefly();
    return { summary: this.#derived?.summary, problem: this.#derived?.problem, behind: this.#deriving.behind };
  }

  async overview() {
    const { running } = this;
    const { summary, problem, behind = false } = await this.#summary(running);
    const settled = summary?.finished_at ? "finished" : summary ? "stopped" : problem ? "unreadable" : "indexing";
    return {
      id: this.id,
      name: posix.basename(this.id.replace(SHARD, ", shard $1 of $2")),
      state: running ? ("running" as const) : (settled as typeof settled),
      summary,
      problem,
      /** Whether asking again soon may give another answer. */
      live: running || behind,
    };
  }
}

export type JobOverview = Awaited<ReturnType<Job["overview"]>>;
