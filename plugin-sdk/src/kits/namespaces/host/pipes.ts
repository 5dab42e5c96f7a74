import { closeSync, fchmodSync, openSync } from "node:fs";
import { Socket } from "node:net";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { launch, success } from "./programs.ts";

interface Pipe {
  read: number;
  write: number;
}

const BATCH = 24;
const STAGE = "{ exec 5<&0; read -r pid _ </proc/self/stat; echo $pid >&4; read -r _ <&3 || :; }";
const PIPELINE = `exec 3<&0 4>&1; :${` | ${STAGE}`.repeat(BATCH)}`;

/**
 * Node gives a child sockets, on which `/dev/stderr` does not open, and has no call that makes a pipe. A named pipe is
 * no cure, since opening `/dev/stdin` on one blocks once the writer has gone. So a shell makes a long pipeline, and
 * its pipes are taken through `/proc`.
 */
export class PipeSupply implements Disposable {
  readonly #pipes: Pipe[] = [];
  #refilling: Promise<void> | undefined;

  async #refill() {
    const shell = launch(["sh", "-c", PIPELINE], { stdio: ["pipe", "pipe", "pipe"] });
    const made: Pipe[] = [];
    const collect = async () => {
      for await (const pid of createInterface(shell.stdout as Readable)) {
        const pipe = { read: openSync(`/proc/${pid}/fd/5`, "r"), write: openSync(`/proc/${pid}/fd/5`, "w") };
        // Any user of the sandbox may have to open it again.
        fchmodSync(pipe.read, 0o666);
        if (made.push(pipe) === BATCH) break;
      }
    };
    await Promise.all([collect().finally(() => shell.stdin?.end()), success(shell)]);
    this.#pipes.push(...made);
  }

  /** A process's three streams. Dispose of them once it has started, to close Harbor's copies of its ends. */
  async take() {
    while (this.#pipes.length < 3) {
      this.#refilling ??= this.#refill().finally(() => {
        this.#refilling = undefined;
      });
      await this.#refilling;
    }
    const [input, output, errors] = this.#pipes.splice(0, 3) as [Pipe, Pipe, Pipe];
    const theirs = [input.read, output.write, errors.write];
    const reader = ({ read }: Pipe) => new Socket({ fd: read, readable: true, writable: false });
    const stdin = new Socket({ fd: input.write, readable: false, writable: true });
    stdin.on("error", () => {}).on("finish", () => stdin.destroy());
    return {
      theirs,
      ours: { stdin, stdout: reader(output), stderr: reader(errors) },
      [Symbol.dispose]: () => theirs.forEach(closeSync),
    };
  }

  [Symbol.dispose]() {
    for (const { read, write } of this.#pipes.splice(0)) [read, write].forEach(closeSync);
  }
}
