import type { Container, ContainerInspectInfo } from "dockerode";
import type { FileChange, SandboxInspection, SandboxProcess } from "../../index.ts";
import { INIT_ARGV, withSecondLook } from "../shell-sandbox/index.ts";
import { IDLE_ARGV } from "./container-spec.ts";
import type { Engine } from "./engine.ts";
import { layersOf, overlayChanges } from "./overlay.ts";
import { localProcessTable, type ProcessRow } from "./process-table.ts";

const CHANGES = ["modified", "added", "deleted"] as const;
const OWN_COMMANDS = new Set([INIT_ARGV.join(" "), IDLE_ARGV.join(" "), "sleep 2147483647"]);

/** dockerode's own methods for these requests take no signal. */
const get = <Answer>({ id, modem }: Container, what: string, options: object, abortSignal: AbortSignal) =>
  new Promise<Answer>((resolve, reject) => {
    const request = { path: `/containers/${id}/${what}?`, method: "GET", statusCodes: { 200: true } };
    modem.dial({ ...request, options, abortSignal }, (error: unknown, answer: Answer) =>
      error ? reject(error) : resolve(answer),
    );
  });

export async function processTable(
  { dialect }: Engine,
  container: Container,
  signal: AbortSignal,
): Promise<ProcessRow[]> {
  const ps_args = dialect?.processColumns ?? "-ww -eo pid,ppid,sid,stat,args";
  const { Processes } = await get<{ Processes: string[][] | null }>(container, "top", { ps_args }, signal);
  return (Processes ?? []).map(([id = "", parent = "", session = "", state = "", command = ""]) => {
    return { id, parent, session, state, command };
  });
}

/** Both are read from the engine's side, so no program in the container takes part. */
export function inspectionOf(engine: Engine, container: Container): SandboxInspection | undefined {
  // Docker finds a container's processes by its cgroup. To ask anyway would put a flag on every trial.
  if (engine.info.CgroupDriver === "none" && !engine.dialect) {
    engine.warnOnce(
      "The engine has no cgroups, so trials are not inspected for tampering. A rootless one needs cgroup v2.",
    );
    return undefined;
  }
  let known: ContainerInspectInfo | undefined;
  async function localDetails(abortSignal: AbortSignal) {
    if (engine.endpoint.local) known ??= await container.inspect({ abortSignal });
    return known;
  }
  async function listProcesses(signal: AbortSignal) {
    const details = await localDetails(signal);
    const direct = details && localProcessTable(details);
    if (direct) return foreignProcesses(direct, `${details.State.Pid}`);
    const [rows, { State }] = await Promise.all([
      processTable(engine, container, signal),
      container.inspect({ abortSignal: signal }),
    ]);
    // An engine may give the ids that the processes have inside.
    const init = rows.some(({ id }) => id === "1") ? "1" : `${State.Pid}`;
    return foreignProcesses(rows, init);
  }
  return {
    async changes(signal) {
      const details = await localDetails(signal);
      const direct = details && (await overlayChanges(await layersOf(details), signal));
      if (direct) return direct;
      const listed = await get<{ Path: string; Kind: 0 | 1 | 2 }[] | null>(container, "changes", {}, signal);
      return (listed ?? []).map(({ Path, Kind }): FileChange => ({ path: Path, change: CHANGES[Kind] }));
    },
    processes: (signal) => withSecondLook(() => listProcesses(signal)),
  };
}

/**
 * A process can take any name, so a name alone does not make it ours. It must also be in a session that the engine
 * began: every command runs in a session of its own, and no process can join another. Even there a
 * shell can be made to fork, so of the subshells only one, from which PID 1 serves, is ours.
 */
function foreignProcesses(rows: ProcessRow[], init: string): SandboxProcess[] {
  const inside = new Set(rows.map(({ id }) => id));
  const engineSessions = new Set(rows.filter(({ parent }) => !inside.has(parent)).map(({ id }) => id));
  const subshells = rows.filter(({ id, command }) => !engineSessions.has(id) && command === INIT_ARGV.join(" "));
  const serving = subshells.find(({ parent, session }) => parent === init && session === init);
  const impostors = new Set(subshells.filter((row) => row !== serving));
  const isOurs = (row: ProcessRow) =>
    engineSessions.has(row.session) && OWN_COMMANDS.has(row.command) && !impostors.has(row);
  // A zombie that has other threads is still running.
  return rows.filter((row) => !/^Z[^l]*$/.test(row.state) && !isOurs(row)).map(({ id, command }) => ({ id, command }));
}
