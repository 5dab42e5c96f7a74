import { spawn } from "node:child_process";
import type { Writable } from "node:stream";
import { type Diagnosis, lastBytes, withinMs } from "@harbor/plugin-sdk";
import type { RemoteShell } from "@harbor/plugin-sdk/remote";

const CLEAN_UP_SEC = 60;

/**
 * Runs a program until its lifeline, descriptor 3, closes: that happens however the runner ends. An srun that is still
 * queued is ended at once, which withdraws its request. After a line on the lifeline there is a worker to wait for.
 */
const WATCHED = `
exec 4<&0
"$@" <&4 3<&- 4<&- &
program=$!
exec 4<&- </dev/null >/dev/null
(
  waits=0
  while read -r waits_now <&3; do waits=$waits_now; done
  while [ "$waits" -gt 0 ] && kill -0 $program; do sleep 1; waits=$((waits - 1)); done
  kill -0 $program && kill $program && sleep 10 && kill -0 $program && kill -9 $program
) 2>/dev/null &
watcher=$!
wait $program
status=$?
kill $watcher 2>/dev/null
exit $status`;

const OUT_OF_MEMORY = /out of memory|oom[-_]kill|exceeded (\w+ )*memory limit/i;
const TAKEN_AWAY = /DUE TO (PREEMPTION|NODE FAILURE)/;

/** Nothing in a sandbox can write to srun's stderr. */
export function diagnosisOf(complaints: string): Diagnosis {
  // Slurm ends all of a step that outgrows its memory, and that is the agent's doing. But it also reports, however a
  // step ends, a memory kill that the step had survived.
  if (OUT_OF_MEMORY.test(complaints) && !TAKEN_AWAY.test(complaints))
    return { state: "exited", outOfMemory: true, detail: complaints };
  const remedy = /DUE TO TIME LIMIT/.test(complaints) ? " Ask for more time, as with --ek time_limit_min." : "";
  return { state: "lost", outOfMemory: false, detail: complaints + remedy };
}

export interface WatchedShell extends RemoteShell {
  /** From now on the end of its input is enough to end it, and it gets time to clear up. */
  hasStarted(): void;
  complaints(): string;
}

/** `/bin/sh` under a launcher, such as srun with its flags, or else on this machine. */
export function watchedShell(name: string, launcher: readonly string[], env: NodeJS.ProcessEnv): WatchedShell {
  // In a group of its own, so that Ctrl-C leaves it running for the clean-up.
  const child = spawn("/bin/sh", ["-c", WATCHED, "harbor", ...launcher, "/bin/sh"], {
    env,
    detached: true,
    stdio: ["pipe", "pipe", "pipe", "pipe"],
  });
  const lifeline = (child.stdio[3] as Writable).on("error", () => {});
  const stderr = lastBytes(2000);
  child.stderr.on("data", stderr.add);
  const exited = new Promise((resolve) => child.on("exit", resolve).on("error", resolve));
  const drained = new Promise((resolve) => child.stderr.on("close", resolve));
  const complaints = () => stderr.bytes().toString().trim();
  return {
    name,
    input: child.stdout,
    output: child.stdin,
    complaints,
    hasStarted: () => void lifeline.write(`${CLEAN_UP_SEC}\n`),
    async close({ unresponsive }) {
      child.stdin.end();
      // Whatever it still says must not block it.
      child.stdout.unpipe().resume();
      lifeline.end(unresponsive ? "0\n" : "");
      await exited;
      await withinMs(1000, () => drained, Error).catch(() => {});
      for (const stream of child.stdio) stream?.destroy();
      return diagnosisOf(complaints());
    },
  };
}
