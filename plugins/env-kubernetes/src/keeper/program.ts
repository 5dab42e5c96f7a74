// What runs in a pod. Its first container, the keeper, shares only the network and one folder with the task's.
import type { Duplex, Readable, Writable } from "node:stream";
import { asScript } from "@harbor/plugin-sdk";
import { link, resumable } from "@harbor/plugin-sdk/resumable";

export const CONTAINERS = { keeper: "keeper", main: "main" };
/** Read-only in the task's container, which can therefore use the pipes in it but put nothing in their place. */
export const SHARED_DIR = "/.harbor";
export const BUSYBOX = `${SHARED_DIR}/busybox`;
/** In the keeper alone. */
export const PACKS_DIR = "/packs";
/** The keeper's exit status when its runner has been silent for too long. */
export const EXPIRED = 3;
const SOCKET = "/tmp/keeper.sock";
/** The keeper holds this pipe open for as long as it lives. */
export const LIFELINE = `${SHARED_DIR}/lifeline`;

/** A process takes three streams, opened in this order. With no `argv`, they are joined to pipes in `dir`. */
export type Purpose = { part: "io" | "stderr" } | { part: "status"; argv?: readonly string[]; dir: string };

/**
 * Holds the streams of the pod's processes, so that they outlast the runner's connections. It runs from its source text,
 * so it may use nothing from around it.
 */
function keeper(
  load: NodeJS.Require,
  linkOf: typeof link,
  resumableOf: typeof resumable,
  { socket, expiryMs, expired }: { socket: string; expiryMs: number; expired: number },
) {
  const fs: typeof import("node:fs") = load("node:fs");
  const net: typeof import("node:net") = load("node:net");
  const { execFileSync, spawn }: typeof import("node:child_process") = load("node:child_process");
  const { O_NONBLOCK, O_RDONLY, O_RDWR } = fs.constants;

  interface Process {
    stdin: Writable;
    stdout: Readable;
    stderr: Readable;
    exited: Promise<number>;
  }

  function ownProcess([program = "", ...args]: readonly string[]): Process {
    const child = spawn(program, args);
    const exited = new Promise<number>((resolve) =>
      child.on("error", () => resolve(127)).on("exit", (status) => resolve(status ?? 137)),
    );
    return { stdin: child.stdin, stdout: child.stdout, stderr: child.stderr, exited };
  }

  function pipesIn(dir: string): Process {
    fs.mkdirSync(dir, 0o700);
    execFileSync("mkfifo", ["-m", "666", "in", "out", "err", "status"], { cwd: dir });
    const reader = (name: string) =>
      new net.Socket({ fd: fs.openSync(`${dir}/${name}`, O_RDONLY | O_NONBLOCK), writable: false });
    const stdin = new net.Socket({ fd: fs.openSync(`${dir}/in`, O_RDWR | O_NONBLOCK), readable: false });
    const status = reader("status");
    // With no status, whatever was to report it has been killed.
    const exited = new Promise<number>((resolve) =>
      status
        .once("data", (line) => resolve(Number(`${line}`) & 255))
        .on("error", () => {})
        .on("close", () => resolve(137)),
    );
    return { stdin, stdout: reader("out"), stderr: reader("err"), exited: exited.finally(() => status.destroy()) };
  }

  function serve({ stdin, stdout, stderr, exited }: Process, io: Duplex, errors: Duplex, status: Duplex) {
    for (const pipe of [stdin, stdout, stderr]) pipe.on("error", () => {});
    // A named pipe has no half to close.
    stdin.on("finish", () => stdin.destroy()).on("close", () => io.unpipe(stdin).resume());
    io.pipe(stdin);
    stdout.pipe(io).on("close", () => [stdin.end(), stdout.destroy()]);
    stderr.pipe(errors.resume()).on("close", () => stderr.destroy());
    status.resume().write("ready ");
    void exited.then((code) => [status.end(`${code}`), stdin.destroy()]);
  }

  const wire = resumableOf(load("node:stream"));
  const opened: Duplex[] = [];
  linkOf(load("node:stream"), wire.stream, wire.stream, (json, stream) => {
    const purpose: Purpose = JSON.parse(`${json}`);
    opened.push(stream.on("error", () => {}));
    if (purpose.part !== "status") return;
    const streams = opened.splice(0) as [Duplex, Duplex, Duplex];
    try {
      serve(purpose.argv ? ownProcess(purpose.argv) : pipesIn(purpose.dir), ...streams);
    } catch {
      // The task has filled the disk, say. That fails one command, and must not look like the loss of the pod.
      for (const stream of streams) stream.destroy();
    }
  });

  const expiry = setTimeout(() => process.exit(expired), expiryMs);
  process.on("SIGTERM", () => process.exit(143));
  const server = net.createServer((connection) => {
    wire.attach(connection, connection);
    connection.on("data", () => expiry.refresh()).on("error", () => {});
  });
  server.listen(socket);
}

/** The address moves to the loopback, since the pod's own name stands for it. */
const CLOSE_NETWORK = `
for path in /sys/class/net/*/; do
  name=$(basename "$path")
  [ "$name" != lo ] || continue
  addresses=$(ip -o address show dev "$name" | awk '$3 == "inet" { sub("/.*", "", $4); print $4 }')
  ip link set "$name" down
  for address in $addresses; do ip address flush dev "$name"; ip address add "$address/32" dev lo; done
done`;

/** Alpine's BusyBox needs its loader, which the task's image may lack. */
const LEND_BUSYBOX = `
mkdir ${SHARED_DIR}/lib
cp /bin/busybox ${SHARED_DIR}/lib/busybox
loader=
for path in /lib/ld-musl-*.so.1; do
  if [ -e "$path" ]; then loader=${SHARED_DIR}/lib/loader; cp "$path" $loader; fi
done
printf '#!/bin/sh\\nexec %s ${SHARED_DIR}/lib/busybox "$@"\\n' "$loader" >${BUSYBOX}
chmod 755 ${SHARED_DIR} ${BUSYBOX}`;

export function keeperArgv(expiryMs: number, closesNetwork: boolean): string[] {
  const given = JSON.stringify({ socket: SOCKET, expiryMs, expired: EXPIRED });
  const setUp = `${closesNetwork ? CLOSE_NETWORK : ""}${LEND_BUSYBOX}
mkfifo -m 644 ${LIFELINE}
exec node -e "$0" 9<>${LIFELINE}`;
  return ["/bin/sh", "-ec", setUp, asScript(`(${keeper})(require, ${link}, ${resumable}, ${given})`)];
}

/** As a start hook, this holds back the task's container until the network is closed. */
export const AWAIT_KEEPER = ["/bin/sh", "-c", `until [ -p ${LIFELINE} ]; do sleep 0.02; done`];

/** Joins an exec stream to the keeper. */
export const BRIDGE = [
  "node",
  "-e",
  `const s = require("node:net").connect("${SOCKET}").on("close", () => process.exit()); process.stdin.pipe(s).pipe(process.stdout)`,
];

/**
 * The task's PID 1, which ends when the keeper does. It waits on a subshell, and so reaps orphans and outlives
 * `kill -9 -1`.
 */
export const IDLE = ["/bin/sh", "-c", `exec <${LIFELINE}; until (while read -r _; do :; done); do :; done`];
