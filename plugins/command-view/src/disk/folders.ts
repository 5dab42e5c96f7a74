import { realpathSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { HarborError } from "@harbor/plugin-sdk";
import { discover, type Kind } from "./discover.ts";
import { notFound } from "./files.ts";

const LISTING_LIFE_MS = 1000;

/**
 * The folders that were named, and the only way from a request to the disk. An id is a folder's name and then a path in
 * it, such as `jobs/nightly/result.json`.
 */
export class Folders {
  readonly #roots = new Map<string, string>();
  readonly #only: "results" | "tasks" | undefined;
  #found = new Map<string, Kind>();
  #staleAt = 0;

  constructor(cwd: string, paths: readonly string[], only?: "results" | "tasks") {
    this.#only = only;
    for (const path of paths.map((each) => resolve(cwd, each))) {
      if (!statSync(path, { throwIfNoEntry: false })?.isDirectory())
        throw new HarborError("FOLDER_NOT_FOUND", `${path} is not a folder.`, {
          hint: "Give a folder of jobs or tasks, such as `harbor view jobs`.",
        });
      const real = realpathSync(path);
      if ([...this.#roots.values()].includes(real)) continue;
      const stem = basename(path) || "root";
      let name = stem;
      for (let n = 2; this.#roots.has(name); n++) name = `${stem}-${n}`;
      this.#roots.set(name, real);
    }
  }

  get names(): string[] {
    return [...this.#roots.keys()];
  }

  #listing(): Map<string, Kind> {
    const startedAt = performance.now();
    if (startedAt < this.#staleAt) return this.#found;
    const all = [...this.#roots].flatMap(([name, dir]) => discover(name, dir));
    this.#found = new Map(all.filter(([, kind]) => !this.#only || (kind === "task") === (this.#only === "tasks")));
    this.#staleAt = startedAt + Math.max(LISTING_LIFE_MS, 10 * (performance.now() - startedAt));
    return this.#found;
  }

  list(wanted: Kind): string[] {
    return [...this.#listing()].flatMap(([id, kind]) => (kind === wanted ? id : []));
  }

  /** The job, lone trial, task or board that an id is, or lies in. */
  ownerOf(id: string): { id: string; kind: Kind } {
    const prefixes = id.split("/").map((_, index, parts) => parts.slice(0, index + 1).join("/"));
    const find = (found: Map<string, Kind>) => prefixes.findLast((prefix) => found.has(prefix));
    const owner = (id.includes("/shards/") ? undefined : find(this.#found)) ?? find(this.#listing());
    const kind = owner && this.#found.get(owner);
    if (!kind) throw notFound(id);
    return { id: owner, kind };
  }

  /** Refuses `..`, a link anywhere on the way, and whatever else the folders hold, such as a project's `.env`. */
  pathOf(id: string, kind?: Kind): string {
    const [name = "", ...parts] = id.split("/");
    const root = this.#roots.get(name);
    if (!root || parts.some((part) => ["", ".", ".."].includes(part))) throw notFound(id);
    const owner = this.ownerOf(id);
    if (kind && (owner.id !== id || owner.kind !== kind)) throw notFound(id);
    const path = join(root, ...parts);
    try {
      if (realpathSync(path) === path) return path;
    } catch {}
    throw notFound(id);
  }
}
