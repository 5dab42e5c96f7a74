import type { SandboxAccess } from "@harbor/plugin-sdk";
import { SOCKET_PREFIX } from "./terminal.ts";

// Field 22 of a process's `stat` is when it began. The shell is killed outright, since a hang-up would run its traps.
const CLOSE_IDLE = `describe() { read -r line <"/proc/$1/stat" && set -- \${line##*) } && state=$1 parent=$2 session=$4 began=\${20}; }
describe $$; ours=$session asker=$parent
is_idle() {
  case $(tr '\\0' ' ' <"/proc/$shell/cmdline") in "bash --login " | "sh -l ") ;; *) return 1 ;; esac
  describe "$shell" || return; since=$began server=$parent
  for pid in /proc/[0-9]*; do
    pid=\${pid#/proc/}
    describe "$pid" && [ "$began" -ge "$since" ] && [ "$state" != Z ] || continue
    [ "$pid" = "$server" ] || [ "$parent" = "$server" ] || [ "$session" = "$ours" ] || [ "$pid" = "$asker" ] || return 1
  done
}
for socket in ${SOCKET_PREFIX}*; do
  shell=$("$@" -S "$socket" list-panes -a -F '#{pane_pid}') && is_idle && kill -9 "$shell" && "$@" -S "$socket" kill-server
done`;

/**
 * Closes a terminal in which nothing was left running, so that it is not taken for a process of the agent's. If anything
 * at all has started since its shell and still runs, it stays, since that may be writing to it.
 */
export async function closeIdleTerminals(sandbox: SandboxAccess, tmux: readonly string[]) {
  await sandbox.exec({ argv: ["/bin/sh", "-c", CLOSE_IDLE, "sh", ...tmux, "-u"], cwd: "/" });
}
