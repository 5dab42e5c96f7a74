import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { quote } from "../../../index.ts";
import { INIT_ARGV, type MachineProcess } from "../../shell-sandbox/index.ts";
import { type PipeSupply, STANDARD_STREAMS } from "../host/pipes.ts";
import { type Argv, succeeds } from "../host/programs.ts";
import type { ResidentShell } from "../host/resident-shell.ts";
import { OWN_SYSFS, type Store } from "../host/store.ts";
import type { Cgroups } from "./cgroups.ts";
import { raiseLoopbackIn } from "./network.ts";

export interface SupervisorSettings {
  store: Store;
  shell: ResidentShell;
  pipes: PipeSupply;
  /** The sandbox's folder in the store, with its `fstab`. */
  dir: string;
  cgroups: Cgroups;
  /** A shell command that readies the network namespace. It runs before the mounts, after which `/..` is the image. */
  prepareNetwork: string;
  /** Whether the mounts include `OWN_SYSFS`, through which loopback is then raised. */
  hasOwnSysfs: boolean;
  /** As `Probed` has them. With no `rm`, the sandbox's folder is left for the runner to remove. */
  afterMounts: { unshare: string; rm?: string };
  /** The path of a network namespace to share, instead of making one. */
  netns: string | undefined;
  /** A launcher's command, to run in the place of PID 1. */
  launch: Argv | undefined;
}

/** The usual umask whatever the runner's, and the first place in line when the machine runs out of memory. */
export const PROCESS_SETTINGS = "umask 022; echo 1000 >/proc/self/oom_score_adj; ";

/** A shell starts a background job with two signals ignored, which every process in the sandbox would inherit. */
export const DETACHED = ["env", "--default-signal", "setsid"];

/**
 * PID 1 starts on the host's programs, in a user namespace of its own. It says so, and waits on its stdin until it has
 * ids and mounts. `/..` is how to name what has been mounted over `/`.
 */
function initScript(unshare: string, launch: Argv | undefined) {
  const argv = launch ? ["--wd=/", ...launch] : ["--root=/..", "--wd=/", ...INIT_ARGV];
  return `echo unshared >&7; exec 3<&- 7>&-; read -r _ && unset OLDPWD && exec ${[unshare, ...argv].map(quote).join(" ")}`;
}

/**
 * Stays outside the sandbox's PID namespace, where nothing inside can reach it, takes orders on descriptor 3 and
 * reports on 7. When the orders end, for whatever reason, it ends the sandbox. From 4 up are the ways into the cgroups.
 */
function script({ store, dir, cgroups, prepareNetwork, hasOwnSysfs, afterMounts, launch }: SupervisorSettings) {
  const { unshare, rm } = afterMounts;
  const joinCgroups = cgroups.entrances
    .map((_, index) => `echo 0 >&${4 + index} || exit; exec ${4 + index}>&-; `)
    .join("");
  const { identityMap, hasUsers } = store.namespace;
  // A map must come in one write, and some shells write a line at a time.
  const writeMap = `${identityMap.includes("\n") ? "env " : ""}printf %s ${quote(identityMap)}`;
  return `exec 9<&0
(${joinCgroups}${PROCESS_SETTINGS}exec ${DETACHED.join(" ")} unshare --user --cgroup sh -c ${quote(initScript(unshare, launch))} <&9 9<&-) &
init=$!
exec 4>&- 5>&- 6>&- 9<&- </dev/null >&2
echo 0 >/proc/sys/net/ipv4/ip_unprivileged_port_start
echo 0 ${hasUsers ? 65535 : 0} >/proc/sys/net/ipv4/ping_group_range
if ${prepareNetwork} && read -r step <&3 && [ "$step" = mount ] &&
  ${writeMap} >/proc/$init/uid_map && ${writeMap} >/proc/$init/gid_map &&
  mount --all --no-canonicalize --no-mtab --internal-only --fstab ${dir}/fstab${launch ? "" : " && [ /.. -ef mnt ]"} &&
  ${hasOwnSysfs ? raiseLoopbackIn(OWN_SYSFS) : ":"}
then
  exec >/dev/null 2>&1
  echo $init >&7
  read -r step <&3
fi
kill -KILL $init
wait $init
${rm ? `[ "$step" = keep ] || exec ${quote(rm)} -rf ${dir}` : ""}`;
}

