import { setTimeout as sleep } from "node:timers/promises";
import type { SandboxProcess } from "../../index.ts";

const WAITS_MS = [10, 100, 400];

/**
 * A process has no command line, and shows as `[name]`, while it ends or starts a program. Harbor's own would then pass for
 * the agent's, so a list with such a one is made again. One that stays so is listed.
 */
export async function withSecondLook(list: () => Promise<SandboxProcess[]>): Promise<SandboxProcess[]> {
  for (const waitMs of WAITS_MS) {
    const processes = await list();
    if (!processes.some(({ command }) => /^\[.*\]$/.test(command))) return processes;
    await sleep(waitMs);
  }
  return list();
}
