import { readdirSync, readFileSync } from "node:fs";
import type { ContainerInspectInfo } from "dockerode";

/** As `ps` has it. The ids are those of the engine's machine. */
export type ProcessRow = Record<"id" | "parent" | "session" | "state" | "command", string>;

/** Under any other, such as gVisor or Kata, the host's processes are not the container's. */
const PLAIN_RUNTIMES = /^(runc|crun|nvidia|io\.containerd\.runc\.v2)$/;

/** The folder of a container's cgroup. Its name shows that the process id means the same here as to the engine. */
function cgroupOf({ Id, State }: ContainerInspectInfo): string | undefined {
  const memberships = readFileSync(`/proc/${State.Pid}/cgroup`, "utf8");
  const [, controller, path] = /^\d+:(pids):(.*)$/m.exec(memberships) ?? /^0:():(.*)$/m.exec(memberships) ?? [];
  return path?.split("/").at(-1)?.includes(Id) ? `/sys/fs/cgroup/${controller}${path}` : undefined;
}

function rowOf(id: string): ProcessRow {
  const [, name, rest = ""] = /\((.*)\) (.*)/s.exec(readFileSync(`/proc/${id}/stat`, "utf8")) ?? [];
  const { 0: state, 1: parent = "", 3: session = "", 17: threads } = rest.split(" ");
  const command = readFileSync(`/proc/${id}/cmdline`, "utf8").replaceAll("\0", " ").trim();
  return { id, parent, session, state: `${state}${threads === "1" ? "" : "l"}`, command: command || `[${name}]` };
}

/**
 * Reads a container's processes from this machine's kernel, or returns undefined unless that surely gives them all.
 * It spares the engine running `ps` over the whole machine.
 */
export function localProcessTable(details: ContainerInspectInfo): ProcessRow[] | undefined {
  try {
    const cgroup = PLAIN_RUNTIMES.test(details.HostConfig.Runtime ?? "") && cgroupOf(details);
    if (!cgroup || readdirSync(cgroup, { withFileTypes: true }).some((entry) => entry.isDirectory())) return undefined;
    const ids = readFileSync(`${cgroup}/cgroup.procs`, "utf8").split("\n").filter(Boolean);
    return ids.includes(`${details.State.Pid}`) ? ids.map(rowOf) : undefined;
  } catch {
    // Also if a listed process has ended or is hidden from this user, which look the same.
    return undefined;
  }
}
