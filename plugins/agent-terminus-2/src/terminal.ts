import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type AgentTrial, capture, quote, SANDBOX_PATHS } from "@harbor/plugin-sdk";

export const SOCKET_PREFIX = "/tmp/.harbor-tmux-";
const MAX_OUTPUT_BYTES = 10_000;
/** tmux refuses a command of over 16 KB. */
const KEYS_AT_ONCE = /.{1,3000}/gsu;
const KEY_NAME =
  /^(([CMS]-){1,3}([!-:<-~]|[A-Za-z]{2,8})|Enter|Escape|B?Tab|B?Space|Up|Down|Left|Right|Home|End|Page(Up|Down)|[NP]Page|[DI]C|F\d\d?)$/;
const LOGIN_SHELL = `unset TMUX TMUX_PANE; case $LOCPATH in /opt/harbor/*) unset LOCPATH;; esac
command -v bash >/dev/null && exec bash --login; exec sh -l`;

/** The shell has exited, or its tmux has been killed. */
export class TerminalEnded extends Error {}

function withoutMiddle(text: string) {
  const bytes = Buffer.from(text);
  if (bytes.length <= MAX_OUTPUT_BYTES) return text;
  const half = MAX_OUTPUT_BYTES / 2;
  return `${bytes.subarray(0, half)}\n[${bytes.length - 2 * half} bytes left out]\n${bytes.subarray(-half)}`;
}

/** A tmux server of its own with one shell. If anything was left running in it, it outlives the agent. */
export class Terminal {
  readonly #trial: AgentTrial;
  readonly #program: readonly string[];
  /** The rows above the cursor at the last look, which the model has been shown. */
  #seen: string[] = [];

  constructor(trial: AgentTrial, program: readonly string[]) {
    this.#trial = trial;
    this.#program = [...program, "-u", "-f", "/dev/null", "-S", SOCKET_PREFIX + randomUUID()];
  }

  async #tmux(...commands: string[][]) {
    const args = commands.flatMap((command, index) => (index > 0 ? [";", ...command] : command));
    const { exitCode, stdout, stderr } = await capture(this.#trial.sandbox, { argv: [...this.#program, ...args] });
    if (exitCode !== 0) throw new TerminalEnded(`tmux exited with status ${exitCode}: ${stderr.slice(-500).trim()}`);
    return stdout;
  }

  async start(width: number, height: number) {
    await this.#tmux(
      ["set-option", "-g", "history-limit", "20000"],
      ["set-option", "-g", "default-terminal", "screen"],
      ["set-option", "-g", "default-shell", "/bin/sh"],
      ["new-session", "-d", "-x", `${width}`, "-y", `${height}`, "/bin/sh", "-c", LOGIN_SHELL],
      ["pipe-pane", `exec cat >>${quote(`${SANDBOX_PATHS.agentLogs}/terminus_2.pane`)}`],
    );
    // Keys that come before the prompt are echoed twice.
    for (let tries = 0; tries < 50 && !(await this.#tmux(["capture-pane", "-p"])).trim(); tries++) await sleep(50);
  }

  async type(keystrokes: string) {
    if (KEY_NAME.test(keystrokes)) return void (await this.#tmux(["send-keys", keystrokes]));
    // A final semicolon would end tmux's command.
    for (const keys of keystrokes.replaceAll("\0", "").match(KEYS_AT_ONCE) ?? [])
      await this.#tmux(["send-keys", "-l", "--", keys.replace(/;$/, "\\;")]);
  }

  /** `output` is what is new since the last look, or else the screen. */
  async look() {
    const report = ["display-message", "-p", "#{cursor_y} #{pane_height} #{alternate_on}"];
    // With the history cleared at each look, all that is in it is new or was on the last screen.
    const captured = await this.#tmux(["capture-pane", "-p", "-S", "-"], report, ["clear-history"]);
    const rows = captured.trimEnd().split("\n");
    const [cursorRow = 0, height = 0, fullScreen] = (rows.pop() ?? "").split(" ").map(Number);
    const visible = rows.slice(-height);
    const continues = !fullScreen && this.#seen.length > 0 && this.#seen.every((row, index) => row === rows[index]);
    const fresh = (continues ? rows.slice(this.#seen.length) : rows).join("\n").trimEnd();
    this.#seen = fullScreen ? [] : visible.slice(0, cursorRow);
    const screen = visible.join("\n").trimEnd();
    const shown = `The terminal's screen:\n${withoutMiddle(screen)}`;
    const isNews = !fullScreen && fresh.includes("\n") && fresh !== screen;
    return { screen, shown, output: isNews ? `New terminal output:\n${withoutMiddle(fresh)}` : shown };
  }
}
