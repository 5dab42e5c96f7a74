import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { untilAborted, withinMs } from "../../abort.ts";
import { isRoot } from "../../users.ts";
import type { Machine } from "./machine.ts";
import { type RunningCommand, Shell, type ShellCommand } from "./shell.ts";

export const ROOT = "0";
const TERMINATE_GRACE_MS = 2_000;
const KILL_TIMEOUT_MS = 30_000;
const POLL_MS = 25;

export type CommandRunner = Pick<ShellPool, "run">;

/** Runs commands on idle shells, and starts another only when none is left for the user. */
export class ShellPool {
  readonly #machine: Machine;
  readonly #idle = new Map<string, Shell[]>();

  constructor(machine: Machine) {
    this.#machine = machine;
  }

  /** Resolves with whether PID 1 serves commands. */
  async adoptInit(signal: AbortSignal): Promise<boolean> {
    const shell = this.#machine.init && new Shell(this.#machine.init);
    if (!shell || !(await untilAborted(shell.boot(true), signal))) return false;
    this.#idle.set(ROOT, [shell]);
    return true;
  }

  async run(asUser: string, command: ShellCommand, signal?: AbortSignal): Promise<number> {
    const user = isRoot(asUser) ? ROOT : asUser;
    const { shell, running } = await this.#start(user, command, signal);
    try {
      const status = await untilAborted(Promise.race([this.#statusOf(running, signal), running.broken]), signal);
      if (shell.reusable) this.#idle.set(user, [...(this.#idle.get(user) ?? []), shell]);
      return status;
    } catch (error) {
      const late = () => new Error("The sandbox did not answer a request to kill a command.", { cause: error });
      await withinMs(KILL_TIMEOUT_MS, (killSignal) => this.#kill(running, killSignal), late);
      throw error;
    }
  }

  async #start(user: string, command: ShellCommand, signal: AbortSignal | undefined) {
    for (;;) {
      signal?.throwIfAborted();
      // A stream's end is the end of the shell's stdin, which PID 1 must never see.
      const idle = command.input instanceof Readable ? undefined : this.#idle.get(user)?.pop();
      const shell = idle ?? (await this.#open(user, signal));
      // A command that has been sent will run, so wait a little for the process id that it takes to kill it.
      const running = await untilAborted(shell.start(command), signal, TERMINATE_GRACE_MS);
      if (running) return { shell, running };
      if (!idle) throw new Error("A new shell in the sandbox could not start a command.");
    }
  }

  async #open(user: string, signal: AbortSignal | undefined): Promise<Shell> {
    const shell = new Shell(await this.#machine.spawn(["/bin/sh"], user, signal));
    if (await untilAborted(shell.boot(false), signal)) return shell;
    throw new Error(`Could not start /bin/sh as user ${user} in the sandbox. ${shell.startupOutput.trim()}`.trim());
  }

  async #statusOf({ pid, ended }: RunningCommand, signal: AbortSignal | undefined): Promise<number> {
    const { status, shellDied } = await ended;
    // Something killed the shell. That is no reason to cut short the command, which has its own process group.
    while (shellDied && (await this.#signal("0", [pid], signal))) await sleep(10 * POLL_MS, undefined, { signal });
    return status;
  }

  async #kill({ pid, group, ended }: RunningCommand, signal: AbortSignal) {
    // The id as well as the group, in case `setsid` has yet to run. Never -1, which means every process.
    const targets = [pid, -group].filter((target) => Number.isInteger(target) && Math.abs(target) > 1);
    const signalUntilGone = async (name: string, patienceMs: number) => {
      const giveUpAt = Date.now() + patienceMs;
      let alive = await this.#signal(name, targets, signal);
      while (alive && Date.now() < giveUpAt) {
        await sleep(POLL_MS);
        alive = await this.#signal("0", targets, signal);
      }
      return !alive;
    };
    // After KILL, whatever lingers is a zombie or is stuck in the kernel, and runs no more code.
    if (!(await signalUntilGone("TERM", TERMINATE_GRACE_MS))) await signalUntilGone("KILL", 20 * POLL_MS);
    await Promise.race([ended, sleep(20 * POLL_MS, undefined, { ref: false })]);
  }

  /** Resolves with whether any target exists. */
  async #signal(name: string, targets: number[], signal: AbortSignal | undefined): Promise<boolean> {
    const script = `found=1; for target in ${targets.join(" ")}; do kill -${name} $target && found=0; done; exit $found`;
    const { shell, running } = await this.#start(ROOT, { script }, signal);
    const { status } = await untilAborted(running.ended, signal);
    if (shell.reusable) this.#idle.set(ROOT, [...(this.#idle.get(ROOT) ?? []), shell]);
    return status === 0;
  }
}
