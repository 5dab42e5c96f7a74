import { closeSync, fchmodSync, openSync } from "node:fs";
import { Socket } from "node:net";
import type { ResidentShell } from "./resident-shell.ts";

interface Pipe {
  read: number;
  write: number;
}

const BATCH = 10;
const STAGE = '{ exec 5<&0; cd -P /proc/self; echo "$PWD" >&4; read -r _ <&3; }';
const PIPELINE = `{ :${` | ${STAGE}`.repeat(BATCH)}; } 4>&1`;

/**
 * Node gives a child sockets, on which `/dev/stderr` does not open, and has no call that makes a pipe. A named pipe is
 * no cure, since opening `/dev/stdin` on one blocks once the writer has gone. So a shell makes a pipeline, and its
 * pipes are taken through `/proc`.
 */
export class PipeSupply implements Disposable {
  readonly #shell: ResidentShell;
  readonly #pipes: Pipe[] = [];
  #refilling: Promise<void> | undefined;

  constructor(shell: ResidentShell) {
    this.#shell = shell;
  }

  #refill = () =>
    this.#shell.run(PIPELINE, async ({ line, reply }) => {
      for (let made = 0; made < BATCH; made++) {
        const path = `${await line()}/fd/5`;
        const pipe = { read: openSync(path, "r"), write: openSync(path, "w") };
        // Any user of the sandbox may have to open it again.
        fchmodSync(pipe.read, 0o666);
        this.#pipes.push(pipe);
      }
      reply("\n".repeat(BATCH));
    });

  /**
   * A pipe for each name, by whether the other process is to read or write it. Dispose of them once that has started,
   * to close Harbor's copies of its ends.
   */
  async take<Name extends string>(uses: Record<Name, "read" | "write">) {
    const names = Object.keys(uses) as Name[];
    while (this.#pipes.length < names.length) {
      this.#refilling ??= this.#refill().finally(() => {
        this.#refilling = undefined;
      });
      await this.#refilling;
    }
    const [theirs, ours] = [{} as Record<Name, number>, {} as Record<Name, Socket>];
    for (const name of names) {
      const pipe = this.#pipes.pop() as Pipe;
      const writable = uses[name] === "read";
      const socket = new Socket({ fd: writable ? pipe.write : pipe.read, readable: !writable, writable });
      if (writable) socket.on("error", () => {}).on("finish", () => socket.destroy());
      theirs[name] = pipe[uses[name]];
      ours[name] = socket;
    }
    return { theirs, ours, [Symbol.dispose]: () => names.forEach((name) => void closeSync(theirs[name])) };
  }

  [Symbol.dispose]() {
    for (const { read, write } of this.#pipes.splice(0)) [read, write].forEach(closeSync);
  }
}

export const STANDARD_STREAMS = { stdin: "read", stdout: "write", stderr: "write" } as const;
