import * as fs from "node:fs";
import { join, relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, type SandboxSpec } from "../../../index.ts";
import { succeeds } from "../host/programs.ts";

const CONTROLLERS = ["cpu", "memory", "pids"] as const;
type Controller = (typeof CONTROLLERS)[number];
/** The runner's own cgroup for each controller under which it may make more. */
export type CgroupParents = Partial<Record<Controller, { dir: string; v2: boolean }>>;

const CPU_PERIOD_US = 100_000;
/** Threads count too. Enough for a parallel build or a JVM, and an eighth of the fewest ids that Linux has by default. */
const PROCESS_LIMIT = { amount: 4096, enforcement: "limit" } as const;
const FILE_SYSTEM_TYPES = { v1: 0x27e0eb, v2: 0x63677270 };
const RUNNER_LEAF = "harbor-runner";
// Processes live one level below the limits, where no cgroup namespace of their own can show them the limits' files.
const LEAF = "sandbox";

const read = (...path: string[]) => fs.readFileSync(join(...path), "utf8").trim();
const words = (...path: string[]) => read(...path).split(/\s+/);

/** Not a link, nor a folder of something that has been mounted over the cgroups. */
const isCgroup = (dir: string) =>
  fs.lstatSync(dir, { throwIfNoEntry: false })?.isDirectory() === true &&
  Object.values(FILE_SYSTEM_TYPES).includes(fs.statfsSync(dir).type);

function ownCgroup(controller: Controller) {
  const memberships = read("/proc/self/cgroup")
    .split("\n")
    .map((line) => line.split(":"));
  const v1 = memberships.find(([, names]) => names?.split(",").includes(controller));
  const path = (v1 ?? memberships.find(([id]) => id === "0"))?.slice(2).join(":");
  for (const line of read("/proc/self/mountinfo").split("\n")) {
    const [[, , , root = "", point = ""] = [], [type, , options = ""] = []] = line
      .split(" - ")
      .map((half) => half.split(" "));
    const matches = v1 ? type === "cgroup" && options.split(",").includes(controller) : type === "cgroup2";
    if (!matches || path === undefined || relative(root, path).startsWith("..")) continue;
    return { dir: join(point, relative(root, path.replace(`/${RUNNER_LEAF}`, "/"))), v2: !v1 };
  }
  return undefined;
}

/** On v2 a cgroup with processes cannot pass controllers down, so the runner must be alone in its own, and step aside. */
const canDelegate = (dir: string, controller: Controller) =>
  words(dir, "cgroup.subtree_control").includes(controller) ||
  (words(dir, "cgroup.controllers").includes(controller) && [`${process.pid}`, ""].includes(read(dir, "cgroup.procs")));

function delegate(dir: string, controller: Controller) {
  if (words(dir, "cgroup.subtree_control").includes(controller)) return;
  fs.mkdirSync(join(dir, RUNNER_LEAF), { recursive: true });
  // By now the runner may have children beside it.
  for (const pid of words(dir, "cgroup.procs"))
    succeeds(() => fs.writeFileSync(join(dir, RUNNER_LEAF, "cgroup.procs"), pid));
  fs.writeFileSync(join(dir, "cgroup.subtree_control"), `+${controller}`);
}

export function findCgroupParents(): CgroupParents {
  const parents: CgroupParents = {};
  for (const controller of CONTROLLERS) {
    succeeds(() => {
      const own = ownCgroup(controller);
      if (!own || !isCgroup(own.dir)) return;
      fs.accessSync(own.dir, fs.constants.W_OK);
      if (!own.v2 || canDelegate(own.dir, controller)) parents[controller] = own;
    });
  }
  return parents;
}

function limitFiles(controller: Controller, v2: boolean, amount: number): Record<string, string | number> {
  if (controller === "pids") return { "pids.max": amount };
  if (controller === "cpu") {
    const quota = Math.max(1000, Math.round(amount * CPU_PERIOD_US));
    return v2 ? { "cpu.max": `${quota} ${CPU_PERIOD_US}` } : { "cpu.cfs_quota_us": quota };
  }
  const bytes = Math.round(amount * 2 ** 20);
  return v2
    ? { "memory.max": bytes, "memory.swap.max": 0 }
    : { "memory.limit_in_bytes": bytes, "memory.memsw.limit_in_bytes": bytes };
}

/** One sandbox's CPU, memory and process limits. */
export class Cgroups {
  readonly #limits;

  constructor(parents: CgroupParents, name: string, { cpus, memoryMb }: SandboxSpec["resources"]) {
    this.#limits = (
      [
        ["cpu", cpus],
        ["memory", memoryMb],
        ["pids", PROCESS_LIMIT],
      ] as const
    ).flatMap(([controller, resource]) => {
      const parent = parents[controller];
      if (!parent || !resource || resource.enforcement === "unenforced") return [];
      return [
        {
          controller,
          amount: resource.amount,
          v2: parent.v2,
          parent: parent.dir,
          dir: join(parent.dir, `harbor-${name}`),
        },
      ];
    });
  }

  get dirs() {
    return [...new Set(this.#limits.map(({ dir }) => dir))];
  }

  create() {
    for (const { controller, amount, v2, parent, dir } of this.#limits) {
      if (v2) delegate(parent, controller);
      fs.mkdirSync(join(dir, LEAF), { recursive: true });
      // The sandbox's root may own the leaf, and could nest cgroups in it too deep to be removed.
      if (v2) fs.writeFileSync(join(dir, "cgroup.max.depth"), "16");
      for (const [name, value] of Object.entries(limitFiles(controller, v2, amount))) {
        try {
          fs.writeFileSync(join(dir, name), `${value}`, { flag: "r+" });
        } catch (error) {
          const swapIsNotCounted = codeOf(error) === "ENOENT" && /swap|memsw/.test(name);
          const parentIsStricter = codeOf(error) === "EINVAL" && name === "cpu.cfs_quota_us";
          if (!swapIsNotCounted && !parentIsStricter) throw error;
        }
      }
    }
  }

  /** The files to which a process writes 0 to join. */
  get entrances() {
    // On v1, moving one thread spares the wait for a lock that every fork on the machine shares.
    return [...new Set(this.#limits.map(({ dir, v2 }) => join(dir, LEAF, v2 ? "cgroup.procs" : "tasks")))];
  }

  get outOfMemory(): boolean {
    const memory = this.#limits.find(({ controller }) => controller === "memory");
    const file = memory && join(memory.dir, memory.v2 ? "memory.events" : `${LEAF}/memory.oom_control`);
    return !!file && fs.existsSync(file) && /^oom_kill [1-9]/m.test(read(file));
  }
}

/** Waits a little for the last processes to leave. */
export async function removeCgroup(dir: string): Promise<void> {
  for (let attempt = 0; isCgroup(dir); attempt++) {
    for (const entry of fs.readdirSync(dir, { withFileTypes: true })) {
      if (entry.isDirectory()) await removeCgroup(join(dir, entry.name));
    }
    try {
      fs.rmdirSync(dir);
    } catch (error) {
      if (codeOf(error) !== "EBUSY" || attempt > 1000) throw error;
      await sleep(5);
    }
  }
}
