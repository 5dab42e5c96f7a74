// A plugin that counts what its runner holds, twice: after `early` trials and after `late`. No trial runs meanwhile.
import { readdirSync, readFileSync, readlinkSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { attempt, z } from "@harbor/plugin-sdk";

/** The native sandbox makes pipes in batches, and holds both ends of those that it has yet to use, as Node does of its own. */
const MOST_PAIRS = 34;

const list = (dir) => attempt(() => readdirSync(dir)) ?? [];
const lines = (file) => attempt(() => readFileSync(file, "utf8").split("\n")) ?? [];

function descriptors() {
  const all = list("/proc/self/fd").flatMap((fd) => attempt(() => readlinkSync(`/proc/self/fd/${fd}`)) ?? []);
  const inStock = all.filter((name, index) => name.startsWith("pipe:") && all.indexOf(name) < index).length;
  return all.length - 2 * Math.min(inStock, MOST_PAIRS);
}

/** Its children, and whatever else has the mark on its command line or works in its folder. */
const processes = (mark) =>
  list("/proc").filter(
    (pid) =>
      Number(pid) &&
      Number(pid) !== process.pid &&
      (lines(`/proc/${pid}/status`).includes(`PPid:\t${process.pid}`) ||
        lines(`/proc/${pid}/cmdline`).join().includes(mark) ||
        attempt(() => readlinkSync(`/proc/${pid}/cwd`).startsWith(process.cwd()))),
  ).length;

/** Any runner's, among the children of this one's own. */
const cgroups = () =>
  lines("/proc/self/cgroup")
    .map((line) => line.replace("/harbor-runner", "").split(":"))
    .flatMap(([, controller, path]) =>
      ["", "pids"].includes(controller) ? list(`/sys/fs/cgroup/${controller}${path}`) : [],
    )
    .filter((name) => /^harbor-[0-9a-f]{16}$/.test(name)).length;

async function census(mark) {
  setFlagsFromString("--expose-gc");
  // What has been closed is let go of a turn later.
  for (let pass = 0; pass < 3; pass++) await sleep(50).then(runInNewContext("gc").bind(null, undefined));
  const { heapUsed, external, rss } = process.memoryUsage();
  const mounts = lines("/proc/self/mountinfo").filter((line) => line.includes(process.cwd())).length;
  return {
    descriptors: descriptors(),
    processes: processes(mark),
    mounts,
    cgroups: cgroups(),
    liveBytes: heapUsed + external,
    rss,
  };
}

export default {
  options: z.strictObject({ early: z.int(), late: z.int(), mark: z.string() }),
  setup(harbor, { early, late, mark }) {
    const counts = [];
    let [started, ended, goOn] = [0, 0];
    const counted = new Promise((resolve) => (goOn = resolve));
    harbor.vetoTrial(async () => void (++started > early && (await counted)));
    harbor.onTrialEnd(async () => {
      if (![early, late].includes(++ended)) return;
      counts.push(await census(mark));
      writeFileSync("census.json", JSON.stringify(counts));
      goOn();
    });
  },
};
