import { lastBytes, quote, TrialFailure, untilAborted } from "../../../index.ts";
import {
  type Account,
  findAccount,
  isRoot,
  type Machine,
  type MachineProcess,
  PRINT_ACCOUNTS,
  ROOT_ACCOUNT,
} from "../../shell-sandbox/index.ts";
import { changesInTar, readTree, writeTree } from "../files/tree.ts";
import { STANDARD_STREAMS } from "../host/pipes.ts";
import { type Argv, type LaunchOptions, launch, SYSTEM_PATH, statusOf } from "../host/programs.ts";
import { ID_COUNT } from "../host/user-namespace.ts";
import { PROCESS_SETTINGS, type Supervisor, type SupervisorSettings } from "./supervisor.ts";

const MAX_ACCOUNTS_BYTES = 4 << 20;

/** The ways into a running sandbox. */
export function machineOf(
  { store, pipes, cgroups, launch: launcher }: SupervisorSettings,
  supervisor: Supervisor,
  pid: number,
) {
  const { namespace } = store;
  const streamsInUse = new Set<{ destroy(): void }>();

  /** Once PID 1 has ended, its id may come to name some other process. */
  function procDir() {
    if (!supervisor.isRunning()) throw new Error("The sandbox has ended.");
    return `/proc/${pid}`;
  }

  /**
   * The sandbox's user namespace is entered last, in one step with its mounts. Until then the process can see the host,
   * and the sandbox can see the process, but has no right to look into it. The image's variables are set only inside.
   */
  const intoProcessTree = () => [...namespace.enter, `--pid=${procDir()}/ns/pid`];
  function intoTheRest(argv: Argv, { uid, gid, groups }: Account) {
    const enter = ["nsenter", `--target=${pid}`, "--user", "--mount", "--net", "--ipc", "--uts", "--cgroup"];
    if (!namespace.hasUsers) return [...enter, "--preserve-credentials", ...argv];
    if (groups.length === 0) return [...enter, `--setuid=${uid}`, `--setgid=${gid}`, ...argv];
    // `nsenter` drops all other groups when it sets one.
    const withGroups = ["setpriv", `--regid=${gid}`, `--groups=${groups.join(",")}`];
    return [...withGroups, ...enter, "--preserve-credentials", `--setuid=${uid}`, ...argv];
  }

  function launchInside(argv: Argv, { home }: Account, stdio: LaunchOptions["stdio"]) {
    const joinCgroups = cgroups.entrances.map((file) => `echo 0 >${quote(file)} || exit; `).join("");
    const prefix = ["sh", "-c", `${joinCgroups}${PROCESS_SETTINGS}exec "$@"`, "sh", ...intoProcessTree()];
    const env = { PATH: SYSTEM_PATH, HOME: home };
    return statusOf(launch([...prefix, ...argv], { env, stdio }));
  }

  async function spawnAs(argv: Argv, account: Account): Promise<MachineProcess> {
    using streams = await pipes.take(STANDARD_STREAMS);
    const { stdin, stdout, stderr } = streams.theirs;
    for (const stream of Object.values(streams.ours))
      streamsInUse.add(stream.once("close", () => streamsInUse.delete(stream)));
    return {
      ...streams.ours,
      exited: launchInside(["setsid", ...intoTheRest(argv, account)], account, [stdin, stdout, stderr]),
    };
  }

  async function accountOf(user: string, signal?: AbortSignal): Promise<Account> {
    if (isRoot(user)) return ROOT_ACCOUNT;
    const { stdin, stdout, stderr } = await spawnAs(["/bin/sh", "-c", PRINT_ACCOUNTS], ROOT_ACCOUNT);
    const accounts = lastBytes(MAX_ACCOUNTS_BYTES);
    stdin.end();
    stderr.resume();
    await untilAborted(stdout.forEach(accounts.add), signal);
    return findAccount(user, `${accounts.bytes()}`, ID_COUNT);
  }

  async function runnableAccount(user: string, signal?: AbortSignal) {
    const account = await accountOf(user, signal);
    if (namespace.hasUsers || account.uid + account.gid === 0) return account;
    throw new Error(`Cannot run as ${user}: without subordinate ids the sandbox has only root.`);
  }

  const machine: Required<Omit<Machine, "busybox">> = {
    init: supervisor.init,
    // A launcher makes a tree of its own, which the supervisor does not see.
    hostView: () => (launcher ? undefined : { root: supervisor.view(), owns: namespace.owns }),
    spawn: async (argv, user, signal) => spawnAs(argv, await runnableAccount(user, signal)),
    archives: {
      // What has no room may be a file system of the sandbox's own making, so this failure carries no blame.
      put: async (tar, signal) =>
        writeTree(store, `${procDir()}/root`, changesInTar(tar), signal).catch((error) => {
          throw TrialFailure.is(error) ? new Error(error.message, { cause: error }) : error;
        }),
      get: async (path, signal) => readTree(store, `${procDir()}/root`, path, signal),
    },
  };

  return {
    machine,
    accountOf,
    procDir,
    /** `script` puts a terminal of its own between, so that the sandbox never holds the user's and cannot type on it. */
    async onTerminal(argv: Argv, user: string) {
      const account = await runnableAccount(user);
      const command = `exec ${intoTheRest(argv, account).map(quote).join(" ")}`;
      return launchInside(["script", "--quiet", "--return", "--command", command, "/dev/null"], account, [
        "inherit",
        "inherit",
        "inherit",
      ]);
    },
    close() {
      for (const stream of streamsInUse) stream.destroy();
    },
  };
}
