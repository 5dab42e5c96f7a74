import { setTimeout as sleep } from "node:timers/promises";
import type { Container } from "dockerode";
import { isIdle } from "./container-spec.ts";
import type { Engine } from "./engine.ts";
import { processTable } from "./inspection.ts";

const POLL_MS = 40;
/** For an entrypoint that is waiting, and may never hand over to its command. */
const HAND_OVER_MS = 3_000;
const BUSY_MS = 10_000;

/**
 * Waits for a container's own start-up to end: none of its processes is working, and with `handsOver` its entrypoint
 * has started the idle command. Tasks start servers there, with no health check, and count on being ready before the agent.
 */
export async function untilSettled(
  engine: Engine,
  container: Container,
  handsOver: boolean,
  signal: AbortSignal,
): Promise<void> {
  const start = Date.now();
  for (let previous = ""; Date.now() - start < BUSY_MS; await sleep(POLL_MS, undefined, { signal })) {
    // Whoever uses the container next finds out if it has ended.
    const rows = await processTable(engine, container, signal).catch(() => undefined);
    if (!rows) return;
    const isQuiet = !rows.some(({ state }) => /^[RD]/.test(state)) && previous === JSON.stringify(rows);
    const hasHandedOver = rows.some(({ command }) => isIdle([command]));
    if (isQuiet && (!handsOver || hasHandedOver || Date.now() - start > HAND_OVER_MS)) return;
    previous = JSON.stringify(rows);
  }
}
