import { readFileSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";
import { codeOf } from "./errors.ts";

const onLinux = process.platform === "linux";

/** Tells a process from a later one that was given its id. Undefined once it has ended. */
function startMark(pid: number): string | undefined {
  try {
    if (!onLinux) return process.kill(pid, 0) && "";
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return fields[0] === "Z" ? undefined : fields[19];
  } catch (error) {
    return codeOf(error) === "EPERM" ? "" : undefined;
  }
}

/** Process ids mean something only on one host, and there only in one PID namespace. */
const place = () => `${hostname()}/${onLinux ? readlinkSync("/proc/self/ns/pid").replace(/\D/g, "") : ""}`;

/** Names this process, for labels and locks. `principal` is a runner elsewhere for which it works. */
export function currentRunner(principal?: string): string {
  const agency = principal === undefined ? "" : `/for=${encodeURIComponent(principal)}`;
  return `${place()}${agency}/${process.pid}/${startMark(process.pid)}`;
}

export function principalOf(runner: string): string | undefined {
  const [, encoded] = /\/for=([^/]*)\//.exec(runner) ?? [];
  return encoded && decodeURIComponent(encoded);
}

/** `unknown` for a runner on another machine. */
export function runnerState(runner: string): "alive" | "dead" | "unknown" {
  if (!runner.startsWith(`${place()}/`)) return "unknown";
  const [pid, mark] = runner.split("/").slice(-2);
  return startMark(Number(pid)) === mark ? "alive" : "dead";
}