/** Starts the supervisor in new namespaces. Resolves with its id and Harbor's ends of its pipes. */
async function startSupervisor(settings: SupervisorSettings) {
  const { store, shell, pipes, cgroups, netns } = settings;
  using streams = await pipes.take({ ...STANDARD_STREAMS, orders: "read", reports: "write" });
  const network = netns ? [`--net=${netns}`, "unshare"] : ["unshare", "--net"];
  const argv = [
    ...store.namespace.enter,
    ...network,
    "--mount",
    "--pid",
    "--ipc",
    "--uts",
    "sh",
    "-c",
    script(settings),
  ];
  const pipe = (name: keyof typeof streams.theirs) => `/proc/${process.pid}/fd/${streams.theirs[name]}`;
  const descriptors = [
    `9<${pipe("stdin")} 8>${pipe("stdout")} 3<${pipe("orders")} 7>${pipe("reports")}`,
    ...cgroups.entrances.map((file, index) => `${4 + index}>${quote(file)}`),
    `2>${pipe("stderr")}`,
  ];
  const command = `(cd ${quote(store.dir)} && exec ${argv.map(quote).join(" ")}) <&9 >&8 9<&- 8>&-`;
  // The shell opens them before it forks, so that none is opened once Harbor has closed its own. `jobs` forgets the ended.
  const start = `{ ${command} & } ${descriptors.join(" ")} || exit; echo $!; jobs >/dev/null`;
  try {
    return { ...streams.ours, id: Number(await shell.run(start, ({ line }) => line())) };
  } catch (error) {
    for (const stream of Object.values(streams.ours)) stream.destroy();
    throw error;
  }
}

/** Starts a sandbox's namespaces and its PID 1. */
export async function supervise(settings: SupervisorSettings) {
  const { id, stdin, stdout, stderr, orders, reports } = await startSupervisor(settings);
  const lines = createInterface(reports)[Symbol.asyncIterator]();
  const ended = new Promise((resolve) => reports.once("close", resolve));
  let wasKilled = false;
  let pid = 0;
  let stopping = false;

  const isRunning = () => {
    let running = false;
    succeeds(() => {
      const [state, parent] = readFileSync(`/proc/${pid}/stat`, "utf8")
        .replace(/^.*\) /s, "")
        .split(" ");
      running = state !== "Z" && Number(parent) === id;
    });
    return running;
  };
  // Only something outside can kill the supervisor, and the sandbox must not outlive it.
  reports.once("close", () => {
    wasKilled = pid > 0 && !stopping;
    if (wasKilled) succeeds(() => process.kill(pid, "SIGKILL"));
  });

  const exited = new Promise<number>((resolve) => stdout.once("close", () => resolve(137)));
  return {
    init: { stdin, stdout, stderr, exited } satisfies MachineProcess,
    /** It is in the sandbox's mount and network namespaces, and outlives PID 1. */
    pid: id,
    isRunning,
    /** The sandbox's tree, by a path that nothing inside can redirect. */
    view() {
      if (!isRunning()) throw new Error("The sandbox has ended.");
      return `/proc/${id}/cwd/mnt`;
    },
    /** Ends the sandbox's processes, and leaves its files until `stop`. */
    kill: () => void (isRunning() && succeeds(() => process.kill(pid, "SIGKILL"))),
    wasKilled: () => wasKilled,
    /** Resolves with PID 1's id on the host, once its mounts are made. It goes on when `release` is called. */
    async ready(): Promise<number> {
      for await (const line of lines) {
        if (line === "unshared") orders.write("mount\n");
        else {
          pid = Number(line);
          // Only a stream that is being read tells of its end.
          reports.resume();
          return pid;
        }
      }
      throw new Error(`Could not set up the sandbox: ${(await text(stderr)).trim()}`);
    },
    release: () => void stdin.write("\n"),
    /** Ends every process, and removes the sandbox's folder unless it is to be kept. */
    async stop(keep: boolean): Promise<void> {
      stopping = true;
      orders.end(keep ? "keep\n" : "");
      reports.resume();
      await ended;
      for (const stream of [stdin, stdout, stderr]) stream.destroy();
    },
  };
}

export type Supervisor = Awaited<ReturnType<typeof supervise>>;
