import { finished } from "node:stream/promises";
import type { ExecCreateOptions } from "dockerode";
import pLimit from "p-limit";
import type { Contact } from "./contact.ts";

/** Joins this process's terminal, or its plain streams where it has none, to a program in the container. */
export async function attachTerminal(contact: Contact, options: ExecCreateOptions): Promise<number> {
  const { stdin, stdout, stderr } = process;
  const Tty = Boolean(stdin.isTTY && stdout.isTTY);
  const { exec, socket, exitStatus } = await contact.exec({ ...options, Tty });
  // One at a time, or an earlier size could arrive last. It fails if the program has ended.
  const inTurn = pLimit(1);
  const resize = () => inTurn(() => exec.resize({ h: stdout.rows, w: stdout.columns })).catch(() => {});
  try {
    if (Tty) {
      stdin.setRawMode(true);
      stdout.on("resize", resize);
      socket.pipe(stdout, { end: false });
    } else exec.modem.demuxStream(socket, stdout, stderr);
    const over = finished(socket, { writable: false }).catch(() => {});
    if (Tty) await resize();
    stdin.pipe(socket);
    await over;
    return await exitStatus();
  } finally {
    stdout.off("resize", resize);
    stdin.unpipe(socket).pause();
    if (Tty) stdin.setRawMode(false);
    socket.destroy();
  }
}
