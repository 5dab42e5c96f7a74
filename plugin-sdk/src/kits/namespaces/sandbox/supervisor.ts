import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import type { Duplex } from "node:stream";
import { text } from "node:stream/consumers";
import { quote } from "../../../index.ts";
import { INIT_ARGV, type MachineProcess } from "../../shell-sandbox/index.ts";
import type { PipeSupply } from "../host/pipes.ts";
import { type Argv, launch, SYSTEM_PATH, statusOf, succeeds } from "../host/programs.ts";
import type { Store } from "../host/store.ts";
import type { Cgroups } from "./cgroups.ts";

export interface SupervisorSettings {
  store: Store;
  pipes: PipeSupply;
  /** The sandbox's folder in the store, with its `fstab`. */
  dir: string;
  cgroups: Cgroups;
  /** A shell command that readies the network namespace. */
  prepareNetwork: string;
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
function initScript(launch: Argv | undefined) {
  const argv = launch ? ["--wd=/", ...launch] : ["--root=/..", "--wd=/", ...INIT_ARGV];
  return `echo unshared >&3; exec 3>&-; read -r _ && unset OLDPWD && exec unshare ${argv.map(quote).join(" ")}`;
}

/**
 * Stays outside the sandbox's PID namespace, where nothing inside can reach it, and talks to Harbor on descriptor 3.
 * When that closes, for whatever reason, it ends the sandbox.
 */
function script({ store, dir, prepareNetwork, launch }: SupervisorSettings, joinCgroups: string) {
  const { identityMap, hasUsers } = store.namespace;
  // A map must come in one write, and some shells write a line at a time.
  const writeMap = `${identityMap.includes("\n") ? "env " : ""}printf %s ${quote(identityMap)}`;
  return `exec 9<&0
(${joinCgroups}${PROCESS_SETTINGS}exec ${DETACHED.join(" ")} unshare --user --cgroup sh -c ${quote(initScript(launch))} <&9 9<&-) &
init=$!
exec 4>&- 5>&- 6>&- 9<&- </dev/null >&2
echo 0 >/proc/sys/net/ipv4/ip_unprivileged_port_start
echo 0 ${hasUsers ? 65535 : 0} >/proc/sys/net/ipv4/ping_group_range
if ${prepareNetwork} && read -r step <&3 && [ "$step" = mount ] &&
  ${writeMap} >/proc/$init/uid_map && ${writeMap} >/proc/$init/gid_map &&
  mount --all --no-canonicalize --no-mtab --internal-only --fstab ${dir}/fstab${launch ? "" : " && [ /.. -ef mnt ]"}
then
  exec >/dev/null 2>&1
  echo $init >&3
  read -r step <&3
fi
kill -KILL $init
wait $init
[ "$step" = keep ] || exec rm -rf ${dir}/upper ${dir}/work`;
}

/** Starts a sandbox's namespaces and its PID 1. */
export async function supervise(settings: SupervisorSettings) {
  const { store, pipes, cgroups, netns } = settings;
  using streams = await pipes.take();
  using entrance = cgroups.entrance();
  const namespaces = [
    ...(netns ? [`--net=${netns}`, "unshare"] : ["unshare", "--net"]),
    "--mount",
    "--pid",
    "--ipc",
    "--uts",
  ];
  const child = launch([...store.namespace.enter, ...namespaces, "sh", "-c", script(settings, entrance.script)], {
    cwd: store.dir,
    env: { PATH: SYSTEM_PATH, HOME: "/root" },
    stdio: [...streams.theirs, "pipe", ...entrance.fds],
  });
  const { stdin, stdout, stderr } = streams.ours;
  const ended = statusOf(child);
  const control = child.stdio[3] as Duplex;
  let pid = 0;
  let stopping = false;

  const isRunning = () => {
    let running = false;
    succeeds(() => {
      const [state, parent] = readFileSync(`/proc/${pid}/stat`, "utf8")
        .replace(/^.*\) /s, "")
        .split(" ");
      running = state !== "Z" && Number(parent) === child.pid;
    });
    return running;
  };
  // Only something outside can kill the supervisor, and the sandbox must not outlive it.
  child.once("exit", (_, signal) => signal && pid && !stopping && succeeds(() => process.kill(pid, "SIGKILL")));

  const exited = new Promise<number>((resolve) => stdout.once("close", () => resolve(137)));
  return {
    init: { stdin, stdout, stderr, exited } satisfies MachineProcess,
    /** It is in the sandbox's mount and network namespaces, and outlives PID 1. */
    pid: child.pid,
    isRunning,
    /** The sandbox's tree, by a path that nothing inside can redirect. */
    view() {
      if (!isRunning()) throw new Error("The sandbox has ended.");
      return `/proc/${child.pid}/cwd/mnt`;
    },
    /** Ends the sandbox's processes, and leaves its files until `stop`. */
    kill: () => void (isRunning() && succeeds(() => process.kill(pid, "SIGKILL"))),
    wasKilled: () => child.signalCode !== null,
    /** Resolves with PID 1's id on the host, once its mounts are made. It goes on when `release` is called. */
    async ready(): Promise<number> {
      for await (const line of createInterface(control)) {
        if (line === "unshared") control.write("mount\n");
        else {
          pid = Number(line);
          return pid;
        }
      }
      throw new Error(`Could not set up the sandbox: ${(await text(stderr)).trim()}`);
    },
    release: () => void stdin.write("\n"),
    /** Ends every process. Resolves with whether the writable layer is gone too. */
    async stop(keep: boolean): Promise<boolean> {
      stopping = true;
      control.end(keep ? "keep\n" : "").resume();
      const status = await ended;
      for (const stream of [stdin, stdout, stderr, control]) stream.destroy();
      return status === 0 && !keep;
    },
  };
}

export type Supervisor = Awaited<ReturnType<typeof supervise>>;
