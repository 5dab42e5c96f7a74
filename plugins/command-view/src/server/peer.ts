import { readFile } from "node:fs/promises";
import type { Socket } from "node:net";
import { endianness } from "node:os";

/** A closing socket is listed as root's, whoever opened it. */
const ESTABLISHED = "01";
/** 127.0.0.1 and ::1, as the tables of a little-endian machine spell them. */
const LOOPBACK: Record<string, [table: string, address: string]> = {
  "127.0.0.1": ["tcp", "0100007F"],
  "::1": ["tcp6", "00000000000000000000000001000000"],
};

const known = new WeakMap<Socket, Promise<boolean>>();

async function lookUp({ remoteAddress = "", remotePort = 0, localPort = 0 }: Socket): Promise<boolean> {
  const [table, address] = LOOPBACK[remoteAddress] ?? [];
  if (!table || endianness() !== "LE") return false;
  const end = (port: number) => `${address}:${port.toString(16).toUpperCase().padStart(4, "0")}`;
  const lines = (await readFile(`/proc/net/${table}`, "utf8").catch(() => "")).split("\n");
  const peer = lines.find((line) => line.includes(`: ${end(remotePort)} ${end(localPort)} ${ESTABLISHED} `));
  return peer?.trim().split(/\s+/)[7] === String(process.geteuid?.());
}

/** Whether the other end of a loopback connection is a program of this user's. Only Linux tells. */
export function isOwnConnection(socket: Socket): Promise<boolean> {
  const answer = known.get(socket) ?? lookUp(socket);
  known.set(socket, answer);
  return answer;
}
